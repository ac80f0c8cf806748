#pragma once

#include "ir/Machine.h"

namespace tspec {

/// What may come of a step with a target, as far as the constants that are set on the way tell.
struct Aftermath {
  std::set<ReactionId> reactions;
  /// Where the turn may end, and the states around those that it has just come into.
  std::set<StateId> states;
};
Aftermath walkReactions(const Machine &machine, const Step &step);

} // namespace tspec
