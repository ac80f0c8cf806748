#pragma once

#include "frontend/FileTree.h"
#include "ir/Society.h"

namespace tspec::owl {

/// Adds the classes of the tree's ontologies as concepts. Returns whether it has any ontology.
bool read(ReadContext context, FileTree &tree, Society &society);

} // namespace tspec::owl
