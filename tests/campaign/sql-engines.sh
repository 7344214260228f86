#!/usr/bin/env bash
# The SQL harnesses under the bare engines. The linked SQLite has real bugs, so
# any of these runs may save a failure.
source "$(dirname "$0")/lib.sh"

sow() {
  expect 0 crawlfuzz import --out seeds "$root/tests/reduce/left-join.sql"
}

afl() {
  AFL_I_DONT_CARE_ABOUT_MISSING_CRASHES=1 AFL_SKIP_CPUFREQ=1 AFL_NO_AFFINITY=1 \
    AFL_NO_UI=1 AFL_FAST_CAL=1 ASAN_OPTIONS=abort_on_error=1:symbolize=0 \
    expect 0 afl-fuzz -i seeds -o afl -s 1 -t 5000 "$@" -- sql_harness @@
}

afl_statistic() {
  awk -v name="$1" '$1 == name { print int($3) }' afl/default/fuzzer_stats
}

edges_of() {
  AFL_MAP_SIZE=1000000 afl-showmap -q -C -t 5000 -i "$1" -o map -- sql_harness >/dev/null
  wc -l <map
}

afl_learns() {
  (($(afl_statistic corpus_count) > 30)) || fail "$(cat afl/default/fuzzer_stats)"
  (($(afl_statistic stability) >= 98)) || fail "$(cat afl/default/fuzzer_stats)"
  (($(edges_of afl/default/queue) > $(edges_of seeds) + 1000))
}

test_afl_learns_with_byte_mutations() {
  sow
  afl -E 2000
  afl_learns
}

test_afl_learns_with_the_mutator() {
  sanitized && skip 'afl-fuzz cannot load a sanitized mutator'
  sow
  AFL_CUSTOM_MUTATOR_LIBRARY=$build/libcrawlfuzz_mutator.so \
    AFL_CUSTOM_MUTATOR_ONLY=1 afl -E 1000
  afl_learns
}

test_afl_saves_a_failure_that_replays() {
  sanitized && skip 'afl-fuzz cannot load a sanitized mutator'
  needs_releases
  local library
  library=$(release 3.28.0)
  expect 0 crawlfuzz import --out seeds - <<<'CREATE TABLE t(a); SELECT a FROM t;'
  CRAWLFUZZ_LIB=$library AFL_CUSTOM_MUTATOR_LIBRARY=$build/libcrawlfuzz_mutator.so \
    AFL_CUSTOM_MUTATOR_ONLY=1 AFL_BENCH_UNTIL_CRASH=1 afl -E 50000
  expect 1 crawlfuzz triage afl --out c --lib "$library"
  expect 1 crawlfuzz replay c/findings/*/finding.pb
}

# "cov" counts SQLite's own edges, apart from our features.
test_libfuzzer_learns() {
  sow
  # Each of this SQLite's bugs stops a run, and this oracle meets the fewest.
  local seed edges
  for seed in 1 2 3 4 5; do
    CRAWLFUZZ_ORACLES=integrity sql_harness_libfuzzer -seed=$seed -runs=300 seeds 2>>log && break
    contains log DEDUP_TOKEN
  done
  mapfile -t edges < <(grep -o 'cov: [0-9]*' log | cut -c 6-)
  ((edges[-1] > edges[0] + 1000))
  (($(find seeds -type f | wc -l) > 10))
}

test_libfuzzer_saves_a_failure_that_replays() {
  needs_releases
  local library
  library=$(release 3.28.0)
  CRAWLFUZZ_LIB=$library sql_harness_libfuzzer -seed=1 -runs=50000 2>log || true
  expect 1 crawlfuzz replay --lib "$library" crash-*
  expect 0 crawlfuzz replay --lib "$(release 3.54.1)" crash-*
}

run_tests
