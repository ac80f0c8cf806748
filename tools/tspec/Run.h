#pragma once

#include "runtime/Http.h"
#include "tools/tspec/Command.h"

namespace tspec {

struct Run final : Command {
  using Text = cl::opt<std::string>;
  using Texts = cl::list<std::string>;

  Run() : Command("run", "Run tests against a live system") {}
  ExitStatus run() override;

  Text output{"o",
              cl::init("tspec-out"),
              cl::value_desc("dir"),
              cl::desc("The reports go to DIR/run (default tspec-out)"),
              in,
              ours};
  Text filter{"filter", cl::value_desc("pattern"), cl::desc("Only the tests whose name matches"),
              in, ours};
  cl::opt<unsigned> threads{"j",
                            cl::Prefix,
                            cl::value_desc("N"),
                            cl::desc("How many run side by side (default: one for each core)"),
                            in,
                            ours};
  cl::opt<double> timeout{"timeout",
                          cl::init(30),
                          cl::value_desc("seconds"),
                          cl::desc("How long one answer may take (default 30)"),
                          in,
                          ours};
  cl::opt<uint64_t> seed{"seed", cl::value_desc("N"), cl::desc("The same seed gives the same run"),
                         in, ours};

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
  ExitStatus runScenarios(RunControl control);
  /// Returns false after showing why not.
  bool writeReports(OutputFiles files) const;
};

} // namespace tspec
