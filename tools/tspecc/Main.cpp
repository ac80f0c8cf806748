#include "tools/cli/CommandLine.h"
#include "tools/driver/OutputWriter.h"
#include "tools/tspecc/Flags.h"

#include "llvm/Support/BuryPointer.h"
#include "llvm/Support/VirtualFileSystem.h"

using namespace tspec;

namespace {

void printOutputs(const Compilation &compilation) {
  for (const auto &[target, files] : compilation.outputs)
    for (const auto &[path, text] : files)
      // A comment, so that a printed spec can be compiled as it stands.
      llvm::outs() << "// ==> " << target << "/" << path << " <==\n" << text;
}

void printTimes(const Compilation &compilation) {
  for (StringRef pass : passNames())
    if (auto found = compilation.times.find(pass); found != compilation.times.end())
      llvm::errs() << fmt::format("{:>10.1f} ms  {}\n", found->second * 1000, pass);
}

ExitStatus run(const Invocation &invocation) {
  if (invocation.listsTargets) {
    for (const Target &target : targets())
      llvm::outs() << fmt::format("{:<10} {}\n", target.name, target.help);
    return ExitStatus::Done;
  }
  auto files = llvm::vfs::getRealFileSystem();
  // Freeing a large Model piece by piece would take as long as a pass.
  auto &compilation = *new Compilation(*files, invocation.request);
  llvm::BuryPointer(&compilation);

  ExitStatus status = compilation.run();
  bool hasOutput = status == ExitStatus::Done || status == ExitStatus::Failed;
  bool writes = invocation.outputDirectory != "-";
  if (hasOutput && !writes)
    printOutputs(compilation);
  if (hasOutput && writes &&
      !writeOutputs(invocation.outputDirectory, compilation.outputs, compilation.diagnostics)) {
    status = ExitStatus::CouldNotRun;
    hasOutput = false;
  }
  llvm::outs().flush();
  if (llvm::outs().has_error()) {
    compilation.diagnostics.report(Diag::CannotWrite, {}, "cannot write to standard output: {}",
                                   llvm::outs().error().message());
    llvm::outs().clear_error();
    status = ExitStatus::CouldNotRun;
  }

  showDiagnostics(compilation, invocation.diagnosticLimit);
  if (hasOutput) {
    printSummary(compilation, llvm::errs());
    for (const auto &[target, written] : compilation.outputs)
      if (writes)
        llvm::errs() << "wrote " << StringRef(invocation.outputDirectory).rtrim('/') << "/"
                     << target << "/\n";
  } else {
    llvm::errs() << plural(compilation.diagnostics.errorCount(), "error") << "\n";
  }
  if (invocation.timesPasses)
    printTimes(compilation);
  return status;
}

} // namespace

int main(int argc, char **argv) {
  std::optional<Invocation> invocation = parseFlags(argc, argv);
  return static_cast<int>(invocation ? run(*invocation) : ExitStatus::WrongUsage);
}
