#pragma once

#include "tools/driver/Compilation.h"

#include <thread>

namespace tspec {

/// While it lives, work of over a second shows as one line on a terminal. Elsewhere it is silent.
class Progress {
public:
  /// `activity` is called from another thread.
  explicit Progress(std::function<std::string()> activity);

private:
  std::jthread ticker;
};

ExitStatus runShowingProgress(Compilation &compilation, ExitStatus (Compilation::*stage)());

} // namespace tspec
