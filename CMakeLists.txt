cmake_minimum_required(VERSION 4.4)
project(crawlfuzz VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "Structure-aware fuzzer for SQL engines, JSON parsers and SAT solvers")

if(NOT (CMAKE_C_COMPILER_ID STREQUAL GNU AND CMAKE_C_COMPILER_VERSION VERSION_GREATER_EQUAL 16)
   AND NOT (CMAKE_C_COMPILER_ID STREQUAL Clang AND CMAKE_C_COMPILER_VERSION VERSION_GREATER_EQUAL 22))
  message(FATAL_ERROR "crawlfuzz needs GCC 16 or clang 22, not ${CMAKE_C_COMPILER_ID} "
                      "${CMAKE_C_COMPILER_VERSION}. Set CC, and configure with --fresh.")
endif()

set(CMAKE_C_STANDARD 23)
set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

find_package(PkgConfig REQUIRED)
pkg_check_modules(glib REQUIRED IMPORTED_TARGET glib-2.0)
pkg_check_modules(jansson REQUIRED IMPORTED_TARGET jansson)

option(CRAWLFUZZ_WERROR "Treat warnings in crawlfuzz's own code as errors" OFF)
option(CRAWLFUZZ_SQL_ONLY "Build only the SQL target, as for OSS-Fuzz" OFF)

# Inside another project, only the library is built: no targets, and no SQLite.
set(whole_product OFF)
if(PROJECT_IS_TOP_LEVEL AND NOT CRAWLFUZZ_SQL_ONLY)
  set(whole_product ON)
  option(BUILD_TESTING "Build the tests, which need cmocka" OFF)
  enable_testing()
endif()

include(cmake/Helpers.cmake)
include(cmake/Harness.cmake)
include(cmake/Public.cmake)
if(PROJECT_IS_TOP_LEVEL)
  include(cmake/SQLite.cmake)
endif()

foreach(folder grammar mutators harness/core harness/cli)
  add_subdirectory(${folder})
endforeach()

if(whole_product)
  foreach(folder harness/sql harness/mysql harness/json harness/ipasir
                 tests/project tests/readers)
    add_subdirectory(${folder})
  endforeach()
  include(cmake/Corpus.cmake)
  include(cmake/Install.cmake)
elseif(CRAWLFUZZ_SQL_ONLY)
  add_subdirectory(harness/sql)
  crawlfuzz_program(crawlfuzz crawlfuzz_sql_target cli plain
                    LIBRARIES crawlfuzz_sql SUBJECTS crawlfuzz_sqlite)
  include(cmake/Corpus.cmake)
endif()
