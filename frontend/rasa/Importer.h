// Rasa projects: Markdown, YAML, and CALM's flows.
#pragma once

#include "frontend/FileTree.h"
#include "ir/Agent.h"

namespace tspec::rasa {

std::vector<std::string> findRoots(FileTree &tree);
Agent read(ReadContext context, FileTree &tree, StringRef root);

} // namespace tspec::rasa
