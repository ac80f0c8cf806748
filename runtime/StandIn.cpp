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

Answer StandIn::say(StringRef sender, StringRef text) {
  std::scoped_lock lock(mutex);
  auto &[name, now, lastIntent] = conversationOf(sender);
  if (text == "/restart" && dialogue.matcher.read(text).empty()) {
    now = dialogue.interpreter.start();
    return {lastIntent = "restart"};
  }
  Answer answer = answerOf(dialogue.machine, dialogue.say(now, text).outcome);
  lastIntent = *answer.intent;
  return answer;
}

std::string StandIn::lastIntentOf(StringRef sender) {
  std::scoped_lock lock(mutex);
  return conversationOf(sender).lastIntent;
}

std::string StandIn::recognise(StringRef text) const {
  Configuration fresh = dialogue.interpreter.start();
  return *answerOf(dialogue.machine, dialogue.say(fresh, text).outcome).intent;
}

} // namespace tspec
