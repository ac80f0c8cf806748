tspec_library(tspec-driver
  driver/Compilation.cpp
  driver/OutputWriter.cpp
  driver/Summary.cpp
  USES tspec-ir tspec-frontend tspec-passes tspec-backends)

tspec_library(tspec-cli cli/CommandLine.cpp USES tspec-driver)
target_compile_definitions(tspec-cli PRIVATE TSPEC_VERSION="${PROJECT_VERSION}")

tspec_program(tspecc tspecc/Flags.cpp tspecc/Main.cpp USES tspec-cli)
tspec_program(tspec
  tspec/Main.cpp
  tspec/Run.cpp
  tspec/RunScenarios.cpp
  tspec/Serve.cpp
  USES tspec-cli tspec-runtime)
