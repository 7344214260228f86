# The whole command line but its list of targets, so that a user's own target
# gets it too.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX /targets.c$)
add_library(crawlfuzz_cli STATIC ${sources})
target_compile_definitions(crawlfuzz_cli
                           PRIVATE CRAWLFUZZ_VERSION="${PROJECT_VERSION}")
include(GNUInstallDirs)
file(RELATIVE_PATH installed_files ${CMAKE_INSTALL_FULL_BINDIR}
     ${CMAKE_INSTALL_FULL_LIBDIR}/crawlfuzz)
set_source_files_properties(campaign/engine.c PROPERTIES COMPILE_DEFINITIONS
                            CRAWLFUZZ_INSTALLED_FILES="${installed_files}")
crawlfuzz_embed(crawlfuzz_cli page_style campaign/page.css)
target_link_libraries(crawlfuzz_cli PUBLIC crawlfuzz_core PkgConfig::jansson
                      PRIVATE crawlfuzz_mysql)

add_executable(crawlfuzz targets.c)
target_link_libraries(crawlfuzz PRIVATE crawlfuzz_cli crawlfuzz_sql
                      crawlfuzz_sqlite_plain crawlfuzz_json)
