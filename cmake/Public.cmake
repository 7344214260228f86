# What a target's own code and programs link. They bring the public headers and
# none of our compiler options. An installation defines the same names in
# packaging/crawlfuzz-config.cmake.

function(crawlfuzz_publish name library)
  add_library(crawlfuzz_public_${name} INTERFACE)
  add_library(crawlfuzz::${name} ALIAS crawlfuzz_public_${name})
  target_include_directories(crawlfuzz_public_${name}
                             INTERFACE ${PROJECT_SOURCE_DIR}/include)
  target_link_libraries(crawlfuzz_public_${name} INTERFACE $<LINK_ONLY:${library}>)
endfunction()

crawlfuzz_publish(core crawlfuzz_core)
crawlfuzz_publish(cli crawlfuzz_cli)
crawlfuzz_publish(libfuzzer crawlfuzz_entry_libfuzzer)
crawlfuzz_publish(afl crawlfuzz_entry_afl)
