// The options that say what a suite covers, for every program that builds one.
#pragma once

#include "tools/cli/CommandLine.h"

namespace tspec {

constexpr StringRef RobustnessHelp = "Add cases of these kinds: typo, case, punctuation, invalid, "
                                     "digression, change-of-mind, or all";

// These throw UsageError.
Criteria readCriteria(ArrayRef<std::string> cover);
std::set<Perturbation> readPerturbations(ArrayRef<std::string> kinds, Criteria criteria);

} // namespace tspec
