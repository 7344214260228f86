# Builds code under test, and harnesses, once for each fuzzing engine.

find_program(CRAWLFUZZ_AFL_C_COMPILER afl-clang-fast)
find_program(CRAWLFUZZ_AFL_CXX_COMPILER afl-clang-fast++)

# Compiles and links TARGET for ENGINE: `libfuzzer`, `afl` or `plain`.
function(crawlfuzz_instrument target engine)
  if(engine STREQUAL libfuzzer)
    # Tracing comparisons too, as libFuzzer does by default, is 3 times slower.
    target_compile_options(${target} PRIVATE
                           -fsanitize-coverage=inline-8bit-counters,pc-table)
    target_link_options(${target} PRIVATE -fsanitize=fuzzer)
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

# NAME_harness (AFL++) and NAME_harness_libfuzzer, for the CrawlfuzzTarget
# called SYMBOL. LIBRARIES are linked as they are, and SUBJECTS instrumented.
#   crawlfuzz_harnesses(NAME SYMBOL LIBRARIES ... [SUBJECTS ...])
function(crawlfuzz_harnesses name symbol)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "LIBRARIES;SUBJECTS")
  set(source ${CMAKE_CURRENT_BINARY_DIR}/${name}_harness.c)
  file(CONFIGURE OUTPUT ${source} CONTENT [[
#include <crawlfuzz.h>
extern const CrawlfuzzTarget ${symbol};
const CrawlfuzzTarget *const crawlfuzz_targets[] = {&${symbol}, NULL};
]])
  set(afl_program ${name}_harness)
  set(libfuzzer_program ${name}_harness_libfuzzer)
  foreach(engine libfuzzer afl)
    set(program ${${engine}_program})
    list(TRANSFORM arg_SUBJECTS APPEND _${engine} OUTPUT_VARIABLE subjects)
    add_executable(${program} ${source})
    target_link_libraries(${program} PRIVATE crawlfuzz_entry_${engine}
                                             ${arg_LIBRARIES} ${subjects})
    crawlfuzz_instrument(${program} ${engine})
  endforeach()
endfunction()
