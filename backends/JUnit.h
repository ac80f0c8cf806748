#pragma once

#include "ir/Text.h"

namespace tspec {

struct JUnitCase {
  enum class Result { Passed, Failure, Error };
  std::string group, name;
  Result result = Result::Passed;
  std::string message, details;
};

std::string junitXml(StringRef suiteName, ArrayRef<JUnitCase> cases);

} // namespace tspec
