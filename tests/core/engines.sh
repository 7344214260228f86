#!/usr/bin/env bash
# The harnesses, by hand and under the real engines. The toy has no edges, so
# whatever an engine learns here came through `crawlfuzz_feature`.
source "$(dirname "$0")/../lib.sh"
PATH=$build/tests:$PATH

# afl OPTION... -- PROGRAM...: fuzzes from one dull seed into afl/.
afl() {
  mkdir seeds
  printf '\0' >seeds/zero
  AFL_I_DONT_CARE_ABOUT_MISSING_CRASHES=1 AFL_SKIP_CPUFREQ=1 AFL_NO_AFFINITY=1 \
    AFL_NO_UI=1 ASAN_OPTIONS=abort_on_error=1:symbolize=0 \
    expect 0 afl-fuzz -i seeds -o afl -s 1 -t 5000 "$@"
}

# at_least NAME NUMBER: of AFL++'s statistics.
at_least() {
  awk -v name="$1" -v least="$2" '$1 == name { ok = $3 + 0 >= least }
    END { exit !ok }' afl/default/fuzzer_stats ||
    fail "$1 is below $2: $(cat afl/default/fuzzer_stats)"
}

test_a_bare_harness_aborts_unless_the_failure_is_known() {
  expect 0 toy import - --out . <<<wrong
  expect 134 toy_harness ./*.path
  grep -qE '^ASSERTION FAILED: told FuzzerHash=[a-z]{8}$' err
  mv err log
  expect 134 toy_harness <./*.path
  CRAWLFUZZ_KNOWN=$(sed -n 's/^DEDUP_TOKEN: //p' log) expect 0 toy_harness ./*.path
  CRAWLFUZZ_KNOWN=log expect 0 toy_harness_libfuzzer ./*.path
  CRAWLFUZZ_KNOWN=nope.txt refuses CRAWLFUZZ_KNOWN toy_harness ./*.path
  refuses 'nope: No such file' toy_harness nope
}

test_a_folder_makes_every_finding_below_it_known() {
  expect 0 toy import - --out . <<<wrong
  mkdir -p c/findings/cause/others/member
  expect 0 toy reduce ./*.path --out c/findings/cause/others/member/finding.pb
  CRAWLFUZZ_KNOWN=c expect 0 toy_harness ./*.path
}

test_a_worker_spools_what_its_predecessor_died_in() {
  export CRAWLFUZZ_BOARD=board CRAWLFUZZ_WORKER=3
  expect 0 toy import - --out . <<<assert
  expect 134 toy_harness ./*.path
  expect 0 toy_harness /dev/null
  cmp ./*.path board/spool/lost-*.path
}

test_libfuzzer_keeps_inputs_with_new_features() {
  mkdir corpus
  CRAWLFUZZ_SETTINGS=fixed=1 expect 0 toy_harness_libfuzzer -seed=1 -runs=5000 corpus
  (($(find corpus -type f | wc -l) >= 10))
}

test_libfuzzer_saves_a_failure_that_replays() {
  expect 77 toy_harness_libfuzzer -seed=1 -runs=100000
  expect 1 toy replay crash-*
  contains out order-
}

test_afl_fuzzes_through_a_file_argument() {
  CRAWLFUZZ_SETTINGS=fixed=1 afl -E 10000 -- toy_harness @@
  at_least corpus_count 15
  at_least stability 100
}

test_afl_finds_a_failure_with_the_mutator() {
  sanitized && skip 'afl-fuzz cannot load a sanitized mutator'
  cat >Toy.g4 <<<"grammar Toy; line : 'pass' | 'say' W | 'arm' | 'fire'; W : [a-h];"
  export CRAWLFUZZ_TARGET=toy CRAWLFUZZ_GRAMMAR=$PWD/Toy.g4
  AFL_CUSTOM_MUTATOR_LIBRARY=$build/libcrawlfuzz_mutator.so \
    AFL_CUSTOM_MUTATOR_ONLY=1 AFL_BENCH_UNTIL_CRASH=1 afl -E 200000 -- toy_harness
  at_least saved_crashes 1
  expect 1 toy replay --grammar Toy.g4 afl/default/crashes/id*
}

run_tests
