#include "ir/Pattern.h"

#include "llvm/Support/ConvertUTF.h"

#include <re2/re2.h>

namespace tspec {
namespace {

/// Walks a valid expression and takes the first alternative at each choice. It only finds where
/// each one-character atom ends; RE2 then says which character fits it.
class Sampler {
public:
  explicit Sampler(StringRef source) : rest(source) {}

  std::string alternatives() {
    std::string first = sequence();
    while (rest.consume_front("|"))
      sequence();
    return first;
  }

private:
  std::string sequence() {
    std::string result;
    while (!rest.empty() && rest[0] != '|' && rest[0] != ')') {
      std::string item = atom();
      for (unsigned copies = repeatCount(); copies > 0; --copies)
        result += item;
    }
    return result;
  }

  unsigned repeatCount() {
    unsigned count = 1;
    StringRef bounds = rest;
    if (rest.consume_front("*") || rest.consume_front("?"))
      count = 0;
    else if (bounds.consume_front("{") && !bounds.consumeInteger(10, count) && bounds.contains('}'))
      rest = bounds.split('}').second;
    else if (!rest.consume_front("+"))
      return 1;
    rest.consume_front("?");
    return count;
  }

  std::string atom() {
    if (rest.consume_front("(")) {
      if (rest.starts_with("?"))
        rest = rest.substr(rest.find_first_of(":>)"));
      if (!rest.consume_front(":"))
        rest.consume_front(">");
      std::string inside = alternatives();
      rest.consume_front(")");
      return inside;
    }
    for (StringRef anchor : {"^", "$", "\\b", "\\B", "\\A", "\\z"})
      if (rest.consume_front(anchor))
        return "";
    StringRef start = rest;
    if (rest.consume_front("[")) {
      rest.consume_front("^");
      rest.consume_front("]");
      while (!rest.empty() && !rest.consume_front("]"))
        skipCharacter();
    } else {
      skipCharacter();
    }
    return characterFor(start.drop_back(rest.size()));
  }

  void skipCharacter() {
    if (rest.starts_with("[:") && rest.contains(":]"))
      rest = rest.split(":]").second;
    else if (rest.starts_with("\\p{") || rest.starts_with("\\P{") || rest.starts_with("\\x{"))
      rest = rest.split('}').second;
    else if (rest.consume_front("\\x"))
      rest = rest.substr(2);
    else if (rest.consume_front("\\p") || rest.consume_front("\\P") || rest.consume_front("\\"))
      rest = rest.substr(1);
    else
      rest = rest.substr(llvm::getNumBytesForUTF8(rest[0]));
  }

  static std::string characterFor(StringRef atom) {
    Pattern pattern(atom);
    std::string candidates = "a1A " + atom.str();
    for (char character = '!'; character <= '~'; ++character)
      candidates += character;
    candidates += "\n\tαяאبक中あア가";
    for (StringRef left = candidates; !left.empty();) {
      StringRef character = left.take_front(llvm::getNumBytesForUTF8(left[0]));
      if (pattern.matchesAll(character))
        return character.str();
      left = left.drop_front(character.size());
    }
    return "";
  }

  StringRef rest;
};

} // namespace

Pattern::Pattern(StringRef source)
    : compiled(std::make_shared<RE2>(std::string_view(source), RE2::Quiet)) {}

std::string Pattern::error() const { return compiled->error(); }

bool Pattern::matchesAll(StringRef text) const {
  return compiled->Match(std::string_view(text), 0, text.size(), RE2::ANCHOR_BOTH, nullptr, 0);
}

bool Pattern::occursIn(StringRef text) const {
  return compiled->Match(std::string_view(text), 0, text.size(), RE2::UNANCHORED, nullptr, 0);
}

std::optional<std::string> Pattern::sample() const {
  if (!compiled->ok())
    return std::nullopt;
  std::string text = Sampler(compiled->pattern()).alternatives();
  return occursIn(text) ? std::optional(text) : std::nullopt;
}

std::string Pattern::escape(StringRef text) {
  std::string result;
  for (char character : text) {
    if (character == '\n' || character == '\r')
      result += character == '\n' ? "\\n" : "\\r";
    else if (StringRef("\\^$.|?*+()[]{}").contains(character))
      result += {'\\', character};
    else
      result += character;
  }
  return result;
}

} // namespace tspec
