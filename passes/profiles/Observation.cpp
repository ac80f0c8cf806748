// A simulator's log does not say which goals were met, and its user's words are free. So each goal
// and value is looked for in what was really said.
#include "passes/analysis/Measure.h"
#include "passes/profiles/Profiles.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace tspec {
namespace {

/// Whether the words stand in the text, and not just inside longer ones.
bool mentions(StringRef text, StringRef words) {
  NormalText normal = normaliseWithOrigins(text);
  std::string wanted = normalise(words);
  for (size_t at = normal.text.find(wanted); !wanted.empty() && at != std::string::npos;
       at = normal.text.find(wanted, at + 1)) {
    StringRef before = text.take_front(normal.origins[at].first),
              after = text.drop_front(normal.origins[at + wanted.size() - 1].second);
    if (llvm::isAlpha(wanted.back()))
      after.consume_front("s");
    if ((before.empty() || !llvm::isAlnum(before.back())) &&
        (after.empty() || !llvm::isAlnum(after[0])))
      return true;
  }
  return false;
}

class Observer {
public:
  Observer(const Machine &machine, ArrayRef<Case> logs) : machine(machine), logs(logs) {}

  bool wasSaid(const Case &log, const Type &type, const Cell &cell) const {
    if (cell.value.list())
      return llvm::all_of(*cell.value.list(), [&](const Value &item) {
        return wasSaid(log, type, {item.str(), item});
      });
    constexpr StringRef numerals[] = {"zero",  "one",   "two",  "three", "four",   "five",  "six",
                                      "seven", "eight", "nine", "ten",   "eleven", "twelve"};
    std::vector<StringRef> ways{cell.text};
    if (size_t number = 0;
        !StringRef(cell.text).getAsInteger(10, number) && number < std::size(numerals))
      ways.push_back(numerals[number]);
    for (const Entry &entry :
         type.entity ? ArrayRef(machine.agent->entities[type.entity].entries) : ArrayRef<Entry>())
      if (entry.value == cell.value.str())
        llvm::append_range(ways, entry.literals);
    return llvm::any_of(log.turns, [&](const Turn &turn) {
      return llvm::any_of(ways, [&](StringRef way) { return mentions(turn.text, way); });
    });
  }

  Verdict ofValue(const Type &type, const Cell &cell) const {
    if (llvm::any_of(logs, [&](const Case &log) { return wasSaid(log, type, cell); }))
      return {Status::Covered};
    return {Status::Missed, "the simulated user never said it"};
  }

  /// A known reply is the best evidence, then the goal's values, and last the goal's own words.
  Verdict ofGoal(const Simulation &simulation, const Profile::Goal &goal) const {
    if (std::vector<Pattern> replies = knownReplies(goal.intent); !replies.empty()) {
      if (llvm::any_of(logs, [&](const Case &log) { return botSaid(log, replies); }))
        return {Status::Covered};
      return {Status::Missed, "the bot never gave its reply"};
    }
    auto placeholders =
        llvm::make_filter_range(goal.text, [](const Piece &piece) { return !piece.isText(); });
    if (!placeholders.empty()) {
      auto saidAll = [&](const Case &log) {
        return llvm::all_of(placeholders, [&](const Piece &piece) {
          return llvm::any_of(simulation.rows, [&](const std::vector<Cell> &row) {
            return wasSaid(log, simulation.profile.variables[piece.index].type, row[piece.index]);
          });
        });
      };
      return llvm::any_of(logs, saidAll)
                 ? Verdict{Status::Covered}
                 : Verdict{Status::Missed, "in no conversation did the user give all its values"};
    }
    const std::vector<PhraseId> none,
        &phrases = goal.intent ? machine.inputs[goal.intent].phrases : none;
    if (llvm::any_of(phrases,
                     [&](PhraseId id) {
                       return userParaphrased(
                           outline(*machine.phrases[id].phrase, machine.intent(goal.intent)));
                     }) ||
        (phrases.empty() && userParaphrased(outline(goal, simulation.profile))))
      return {Status::Covered};
    return {Status::Undecided,
            "it has no values and no known reply, and no turn has most of its words"};
  }

private:
  std::vector<Pattern> knownReplies(IntentId intent) const {
    std::vector<Pattern> patterns;
    for (StepId step : intent ? ArrayRef(machine.inputs[intent].steps) : ArrayRef<StepId>()) {
      const std::vector<const Reply *> &replies = machine.steps[step].replies;
      if (replies.empty() || replies[0]->conditions.empty() ||
          replies[0]->conditions[0].form > Form::Contains)
        return {};
      for (const Template &wording : replies[0]->conditions[0].alternatives) {
        std::string source;
        for (const Piece &piece : wording)
          source += piece.isText() ? Pattern::escape(piece.text) : "[\\s\\S]*";
        if (patterns.emplace_back(source).occursIn(" "))
          return {};
      }
    }
    return patterns;
  }

  static bool botSaid(const Case &log, ArrayRef<Pattern> patterns) {
    return llvm::any_of(log.turns, [&](const Turn &turn) {
      return llvm::any_of(turn.replies, [&](const Message &reply) {
        return llvm::any_of(patterns, [&](const Pattern &pattern) {
          return pattern.occursIn(reply.conditions[0].alternatives[0].text);
        });
      });
    });
  }

  /// Whether one turn has over two thirds of the text's words, the short and the asking ones aside.
  bool userParaphrased(StringRef text) const {
    llvm::SmallVector<StringRef> words;
    llvm::SplitString(text, words, " \n.,?!:;\"()");
    llvm::erase_if(words, [](StringRef word) {
      return word.size() < 3 || llvm::is_contained({"the", "what", "which", "are", "how", "you",
                                                    "can", "does", "and", "for"},
                                                   word.lower());
    });
    return llvm::any_of(logs, [&](const Case &log) {
      return llvm::any_of(log.turns, [&](const Turn &turn) {
        return 3 * llvm::count_if(words,
                                  [&](StringRef word) { return mentions(turn.text, word); }) >
               2 * std::ssize(words);
      });
    });
  }

  const Machine &machine;
  ArrayRef<Case> logs;
};

} // namespace

Coverage observe(const Analysis &analysis, const SimulatedAgent &planned, ArrayRef<Case> logs) {
  Coverage unplayed = measure(analysis, {});
  Coverage coverage{.shape = unplayed.shape, .steps = std::move(unplayed.steps)};
  coverage.criteria.set(Criterion::Goal, true);
  coverage.criteria.set(Criterion::Value, true);
  for (StepCoverage &step : coverage.steps)
    step.ofIntent = {};
  Observer observer(analysis.machine, logs);
  for (const Simulation &simulation : planned.simulations) {
    const Profile &profile = simulation.profile;
    for (const Profile::Goal &goal : profile.goals) {
      coverage.obligations.add({Criterion::Goal,
                                fmt::format("goal:{} \"{}\"", profile.name, outline(goal, profile)),
                                goal.at});
      Status status =
          coverage.verdicts[coverage.verdicts.add(observer.ofGoal(simulation, goal))].status;
      for (StepId step :
           goal.intent ? ArrayRef(analysis.machine.inputs[goal.intent].steps) : ArrayRef<StepId>())
        coverage.steps[step].status =
            coverage.steps[step].status == Status::Covered ? Status::Covered : status;
    }
    for (auto [index, variable] : llvm::enumerate(profile.variables)) {
      std::set<std::string> seen;
      for (const std::vector<Cell> &row : simulation.rows) {
        if (!seen.insert(row[index].text).second)
          continue;
        coverage.obligations.add(
            {Criterion::Value,
             fmt::format("value:{}.{} \"{}\"", profile.name, variable.name, row[index].text),
             variable.at});
        coverage.verdicts.add(observer.ofValue(variable.type, row[index]));
      }
    }
  }
  // A log does not show which edges were taken.
  for (StepCoverage &step : coverage.steps)
    std::ranges::replace(step.edges, Status::Missed, Status::Undecided);
  return coverage;
}

} // namespace tspec
