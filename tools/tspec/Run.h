#pragma once

#include "tools/tspec/AgentCommand.h"
#include "tools/tspec/BotOptions.h"
#include "tools/tspec/PeerOptions.h"

namespace tspec {

struct Run final : SuiteCommand {
  Run() : SuiteCommand("run", "Run tests against a live system") {}
  ExitStatus run() override;

  Text filter{"filter", cl::value_desc("pattern"), cl::desc("Only the tests whose name matches"),
              in, ours};
  TimeoutOption timeout{*this};

  BotOptions bot{*this};
  Texts tags{"tag",
             cl::CommaSeparated,
             cl::value_desc("tags"),
             cl::desc("Only the cases with one of these tags, or in such a flow"),
             in,
             ours};
  cl::opt<bool> rerunsFailures{
      "rerun-failed", cl::desc("Only the cases that failed or did not run last time"), in, ours};
  Text shard{"shard", cl::value_desc("I/N"), cl::desc("Only the I-th of N even parts"), in, ours};
  cl::opt<unsigned> retries{"retries", cl::value_desc("N"),
                            cl::desc("Run a failed case again; if it then passes, it is flaky"), in,
                            ours};
  Text reset{"reset", cl::value_desc("command"), cl::desc("Run this before each case"), in, ours};

  PeerOptions peer{*this};
  Texts techniques{
      "technique", cl::CommaSeparated, cl::value_desc("names"), cl::desc(TechniqueHelp), in, ours};
  cl::opt<unsigned> walks{"walks", cl::init(100), cl::value_desc("N"), cl::desc(WalksHelp),
                          in,      ours};

  Texts learners{"learner", cl::value_desc("command|URL"),
                 cl::desc("The program that learns; give several to compare them"), in, ours};
  Texts settings{"set", cl::value_desc("name=a,b"),
                 cl::desc("A hyperparameter; several values make a sweep"), in, ours};
  cl::opt<unsigned> repetitions{"repetitions", cl::value_desc("N"),
                                cl::desc("In place of each scenario's own"), in, ours};
  cl::opt<bool> permute{"permute",
                        cl::desc("Also play each generated scenario with its preferences reversed"),
                        in, ours};

private:
  void refuseOptionsOfOtherSystems() const;
  ExitStatus runScenarios(RunControl control);
  ExitStatus runBot(RunControl control);
  ExitStatus runPeers(RunControl control);

  // RunSuite.cpp: what runs against bots and peers share.
  void select(std::vector<TestLabel> &cases) const;
  /// Shows progress, the failures and a summary.
  std::vector<CaseResult> play(ArrayRef<TestLabel> cases, RunControl control,
                               llvm::function_ref<Player(const Pace &)> newPlayer, StringRef title,
                               const Sources &sources) const;
  static ExitStatus statusOf(ArrayRef<CaseResult> results);
};

} // namespace tspec
