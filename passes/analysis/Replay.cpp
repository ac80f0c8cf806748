#include "passes/analysis/Replay.h"

#include "ir/Spelling.h"

#include "llvm/ADT/STLExtras.h"

namespace tspec {
namespace {

std::optional<Contradiction> compare(const Machine &machine, const Turn &turn,
                                     const Outcome &outcome) {
  if (outcome.intent && !turn.intent.empty() && machine.intent(outcome.intent).name != turn.intent)
    return Contradiction{turn.at,
                         fmt::format("{} means '{}', not '{}'", quote(turn.text),
                                     machine.intent(outcome.intent).name, turn.intent),
                         machine.intent(outcome.intent).at};
  if (outcome.kind == Outcome::Kind::Undetermined)
    return std::nullopt;
  for (auto [index, expected] : llvm::enumerate(turn.replies)) {
    if (index == outcome.messages.size())
      return Contradiction{expected.at,
                           fmt::format("the bot sends only {} here", plural(index, "message")),
                           outcome.messages.back().at};
    const Message &actual = outcome.messages[index];
    if (!actual.unknown.empty() || !expected.unknown.empty())
      break;
    if (expected.contradicts(actual))
      return Contradiction{
          expected.at,
          fmt::format("the bot says {}, not {}", actual.spelling(), expected.spelling()),
          actual.at};
  }
  return std::nullopt;
}

class Player {
public:
  Player(const Analysis &analysis, Replay &result)
      : dialogue(analysis.dialogue), machine(analysis.machine), catalogue(analysis.catalogue),
        result(result), now(dialogue.interpreter.start()) {}

  /// Returns false where the conversation cannot be followed past this turn.
  bool play(const Turn &turn, bool isProbe) {
    Understanding understood = dialogue.understand(now, turn.text, turn.isEvent);
    if (understood.rival && turn.intent != machine.intent(understood.reading->intent).name)
      understood = {};
    if (!understood.reading && !explainUnmatched(turn, understood))
      return false;
    std::optional<ParameterId> asked =
        now.question ? std::optional(now.question->asked) : std::nullopt;
    Outcome outcome = dialogue.respond(now, understood.reading);
    if (!isProbe)
      result.contradiction = compare(machine, turn, outcome);
    if (result.contradiction)
      return false;

    if (understood.reading)
      coverWords(understood,
                 !isProbe && !understood.isAnswer &&
                     (outcome.kind != Outcome::Kind::Refused || !outcome.failedGuards.empty()));
    else if (!asked && outcome.kind == Outcome::Kind::Taken)
      catalogue.coverByParameters(outcome.intent, {}, result.covers);
    if (!isProbe)
      record(understood, asked, outcome);
    return result.outcomes.emplace_back(std::move(outcome)).kind != Outcome::Kind::Undetermined;
  }

  void finish() {
    catalogue.coverByVisits(llvm::to_vector(llvm::make_pointer_range(std::as_const(visits))),
                            result.covers);
    makeSet(result.covers);
  }

private:
  /// Text that no phrase matches may still be understood by a real bot. What the case expects next
  /// has to say what it meant.
  bool explainUnmatched(const Turn &turn, Understanding &understood) const {
    IntentId named =
        turn.intent.empty() ? IntentId() : findByName(machine.agent->intents, turn.intent);
    auto isConfirmed = [&](const std::optional<Reading> &reading) {
      Configuration trial = now;
      Outcome outcome = dialogue.respond(trial, reading);
      bool repliesAgree = !turn.replies.empty() && turn.replies[0].isTelling() &&
                          outcome.messages[0].isTelling() &&
                          turn.replies[0].accepts(outcome.messages[0].sample());
      return !compare(machine, turn, outcome) &&
             (repliesAgree || (named && outcome.intent == named));
    };
    if (now.question) {
      Reading answer{
          now.question->intent,
          {},
          {{now.question->asked, {}, {Unknown{"the answer " + quote(turn.text)}}, turn.text}}};
      if (isConfirmed(answer)) {
        understood = {answer, {}, {}, true};
        return true;
      }
    }
    if (isConfirmed(std::nullopt))
      return true;
    if (named && dialogue.interpreter.scopeOf(now, named) != Scope::Hidden &&
        isConfirmed(Reading{named}))
      understood.reading = Reading{named};
    return understood.reading.has_value();
  }

  void coverWords(const Understanding &understood, bool coversParameters) {
    const Reading &reading = *understood.reading;
    for (PhraseId phrase : understood.phrases)
      catalogue.coverByPhrase(phrase, result.covers);
    for (const Filling &filling : reading.fillings)
      if (!filling.value.unknown())
        catalogue.coverByValue(machine.domainOf(reading.intent, filling.parameter), filling.word,
                               result.covers);
    if (coversParameters)
      catalogue.coverByParameters(reading.intent, givenIn(reading), result.covers);
  }

  static Parameters givenIn(const Reading &reading) {
    Parameters given;
    for (const Filling &filling : reading.fillings)
      given.push_back(filling.parameter);
    return given;
  }

  void record(const Understanding &understood, std::optional<ParameterId> asked,
              const Outcome &outcome) {
    Parameters given = understood.reading ? givenIn(*understood.reading) : Parameters();
    if (!asked || (understood.reading && !understood.isAnswer))
      visits.push_back({.missing = outcome.intent
                                       ? missingFrom(machine.intent(outcome.intent), given)
                                       : Parameters()});
    else if (llvm::is_contained(given, *asked))
      visits.back().answered.push_back(*asked);
    visits.back().failedGuards = outcome.failedGuards;
    if (outcome.kind == Outcome::Kind::Taken)
      visits.back().step = outcome.step;
  }

  const Dialogue &dialogue;
  const Machine &machine;
  const Catalogue &catalogue;
  Replay &result;
  Configuration now;
  std::vector<Visit> visits;
};

} // namespace

Replay replay(const Analysis &analysis, const Case &played) {
  Replay result;
  Player player(analysis, result);
  for (auto [index, turn] : llvm::enumerate(played.turns)) {
    if (!player.play(turn, played.origin == Case::Origin::Probe)) {
      result.lostAt = index;
      break;
    }
  }
  player.finish();
  return result;
}

} // namespace tspec
