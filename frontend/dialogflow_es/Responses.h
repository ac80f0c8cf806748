#pragma once

#include "frontend/Json.h"
#include "ir/Model.h"

namespace tspec::dialogflow_es {

/// The language that an item's "lang" names: the default if it has none, and no id if the agent
/// does not support it.
LanguageId languageOf(const Json &item, const Agent &agent);

/// Reads what one intent says. Its parameters must be declared already.
class ResponseReader {
public:
  ResponseReader(Agent &agent, const Intent &intent, Diagnostics &diagnostics)
      : agent(agent), intent(intent), diagnostics(diagnostics) {}

  /// Turns `$parameter` and `#context.parameter` into placeholders.
  Template readTemplate(StringRef text);
  std::vector<Reply> readMessages(const Json &messages, bool usesWebhook);
  std::vector<Reply> readPrompts(const Json &prompts, bool usesWebhook);

private:
  std::optional<Piece> takeParameter(StringRef &text) const;
  std::optional<Piece> takeCarried(StringRef &text);
  void addVariant(Reply &reply, const Json &text);
  std::optional<Reply> readMessage(const Json &message);
  std::vector<Reply> leaveToWebhook(std::vector<Reply> defaults, Location at) const;

  Agent &agent;
  const Intent &intent;
  Diagnostics &diagnostics;
};

} // namespace tspec::dialogflow_es
