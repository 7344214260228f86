# The whole command line but its list of targets, so that a user's own target
# gets it too.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX /targets.c$)
add_library(crawlfuzz_cli STATIC ${sources})
target_compile_definitions(crawlfuzz_cli
                           PRIVATE CRAWLFUZZ_VERSION="${PROJECT_VERSION}")
target_link_libraries(crawlfuzz_cli PUBLIC crawlfuzz_core PkgConfig::jansson)

add_executable(crawlfuzz targets.c)
target_link_libraries(crawlfuzz PRIVATE crawlfuzz_cli crawlfuzz_sql
                      crawlfuzz_sqlite_plain crawlfuzz_json)
