#!/usr/bin/env bash
# examples/own-grammar under real libFuzzer and AFL++.
source "$(dirname "$0")/../lib.sh"
example=$root/examples/own-grammar
export CRAWLFUZZ_GRAMMAR=$example/Calc.g4

build_calc() {
  if sanitized; then skip "the example would need the same sanitizers"; fi
  clang-22 -O1 -fsanitize=fuzzer "$example/calc.c" -o calc -L"$build" -Wl,-rpath,"$build" \
    -Wl,--no-as-needed -lcrawlfuzz_mutator
}

# The same language as Calc.g4, for grep.
all_are_programs() {
  local sum='(?<sum>(?<term>[ -]*(?:[a-d]|\d\d?|\((?&sum)\)) *)(?:(?:[-+*/]|<<)(?&term))*)'
  equal "$(grep -LxP "(?: *[a-d] *=(?&sum);)*$sum" "$@")" ""
}

test_libfuzzer_finds_the_bug_with_valid_programs() {
  build_calc
  mkdir corpus
  expect 77 ./calc corpus -seed=1 -runs=2000000 -use_value_profile=1
  contains err "deadly signal"
  contains crash-* /
  all_are_programs crash-* corpus/*
}

test_a_missing_grammar_is_no_crash() {
  build_calc
  CRAWLFUZZ_GRAMMAR=Absent.g4 refuses Absent.g4 ./calc -runs=10
  equal "$(find . -name 'crash-*')" ""
}

test_afl_queues_valid_programs() {
  if sanitized; then skip "afl-fuzz cannot load a sanitized library"; fi
  command -v afl-fuzz >/dev/null || skip "no AFL++"
  AFL_QUIET=1 afl-clang-fast -fsanitize=fuzzer "$example/calc.c" -o calc
  mkdir seeds
  printf '1 + 2' >seeds/sum
  AFL_CUSTOM_MUTATOR_LIBRARY=$build/libcrawlfuzz_mutator.so AFL_CUSTOM_MUTATOR_ONLY=1 \
    AFL_NO_UI=1 AFL_SKIP_CPUFREQ=1 AFL_NO_AFFINITY=1 AFL_I_DONT_CARE_ABOUT_MISSING_CRASHES=1 \
    expect 0 afl-fuzz -i seeds -o fuzzed -s 1 -E 3000 -- ./calc
  local queue=(fuzzed/default/queue/id*)
  ((${#queue[@]} > 10))
  all_are_programs "${queue[@]}"
}

run_tests
