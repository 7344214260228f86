# `cmake --install` and `cpack`. Programs find their harnesses, modules and seeds
# beside themselves, so lib/crawlfuzz mirrors the build folder, and bin/ holds a
# link into it. An installation can be moved.

set(home lib/crawlfuzz)
set(packaging ${PROJECT_SOURCE_DIR}/packaging)

# Installs the programs and modules of FOLDER and below, other than tests.
function(install_programs folder)
  get_property(targets DIRECTORY ${folder} PROPERTY BUILDSYSTEM_TARGETS)
  foreach(target ${targets})
    get_property(type TARGET ${target} PROPERTY TYPE)
    get_property(excluded TARGET ${target} PROPERTY EXCLUDE_FROM_ALL)
    if(excluded OR NOT type MATCHES "EXECUTABLE|MODULE|SHARED")
      continue()
    elseif(type STREQUAL EXECUTABLE)
      get_property(place TARGET ${target} PROPERTY RUNTIME_OUTPUT_DIRECTORY)
    else()
      get_property(place TARGET ${target} PROPERTY LIBRARY_OUTPUT_DIRECTORY)
    endif()
    cmake_path(RELATIVE_PATH place BASE_DIRECTORY ${PROJECT_BINARY_DIR})
    if(NOT place MATCHES "^(tests|examples)")
      install(TARGETS ${target} DESTINATION ${home}/${place})
    endif()
  endforeach()
  get_property(children DIRECTORY ${folder} PROPERTY SUBDIRECTORIES)
  foreach(child ${children})
    install_programs(${child})
  endforeach()
endfunction()

install_programs(${PROJECT_SOURCE_DIR})
install(DIRECTORY ${PROJECT_BINARY_DIR}/corpus DESTINATION ${home}
        PATTERN *.stamp EXCLUDE)
file(CREATE_LINK ../${home}/crawlfuzz ${PROJECT_BINARY_DIR}/CMakeFiles/crawlfuzz
     SYMBOLIC)
install(FILES ${PROJECT_BINARY_DIR}/CMakeFiles/crawlfuzz DESTINATION bin)

# The library ------------------------------------------------------------------

install(DIRECTORY include/ DESTINATION include)
install(TARGETS crawlfuzz_grammar crawlfuzz_mutators crawlfuzz_libfuzzer_mutator
                crawlfuzz_core crawlfuzz_cli
                crawlfuzz_entry_libfuzzer crawlfuzz_entry_afl
        DESTINATION ${home})

function(install_pkg_config name purpose requires libraries)
  configure_file(${packaging}/crawlfuzz.pc.in pkgconfig/${name}.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/pkgconfig/${name}.pc DESTINATION lib/pkgconfig)
endfunction()

install_pkg_config(crawlfuzz "the library" "glib-2.0 libprotobuf-c"
                   "-lcrawlfuzz_core -lcrawlfuzz_mutators -lcrawlfuzz_grammar -lm")
install_pkg_config(crawlfuzz-cli "the command line" "crawlfuzz jansson"
                   "-lcrawlfuzz_cli")
install_pkg_config(crawlfuzz-libfuzzer "libFuzzer's entry points" crawlfuzz
                   "-lcrawlfuzz_entry_libfuzzer -lcrawlfuzz_libfuzzer_mutator")
install_pkg_config(crawlfuzz-afl "the main of an AFL++ harness" crawlfuzz
                   -lcrawlfuzz_entry_afl)

include(CMakePackageConfigHelpers)
write_basic_package_version_file(crawlfuzz-config-version.cmake
                                 COMPATIBILITY SameMinorVersion)
install(FILES ${packaging}/crawlfuzz-config.cmake cmake/Harness.cmake
              ${PROJECT_BINARY_DIR}/crawlfuzz-config-version.cmake
        DESTINATION lib/cmake/crawlfuzz)
install(PROGRAMS cmake/swap-compiler DESTINATION lib/cmake/crawlfuzz)

# The manual -------------------------------------------------------------------

add_custom_command(
  OUTPUT crawlfuzz.1
  COMMAND ${packaging}/man-page $<TARGET_FILE:crawlfuzz> crawlfuzz.1
  DEPENDS crawlfuzz ${packaging}/man-page
  COMMENT "Writing the man page"
  VERBATIM)
add_custom_target(man_page ALL DEPENDS crawlfuzz.1)
install(FILES ${PROJECT_BINARY_DIR}/crawlfuzz.1 DESTINATION share/man/man1)
install(DIRECTORY docs examples DESTINATION share/doc/crawlfuzz)
install(FILES LICENSE DESTINATION share/doc/crawlfuzz RENAME copyright)
install(DIRECTORY grammar/languages/ DESTINATION share/crawlfuzz/grammars)

# The Debian package -----------------------------------------------------------

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The crawlfuzz authors")
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE zstd)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "It steers walks through a grammar with libFuzzer or AFL++, checks the
results with oracles, and reduces each failure to a short reproducer.")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# ICU is loaded on demand, and addr2line names the frames of a crash. A bare
# libFuzzer harness names them with llvm-symbolizer.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "binutils, libicu72")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "afl++, libmariadb3, libz3-4, llvm-22, sqlite3")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS
    "clang-22, libclang-rt-22-dev, libglib2.0-dev, libjansson-dev, libprotobuf-c-dev")
include(CPack)
