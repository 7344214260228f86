# The commands that work on any target, so that a user's own gets them too. The
# rest need SQLite, and only `crawlfuzz` has them.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
file(GLOB_RECURSE tools CONFIGURE_DEPENDS crawl.c crawl/*.c equiv.c equiv/*.c)
list(REMOVE_ITEM sources ${tools} ${CMAKE_CURRENT_SOURCE_DIR}/targets.c
     ${CMAKE_CURRENT_SOURCE_DIR}/no_coverage.c)
add_library(crawlfuzz_cli STATIC ${sources})
target_compile_definitions(crawlfuzz_cli
                           PRIVATE CRAWLFUZZ_VERSION="${PROJECT_VERSION}")
crawlfuzz_embed(crawlfuzz_cli page_style campaign/page.css)
target_link_libraries(crawlfuzz_cli PUBLIC crawlfuzz_core PkgConfig::jansson)

if(NOT whole_product)
  return()
endif()

add_executable(crawlfuzz targets.c commands.c no_coverage.c ${tools})
target_link_options(crawlfuzz PRIVATE LINKER:--export-dynamic-symbol=__san*cov_*
                    LINKER:--export-dynamic-symbol=__afl_area_ptr)
target_compile_definitions(crawlfuzz PRIVATE WITH_TOOLS)
target_link_libraries(crawlfuzz PRIVATE crawlfuzz_cli crawlfuzz_equiv crawlfuzz_mysql
                      crawlfuzz_sqlite_plain crawlfuzz_json crawlfuzz_ipasir)

foreach(test fuzz folders mishaps report sql-engines)
  crawlfuzz_script_test(campaign/${test})
endforeach()
foreach(test oracles judges print)
  crawlfuzz_script_test(reduce/${test})
endforeach()

crawlfuzz_script_test(crawl/command)
crawlfuzz_script_test(crawl/grammars)
crawlfuzz_script_test(crawl/sqlite)
