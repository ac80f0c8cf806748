// Measures what a case covers by playing its text on the Machine. Nothing that synthesis planned is
// taken on trust.
#pragma once

#include "passes/analysis/Analysis.h"

namespace tspec {

/// An expectation of a case that the Machine does not meet.
struct Contradiction {
  Location at;
  std::string message;
  /// Where the Model says otherwise.
  Location model;
};

struct Replay {
  /// Sorted.
  ObligationList covers;
  std::optional<Contradiction> contradiction;
  /// The turn from which the conversation could not be followed, if any.
  std::optional<size_t> lostAt;
  /// What the Machine did in each turn that was followed.
  std::vector<Outcome> outcomes;
};

Replay replay(const Analysis &analysis, const Case &played);

} // namespace tspec
