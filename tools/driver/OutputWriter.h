#pragma once

#include "backends/Target.h"

namespace tspec {

/// Brings `directory`/TARGET/ up to date with each target's files.
///
/// Everything is checked and written to a staging folder first, and each folder then changes in one
/// step, so a fault or a kill leaves it whole. A list in each target's folder records the files
/// that are ours; no other file is overwritten or removed. Unchanged files are not touched.
bool writeOutputs(StringRef directory, const std::map<std::string, OutputFiles> &outputs,
                  Diagnostics &diagnostics);

} // namespace tspec
