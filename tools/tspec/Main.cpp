#include "ir/Results.h"
#include "tools/tspec/Command.h"

#include <csignal>

using namespace tspec;

int main(int argc, char **argv) {
  constexpr StringRef overview = R"(works with running systems

  tspec serve spec.ts --port 5005                 play the agent as a stand-in bot
  tspec run my-bot/ --bot http://127.0.0.1:5005   run the suite against a live bot
  tspec mutate my-bot/                            see which faults the suite would catch
  tspec run spec.ts --learner "python mine.py"    play scenarios with a program that learns
  tspec run spec.ts --peer http://127.0.0.1:4000  test an agent that speaks A2A or FIPA
  tspec evolve spec.ts                            breed tests that kill more mutants
  tspec fmt specs/ --check                        see whether the specs are formatted
)";
  // A peer that has gone away is reported where it is written to.
  std::signal(SIGPIPE, SIG_IGN);
  std::unique_ptr<Command> commands[] = {serveCommand(),  runCommand(),     mutateCommand(),
                                         evolveCommand(), monitorCommand(), formatCommand()};
  if (!parseCommandLine(argc, argv, overview))
    return static_cast<int>(ExitStatus::WrongUsage);
  try {
    for (const std::unique_ptr<Command> &each : commands)
      if (each->command)
        return static_cast<int>(each->run());
  } catch (const UsageError &error) {
    return static_cast<int>(usageError("tspec", error.message));
  } catch (const Fault &fault) {
    llvm::errs() << "tspec: error: " << fault.message << "\n";
    return static_cast<int>(ExitStatus::CouldNotRun);
  } catch (ExitStatus status) {
    return static_cast<int>(status);
  }
  return static_cast<int>(usageError("tspec", "no command; 'tspec --help' lists them"));
}
