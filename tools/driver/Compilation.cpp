#include "tools/driver/Compilation.h"

#include "frontend/Loader.h"
#include "frontend/spec/Syntax.h"
#include "ir/SpecPrinter.h"
#include "passes/analysis/DesignChecks.h"
#include "passes/analysis/Measure.h"
#include "passes/lowering/Lowering.h"
#include "passes/synthesis/HandWritten.h"
#include "passes/synthesis/Synthesis.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/raw_ostream.h"

#include <chrono>

namespace tspec {
namespace {

/// Checking should answer at once. Past this many declarations, the design checks, which play the
/// whole agent, wait for a run that builds a suite anyway.
constexpr size_t MostDeclarationsToAnalyse = 40'000;

bool isQuickToAnalyse(const Model &model) {
  ModelSize size = measureSize(model);
  return size.phrases + size.literals + 4 * (size.intents + size.parameters + size.tests) <=
         MostDeclarationsToAnalyse;
}

} // namespace

ArrayRef<StringRef> passNames() {
  static constexpr StringRef names[] = {"parse",      "check",   "lower", "analyse",
                                        "synthesise", "measure", "emit"};
  return names;
}

Compilation::Compilation(llvm::vfs::FileSystem &files, Request request)
    : request(std::move(request)), diagnostics(this->request.warnings), files(files) {}
Compilation::~Compilation() = default;

template <class Pass>
auto Compilation::timed(StringRef name, Pass pass) {
  throwIfCancelled(request.synthesis.stop);
  auto start = std::chrono::steady_clock::now();
  llvm::scope_exit record([&] {
    times[name] += std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  });
  return pass();
}

bool Compilation::prints(StringRef pass) const {
  return request.dump && llvm::is_contained(request.printAfter, pass);
}

bool Compilation::needs(Target::Needs what) const {
  return llvm::any_of(request.targets, [&](const Target *target) { return target->needs == what; });
}

bool Compilation::load() {
  model = timed("check", [&] {
    return loadModel({files, sources, diagnostics}, request.inputs, [&](const SyntaxTree &syntax) {
      if (prints("parse"))
        printSyntax(syntax, sources, *request.dump);
    });
  });
  if (!diagnostics.hasErrors() && prints("check"))
    *request.dump << printSpec(model);
  return !diagnostics.hasErrors();
}

ExitStatus Compilation::lowerAgents() {
  for (const Agent &agent : model.agents) {
    LanguageId language =
        request.language.empty() ? LanguageId(0) : agent.findLanguage(request.language);
    if (!language) {
      diagnostics.report(Diag::UnknownLanguage, {}, "{} has no language '{}', only {}", agent.name,
                         request.language, llvm::join(agent.languages, ", "));
      return ExitStatus::WrongUsage;
    }
    std::optional<Machine> machine =
        timed("lower", [&] { return lower(agent, language, diagnostics); });
    if (!machine)
      return ExitStatus::BadInput;
    if (machines.push_back(std::move(*machine)); prints("lower"))
      printMachine(machines.back(), *request.dump);
  }
  return ExitStatus::Done;
}

ExitStatus Compilation::runToMachines() { return load() ? lowerAgents() : ExitStatus::BadInput; }

void Compilation::analyse(const Machine &machine) {
  timed("analyse", [&] {
    analyses.push_back(std::make_unique<Analysis>(machine, request.goals, request.synthesis.seed,
                                                  request.synthesis.stop));
    checkDesign(*analyses.back(), diagnostics);
    checkTests(*analyses.back(), diagnostics);
  });
  if (prints("analyse"))
    for (const Obligation &obligation : analyses.back()->catalogue.obligations)
      *request.dump << obligation.id << "\n";
}

void Compilation::compileAgent(const Analysis &analysis) {
  SynthesisOptions options = request.synthesis;
  for (const Target &target : targets())
    if (target.observes)
      options.observes.intents &= target.observes(request.settings).intents;
  std::optional<Suite> suite =
      timed("synthesise", [&] { return synthesise(analysis, options, diagnostics); });
  if (!suite)
    return;
  if (prints("synthesise"))
    printSuite(*suite, *request.dump);
  Coverage coverage = timed("measure", [&] { return measure(analysis, *suite); });
  if (prints("measure"))
    printGaps(coverage, *request.dump);
  agents.push_back({&analysis.machine, &analysis.graph, std::move(*suite), std::move(coverage)});
}

ExitStatus Compilation::emit() {
  // Test runners report success on an empty suite.
  if (needs(Target::Needs::Conversations) &&
      llvm::all_of(agents, [](const CompiledAgent &agent) { return agent.suite.cases.empty(); })) {
    diagnostics.report(Diag::EmptySuite, {}, "there are no conversations to write: {}",
                       agents.empty() ? "the input has no agent"
                                      : "nothing can be tested; -emit=coverage says why");
    return ExitStatus::CouldNotRun;
  }
  for (const Target *target : request.targets)
    outputs[target->name.str()] = timed("emit", [&] {
      return target->emit({model, sources, agents, request.settings, diagnostics});
    });
  return diagnostics.hasErrors() ? ExitStatus::BadInput : ExitStatus::Done;
}

ExitStatus Compilation::run() {
  if (!load())
    return ExitStatus::BadInput;
  bool wantsSuite = needs(Target::Needs::Coverage) || needs(Target::Needs::Conversations) ||
                    prints("synthesise") || prints("measure");
  if (!wantsSuite && !prints("lower") && !prints("analyse") && !isQuickToAnalyse(model)) {
    diagnostics.report(Diag::DesignNotChecked, {},
                       "the input is large, so its design is only checked when a suite is built");
    return emit();
  }
  if (ExitStatus status = lowerAgents(); status != ExitStatus::Done)
    return status;
  for (const Machine &machine : machines) {
    analyse(machine);
    if (wantsSuite && !diagnostics.hasErrors())
      compileAgent(*analyses.back());
  }
  return diagnostics.hasErrors() ? ExitStatus::BadInput : emit();
}

} // namespace tspec
