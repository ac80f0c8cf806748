#include "tools/lsp/Worker.h"

#include <utility>

namespace tspec::lsp {

Worker::Worker(bool isImmediate) {
  if (!isImmediate)
    thread = std::jthread([this](const std::stop_token &quit) { work(quit); });
}

void Worker::add(Job job) {
  if (!thread.joinable())
    return job({});
  std::scoped_lock lock(mutex);
  jobs.emplace_back(std::move(job), batch.get_token());
  hasJob.notify_one();
}

void Worker::cancelAll() { std::exchange(batch, std::stop_source()).request_stop(); }

void Worker::work(const std::stop_token &quit) {
  for (std::unique_lock lock(mutex); hasJob.wait(lock, quit, [&] { return !jobs.empty(); });
       lock.lock()) {
    auto [job, stop] = std::move(jobs.front());
    jobs.pop_front();
    lock.unlock();
    job(stop);
  }
}

} // namespace tspec::lsp
