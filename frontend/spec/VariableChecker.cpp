// The variables of profiles and use cases.
#include "frontend/spec/Parts.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace tspec {
namespace {

/// A list without a type is of numbers or of text, as its first item is.
Type typeOfItems(Node list) {
  Nodes items = list.children();
  bool isNumeric = !items.empty() &&
                   (items[0].firstToken().kind == Token::Kind::Number || items[0].keyword() == "-");
  return *Type::builtin(isNumeric ? "number" : "text");
}

} // namespace

Profile::Variable checkVariable(AgentScope &scope, Node node) {
  SpecReader &reader = scope.reader;
  Diagnostics &diagnostics = scope.diagnostics;
  Node name = *node.child(Syntax::Name);
  std::optional<Node> type = node.child(Syntax::Type), list = node.child(Syntax::List);
  Profile::Variable variable{
      reader.name(name), type ? scope.type(*type) : typeOfItems(*list), {}, {}, name.at()};
  for (Node item : list ? list->children() : Nodes()) {
    size_t errors = diagnostics.errorCount();
    const Value &value = variable.values.emplace_back(checkConstant(scope, item, variable.type));
    if (diagnostics.errorCount() == errors && StringRef(value.str()).trim().empty())
      diagnostics.report(Diag::InvalidValue, item.at(), "a user cannot be told this value");
  }
  if (list && variable.values.empty())
    diagnostics.report(Diag::InvalidValue, list->at(), "a variable needs at least one value");
  for (const Token &token : node.ownTokens(Token::Kind::String)) {
    variable.invalid = reader.nonBlank(token);
    if (variable.type.entity &&
        llvm::any_of(scope.agent.entities[variable.type.entity].entries, [&](const Entry &entry) {
          return llvm::any_of(entry.literals, [&](StringRef literal) {
            return normalise(literal) == normalise(variable.invalid);
          });
        }))
      diagnostics.report(Diag::InvalidValue, reader.tree.at(token),
                         "this is a literal of {}, so the bot would not refuse it",
                         variable.type.name);
  }
  return variable;
}

std::optional<uint32_t> resolveVariable(SpecReader &reader, ArrayRef<Profile::Variable> variables,
                                        StringRef name, Location at) {
  const auto *found = std::ranges::find(variables, name, &Profile::Variable::name);
  if (found == variables.end()) {
    reader.reportUnknown("variable", name, at, namesOf(variables));
    return std::nullopt;
  }
  reader.refer(at, found->at);
  return found - variables.begin();
}

Template checkTemplate(AgentScope &scope, const Token &string,
                       ArrayRef<Profile::Variable> variables) {
  StringRef written = scope.reader.tree.spelling(string);
  Location at = scope.reader.tree.at(string);
  Template text;
  for (const Segment &segment : decodeTemplate(written, at, scope.diagnostics)) {
    if (segment.path.empty())
      appendText(text, segment.text);
    else if (std::optional<uint32_t> variable = resolveVariable(
                 scope.reader, variables, llvm::join(segment.path, "."), segment.at))
      text.push_back({Piece::Kind::Variable, *variable});
  }
  if (written.trim("\" ").empty())
    scope.diagnostics.report(Diag::InvalidString, at, "this string cannot be blank");
  return text;
}

} // namespace tspec
