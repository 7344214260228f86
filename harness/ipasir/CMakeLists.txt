# PicoSAT is linked statically and hidden, so that a library under test which
# has its own copy never binds to ours.
find_library(PICOSAT_LIBRARY libpicosat.a REQUIRED)
file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(crawlfuzz_ipasir STATIC ${sources} solvers/picosat.c)
set_target_properties(crawlfuzz_ipasir PROPERTIES C_VISIBILITY_PRESET hidden)
target_link_libraries(crawlfuzz_ipasir PUBLIC crawlfuzz_core
                      PRIVATE ${PICOSAT_LIBRARY})
target_link_options(crawlfuzz_ipasir INTERFACE LINKER:--exclude-libs,libpicosat.a)
crawlfuzz_embed(crawlfuzz_ipasir ipasir_grammar
                ${PROJECT_SOURCE_DIR}/grammar/languages/ipasir.g4)

crawlfuzz_harnesses(ipasir crawlfuzz_ipasir_target LIBRARIES crawlfuzz_ipasir)

# Solvers to try, as solvers/NAME.so.
function(ipasir_solver name source)
  add_library(solver_${name} MODULE solvers/${source})
  set_target_properties(solver_${name} PROPERTIES OUTPUT_NAME ${name} PREFIX ""
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/solvers)
  target_link_libraries(solver_${name} PRIVATE crawlfuzz_base ${ARGN})
endfunction()

ipasir_solver(crashing planted.c)
target_compile_definitions(solver_crashing PRIVATE PLANTED_FAULTS="crash")
ipasir_solver(incorrect planted.c)
target_compile_definitions(solver_incorrect PRIVATE
  PLANTED_FAULTS="tautology repeat empty long byte stale early opposite deep learn havoc weary")

ipasir_solver(picosat picosat.c picosat)

find_library(CADICAL_LIBRARY libcadical.a)
if(CADICAL_LIBRARY)
  ipasir_solver(cadical cadical.c ${CADICAL_LIBRARY} stdc++)
endif()

find_library(CRYPTOMINISAT_LIBRARY cryptominisat5)
if(CRYPTOMINISAT_LIBRARY)
  ipasir_solver(cryptominisat cryptominisat.c ${CRYPTOMINISAT_LIBRARY})
endif()

crawlfuzz_unit_test(ipasir/traces crawlfuzz_ipasir)
foreach(test files faults mishaps solvers engines)
  crawlfuzz_script_test(ipasir/${test})
endforeach()
