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
  dialogflow_cx/TestCases.cpp
  graph/Graph.cpp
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

file(READ Page.css style)
file(CONFIGURE OUTPUT Page.css.inc CONTENT "R\"css(@style@)css\"" @ONLY)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS Page.css)
target_include_directories(tspec-backends PRIVATE ${PROJECT_BINARY_DIR})
