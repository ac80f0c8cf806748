#include "tools/tspec/Command.h"

#include "tools/cli/Progress.h"
#include "tools/driver/OutputWriter.h"

#include <csignal>

namespace tspec {
namespace {

std::atomic<bool> isInterrupted;

void interrupt(int number) {
  isInterrupted = true;
  std::signal(number, SIG_DFL);
}

} // namespace

RunControl catchInterrupts(double timeout) {
  if (!(timeout > 0 && timeout < 1e6))
    throw UsageError{"--timeout takes a number of seconds above 0"};
  std::signal(SIGINT, interrupt);
  std::signal(SIGTERM, interrupt);
  return {Seconds(timeout), isInterrupted};
}

void compile(Compilation &compilation, ExitStatus (Compilation::*stage)()) {
  ExitStatus status = runShowingProgress(compilation, stage);
  showDiagnostics(compilation);
  if (status != ExitStatus::Done)
    throw status;
}

void giveUp(StringRef message) {
  llvm::errs() << "tspec: error: " << message << "\n";
  throw ExitStatus::CouldNotRun;
}

void writeReports(StringRef directory, const std::string &name, OutputFiles files, bool isQuiet) {
  llvm::outs().flush();
  Diagnostics diagnostics;
  bool isWritten = writeOutputs(directory, {{name, std::move(files)}}, diagnostics);
  printDiagnostics(diagnostics, Sources(), llvm::errs());
  if (!isWritten)
    throw ExitStatus::CouldNotRun;
  if (!isQuiet)
    llvm::errs() << "wrote " << directory.rtrim('/') << "/" << name << "/\n";
}

} // namespace tspec
