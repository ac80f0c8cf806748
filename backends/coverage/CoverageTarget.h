#pragma once

#include "backends/Target.h"

namespace tspec {

Target coverageTarget();

} // namespace tspec
