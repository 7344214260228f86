# A library of its own, so that the fuzzing harnesses need none of this.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
find_library(Z3_LIBRARY z3)
find_path(Z3_HEADERS z3.h)
if(NOT Z3_LIBRARY OR NOT Z3_HEADERS)
  message(STATUS "equiv will only search: install libz3-dev and build again")
  list(FILTER sources EXCLUDE REGEX /solver/[a-z]+.c$)
endif()

add_library(crawlfuzz_equiv STATIC ${sources})
target_link_libraries(crawlfuzz_equiv PUBLIC crawlfuzz_sql crawlfuzz_sqlite_plain
                                             PkgConfig::jansson)
crawlfuzz_embed(crawlfuzz_equiv mysql_spellings mysql/spellings.g4)

if(Z3_LIBRARY AND Z3_HEADERS)
  # It is loaded only when a problem needs it.
  file(REAL_PATH ${Z3_LIBRARY} z3_file)
  target_compile_definitions(crawlfuzz_equiv PRIVATE Z3_LIBRARY="${z3_file}")
  target_include_directories(crawlfuzz_equiv SYSTEM PRIVATE ${Z3_HEADERS})
endif()

crawlfuzz_unit_test(equiv/property crawlfuzz_equiv)
foreach(test answers formats mysql solver)
  crawlfuzz_script_test(equiv/${test})
endforeach()
