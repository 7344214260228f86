# The whole command line but its list of targets, so that a user's own target
# gets it too.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX /targets.c$)
add_library(crawlfuzz_cli STATIC ${sources})
target_compile_definitions(crawlfuzz_cli
                           PRIVATE CRAWLFUZZ_VERSION="${PROJECT_VERSION}")
crawlfuzz_embed(crawlfuzz_cli page_style campaign/page.css)
target_link_libraries(crawlfuzz_cli PUBLIC crawlfuzz_core PkgConfig::jansson
                      PRIVATE crawlfuzz_mysql crawlfuzz_sql crawlfuzz_sqlite_plain)

if(NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()

add_executable(crawlfuzz targets.c)
target_link_libraries(crawlfuzz PRIVATE crawlfuzz_cli crawlfuzz_sql
                      crawlfuzz_sqlite_plain crawlfuzz_json crawlfuzz_ipasir)
