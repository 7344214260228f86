file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(crawlfuzz_mysql STATIC ${sources})
target_link_libraries(crawlfuzz_mysql PUBLIC crawlfuzz_grammar
                      PRIVATE ${CMAKE_DL_LIBS})

crawlfuzz_unit_test(mysql/reach crawlfuzz_mysql)
crawlfuzz_script_test(mysql/crawl)
crawlfuzz_script_test(mysql/validate)
