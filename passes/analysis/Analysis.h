#pragma once

#include "passes/analysis/GraphBuilder.h"
#include "passes/analysis/Skeletons.h"

namespace tspec {

/// All that is worked out about a Machine before any suite is chosen. Each member builds on those
/// before it, and refers to them.
struct Analysis {
  Analysis(const Machine &machine, const Goals &goals, uint64_t seed = 0,
           const std::stop_token &stop = {})
      : machine(machine), dialogue(machine), graph(buildStepGraph(machine)), classes(machine),
        repertoire(dialogue, classes, seed), space(dialogue, graph, classes, repertoire, stop),
        catalogue(machine, graph, space, goals),
        skeletons(findSkeletons(graph, space, catalogue, stop)) {}
  Analysis(const Analysis &) = delete;
  Analysis &operator=(const Analysis &) = delete;

  const Machine &machine;
  const Dialogue dialogue;
  const StepGraph graph;
  const ValueClasses classes;
  const Repertoire repertoire;
  const StateSpace space;
  const Catalogue catalogue;
  const Skeletons skeletons;
};

} // namespace tspec
