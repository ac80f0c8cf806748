#include "tools/driver/Compilation.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/raw_ostream.h"

namespace tspec {
namespace {

std::string describeBound(const Suite &suite) {
  if (suite.lowerBound == 0)
    return "";
  std::string among = suite.boundCaveat.empty() ? "" : " among " + suite.boundCaveat;
  if (suite.lowerBound == suite.turnCount())
    return fmt::format(" (the fewest possible{})", among);
  return fmt::format(" (full coverage needs at least {}{})", suite.lowerBound, among);
}

void printCriterion(Criterion criterion, const Tally &tally, llvm::raw_ostream &out) {
  if (tally.total() + tally[Status::Unreachable] == 0)
    return;
  std::vector<std::string> gaps;
  for (Status status : {Status::Missed, Status::Blocked, Status::Undecided, Status::Unreachable})
    if (tally[status] > 0)
      gaps.push_back(fmt::format("{} {}", tally[status], nameOf(status)));
  out << fmt::format("  {:<10} {:>11} {:>4}{}{}\n", nameOf(criterion),
                     fmt::format("{}/{}", tally[Status::Covered], tally.total()),
                     fmt::format("{}%", tally.percent()), gaps.empty() ? "" : "  ",
                     llvm::join(gaps, ", "));
}

} // namespace

void printSummary(const Compilation &compilation, llvm::raw_ostream &out) {
  if (compilation.agents.empty()) {
    ModelSize size = measureSize(compilation.model);
    out << fmt::format("checked {}, {}, {}, {}\n", plural(size.agents, "agent"),
                       plural(size.intents, "intent"), plural(size.phrases, "phrase"),
                       plural(size.entities, "entity"));
  }
  for (const CompiledAgent &agent : compilation.agents) {
    out << fmt::format("{}: {}, {}{}\n", agent.machine->agent->name,
                       plural(agent.suite.cases.size(), "case"),
                       plural(agent.suite.turnCount(), "turn"), describeBound(agent.suite));
    for (Criterion criterion : agent.coverage.criteria.list())
      printCriterion(criterion, agent.coverage.tally(criterion), out);
    constexpr size_t mostNotes = 3;
    for (const std::string &note : ArrayRef(agent.coverage.notes).take_front(mostNotes))
      out << "  note: " << note << "\n";
    if (agent.coverage.notes.size() > mostNotes)
      out << fmt::format("  and {} in -emit=coverage\n",
                         plural(agent.coverage.notes.size() - mostNotes, "more note"));
  }
}

} // namespace tspec
