#pragma once

#include "tools/cli/CommandLine.h"

namespace tspec {

namespace cl = llvm::cl;

/// One of tspec's commands. Its options are members, declared with `in` and `ours`.
struct Command {
  Command(StringRef name, StringRef help) : command(name, help) {}
  virtual ~Command() = default;
  virtual ExitStatus run() = 0;

  cl::SubCommand command;
  cl::sub in{command};
  cl::cat ours{ourOptions()};
  cl::list<std::string> inputs{cl::Positional, cl::OneOrMore, cl::desc("INPUT..."), in, ours};
};

std::unique_ptr<Command> serveCommand();
std::unique_ptr<Command> runCommand();
std::unique_ptr<Command> formatCommand();

} // namespace tspec
