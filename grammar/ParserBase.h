#pragma once

#include <antlr4-runtime.h>

namespace tspec::grammar {

/// Lets the front end hear of each rule's end. ANTLR's own exitRule is not virtual, and its parse
/// listeners cost an allocation for every token.
class ParserBase : public antlr4::Parser {
public:
  using antlr4::Parser::Parser;

  // NOLINTNEXTLINE(bugprone-derived-method-shadowing-base-method): hiding it is the purpose.
  virtual void exitRule() { antlr4::Parser::exitRule(); }
};

} // namespace tspec::grammar
