# What all of our own code is compiled with.
add_library(crawlfuzz_base INTERFACE)
target_include_directories(crawlfuzz_base INTERFACE ${PROJECT_SOURCE_DIR}
                                                    ${PROJECT_SOURCE_DIR}/include)
target_compile_definitions(crawlfuzz_base INTERFACE _GNU_SOURCE XXH_INLINE_ALL)
target_compile_options(crawlfuzz_base INTERFACE -Wall -Wextra -Wconversion
                       $<$<BOOL:${CRAWLFUZZ_WERROR}>:-Werror>)
# CMake leaves out GCC's default, but clang-tidy and editors assume another.
target_compile_options(crawlfuzz_base INTERFACE $<$<COMPILE_LANGUAGE:C>:-std=gnu23>)
target_link_libraries(crawlfuzz_base INTERFACE PkgConfig::glib m)

# Every test starts in the source folder, and exits 77 to say that it skipped.
function(crawlfuzz_add_test name)
  if(NOT BUILD_TESTING OR NOT whole_product)
    return()
  endif()
  add_test(NAME ${name} COMMAND ${ARGN} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES
    ENVIRONMENT CRAWLFUZZ_BUILD=${PROJECT_BINARY_DIR}
    SKIP_RETURN_CODE 77
    TIMEOUT 900)
endfunction()

# A cmocka test in tests/NAME.c, linked with the libraries that follow.
function(crawlfuzz_unit_test name)
  if(NOT whole_product)
    return()
  endif()
  string(REPLACE / _ program test_${name})
  add_executable(${program} ${PROJECT_SOURCE_DIR}/tests/${name}.c)
  set_target_properties(${program} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests
    EXCLUDE_FROM_ALL $<NOT:$<BOOL:${BUILD_TESTING}>>)
  target_link_libraries(${program} PRIVATE ${ARGN} cmocka)
  crawlfuzz_add_test(${name} ${program})
endfunction()

# A bash test in tests/NAME.sh, which starts by sourcing tests/lib.sh.
function(crawlfuzz_script_test name)
  crawlfuzz_add_test(${name} bash ${PROJECT_SOURCE_DIR}/tests/${name}.sh)
endfunction()
