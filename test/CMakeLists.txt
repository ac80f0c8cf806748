find_package(GTest CONFIG REQUIRED)
find_library(RAPIDCHECK_LIBRARY rapidcheck REQUIRED)

tspec_program(tspec-unit
  unit/ArrayTest.cpp
  unit/ContentTest.cpp
  unit/CoverTest.cpp
  unit/DriverTest.cpp
  unit/FormatTest.cpp
  unit/SynthesisTest.cpp
  unit/TextTest.cpp
  USES tspec-driver GTest::gtest_main ${RAPIDCHECK_LIBRARY})
target_compile_definitions(tspec-unit PRIVATE TEST_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")
set_target_properties(tspec-unit PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/bin)

configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)
