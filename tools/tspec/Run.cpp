#include "tools/tspec/Run.h"

#include <csignal>

namespace tspec {
namespace {

std::atomic<bool> isInterrupted;

/// The first signal lets the run write what it has; a second ends it at once.
void interrupt(int number) {
  isInterrupted = true;
  std::signal(number, SIG_DFL);
}

} // namespace

ExitStatus Run::run() {
  if (std::string error = Pattern(filter).error(); !error.empty())
    return usageError("tspec", "--filter takes a regular expression: " + error);
  if (!(timeout > 0 && timeout < 1e6) || output.empty())
    return usageError("tspec", "--timeout takes a number of seconds above 0, and -o a path");
  if (learners.empty() != bot.isGiven())
    return usageError("tspec", "one of --bot and --learner names the system to test");
  std::signal(SIGINT, interrupt);
  std::signal(SIGTERM, interrupt);
  RunControl control{Seconds(timeout.getValue()), isInterrupted};
  return bot.isGiven() ? runBot(control) : runScenarios(control);
}

std::unique_ptr<Command> runCommand() { return std::make_unique<Run>(); }

} // namespace tspec
