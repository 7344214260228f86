file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(crawlfuzz_grammar STATIC ${sources})
target_link_libraries(crawlfuzz_grammar PUBLIC crawlfuzz_base)
target_link_libraries(crawlfuzz_grammar PRIVATE ${CMAKE_DL_LIBS})

file(GLOB languages CONFIGURE_DEPENDS languages/*.g4)
foreach(file ${languages})
  cmake_path(GET file STEM name)
  crawlfuzz_embed(crawlfuzz_grammar language_${name} ${file})
  string(APPEND builtins "BUILTIN(${name})")
endforeach()
set_source_files_properties(g4/builtin.c PROPERTIES COMPILE_DEFINITIONS
                                                    "BUILTINS=${builtins}")

crawlfuzz_unit_test(grammar/walk crawlfuzz_grammar)
crawlfuzz_unit_test(grammar/lexer crawlfuzz_grammar)
crawlfuzz_unit_test(grammar/parse crawlfuzz_grammar)
