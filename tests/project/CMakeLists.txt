# Tests of what is shipped. A sanitized build would only repeat them, slowly.
if(CMAKE_BUILD_TYPE STREQUAL Sanitize)
  return()
endif()

crawlfuzz_script_test(project/help)
crawlfuzz_script_test(project/install)
crawlfuzz_script_test(project/subproject)
crawlfuzz_script_test(project/own-target)
crawlfuzz_script_test(project/coverage)
foreach(engine libfuzzer afl)
  crawlfuzz_add_test(project/oss-fuzz-${engine}
    env CRAWLFUZZ_AMALGAMATION=${sqlite_folder}
    bash ${CMAKE_CURRENT_SOURCE_DIR}/oss-fuzz.sh test_${engine})
endforeach()

file(GLOB pages CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
     ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/docs/*.md)
foreach(page ${pages})
  crawlfuzz_add_test(${page} bash ${CMAKE_CURRENT_SOURCE_DIR}/page.sh ${page})
endforeach()
