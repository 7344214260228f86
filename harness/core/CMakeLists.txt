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
target_link_libraries(crawlfuzz_core PUBLIC crawlfuzz_grammar
                      PRIVATE PkgConfig::protobuf_c)

# The entry points, which crawlfuzz_harnesses links.
foreach(engine libfuzzer afl)
  add_library(crawlfuzz_entry_${engine} STATIC entry/${engine}.c)
  target_link_libraries(crawlfuzz_entry_${engine} PUBLIC crawlfuzz_core)
endforeach()
