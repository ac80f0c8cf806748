// What came of running conversations against a live bot.
#pragma once

#include "ir/Judge.h"

namespace tspec {

struct Fault {
  enum class Kind {
    // The bot's
    WrongReply,
    FallbackLoop,
    Crash,
    TimeOut,
    // The run's own
    NoConnection,
    Refused,
    RateLimited,
    ResetFailed,
    Interrupted,
  };
  static constexpr StringRef KindNames[] = {"wrong reply", "fallback loop", "crash",
                                            "time-out",    "no connection", "refused",
                                            "rate limit",  "reset failed",  "interrupted"};

  Kind kind = Kind::WrongReply;
  std::string message;
  /// The turn's position in its case.
  size_t turn = 0;
  /// How long the bot asked to be left alone.
  double retryAfter = 0;

  bool isBots() const { return kind <= Kind::TimeOut; }
  StringRef name() const { return KindNames[static_cast<size_t>(kind)]; }
};

struct CaseResult {
  enum class Verdict {
    Passed,
    /// It failed, and then passed when it was tried again.
    Flaky,
    Failed,
    /// It failed, as it is known to.
    Known,
    UnexpectedPass,
    /// The connector can observe none of its checks.
    Unchecked,
    /// The fault is not the bot's, or the run ended before its turn.
    NotRun,
  };
  static constexpr StringRef VerdictNames[] = {"passed",          "flaky",     "failed", "known",
                                               "unexpected pass", "unchecked", "not run"};

  const Case *played = nullptr;
  Verdict verdict = Verdict::NotRun;
  /// That of the last attempt that had one, with that attempt's answers.
  std::optional<Fault> fault;
  std::vector<Answer> answers;
  unsigned attempts = 0;
  /// Checks that the connector could not make.
  size_t unobserved = 0;
  double seconds = 0;

  StringRef verdictName() const { return VerdictNames[static_cast<size_t>(verdict)]; }
  bool hasPassed() const {
    return verdict == Verdict::Passed || verdict == Verdict::UnexpectedPass;
  }
};

} // namespace tspec
