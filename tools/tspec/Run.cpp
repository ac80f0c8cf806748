#include "tools/tspec/Run.h"

namespace tspec {

void Run::refuseOptionsOfOtherSystems() const {
  auto refuse = [](bool doApply, StringRef systems,
                   ArrayRef<std::reference_wrapper<const cl::Option>> options) {
    for (const cl::Option &option : options)
      if (!doApply && option.getNumOccurrences() > 0)
        throw UsageError{fmt::format("--{} only goes with {}", option.ArgStr, systems)};
  };
  refuse(bot.isGiven(), "--bot", {agent, language, existing, bot.model});
  refuse(!peer.addresses.empty(), "--peer", {techniques, walks, peer.listen});
  refuse(!learners.empty(), "--learner", {settings, repetitions, permute});
  refuse(learners.empty(), "--bot or --peer",
         {tags, rerunsFailures, shard, retries, reset, cover, robustness, bot.headers, bot.rate});
}

ExitStatus Run::run() {
  if (std::string error = Pattern(filter).error(); !error.empty())
    throw UsageError{"--filter takes a regular expression: " + error};
  if (output.empty())
    throw UsageError{"-o takes a path"};
  if (llvm::count(ArrayRef({bot.isGiven(), !peer.addresses.empty(), !learners.empty()}), true) != 1)
    throw UsageError{"one of --bot, --peer and --learner names the system to test"};
  refuseOptionsOfOtherSystems();
  RunControl control = catchInterrupts(timeout);
  return bot.isGiven()      ? runBot(control)
         : learners.empty() ? runPeers(control)
                            : runScenarios(control);
}

std::unique_ptr<Command> runCommand() { return std::make_unique<Run>(); }

} // namespace tspec
