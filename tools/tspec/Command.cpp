#include "tools/tspec/Command.h"

#include "tools/driver/OutputWriter.h"

namespace tspec {

void giveUp(StringRef message) {
  llvm::errs() << "tspec: error: " << message << "\n";
  throw ExitStatus::CouldNotRun;
}

void writeReports(StringRef directory, const std::string &name, OutputFiles files) {
  llvm::outs().flush();
  Diagnostics diagnostics;
  bool isWritten = writeOutputs(directory, {{name, std::move(files)}}, diagnostics);
  printDiagnostics(diagnostics, Sources(), llvm::errs());
  if (!isWritten)
    throw ExitStatus::CouldNotRun;
  llvm::errs() << "wrote " << directory.rtrim('/') << "/" << name << "/\n";
}

} // namespace tspec
