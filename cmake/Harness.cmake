# Builds a target's programs: ours, and those of a project that uses crawlfuzz.

find_program(CRAWLFUZZ_AFL_C_COMPILER afl-clang-fast)
find_program(CRAWLFUZZ_AFL_CXX_COMPILER afl-clang-fast++)

# Builds FILE into TARGET as `const char SYMBOL[]`, which ends in a NUL.
function(crawlfuzz_embed target symbol file)
  set(source ${CMAKE_CURRENT_BINARY_DIR}/${symbol}.c)
  cmake_path(ABSOLUTE_PATH file)
  set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/Embed.cmake)
  add_custom_command(
    OUTPUT ${source}
    COMMAND ${CMAKE_COMMAND} -Dsymbol=${symbol} -Dfile=${file}
            -Dsource=${source} -P ${script}
    DEPENDS ${file} ${script}
    VERBATIM)
  target_sources(${target} PRIVATE ${source})
endfunction()

# Compiles and links TARGET for ENGINE: `libfuzzer`, `afl` or `plain`.
function(crawlfuzz_instrument target engine)
  if(engine STREQUAL libfuzzer)
    # Tracing comparisons too, as libFuzzer does by default, is 3 times slower.
    target_compile_options(${target} PRIVATE
                           -fsanitize-coverage=inline-8bit-counters,pc-table)
    target_link_options(${target} PRIVATE -fsanitize=fuzzer)
    # For a library that is built with -fsanitize=fuzzer-no-link and loaded.
    target_link_options(${target} PRIVATE
                        LINKER:--export-dynamic-symbol=__sancov_lowest_stack)
  elseif(engine STREQUAL afl)
    set(swap ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/swap-compiler)
    foreach(language C CXX)
      set(compiler ${CRAWLFUZZ_AFL_${language}_COMPILER} --)
      set_property(TARGET ${target} PROPERTY ${language}_COMPILER_LAUNCHER
                   ${swap} ${CMAKE_${language}_COMPILER_LAUNCHER} ${compiler})
      set_property(TARGET ${target} PROPERTY ${language}_LINKER_LAUNCHER
                   ${swap} ${compiler})
    endforeach()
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
  if(NOT CMAKE_C_COMPILER_ID STREQUAL Clang)
    message(FATAL_ERROR "libFuzzer needs clang. Configure a new build folder "
                        "with CC=clang CXX=clang++.")
  endif()
  crawlfuzz_program(${name}_harness_libfuzzer ${symbol} libfuzzer libfuzzer ${ARGN})
  if(CRAWLFUZZ_AFL_C_COMPILER)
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
