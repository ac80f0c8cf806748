#include "tools/tspec/Run.h"

#include "tools/driver/OutputWriter.h"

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
  if (learners.empty())
    return usageError("tspec", "--learner names the program to test");
  std::signal(SIGINT, interrupt);
  std::signal(SIGTERM, interrupt);
  return runScenarios({Seconds(timeout.getValue()), isInterrupted});
}

bool Run::writeReports(OutputFiles files) const {
  Diagnostics diagnostics;
  bool isWritten = writeOutputs(output, {{"run", std::move(files)}}, diagnostics);
  printDiagnostics(diagnostics, Sources(), llvm::errs());
  if (isWritten)
    llvm::errs() << "wrote " << StringRef(output).rtrim('/') << "/run/\n";
  return isWritten;
}

std::unique_ptr<Command> runCommand() { return std::make_unique<Run>(); }

} // namespace tspec
