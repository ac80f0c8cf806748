#pragma once

#include "backends/Target.h"

namespace tspec {

Target senseiTarget();

} // namespace tspec
