# Each parser is a module that is loaded on demand, so the command starts
# without it and its symbols never meet another's.
function(json_parser name source version)
  add_library(json_parser_${name} MODULE parsers/${source})
  set_target_properties(json_parser_${name} PROPERTIES
    OUTPUT_NAME ${name} PREFIX ""
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/json_parsers
    CXX_VISIBILITY_PRESET hidden)
  target_compile_definitions(json_parser_${name} PRIVATE PARSER_VERSION="${version}")
  target_link_libraries(json_parser_${name} PRIVATE crawlfuzz_base ${ARGN})
  add_dependencies(crawlfuzz_json json_parser_${name})
  set(parsers ${parsers} ${name} PARENT_SCOPE)
endfunction()

macro(json_packaged_parser name source package)
  pkg_check_modules(json_${name} IMPORTED_TARGET ${package})
  if(json_${name}_FOUND)
    json_parser(${name} ${source} ${json_${name}_VERSION} PkgConfig::json_${name})
  endif()
endmacro()

file(GLOB sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX /conformance.c$)
add_library(crawlfuzz_json STATIC ${sources})
target_link_libraries(crawlfuzz_json PUBLIC crawlfuzz_core PRIVATE PkgConfig::jansson)
crawlfuzz_embed(crawlfuzz_json json_grammar
                ${PROJECT_SOURCE_DIR}/grammar/languages/json.g4)

json_packaged_parser(simdjson simdjson.cpp simdjson)
json_packaged_parser(rapidjson rapidjson.cpp RapidJSON)
# Its stack adds to a null pointer on first use, which would end every run.
set_source_files_properties(parsers/rapidjson.cpp PROPERTIES
                            COMPILE_OPTIONS -fno-sanitize=pointer-overflow)
json_packaged_parser(jansson jansson.c jansson)
json_packaged_parser(json-c json-c.c json-c)
json_packaged_parser(cjson cjson.c libcjson)
json_packaged_parser(yajl yajl.c yajl)
json_packaged_parser(sqlite sqlite.c sqlite3)

set(CRAWLFUZZ_SAJSON "" CACHE FILEPATH "sajson.h, to test that parser too")
if(CRAWLFUZZ_SAJSON)
  # It has no version, so its checksum stands in.
  file(SHA256 ${CRAWLFUZZ_SAJSON} checksum)
  string(SUBSTRING ${checksum} 0 8 checksum)
  json_parser(sajson sajson.cpp ${checksum})
  cmake_path(GET CRAWLFUZZ_SAJSON PARENT_PATH folder)
  target_include_directories(json_parser_sajson SYSTEM PRIVATE ${folder})
endif()

list(JOIN parsers ", " names)
set_source_files_properties(roster.c PROPERTIES
                            COMPILE_DEFINITIONS JSON_BUILT_IN="${names}")

crawlfuzz_harnesses(json crawlfuzz_json_target LIBRARIES crawlfuzz_json)

add_executable(json_conformance conformance.c)
target_link_libraries(json_conformance PRIVATE crawlfuzz_json)

crawlfuzz_unit_test(json/reference crawlfuzz_json PkgConfig::jansson)
foreach(test parsers campaign adapters)
  crawlfuzz_script_test(json/${test})
endforeach()
