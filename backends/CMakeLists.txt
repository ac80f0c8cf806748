tspec_library(tspec-backends
  JUnit.cpp
  Page.cpp
  Targets.cpp
  YamlText.cpp
  botium/Botium.cpp
  botium/Script.cpp
  botium/Spellings.cpp
  coverage/Drawing.cpp
  coverage/Json.cpp
  coverage/Page.cpp
  coverage/Tables.cpp
  dialogflow_cx/TestCases.cpp
  graph/Graph.cpp
  messages/Evolution.cpp
  messages/Sequence.cpp
  rasa/Rasa.cpp
  run/Mutants.cpp
  run/Results.cpp
  runner/Report.cpp
  runner/Runner.cpp
  sensei/ProfileFile.cpp
  sensei/Rules.cpp
  sensei/Script.cpp
  sensei/Sensei.cpp
  uat/Book.cpp
  uat/Csv.cpp
  uat/Gherkin.cpp
  uat/Json.cpp
  USES tspec-ir)

tspec_embed(tspec-backends Page.css)
