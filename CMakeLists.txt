cmake_minimum_required(VERSION 3.25)
project(crawlfuzz VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "Structure-aware fuzzer for SQL engines, JSON parsers and SAT solvers")

set(CMAKE_C_STANDARD 11)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

find_package(PkgConfig REQUIRED)
pkg_check_modules(glib REQUIRED IMPORTED_TARGET glib-2.0)
pkg_check_modules(jansson REQUIRED IMPORTED_TARGET jansson)

option(CRAWLFUZZ_WERROR "Treat warnings in crawlfuzz's own code as errors" OFF)
include(cmake/Helpers.cmake)
include(cmake/Harness.cmake)
include(cmake/Public.cmake)

# Inside another project, only the library is built: no targets, and no SQLite.
set(folders grammar mutators harness/core harness/cli)
if(PROJECT_IS_TOP_LEVEL)
  option(BUILD_TESTING "Build the tests, which need cmocka" OFF)
  enable_testing()
  include(cmake/SQLite.cmake)
  list(INSERT folders 3 harness/sql harness/mysql harness/json harness/ipasir)
endif()
foreach(folder ${folders})
  add_subdirectory(${folder})
endforeach()

if(PROJECT_IS_TOP_LEVEL)
  include(cmake/Corpus.cmake)
  include(cmake/Install.cmake)
  add_subdirectory(tests/project)
  add_subdirectory(tests/readers)
endif()
