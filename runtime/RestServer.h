#pragma once

#include "runtime/StandIn.h"

namespace tspec {

/// Serves the bot on Rasa's REST channel until the process ends. Port 0 takes any free port, which
/// `onListening` is told. Returns false if the address cannot be bound.
bool serveRest(StandIn &bot, const std::string &host, int port,
               llvm::function_ref<void(int)> onListening);

} // namespace tspec
