#pragma once

#include "llvm/ADT/FunctionExtras.h"

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

namespace tspec::lsp {

/// Runs jobs in order, off the request thread.
class Worker {
public:
  /// Every job is called, if only with a stop already requested, so that it can answer its request.
  using Job = llvm::unique_function<void(const std::stop_token &)>;

  /// With `isImmediate`, jobs run at once on the caller's thread.
  explicit Worker(bool isImmediate);
  ~Worker() { cancelAll(); }

  void add(Job job);
  /// Asks the running job and all that wait to stop.
  void cancelAll();

private:
  void work(const std::stop_token &quit);

  std::mutex mutex;
  std::condition_variable_any hasJob;
  std::deque<std::pair<Job, std::stop_token>> jobs;
  std::stop_source batch;
  std::jthread thread;
};

} // namespace tspec::lsp
