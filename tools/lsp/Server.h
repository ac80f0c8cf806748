#pragma once

#include "llvm/Support/LSP/Transport.h"

namespace tspec::lsp {

/// Serves until `hasEnded` says that no more messages will come. With `isSynchronous`, nothing runs
/// in the background. Returns whether the client asked for a shutdown.
bool serve(llvm::lsp::JSONTransport &transport, llvm::function_ref<bool()> hasEnded,
           bool isSynchronous);

} // namespace tspec::lsp
