tspec_library(tspec-ir
  Agent.cpp
  Coverage.cpp
  Decimal.cpp
  DiagnosticPrinter.cpp
  Diagnostics.cpp
  Dialogue.cpp
  Expr.cpp
  Interpreter.cpp
  Judge.cpp
  MachinePrinter.cpp
  Matcher.cpp
  Message.cpp
  Obligations.cpp
  Pattern.cpp
  Scenario.cpp
  ScenarioJson.cpp
  ScenarioPrinter.cpp
  Simulation.cpp
  Source.cpp
  SpecPrinter.cpp
  SpecWriter.cpp
  Spelling.cpp
  Suite.cpp
  Text.cpp
  Trial.cpp
  Type.cpp
  UseCasePrinter.cpp
  Value.cpp
  Verifier.cpp
  USES LLVMSupport fmt::fmt Threads::Threads
  PRIVATELY_USES re2::re2 utf8proc::utf8proc)
target_include_directories(tspec-ir SYSTEM PUBLIC ${LLVM_INCLUDE_DIRS})
