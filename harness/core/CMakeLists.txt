pkg_check_modules(protobuf_c REQUIRED IMPORTED_TARGET libprotobuf-c)
find_program(PROTOC_C protoc-c REQUIRED)
add_custom_command(
  OUTPUT finding.pb-c.c finding.pb-c.h
  COMMAND ${PROTOC_C} -I${CMAKE_CURRENT_SOURCE_DIR} --c_out=. finding.proto
  DEPENDS finding.proto
  VERBATIM)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(crawlfuzz_core STATIC ${sources} finding.pb-c.c)
target_include_directories(crawlfuzz_core SYSTEM
                           PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(crawlfuzz_core PUBLIC crawlfuzz_mutators
                      PRIVATE PkgConfig::protobuf_c)

# The entry points, which crawlfuzz_harnesses links.
foreach(engine libfuzzer afl)
  add_library(crawlfuzz_entry_${engine} STATIC entry/${engine}.c)
  target_link_libraries(crawlfuzz_entry_${engine} PUBLIC crawlfuzz_core)
endforeach()
target_link_libraries(crawlfuzz_entry_libfuzzer
                      PUBLIC crawlfuzz_libfuzzer_mutator)

if(NOT whole_product)
  return()
endif()

# For clang-tidy, which needs no build.
add_custom_target(generated_headers DEPENDS finding.pb-c.h)
add_dependencies(generated_headers sqlite_amalgamation)

# A target that fails on demand, with its own command and harnesses.
block()
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  set(tests ${PROJECT_SOURCE_DIR}/tests/core)
  add_library(crawlfuzz_toy OBJECT ${tests}/toy.c)
  target_link_libraries(crawlfuzz_toy PUBLIC crawlfuzz_core)
  add_library(crawlfuzz_toy_targets OBJECT ${tests}/toy_targets.c)
  target_link_libraries(crawlfuzz_toy_targets PUBLIC crawlfuzz_core)
  add_executable(toy $<TARGET_OBJECTS:crawlfuzz_toy_targets>)
  target_link_libraries(toy PRIVATE crawlfuzz_toy crawlfuzz_cli)
  crawlfuzz_harnesses(toy toy_target LIBRARIES crawlfuzz_toy)
endblock()

crawlfuzz_unit_test(core/board crawlfuzz_toy crawlfuzz_toy_targets)
crawlfuzz_script_test(core/commands)
crawlfuzz_script_test(core/engines)
