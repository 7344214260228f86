file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(crawlfuzz_mysql STATIC ${sources})
target_link_libraries(crawlfuzz_mysql PUBLIC crawlfuzz_grammar
                      PRIVATE ${CMAKE_DL_LIBS})
