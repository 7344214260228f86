# find_package(crawlfuzz). The pkg-config files say what each part links.

include(CMakeFindDependencyMacro)
find_dependency(PkgConfig)
include(${CMAKE_CURRENT_LIST_DIR}/Harness.cmake)
if(TARGET crawlfuzz::core)
  return()
endif()

block()
  cmake_path(SET prefix NORMALIZE ${CMAKE_CURRENT_LIST_DIR}/../../..)
  list(PREPEND CMAKE_PREFIX_PATH ${prefix})
  set(PKG_CONFIG_USE_CMAKE_PREFIX_PATH ON)
  foreach(part core cli libfuzzer afl)
    string(REPLACE -core "" module crawlfuzz-${part})
    pkg_check_modules(crawlfuzz_${part} REQUIRED QUIET IMPORTED_TARGET ${module})
    add_library(crawlfuzz::${part} ALIAS PkgConfig::crawlfuzz_${part})
  endforeach()

  add_library(crawlfuzz::mutator SHARED IMPORTED)
  set_target_properties(crawlfuzz::mutator PROPERTIES
    IMPORTED_LOCATION ${prefix}/lib/crawlfuzz/libcrawlfuzz_mutator.so
    INTERFACE_INCLUDE_DIRECTORIES ${prefix}/include)
endblock()
