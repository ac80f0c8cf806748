#pragma once

#include "ir/Text.h"

#include <optional>

namespace tspec {

struct JUnitCase {
  enum class Result { Passed, Failure, Error, Skipped };
  std::string group, name;
  Result result = Result::Passed;
  std::string message, details;
  std::optional<double> seconds;
};

std::string junitXml(StringRef suiteName, ArrayRef<JUnitCase> cases);

} // namespace tspec
