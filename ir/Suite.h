// The Suite: concrete cases, ready for a backend to spell out.
#pragma once

#include "ir/Message.h"

namespace llvm {
class raw_ostream;
}

namespace tspec {

struct Turn {
  /// The user's text, or the name of an event.
  std::string text;
  bool isEvent = false;
  /// The intent that the bot should recognise, where that is known.
  std::string intent;
  bool checksIntent = false;
  std::vector<Message> replies;
  /// Where the user's text comes from.
  Location at;

  /// Whether a wrong answer to this turn would fail the case.
  bool hasOracle() const;
};

struct Case {
  enum class Origin {
    Generated,
    /// One turn that only checks that a phrase is understood.
    Probe,
    HandWritten,
  };
  /// Unique in the suite. A generated case's name depends only on its flow and the user's turns.
  std::string name;
  std::string flow;
  Origin origin = Origin::Generated;
  std::vector<std::string> tags;
  /// Why the case is expected to fail, if it is.
  std::string known;
  std::vector<Turn> turns;
  Location at;

  bool hasOracle() const;
};

/// What a target's connector can see of a bot, beyond its replies.
struct Observability {
  bool intents = true;
};

/// The conversations for one agent.
struct Suite {
  std::vector<Case> cases;
  /// Cases that could not fail. They are reported, but neither emitted nor counted as coverage.
  std::vector<Case> unchecked;
  /// No suite that covers the same has fewer turns. Zero where none was worked out.
  uint64_t lowerBound = 0;
  /// The cases that the bound speaks of, where that is not all of them.
  std::string boundCaveat;

  uint64_t turnCount() const;
};

void printSuite(const Suite &suite, llvm::raw_ostream &out);

} // namespace tspec
