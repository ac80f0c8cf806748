#pragma once

#include "backends/Target.h"

namespace tspec {

std::string coverageJson(const TargetInput &input);
/// One page that needs no other file, no network and no script.
std::string coveragePage(const TargetInput &input);

} // namespace tspec
