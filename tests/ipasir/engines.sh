#!/usr/bin/env bash
# Instrumented solvers, and `replay` as a target of afl-fuzz.
source "$(dirname "$0")/lib.sh"

test_libfuzzer_sees_a_solvers_edges() {
  build_planted traced.so repeat clang-22 -fsanitize=fuzzer-no-link
  campaign 1 traced.so 500
  (($(grep -ho ' cov: [0-9]*' campaign/work/*.log | tail -n 1 | tr -dc 0-9) > 100))
}

test_afl_sees_a_solvers_edges() {
  sanitized && skip 'afl-fuzz cannot load a sanitized mutator'
  build_planted traced.so repeat afl-clang-fast
  build_planted plain.so repeat cc
  local library
  for library in plain traced; do
    CRAWLFUZZ_LIB=$PWD/$library.so afl-showmap -q -o $library.map -- \
      ipasir_harness "$build"/corpus/ipasir/assumptions*
  done
  (($(wc -l <traced.map) > $(wc -l <plain.map) + 30))
  campaign 1 traced.so 3000 --engine afl
}

test_replay_works_under_afl() {
  build_planted traced.so repeat afl-clang-fast
  mkdir seeds
  printf '%s\n' 'add 1 2 0' solve >two.calls
  crawlfuzz print --as mtr two.calls >seeds/two
  AFL_I_DONT_CARE_ABOUT_MISSING_CRASHES=1 AFL_SKIP_CPUFREQ=1 AFL_NO_AFFINITY=1 \
    AFL_NO_UI=1 AFL_BENCH_UNTIL_CRASH=1 \
    expect 0 afl-fuzz -i seeds -o afl -s 1 -E 3000 -D -t 100 -- \
    crawlfuzz replay --parse-permissive --crash-on-failure --lib traced.so -
  expect 1 crawlfuzz replay --parse-permissive --lib traced.so afl/default/crashes/id:000000*
  contains out 'a repeated literal'
}

run_tests
