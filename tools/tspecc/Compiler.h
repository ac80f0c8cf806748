#pragma once

#include "backends/Target.h"

namespace tspec {

/// The whole of tspecc, for a `main` to return. A program that adds targets of its own gets
/// every input format, option and diagnostic with them.
int runCompiler(int argc, char **argv, ArrayRef<Target> addedTargets = {});

} // namespace tspec
