#include "runtime/CaseRunner.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Program.h"

#include <mutex>
#include <thread>

namespace tspec {
namespace {

using Clock = std::chrono::steady_clock;
using Verdict = CaseResult::Verdict;

/// Further attempts at a case that met a rate limit, and the longest wait before one.
constexpr unsigned MostWaits = 4;
constexpr double LongestWait = 60;
/// With this many cases lost to the run's own faults and none answered, the address is wrong.
constexpr size_t MostFalseStarts = 8;

/// Spaces the messages of all conversations.
class Pacer {
public:
  explicit Pacer(const RunSettings &settings) : settings(settings) {}

  void await() {
    std::unique_lock lock(mutex);
    Seconds now = Clock::now() - start, slot = std::max(now, next);
    next = slot + Seconds(settings.rate > 0 ? 1 / settings.rate : 0);
    lock.unlock();
    settings.control.sleep(slot - now);
  }

  void holdBack(Seconds length) {
    std::scoped_lock lock(mutex);
    next = std::max(next, Seconds(Clock::now() - start) + length);
  }

private:
  const RunSettings &settings;
  std::mutex mutex;
  Clock::time_point start = Clock::now();
  Seconds next{0};
};

class Worker {
public:
  Worker(const RunSettings &settings, Pacer &pacer)
      : settings(settings), pacer(pacer),
        connector(Connector::open(settings.address, settings.control)) {}

  CaseResult run(const Case &played) {
    CaseResult result{&played};
    Clock::time_point start = Clock::now();
    Attempt last;
    for (unsigned failures = 0, waits = 0;;) {
      last = attempt(played);
      ++result.attempts;
      // A fault of the bot stays on record, whatever stops the next attempt.
      bool keepsEarlier =
          result.fault && result.fault->isBots() && !(last.fault && last.fault->isBots());
      if (!keepsEarlier) {
        result.fault = last.fault;
        result.answers = last.answers;
      }
      if (last.fault && last.fault->kind == Fault::Kind::RateLimited && waits++ < MostWaits)
        pacer.holdBack(Seconds(
            std::min(last.fault->retryAfter > 0 ? last.fault->retryAfter : (1U << waits) / 8.0,
                     LongestWait)));
      else if (!last.fault || !last.fault->isBots() || !played.known.empty() ||
               failures++ == settings.retries)
        break;
    }
    result.seconds = Seconds(Clock::now() - start).count();
    result.unobserved = last.judge.unobserved;
    if (!result.fault)
      result.verdict = last.judge.made == 0   ? Verdict::Unchecked
                       : played.known.empty() ? Verdict::Passed
                                              : Verdict::UnexpectedPass;
    else if (result.fault->isBots())
      result.verdict = !last.fault            ? Verdict::Flaky
                       : played.known.empty() ? Verdict::Failed
                                              : Verdict::Known;
    return result;
  }

private:
  struct Attempt {
    Judge judge;
    std::vector<Answer> answers;
    std::optional<Fault> fault;
  };

  void reset() const {
    if (settings.reset.empty())
      return;
    if (int status = llvm::sys::ExecuteAndWait("/bin/sh", {"sh", "-c", settings.reset});
        status != 0)
      throw Fault{Fault::Kind::ResetFailed,
                  fmt::format("the reset command ended with status {}", status)};
  }

  Attempt attempt(const Case &played) {
    Attempt result;
    try {
      reset();
      connector->begin();
      converse(played, result);
    } catch (Fault &fault) {
      fault.turn = result.answers.size();
      if (settings.control.isInterrupted)
        fault = {Fault::Kind::Interrupted, "the run was interrupted", fault.turn};
      if (!result.fault)
        result.fault = std::move(fault);
    }
    return result;
  }

  /// After a fallback that is out of place, one more turn shows whether the bot is stuck in it.
  void converse(const Case &played, Attempt &result) {
    for (auto [index, turn] : llvm::enumerate(played.turns)) {
      pacer.await();
      if (settings.control.isInterrupted)
        throw Fault{Fault::Kind::Interrupted};
      const Answer &answer = result.answers.emplace_back(
          connector->say(turn.isEvent ? "/" + turn.text : turn.text,
                         turn.checksIntent || !turn.otherIntents.empty()));
      if (result.fault) {
        if (settings.isFallback(answer)) {
          result.fault->kind = Fault::Kind::FallbackLoop;
          result.fault->message += ", and it fell back again in the next turn";
        }
        return;
      }
      if (std::string wrong = result.judge.judge(turn, answer); !wrong.empty()) {
        result.fault = {Fault::Kind::WrongReply, std::move(wrong), index};
        if (!settings.isFallback(answer))
          return;
      }
    }
  }

  const RunSettings &settings;
  Pacer &pacer;
  std::unique_ptr<Connector> connector;
};

} // namespace

std::vector<CaseResult> runCases(ArrayRef<Case> cases, const RunSettings &settings,
                                 llvm::function_ref<void(const CaseResult &)> onResult) {
  std::vector<CaseResult> results;
  for (const Case &each : cases)
    results.push_back({&each});
  Pacer pacer(settings);
  std::mutex mutex;
  size_t next = 0, falseStarts = 0;
  bool hasAnswered = false;
  auto work = [&] {
    Worker worker(settings, pacer);
    std::unique_lock lock(mutex);
    while (next < cases.size() && !settings.control.isInterrupted &&
           (hasAnswered || falseStarts < MostFalseStarts)) {
      size_t index = next++;
      lock.unlock();
      CaseResult result = worker.run(cases[index]);
      lock.lock();
      hasAnswered |= result.verdict != Verdict::NotRun;
      falseStarts += result.fault && result.fault->kind == Fault::Kind::RateLimited ? 0 : 1;
      onResult(results[index] = std::move(result));
    }
  };
  std::vector<std::jthread> threads(std::min<size_t>(settings.threads, cases.size()));
  for (std::jthread &thread : threads)
    thread = std::jthread(work);
  threads.clear();
  return results;
}

} // namespace tspec
