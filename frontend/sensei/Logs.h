#pragma once

#include "frontend/FileTree.h"
#include "ir/Suite.h"

namespace tspec::sensei {

/// The conversations that SENSEI logged anywhere in the tree. A reply is what the bot said.
std::vector<Case> readLogs(ReadContext context, FileTree &tree);

} // namespace tspec::sensei
