#include "runtime/StandIn.h"

namespace tspec {

StandIn::Conversation &StandIn::conversationOf(StringRef sender) {
  auto [entry, isNew] = bySender.try_emplace(sender);
  if (isNew)
    entry->second =
        conversations.insert(conversations.begin(), {sender.str(), dialogue.interpreter.start()});
  else
    conversations.splice(conversations.begin(), conversations, entry->second);
  if (conversations.size() > MostConversations) {
    bySender.erase(conversations.back().sender);
    conversations.pop_back();
  }
  return conversations.front();
}

std::string StandIn::intentName(const Outcome &outcome) const {
  return outcome.intent ? dialogue.machine.intent(outcome.intent).name
                        : Intent::PlainFallback.str();
}

StandIn::Answer StandIn::say(StringRef sender, StringRef text) {
  std::scoped_lock lock(mutex);
  auto &[name, now, lastIntent] = conversationOf(sender);
  if (text == "/restart" && dialogue.matcher.read(text).empty()) {
    now = dialogue.interpreter.start();
    return {lastIntent = "restart"};
  }
  Outcome outcome = dialogue.say(now, text).outcome;
  Answer answer{lastIntent = intentName(outcome)};
  for (const Message &message : outcome.messages)
    answer.bubbles.push_back({message.sample(), message.buttons, message.image});
  return answer;
}

std::string StandIn::lastIntentOf(StringRef sender) {
  std::scoped_lock lock(mutex);
  return conversationOf(sender).lastIntent;
}

std::string StandIn::recognise(StringRef text) const {
  Configuration fresh = dialogue.interpreter.start();
  return intentName(dialogue.say(fresh, text).outcome);
}

} // namespace tspec
