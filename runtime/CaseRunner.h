#pragma once

#include "runtime/Connector.h"

#include <functional>

namespace tspec {

struct RunSettings {
  BotAddress address;
  RunControl control;
  unsigned threads = 1;
  /// Messages a second, over all conversations. 0 for no limit.
  double rate = 0;
  /// How often a failed case is run again, as a whole.
  unsigned retries = 0;
  /// A shell command to run before each attempt.
  std::string reset;
  /// Whether the bot did not understand.
  std::function<bool(const Answer &)> isFallback;
};

/// One result for each case, in order. `onResult` is called for one result at a time.
std::vector<CaseResult> runCases(ArrayRef<Case> cases, const RunSettings &settings,
                                 llvm::function_ref<void(const CaseResult &)> onResult);

} // namespace tspec
