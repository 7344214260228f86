file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX /sql/equiv/)
add_library(crawlfuzz_sql STATIC ${sources})
target_link_libraries(crawlfuzz_sql PUBLIC crawlfuzz_core crawlfuzz_sqlite
                                           ${CMAKE_DL_LIBS})
crawlfuzz_embed(crawlfuzz_sql sql_dictionary
                ${PROJECT_SOURCE_DIR}/dictionaries/sql.dict)
crawlfuzz_embed(crawlfuzz_sql sql_c_prelude print/prelude.c.in)

crawlfuzz_harnesses(sql crawlfuzz_sql_target LIBRARIES crawlfuzz_sql
                    SUBJECTS crawlfuzz_sqlite)

add_subdirectory(equiv)
