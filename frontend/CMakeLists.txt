tspec_library(tspec-frontend
  Data.cpp
  FileTree.cpp
  Importers.cpp
  Json.cpp
  Loader.cpp
  TextFile.cpp
  botium/Expectations.cpp
  botium/Scripts.cpp
  botium/SuiteReader.cpp
  dialogflow_es/Importer.cpp
  dialogflow_es/Responses.cpp
  spec/AgentChecker.cpp
  spec/Checker.cpp
  spec/ExprChecker.cpp
  spec/FlowChecker.cpp
  spec/IntentChecker.cpp
  spec/MarkChecker.cpp
  spec/Parser.cpp
  spec/ReplyChecker.cpp
  spec/Scanner.cpp
  spec/Scope.cpp
  spec/Strings.cpp
  spec/Syntax.cpp
  spec/TestChecker.cpp
  USES tspec-ir
  PRIVATELY_USES tspec-grammar nlohmann_json::nlohmann_json utf8proc::utf8proc yaml-cpp::yaml-cpp
  ${ZIP_LIBRARY})
