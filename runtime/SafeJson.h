#pragma once

#include "ir/Limits.h"
#include "ir/Text.h"

#include <nlohmann/json.hpp>

namespace tspec {

/// For what a live system sends. Gives a discarded value for text that is not JSON, and leaves out
/// what nests too deep.
inline nlohmann::ordered_json parseUntrusted(StringRef text) {
  auto isShallow = [](int depth, nlohmann::ordered_json::parse_event_t, nlohmann::ordered_json &) {
    return depth < static_cast<int>(limits::Nesting);
  };
  return nlohmann::ordered_json::parse(text.begin(), text.end(), isShallow,
                                       /*allow_exceptions=*/false);
}

inline std::string dump(const nlohmann::ordered_json &value) {
  return value.dump(-1, ' ', false, nlohmann::ordered_json::error_handler_t::replace);
}

/// The start of a text, quoted so that it is safe to show.
inline std::string excerpt(StringRef text) {
  constexpr size_t longest = 100;
  return dump(abbreviate(text.take_front(4 * longest + 4), longest));
}

} // namespace tspec
