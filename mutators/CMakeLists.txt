file(GLOB sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX "/(afl|libfuzzer).c$")
add_library(crawlfuzz_mutators STATIC ${sources})
target_link_libraries(crawlfuzz_mutators PUBLIC crawlfuzz_grammar)

# libFuzzer's references to these are weak, so they come with the call of
# libfuzzer_mutate_paths.
add_library(crawlfuzz_libfuzzer_mutator STATIC libfuzzer.c)
target_link_libraries(crawlfuzz_libfuzzer_mutator PUBLIC crawlfuzz_mutators)

add_library(crawlfuzz_mutator SHARED afl.c libfuzzer.c)
add_library(crawlfuzz::mutator ALIAS crawlfuzz_mutator)
target_include_directories(crawlfuzz_mutator INTERFACE ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(crawlfuzz_mutator PRIVATE crawlfuzz_mutators)
target_link_options(crawlfuzz_mutator PRIVATE
  LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)

crawlfuzz_unit_test(mutators/leads crawlfuzz_mutators)
crawlfuzz_unit_test(mutators/paths crawlfuzz_mutators)
crawlfuzz_script_test(mutators/own-grammar)
