// What the programs' command lines share.
#pragma once

#include "tools/driver/Compilation.h"

#include "llvm/Support/CommandLine.h"

namespace tspec {

/// Options outside this category are LLVM's own, and are not offered.
llvm::cl::OptionCategory &ourOptions();

/// Returns false after printing what is wrong. Exits after --help and --version.
bool parseCommandLine(int argc, char **argv, StringRef overview);

/// Prints "PROGRAM: error: ..." for a fault in the command line.
ExitStatus usageError(StringRef program, StringRef message);

/// "unknown WHAT 'written'", with a suggestion or the choices.
std::string unknownChoice(StringRef what, StringRef written, ArrayRef<StringRef> choices);

/// A fault in the command line, in words.
struct UsageError {
  std::string message;
};
/// Returns the index of the choice, or throws UsageError.
size_t choose(StringRef what, StringRef written, ArrayRef<StringRef> choices);
/// Throws UsageError.
void requireUrl(StringRef option, StringRef written);

/// Prints to stderr, in colour on a terminal.
void showDiagnostics(const Compilation &compilation, size_t limit = 20);

} // namespace tspec
