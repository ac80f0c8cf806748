#pragma once

#include "tools/cli/CommandLine.h"

namespace tspec {

namespace cl = llvm::cl;

/// One of tspec's commands. Its options are members, declared with `in` and `ours`.
struct Command {
  using Text = cl::opt<std::string>;
  using Texts = cl::list<std::string>;

  Command(StringRef name, StringRef help) : command(name, help) {}
  virtual ~Command() = default;
  /// May throw UsageError, or the ExitStatus of a fault that it has shown.
  virtual ExitStatus run() = 0;

  cl::SubCommand command;
  cl::sub in{command};
  cl::cat ours{ourOptions()};
  cl::list<std::string> inputs{cl::Positional, cl::OneOrMore, cl::desc("INPUT..."), in, ours};
};

std::unique_ptr<Command> serveCommand();
std::unique_ptr<Command> runCommand();
std::unique_ptr<Command> mutateCommand();
std::unique_ptr<Command> formatCommand();

/// Shows the message, and throws ExitStatus::CouldNotRun.
[[noreturn]] void giveUp(StringRef message);
/// Writes DIRECTORY/NAME/, or throws after showing why not.
void writeReports(StringRef directory, const std::string &name, OutputFiles files);

} // namespace tspec
