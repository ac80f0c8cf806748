#pragma once

#include "llvm/Support/JSON.h"

namespace tspec {

/// The indented text of the object whose fields `write` gives.
inline std::string jsonObject(llvm::function_ref<void(llvm::json::OStream &)> write) {
  std::string text;
  llvm::raw_string_ostream stream(text);
  llvm::json::OStream json(stream, 2);
  json.object([&] { write(json); });
  return text + "\n";
}

} // namespace tspec
