// The answers that need a whole compilation. These throw Cancelled once a stop is requested.
#pragma once

#include "tools/lsp/Features.h"

#include <stop_token>

namespace tspec::lsp {

constexpr StringRef PreviewCommand = "tspec.preview";

struct Insights {
  /// All diagnostics, and a hint on each part that is unreachable.
  json::Array problems;
  json::Array lenses;
};
Insights synthesise(const Workspace &workspace, const std::string &path,
                    const std::stop_token &stop);

/// The files of a target, or for "conversations" the suite itself. With `only`, just those of that
/// flow or declaration.
std::string preview(const Workspace &workspace, const std::string &path, StringRef target,
                    StringRef only, const std::stop_token &stop);

} // namespace tspec::lsp
