#pragma once

#include "backends/Target.h"

namespace tspec::dialogflow_cx {

/// Files for the `testCases` folder of an export.
OutputFiles emit(const TargetInput &input);

} // namespace tspec::dialogflow_cx
