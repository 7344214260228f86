# The SQLite under test. `crawlfuzz_sqlite` gives sqlite3.h, and
# crawlfuzz_sqlite_plain, _libfuzzer and _afl give the code.

set(CRAWLFUZZ_SQLITE_SOURCE "" CACHE PATH
    "Folder of a SQLite amalgamation or source tree; empty fetches Debian's")
set(CRAWLFUZZ_SQLITE_OPTIONS "" CACHE STRING
    "More definitions for SQLite, as a list: SQLITE_DEBUG;SQLITE_DQS=0")

set(sqlite_tree ${CRAWLFUZZ_SQLITE_SOURCE})
if(NOT sqlite_tree)
  set(sqlite_tree ${PROJECT_BINARY_DIR}/sqlite/debian)
  if(NOT EXISTS ${sqlite_tree})
    message(STATUS "Fetching Debian's SQLite source")
    execute_process(COMMAND ${PROJECT_SOURCE_DIR}/scripts/fetch-sqlite ${sqlite_tree}
                    RESULT_VARIABLE failed)
    if(failed)
      message(FATAL_ERROR "Cannot fetch SQLite through apt. Give its source "
                          "with -DCRAWLFUZZ_SQLITE_SOURCE=FOLDER.")
    endif()
  endif()
endif()

if(EXISTS ${sqlite_tree}/src/parse.y)
  string(MD5 tree_name ${sqlite_tree})
  set(sqlite_folder ${PROJECT_BINARY_DIR}/sqlite/${tree_name})
  file(MAKE_DIRECTORY ${sqlite_folder})
  file(GLOB_RECURSE parts ${sqlite_tree}/src/* ${sqlite_tree}/ext/*.[chy])
  add_custom_command(
    OUTPUT ${sqlite_folder}/sqlite3.c ${sqlite_folder}/sqlite3.h
    COMMAND ${PROJECT_SOURCE_DIR}/cmake/amalgamate ${sqlite_tree} ${CMAKE_C_COMPILER}
    DEPENDS ${parts}
    WORKING_DIRECTORY ${sqlite_folder}
    COMMENT "Amalgamating SQLite"
    VERBATIM)
elseif(EXISTS ${sqlite_tree}/sqlite3.c AND EXISTS ${sqlite_tree}/sqlite3.h)
  set(sqlite_folder ${sqlite_tree})
else()
  message(FATAL_ERROR "${sqlite_tree} is not SQLite's source. Set "
                      "CRAWLFUZZ_SQLITE_SOURCE to the folder that holds "
                      "sqlite3.c and sqlite3.h, or src/parse.y.")
endif()
add_custom_target(sqlite_amalgamation DEPENDS ${sqlite_folder}/sqlite3.c)

add_library(crawlfuzz_sqlite INTERFACE)
target_include_directories(crawlfuzz_sqlite SYSTEM INTERFACE ${sqlite_folder})
add_dependencies(crawlfuzz_sqlite sqlite_amalgamation)

set(sqlite_options
    SQLITE_THREADSAFE=0
    SQLITE_DEFAULT_MEMSTATUS=0
    SQLITE_OMIT_LOAD_EXTENSION
    SQLITE_ENABLE_COLUMN_METADATA
    SQLITE_ENABLE_FTS3_PARENTHESIS
    SQLITE_ENABLE_FTS4
    SQLITE_ENABLE_FTS5
    SQLITE_ENABLE_MATH_FUNCTIONS
    SQLITE_ENABLE_RTREE
    SQLITE_ENABLE_STAT4
    # Older releases leave these two out unless asked.
    SQLITE_ENABLE_DESERIALIZE
    SQLITE_ENABLE_JSON1)

crawlfuzz_subject(crawlfuzz_sqlite
  SOURCES ${sqlite_folder}/sqlite3.c
  DEFINITIONS ${sqlite_options} ${CRAWLFUZZ_SQLITE_OPTIONS}
  LIBRARIES crawlfuzz_sqlite m)

# Compiling SQLite is most of a build. So by default it has line tables and no
# more, and the sanitize preset spares it UBSan's checks of every pointer.
set(CRAWLFUZZ_SQLITE_FLAGS -g1 CACHE STRING
    "More compiler flags for SQLite, as a list")
foreach(engine plain libfuzzer afl)
  target_compile_options(crawlfuzz_sqlite_${engine} PRIVATE ${CRAWLFUZZ_SQLITE_FLAGS})
endforeach()

# For scripts/coverage: a library for --lib that counts its lines and branches.
# The counters are mapped from their file, so a crash loses none. They count
# the source, which optimising would not change.
add_library(sqlite_coverage MODULE EXCLUDE_FROM_ALL ${sqlite_folder}/sqlite3.c)
add_dependencies(sqlite_coverage sqlite_amalgamation)
target_compile_definitions(sqlite_coverage PRIVATE
  SQLITE_ENABLE_COLUMN_METADATA SQLITE_ENABLE_FTS4 SQLITE_ENABLE_FTS5
  SQLITE_ENABLE_RTREE ${CRAWLFUZZ_SQLITE_OPTIONS})
target_compile_options(sqlite_coverage PRIVATE -O0 -g0 -fprofile-instr-generate
                       -fcoverage-mapping -mllvm -runtime-counter-relocation)
target_link_options(sqlite_coverage PRIVATE -fprofile-instr-generate)
target_link_libraries(sqlite_coverage PRIVATE m)
crawlfuzz_swap_compiler(sqlite_coverage COMPILE ${CRAWLFUZZ_CLANG} LINK ${CRAWLFUZZ_CLANG})
