#pragma once

#include "frontend/FileTree.h"
#include "ir/Model.h"

namespace tspec {

/// A reader of one platform's exports.
struct Importer {
  StringRef format;
  /// The folders of the tree that hold such an export: "" or a path that ends in a slash.
  std::vector<std::string> (*findRoots)(const FileTree &tree);
  /// The agent may be left without a name.
  Agent (*read)(ReadContext context, FileTree &tree, StringRef root);
};

ArrayRef<Importer> importers();

} // namespace tspec
