cmake_minimum_required(VERSION 3.25)
project(crawlfuzz VERSION 0.1.0 LANGUAGES C CXX)

set(CMAKE_C_STANDARD 11)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

find_package(PkgConfig REQUIRED)
pkg_check_modules(glib REQUIRED IMPORTED_TARGET glib-2.0)
pkg_check_modules(jansson REQUIRED IMPORTED_TARGET jansson)

option(BUILD_TESTING "Build the unit tests, which need cmocka" ON)
enable_testing()
include(cmake/Helpers.cmake)
include(cmake/Harness.cmake)
include(cmake/SQLite.cmake)

foreach(folder grammar mutators harness/core harness/sql harness/json
               harness/ipasir harness/mysql harness/cli)
  add_subdirectory(${folder})
endforeach()

include(cmake/Corpus.cmake)
