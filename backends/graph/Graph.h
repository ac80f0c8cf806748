// The step graph, coloured by coverage, in the forms that people look at.
#pragma once

#include "backends/Target.h"

namespace tspec {

Target dotTarget();
Target mermaidTarget();

struct Colours {
  StringRef fill, line;
};
Colours coloursOf(Status status);

/// Calls `visit(from, edge, status)` for each edge of the agent's graph.
void forEachEdge(const CompiledAgent &agent,
                 llvm::function_ref<void(StepId, const StepGraph::Edge &, Status)> visit);

} // namespace tspec
