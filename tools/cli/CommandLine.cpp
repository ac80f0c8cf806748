#include "tools/cli/CommandLine.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

namespace tspec {

namespace cl = llvm::cl;

cl::OptionCategory &ourOptions() {
  static cl::OptionCategory category("Options");
  return category;
}

bool parseCommandLine(int argc, char **argv, StringRef overview) {
  llvm::errs().enable_colors(llvm::errs().has_colors() && !std::getenv("NO_COLOR"));
  StringRef program = llvm::sys::path::filename(argv[0]);
  cl::SetVersionPrinter([=](llvm::raw_ostream &out) { out << program << " " TSPEC_VERSION "\n"; });
  std::vector<cl::Option *> foreign;
  for (auto [name, option] : cl::getRegisteredOptions())
    if (!llvm::is_contained(option->Categories, &ourOptions()) &&
        !llvm::is_contained({"help", "h", "version"}, name))
      foreign.push_back(option);
  for (cl::Option *option : foreign)
    option->removeArgument();
  cl::getRegisteredOptions()["help"]->setDescription("Show this help");
  return cl::ParseCommandLineOptions(argc, argv, overview, &llvm::errs());
}

ExitStatus usageError(StringRef program, StringRef message) {
  llvm::errs() << program << ": error: " << message << "\n";
  return ExitStatus::WrongUsage;
}

std::string unknownChoice(StringRef what, StringRef written, ArrayRef<StringRef> choices) {
  std::string closest = closestName(written, choices);
  return fmt::format("unknown {} '{}'; {}", what, written,
                     closest.empty() ? "choose from " + llvm::join(choices, ", ")
                                     : "did you mean '" + closest + "'?");
}

size_t choose(StringRef what, StringRef written, ArrayRef<StringRef> choices) {
  const auto *found = llvm::find(choices, written);
  if (found == choices.end())
    throw UsageError{unknownChoice(what, written, choices)};
  return found - choices.begin();
}

void requireUrl(StringRef option, StringRef written) {
  if (!isUrl(written))
    throw UsageError{
        fmt::format("{} takes an address that starts with http:// or https://", option)};
}

void showDiagnostics(const Compilation &compilation, size_t limit) {
  printDiagnostics(compilation.diagnostics, compilation.sources, llvm::errs(), limit);
}

} // namespace tspec
