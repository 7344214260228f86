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
foreach(test determinism oracles paths)
  crawlfuzz_unit_test(sql/${test} crawlfuzz_sql crawlfuzz_sqlite_plain)
endforeach()
if(BUILD_TESTING)
  add_library(embedder MODULE ${PROJECT_SOURCE_DIR}/tests/sql/embedder.c)
  target_link_libraries(embedder PRIVATE crawlfuzz_base crawlfuzz_sqlite)
  set_target_properties(embedder PROPERTIES PREFIX ""
                        LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
endif()
crawlfuzz_script_test(sql/check)
