cmake_minimum_required(VERSION 3.25)
project(tspecc-checklist LANGUAGES CXX)

find_package(tspec 0.1 REQUIRED)

add_executable(tspecc-checklist Checklist.cpp)
target_link_libraries(tspecc-checklist PRIVATE tspec::compiler)
