#pragma once

#include "backends/Target.h"

namespace tspec::rasa {

/// Test stories and NLU tests, or end-to-end tests for an agent with flows.
OutputFiles emit(const TargetInput &input);

} // namespace tspec::rasa
