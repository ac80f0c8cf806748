find_package(GTest CONFIG REQUIRED)
find_library(RAPIDCHECK_LIBRARY rapidcheck REQUIRED)

file(GLOB unit_sources CONFIGURE_DEPENDS unit/*.cpp)
tspec_program(tspec-unit ${unit_sources} USES tspec-driver GTest::gtest_main ${RAPIDCHECK_LIBRARY})
target_compile_definitions(tspec-unit PRIVATE TEST_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")
set_target_properties(tspec-unit PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/bin)

configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)
