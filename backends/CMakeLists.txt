tspec_library(tspec-backends
  Targets.cpp
  botium/Botium.cpp
  botium/Script.cpp
  botium/Spellings.cpp
  coverage/Drawing.cpp
  coverage/Json.cpp
  coverage/Page.cpp
  graph/Graph.cpp
  sensei/ProfileFile.cpp
  sensei/Rules.cpp
  sensei/Script.cpp
  sensei/Sensei.cpp
  USES tspec-ir)

file(READ coverage/Report.css style)
file(CONFIGURE OUTPUT coverage/Report.css.inc CONTENT "R\"css(@style@)css\"" @ONLY)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS coverage/Report.css)
target_include_directories(tspec-backends PRIVATE ${PROJECT_BINARY_DIR})
