# Turns the text in corpus/TARGET/ into the paths in build/corpus/TARGET/.
# Seeds that fail on the linked library are left out: an engine would stop at
# them before it began.
file(GLOB folders CONFIGURE_DEPENDS LIST_DIRECTORIES true
     RELATIVE ${PROJECT_SOURCE_DIR}/corpus ${PROJECT_SOURCE_DIR}/corpus/*)
foreach(target ${folders})
  file(GLOB seeds CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/corpus/${target}/*)
  if(NOT seeds)
    continue()
  endif()
  set(paths ${PROJECT_BINARY_DIR}/corpus/${target})
  add_custom_command(
    OUTPUT ${paths}.stamp
    COMMAND ${CMAKE_COMMAND} -E rm -rf ${paths}
    COMMAND crawlfuzz import --target ${target} --skip-failing --out ${paths}
            ${seeds} > ${target}-seeds.log
    COMMAND ${CMAKE_COMMAND} -E touch ${paths}.stamp
    DEPENDS crawlfuzz ${seeds}
    COMMENT "Importing the seeds of ${target}"
    VERBATIM)
  add_custom_target(${target}_corpus ALL DEPENDS ${paths}.stamp)
endforeach()
