#pragma once

#include "runtime/Listener.h"
#include "runtime/StandIn.h"

namespace tspec {

/// Answers as Rasa's REST channel does, and as much of its API as shows intents.
Listener::Response answerRest(StandIn &bot, const Listener::Request &request);

} // namespace tspec
