#include "tools/tspec/Command.h"

#include <csignal>

using namespace tspec;

int main(int argc, char **argv) {
  constexpr StringRef overview = R"(works with running systems

  tspec serve spec.ts --port 5005                 play the agent as a stand-in bot
  tspec run my-bot/ --bot http://127.0.0.1:5005   run the suite against a live bot
  tspec mutate my-bot/                            see which faults the suite would catch
  tspec run spec.ts --learner "python mine.py"    play scenarios with a program that learns
  tspec fmt specs/ --check                        see whether the specs are formatted
)";
  // A peer that has gone away is reported where it is written to.
  std::signal(SIGPIPE, SIG_IGN);
  std::unique_ptr<Command> commands[] = {serveCommand(), runCommand(), mutateCommand(),
                                         formatCommand()};
  if (!parseCommandLine(argc, argv, overview))
    return static_cast<int>(ExitStatus::WrongUsage);
  try {
    for (const std::unique_ptr<Command> &each : commands)
      if (each->command)
        return static_cast<int>(each->run());
  } catch (const UsageError &error) {
    return static_cast<int>(usageError("tspec", error.message));
  } catch (ExitStatus status) {
    return static_cast<int>(status);
  }
  return static_cast<int>(usageError("tspec", "no command; 'tspec --help' lists them"));
}
