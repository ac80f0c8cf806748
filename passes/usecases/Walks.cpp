#include "passes/usecases/UseCases.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

namespace tspec {

std::vector<std::string> flowIds(const UseCase &useCase) {
  std::vector<std::string> ids;
  llvm::StringSet<> taken;
  for (const UseCase::Flow &flow : useCase.flows) {
    std::string slug = ids.empty() ? "main" : slugOf(abbreviate(flow.title, 60));
    ids.push_back(freshName(slug.empty() ? "branch" : slug,
                            [&](const std::string &id) { return taken.contains(id); }));
    taken.insert(ids.back());
  }
  return ids;
}

std::vector<Walk> planWalks(const Model &model, const UseCase &useCase, Branches branches) {
  Trails trails(useCase);
  auto hasData = [&](const Trail &trail) {
    return !chooseData(model, useCase, trail).rows.empty();
  };
  std::vector<Trail> chosen =
      branches == Branches::Fewest ? trails.fewest(hasData) : std::vector<Trail>();
  for (uint32_t flow = 0; flow < useCase.flows.size(); ++flow)
    if (branches != Branches::Fewest || useCase.flows[flow].onlyStartsAnother())
      chosen.push_back(trails.through(flow));
  if (branches == Branches::Pairs)
    llvm::append_range(chosen, trails.pairs(hasData));

  std::vector<std::string> ids = flowIds(useCase);
  std::vector<Walk> walks;
  for (Trail &trail : chosen) {
    auto parts = llvm::map_range(trail.subjects, [&](uint32_t flow) { return ids[flow]; });
    std::string stableId = useCase.name + "/" + llvm::join(parts, "+");
    TestData data = chooseData(model, useCase, trail);
    walks.push_back({std::move(stableId), std::move(trail), std::move(data)});
  }
  return walks;
}

} // namespace tspec
