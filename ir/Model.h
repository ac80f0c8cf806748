// The Model: declarations with their domain meaning. Specs and importers both produce it.
#pragma once

#include "ir/UseCase.h"

namespace tspec {

struct Model {
  Store<AgentId, Agent> agents;
  Store<UseCaseId, UseCase> useCases;
  /// The source text of components and scenarios, which no pass reads.
  std::vector<std::string> uncompiled;
};

inline ModelSize measureSize(const Model &model) {
  ModelSize size;
  for (const Agent &agent : model.agents)
    size = measureSize(agent, size);
  return size;
}

} // namespace tspec
