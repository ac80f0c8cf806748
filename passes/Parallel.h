#pragma once

#include "llvm/ADT/STLFunctionalExtras.h"

#include <cstddef>

namespace tspec {

/// Calls `work` with each index below `count`, on that many threads or, for 0, on every core. The
/// first exception stops the rest, and is thrown again here.
void forEachInParallel(size_t count, unsigned threads, llvm::function_ref<void(size_t)> work);

} // namespace tspec
