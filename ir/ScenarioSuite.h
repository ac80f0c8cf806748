#pragma once

#include "ir/Coverage.h"
#include "ir/Scenario.h"

namespace tspec {

/// The Suite for a Runner.
struct ScenarioSuite {
  /// Each has its cycles.
  std::vector<Scenario> scenarios;
  /// Of the generated ones.
  Coverage coverage;
};

} // namespace tspec
