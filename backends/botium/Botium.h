#pragma once

#include "backends/Target.h"

namespace tspec {

Target botiumTarget();

} // namespace tspec
