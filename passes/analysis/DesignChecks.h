#pragma once

#include "ir/Diagnostics.h"
#include "passes/analysis/Analysis.h"

namespace tspec {

/// Warns of faults in the agent's own design.
void checkDesign(const Analysis &analysis, Diagnostics &diagnostics);

} // namespace tspec
