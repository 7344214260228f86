# libFuzzer on the code that reads users' files. Only sanitizers show its faults.
if(NOT CMAKE_BUILD_TYPE STREQUAL Sanitize OR NOT BUILD_TESTING)
  return()
endif()

set(root ${PROJECT_SOURCE_DIR})
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)

# The readers again, with coverage. They are linked ahead of the plain ones.
file(GLOB sources CONFIGURE_DEPENDS ${root}/grammar/*.c ${root}/grammar/g4/*.c
     ${root}/harness/sql/equiv/problem.c ${root}/harness/sql/equiv/input/*.c)
list(FILTER sources EXCLUDE REGEX /builtin.c$)
add_library(readers STATIC ${sources}
            ${root}/harness/core/record.c
            ${root}/harness/ipasir/mtr.c
            ${root}/harness/sql/tree/script.c
            ${root}/harness/sql/tree/tokens.c)
target_include_directories(readers SYSTEM PRIVATE ${PROJECT_BINARY_DIR}/harness/core)
target_compile_options(readers PRIVATE -fsanitize=fuzzer-no-link)
target_link_libraries(readers PUBLIC crawlfuzz_equiv crawlfuzz_ipasir)
add_dependencies(readers crawlfuzz_core)

file(GLOB fuzzers CONFIGURE_DEPENDS *.c)
foreach(fuzzer ${fuzzers})
  cmake_path(GET fuzzer STEM name)
  add_executable(fuzz_${name} ${fuzzer})
  target_link_libraries(fuzz_${name} PRIVATE readers)
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  crawlfuzz_add_test(readers/${name} bash ${CMAKE_CURRENT_SOURCE_DIR}/fuzz.sh
                     test_${name})
endforeach()
