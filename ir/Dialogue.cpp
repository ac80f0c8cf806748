#include "ir/Dialogue.h"

#include "llvm/ADT/STLExtras.h"

namespace tspec {

Understanding Dialogue::choose(const Configuration &now, ArrayRef<Reading> readings) const {
  struct Candidate {
    const Reading *reading;
    Scope scope;
    int64_t priority;
  };
  llvm::SmallVector<Candidate> candidates;
  for (const Reading &reading : readings)
    if (Scope scope = interpreter.scopeOf(now, reading.intent); scope != Scope::Hidden)
      candidates.push_back({&reading, scope, machine.intent(reading.intent).priority});
  if (candidates.empty())
    return {};

  const Candidate &best = *std::ranges::max_element(candidates, {}, [](const Candidate &c) {
    return std::tuple(c.scope > Scope::Idle, c.reading->fit > Reading::Fit::Loose, c.scope,
                      c.reading->fit, c.priority);
  });
  // Among the phrases of the winning intent, the one that is spelt just so comes first.
  const Reading *chosen = best.reading;
  Understanding result;
  for (const Candidate &other : candidates) {
    const Reading &reading = *other.reading;
    if (reading.intent == best.reading->intent) {
      if (std::pair(reading.isExact, reading.fit) > std::pair(chosen->isExact, chosen->fit))
        chosen = &reading;
      continue;
    }
    bool competes = other.scope > Scope::Idle || best.scope == Scope::Idle;
    bool ties = std::tuple(other.scope, reading.fit, other.priority) ==
                std::tuple(best.scope, best.reading->fit, best.priority);
    // An intent in context is favoured, and so is a closer fit; nobody knows which counts more.
    if (competes && (ties || reading.fit > best.reading->fit))
      result.rival = reading.intent;
  }
  result.reading = *chosen;
  for (const Reading &reading : readings) {
    if (reading.intent != chosen->intent || !reading.phrase || reading.isExact != chosen->isExact)
      continue;
    PhraseId phrase = machine.phrases[reading.phrase].representative;
    if (!llvm::is_contained(result.phrases, phrase))
      result.phrases.push_back(phrase);
  }
  return result;
}

Understanding Dialogue::understand(const Configuration &now, StringRef text, bool isEvent) const {
  if (isEvent)
    return choose(now, matcher.readEvent(text));
  if (!now.question)
    return choose(now, matcher.read(text));

  IntentId asking = now.question->intent;
  std::optional<Filling> answer = matcher.readAnswer(asking, now.question->asked, text);
  auto answered = [&] { return Understanding{Reading{asking, {}, {*answer}}, {}, {}, true}; };
  if (answer && (answer->word || !answer->value.text()))
    return answered();
  std::vector<Reading> readings = matcher.read(text);
  for (const Reading &reading : readings)
    if (reading.intent == asking && !reading.fillings.empty())
      return {reading, {}, {}, true};
  // Dialogflow ES stays with its question. Other bots let the user change the subject.
  if (machine.agent->platform != Platform::DialogflowEs) {
    Understanding other = choose(now, readings);
    if (other.reading && other.reading->fit != Reading::Fit::Loose &&
        interpreter.scopeOf(now, other.reading->intent) > Scope::Idle) {
      other.isAnswer = other.reading->intent == asking;
      return other;
    }
  }
  return answer ? answered() : Understanding{};
}

Outcome Dialogue::respond(Configuration &now, const std::optional<Reading> &reading) const {
  if (!reading)
    return interpreter.mumble(now);
  const Intent &intent = machine.intent(reading->intent);
  Arguments arguments(intent.parameters.size());
  for (const Filling &filling : reading->fillings)
    arguments.give(intent, filling.parameter, filling.value, filling.said);
  return interpreter.utter(now, reading->intent, std::move(arguments));
}

Exchange Dialogue::say(Configuration &now, StringRef text, bool isEvent) const {
  Exchange exchange{understand(now, text, isEvent)};
  exchange.outcome = respond(now, exchange.understanding.reading);
  return exchange;
}

} // namespace tspec
