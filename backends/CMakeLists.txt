tspec_library(tspec-backends
  Targets.cpp
  botium/Botium.cpp
  botium/Script.cpp
  botium/Spellings.cpp
  coverage/CoverageTarget.cpp
  USES tspec-ir)
