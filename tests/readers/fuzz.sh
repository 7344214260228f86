#!/usr/bin/env bash
# Fuzzes each reader from good files. By default the runs are short and seeded.
# Usage: [SECONDS_EACH=600] CRAWLFUZZ_BUILD=build-sanitize fuzz.sh [test_NAME...]
source "$(dirname "$0")/../lib.sh"
PATH=$build/tests:$PATH

# fuzz NAME: starts from the files here, and leaves a failure in the build folder.
fuzz() {
  local length=(-seed=1 -runs=2000) log
  [[ -z ${SECONDS_EACH:-} ]] || length=(-max_total_time="$SECONDS_EACH")
  compgen -G './*' >/dev/null || fail "no seeds"
  # The quarantine of freed memory would count against the limit.
  log=$(ASAN_OPTIONS=quarantine_size_mb=32 "fuzz_$1" "${length[@]}" -max_len=4096 \
    -timeout=10 -rss_limit_mb=1024 -artifact_prefix="$build/$1-" . 2>&1) ||
    fail "$(tail -n 60 <<<"$log")"
  grep DONE <<<"$log"
}

test_g4() {
  find "$root"/{examples,tests,grammar} -name '*.g4' -size -5k -exec cp {} . ';'
  fuzz g4
}

test_parser() {
  cp "$root"/corpus/json/* .
  crawlfuzz crawl sqlite --limit 100 --seed 1 | split -l 1 - sqlite-
  crawlfuzz crawl mysql --limit 100 --seed 1 | split -l 1 - mysql-
  fuzz parser
}

test_script() {
  crawlfuzz crawl sqlite --limit 100 --seed 1 | split -l 5 - script-
  printf '%s\n' 'skipif sqlite' 'statement ok' 'CREATE TABLE t(a)' '' \
    'query I nosort' 'SELECT 1' ---- 1 >logic
  fuzz script
}

test_record() {
  expect 0 toy import - --out . <<<wrong
  CRAWLFUZZ_BOARD=board CRAWLFUZZ_WORKER=0 expect 0 toy_harness ./*.path
  mv board/spool/*.pb .
  rm -r board
  fuzz record
}

test_mtr() {
  local trace
  for trace in "$root"/corpus/ipasir/*; do
    crawlfuzz print --target ipasir --as mtr "$trace" >"${trace##*/}.mtr"
  done
  fuzz mtr
}

test_problem() {
  split -l 1 "$root/tests/readers/problems.jsonl"
  fuzz problem
}

run_tests
