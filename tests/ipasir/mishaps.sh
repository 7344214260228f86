#!/usr/bin/env bash
# Hangs, hard formulas, and references that are themselves at fault.
source "$(dirname "$0")/lib.sh"

test_a_hang_is_reported_and_reduced() {
  printf '%s\n' 'add 1 2 0' 'add 3 0' 'add -3 0' solve solve 'assume 2' solve solve solve >spin.calls
  export PLANTED_FAULTS=spin
  expect 1 crawlfuzz replay --lib "$planted" spin.calls
  contains out 'no answer for a small formula'
  crawlfuzz reduce spin.calls --lib "$planted" --out short.calls >/dev/null || (($? == 1))
  equal "$(cut -d' ' -f1 short.calls | paste -sd' ')" 'add add solve solve solve solve'
}

pigeonhole() {
  local holes=$1 a b hole
  for ((a = 0; a <= holes; a++)); do
    echo "add $(seq -s' ' $((a * holes + 1)) $((a * holes + holes))) 0"
    for ((b = 0; b < a; b++)); do
      for ((hole = 1; hole <= holes; hole++)); do
        echo "add -$((a * holes + hole)) -$((b * holes + hole)) 0"
      done
    done
  done
  echo solve
}

test_a_hard_formula_of_a_user_is_waited_for_but_not_one_of_a_path() {
  pigeonhole 8 >hard.calls
  expect 0 crawlfuzz check --json --solve-timeout 1 hard.calls
  jq -e '.checks == 1' out
  pigeonhole 13 >harder.calls
  crawlfuzz import harder.calls --out paths
  expect 0 crawlfuzz replay paths/*
  contains out '0 checks'
}

test_a_lying_reference_is_blamed_and_not_the_solver() {
  printf '%s\n' 'add 1 1 0' 'add -1 0' solve >trace.calls
  PLANTED_FAULTS=repeat crawlfuzz check --json --lib "$solvers/picosat.so" \
    --lib "$planted" trace.calls >out || (($? == 1))
  equal "$(jq -r '.findings[] | .severity + " " + .oracle' out)" 'difference reference'
}

test_a_crash_is_blamed_on_the_solver_that_had_it() {
  printf '%s\n' 'add -1 0' 'assume 1 1 1' solve >trace.calls
  crawlfuzz check --json --lib "$solvers/picosat.so" --lib "$solvers/crashing.so" \
    trace.calls >out || (($? == 1))
  equal "$(jq -r '.findings[] | .severity + " " + .summary' out)" \
    'difference in the reference solver: SIGSEGV in ipasir_assume'
  expect 1 crawlfuzz check --json --lib "$solvers/crashing.so" trace.calls
  equal "$(jq -r '.findings[].severity' out)" crash
}

test_havoc_needs_both_hooks() {
  printf '%s\n' 'add 1 0' 'add 2 0' 'havoc 0' solve >trace.calls
  build_planted both.so havoc cc
  build_planted one.so havoc cc -Dincmonk_havoc_init=renamed
  expect 1 crawlfuzz replay --lib both.so trace.calls
  expect 0 crawlfuzz replay --lib one.so trace.calls
  campaign 0 both.so 500 --no-havoc
}

test_a_fault_in_clause_learning_is_found() {
  PLANTED_FAULTS=learn CRAWLFUZZ_LIB=$planted expect 77 ipasir_harness_libfuzzer \
    -seed=1 -runs=20000 -max_len=4096
  contains err 'among many clauses'
}

run_tests
