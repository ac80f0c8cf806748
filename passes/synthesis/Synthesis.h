#pragma once

#include "ir/Diagnostics.h"
#include "passes/analysis/Analysis.h"

namespace tspec {

/// The agent's hand-written tests, and generated cases for all that they leave. Gives nothing
/// after an error.
std::optional<Suite> synthesise(const Analysis &analysis, const SynthesisOptions &options,
                                Diagnostics &diagnostics);

} // namespace tspec
