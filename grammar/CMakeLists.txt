file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(crawlfuzz_grammar STATIC ${sources})
target_link_libraries(crawlfuzz_grammar PUBLIC crawlfuzz_base)
