find_package(Threads REQUIRED)
# Before LLVM, whose own search for zstd clashes with cpp-httplib's.
find_package(zstd CONFIG REQUIRED)
find_package(httplib CONFIG REQUIRED)
find_package(LLVM 22.1 CONFIG REQUIRED)
find_package(fmt CONFIG REQUIRED)
find_package(nlohmann_json 3.12 CONFIG REQUIRED)
find_package(highs CONFIG REQUIRED)
find_package(re2 CONFIG REQUIRED)
find_package(utf8proc CONFIG REQUIRED)
find_package(yaml-cpp CONFIG REQUIRED)
find_library(ZIP_LIBRARY zip REQUIRED)

# ANTLR has no CMake package.
set(ANTLR_ROOT "" CACHE PATH "Prefix that holds ANTLR 4.13's tool and C++ runtime")
find_program(ANTLR_JAVA java HINTS ${ANTLR_ROOT}/bin REQUIRED)
find_file(ANTLR_JAR antlr4.jar HINTS ${ANTLR_ROOT}/lib REQUIRED)
find_path(ANTLR_INCLUDE antlr4-runtime.h HINTS ${ANTLR_ROOT}/include/antlr4-runtime REQUIRED)
find_library(ANTLR_LIBRARY libantlr4-runtime.a HINTS ${ANTLR_ROOT}/lib REQUIRED)
