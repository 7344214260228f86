# Builds a target's programs: ours, and those of a project that uses crawlfuzz.

# libFuzzer is part of clang, so harnesses need it whatever compiles the rest.
if(CMAKE_C_COMPILER_ID STREQUAL Clang)
  set(CRAWLFUZZ_CLANG ${CMAKE_C_COMPILER} CACHE FILEPATH "The clang that has libFuzzer")
endif()
find_program(CRAWLFUZZ_CLANG NAMES clang-22 clang)
find_program(CRAWLFUZZ_AFL_COMPILER afl-clang-fast)
find_path(CRAWLFUZZ_AFL_FOLDER afl-compiler-rt.o PATH_SUFFIXES lib/afl)

# Builds FILE into TARGET as `const char SYMBOL[]`, which ends in a NUL.
function(crawlfuzz_embed target symbol file)
  set(source ${CMAKE_CURRENT_BINARY_DIR}/${symbol}.c)
  cmake_path(ABSOLUTE_PATH file)
  file(CONFIGURE OUTPUT ${source} CONTENT [[
const char ${symbol}[] = {
#embed "${file}" suffix(,)
0};
]])
  # Bytes past ASCII are meant to wrap.
  set_source_files_properties(${source} PROPERTIES COMPILE_OPTIONS -w)
  target_sources(${target} PRIVATE ${source})
endfunction()

# Compiles TARGET with the command after COMPILE, and links it with the one
# after LINK, in place of the project's compiler.
function(crawlfuzz_swap_compiler target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "COMPILE;LINK")
  set(swap ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/swap-compiler)
  # A launcher such as ccache then starts the other compiler.
  set(swap_c ${swap} ${CMAKE_C_COMPILER_LAUNCHER})
  set(swap_cxx ${swap} ${CMAKE_CXX_COMPILER_LAUNCHER})
  # CMake names no standard that is the project's compiler's default.
  set_target_properties(${target} PROPERTIES
    C_COMPILER_LAUNCHER "${swap_c};${arg_COMPILE};-std=gnu${CMAKE_C_STANDARD_DEFAULT};--"
    CXX_COMPILER_LAUNCHER "${swap_cxx};${arg_COMPILE};-std=gnu++${CMAKE_CXX_STANDARD_DEFAULT};--"
    CXX_SCAN_FOR_MODULES OFF
    C_LINKER_LAUNCHER "${swap};${arg_LINK};--"
    CXX_LINKER_LAUNCHER "${swap};${arg_LINK};--driver-mode=g++;--")
endfunction()

# Compiles and links TARGET for ENGINE: `libfuzzer`, `afl` or `plain`.
function(crawlfuzz_instrument target engine)
  if(engine STREQUAL libfuzzer)
    crawlfuzz_swap_compiler(${target} COMPILE ${CRAWLFUZZ_CLANG} LINK ${CRAWLFUZZ_CLANG})
    # Tracing comparisons too, as libFuzzer does by default, is 3 times slower.
    target_compile_options(${target} PRIVATE
                           -fsanitize-coverage=inline-8bit-counters,pc-table)
    target_link_options(${target} PRIVATE -fsanitize=fuzzer)
    # For a library that is built with -fsanitize=fuzzer-no-link and loaded.
    target_link_options(${target} PRIVATE
                        LINKER:--export-dynamic-symbol=__sancov_lowest_stack)
  elseif(engine STREQUAL afl)
    # AFL++ instruments with the clang that it was built for, which may be old.
    # Ours links, since it has the runtime for our sanitizers.
    crawlfuzz_swap_compiler(${target}
      COMPILE env AFL_QUIET=1 AFL_DONT_OPTIMIZE=1 ${CRAWLFUZZ_AFL_COMPILER}
      LINK ${CRAWLFUZZ_CLANG})
    target_link_options(${target} PRIVATE ${CRAWLFUZZ_AFL_FOLDER}/afl-compiler-rt.o
                        LINKER:--dynamic-list=${CRAWLFUZZ_AFL_FOLDER}/dynamic_list.txt)
  endif()
endfunction()

# Code under test, as the libraries NAME_plain, NAME_libfuzzer and NAME_afl.
#   crawlfuzz_subject(NAME SOURCES ... [DEFINITIONS ...] [LIBRARIES ...])
function(crawlfuzz_subject name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;DEFINITIONS;LIBRARIES")
  foreach(engine plain libfuzzer afl)
    set(library ${name}_${engine})
    add_library(${library} STATIC EXCLUDE_FROM_ALL ${arg_SOURCES})
    target_compile_definitions(${library} PRIVATE ${arg_DEFINITIONS})
    target_link_libraries(${library} PUBLIC ${arg_LIBRARIES})
    # A library loaded with --lib must not bind to the linked one's symbols.
    target_compile_options(${library} PRIVATE -fvisibility=hidden)
    crawlfuzz_instrument(${library} ${engine})
  endforeach()
endfunction()

# PROGRAM, which runs the CrawlfuzzTarget called SYMBOL from the `main` of
# crawlfuzz::ENTRY, with its subjects built for ENGINE.
function(crawlfuzz_program program symbol entry engine)
  cmake_parse_arguments(PARSE_ARGV 4 arg "" "" "LIBRARIES;SUBJECTS")
  set(source ${CMAKE_CURRENT_BINARY_DIR}/${program}_targets.c)
  file(CONFIGURE OUTPUT ${source} CONTENT [[
#include <crawlfuzz.h>
extern const CrawlfuzzTarget ${symbol};
const CrawlfuzzTarget *const crawlfuzz_targets[] = {&${symbol}, NULL};
]])
  list(TRANSFORM arg_SUBJECTS APPEND _${engine})
  add_executable(${program} ${source})
  target_link_libraries(${program} PRIVATE ${arg_LIBRARIES} ${arg_SUBJECTS}
                                           crawlfuzz::${entry})
  crawlfuzz_instrument(${program} ${engine})
endfunction()

# NAME_harness_libfuzzer and, if AFL++ is installed, NAME_harness. LIBRARIES are
# linked as they are, and SUBJECTS instrumented.
#   crawlfuzz_harnesses(NAME SYMBOL LIBRARIES ... [SUBJECTS ...])
function(crawlfuzz_harnesses name symbol)
  if(NOT CRAWLFUZZ_CLANG)
    message(FATAL_ERROR "libFuzzer needs the packages clang-22 and libclang-rt-22-dev.")
  endif()
  crawlfuzz_program(${name}_harness_libfuzzer ${symbol} libfuzzer libfuzzer ${ARGN})
  if(CRAWLFUZZ_AFL_COMPILER AND CRAWLFUZZ_AFL_FOLDER)
    crawlfuzz_program(${name}_harness ${symbol} afl afl ${ARGN})
  else()
    message(STATUS "No ${name}_harness: it needs the package afl++")
  endif()
endfunction()

# The program NAME: crawlfuzz's command line, for a target of one's own.
#   crawlfuzz_command(NAME SYMBOL LIBRARIES ... [SUBJECTS ...])
function(crawlfuzz_command name symbol)
  crawlfuzz_program(${name} ${symbol} cli plain ${ARGN})
  # `fuzz --engine afl` looks for the mutator beside the command.
  add_custom_command(TARGET ${name} POST_BUILD
    COMMAND ${CMAKE_COMMAND} -E copy_if_different
            $<TARGET_FILE:crawlfuzz::mutator> $<TARGET_FILE_DIR:${name}>
    VERBATIM)
endfunction()
