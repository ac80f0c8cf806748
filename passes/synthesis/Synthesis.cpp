#include "passes/synthesis/Synthesis.h"

#include "ir/Limits.h"
#include "passes/analysis/Replay.h"
#include "passes/synthesis/Combinations.h"
#include "passes/synthesis/HandWritten.h"
#include "passes/synthesis/Minimiser.h"

#include "llvm/ADT/STLExtras.h"

namespace tspec {
namespace {

/// The name depends on the case alone, so that an edit elsewhere renames nothing.
void nameCases(std::vector<Case> &cases) {
  llvm::StringMap<unsigned> uses;
  for (Case &each : cases) {
    if (each.origin != Case::Origin::HandWritten) {
      uint64_t hash = 0;
      for (const Turn &turn : each.turns)
        hash = stableHash(turn.text, hash);
      each.name = fmt::format("{} {:08x}", each.flow, hash >> 32);
    }
    if (unsigned use = ++uses[each.name]; use > 1)
      each.name += fmt::format(" ({})", use);
  }
}

/// Keeps out of the suite the generated cases that could not fail.
void add(Case added, Suite &suite, Diagnostics &diagnostics) {
  bool isOwn = added.origin == Case::Origin::HandWritten;
  if (!added.hasOracle() && isOwn)
    diagnostics.report(
        Diag::UncheckedCase, added.at,
        "the test '{}' checks nothing that the connector can observe, so it cannot fail",
        added.name);
  (added.hasOracle() || isOwn ? suite.cases : suite.unchecked).push_back(std::move(added));
}

} // namespace

std::optional<Suite> synthesise(const Analysis &analysis, const SynthesisOptions &options,
                                Diagnostics &diagnostics) {
  Suite suite;
  for (Case &test : lowerTests(analysis, options.observes))
    add(std::move(test), suite, diagnostics);
  auto addDraft = [&](const Draft &draft) {
    throwIfCancelled(options.stop);
    if (std::optional<Case> built = buildCase(analysis, draft, options.observes))
      add(std::move(*built), suite, diagnostics);
  };

  Store<ObligationId, bool> wanted(analysis.catalogue.obligations.size(), true);
  if (options.level == Optimisation::EveryCombination) {
    Combinations combinations(analysis, wanted, options.strategies);
    if (combinations.count(limits::SuiteCases) > limits::SuiteCases) {
      diagnostics.report(
          Diag::Limit, analysis.machine.agent->at,
          "every combination of {} makes more than the limit of {} cases; use -O1 or -O2",
          analysis.machine.agent->name, limits::SuiteCases);
      return std::nullopt;
    }
    combinations.forEach(addDraft);
  } else {
    for (const Case &test : suite.cases)
      if (test.hasOracle() && test.known.empty())
        for (ObligationId id : replay(analysis, test).covers)
          wanted[id] = false;
    uint64_t fixedTurns = suite.turnCount();
    Minimised minimised = minimise(analysis, std::move(wanted), options);
    llvm::for_each(minimised.drafts, addDraft);
    if (suite.unchecked.empty()) {
      suite.lowerBound = std::min(fixedTurns + minimised.lowerBound, suite.turnCount());
      suite.boundCaveat = analysis.skeletons.caveat;
    }
  }
  if (!suite.unchecked.empty())
    diagnostics.report(
        Diag::UncheckedCase, suite.unchecked[0].at,
        "{} left out as unchecked: the reply is unknown, and the connector shows no intent",
        plural(suite.unchecked.size(), "case"));
  nameCases(suite.cases);
  nameCases(suite.unchecked);
  return suite;
}

} // namespace tspec
