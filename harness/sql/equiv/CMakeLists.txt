# A library of its own, so that the fuzzing harnesses need none of this.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(crawlfuzz_equiv STATIC ${sources})
target_link_libraries(crawlfuzz_equiv PUBLIC crawlfuzz_sql crawlfuzz_sqlite_plain
                                             PkgConfig::jansson)
crawlfuzz_embed(crawlfuzz_equiv mysql_spellings mysql/spellings.g4)
