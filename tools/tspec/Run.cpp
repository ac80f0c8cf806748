#include "tools/tspec/Run.h"

namespace tspec {

ExitStatus Run::run() {
  if (std::string error = Pattern(filter).error(); !error.empty())
    throw UsageError{"--filter takes a regular expression: " + error};
  if (output.empty())
    throw UsageError{"-o takes a path"};
  if (llvm::count(ArrayRef({bot.isGiven(), !peer.addresses.empty(), !learners.empty()}), true) != 1)
    throw UsageError{"one of --bot, --peer and --learner names the system to test"};
  RunControl control = catchInterrupts(timeout);
  return bot.isGiven()      ? runBot(control)
         : learners.empty() ? runPeers(control)
                            : runScenarios(control);
}

std::unique_ptr<Command> runCommand() { return std::make_unique<Run>(); }

} // namespace tspec
