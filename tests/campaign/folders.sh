#!/usr/bin/env bash
# The commands that work on what was found: triage, merge, gate and export.
source "$(dirname "$0")/lib.sh"

# campaign NAME TEXT...: a campaign whose failures are the toy's texts.
campaign() {
  local name=$1 text
  for text in "${@:2}"; do
    tr ' ' '\n' <<<"$text" | expect 0 toy import - --out "$name.seeds"
  done
  expect 1 toy fuzz --out "$name" --seeds "$name.seeds" --oracles told \
    --mutation blind --runs 300 --jobs 1 --seed 1
}

test_triage_groups_the_artifacts_of_libfuzzer() {
  mkdir artifacts
  local seed
  for seed in 1 2 3; do
    expect 77 toy_harness_libfuzzer -seed=$seed -exact_artifact_path=artifacts/$seed
  done
  expect 1 toy triage artifacts --out c
  contains err '3 of 3 inputs fail'
  equal "$(reproducers c)" arm+fire
  expect 0 toy triage artifacts --out fixed --set fixed=1
  refuses 'there is no nope' toy triage nope --out c
}

test_a_cause_keeps_its_unlike_members() {
  needs_releases
  local test
  for test in '0 = (a AND b)' '1 > (a AND b)' '1 > (b AND a)' '0 = (b AND a)' \
    'b IS NOT FALSE'; do
    expect 0 crawlfuzz import - --out corpus <<<"CREATE TABLE t(a); CREATE TABLE u(b);
      INSERT INTO t VALUES (0); SELECT * FROM t LEFT JOIN u WHERE $test;"
  done
  expect 1 crawlfuzz triage corpus --out c --lib "$(release 3.28.0)"
  find c/findings -name repro.sql -exec cat {} + >all.sql
  contains all.sql ' AND '
  contains all.sql 'IS NOT FALSE'
}

test_merge_joins_findings_and_minimises_the_corpus() {
  campaign a 'pass wrong' 'segv pass'
  campaign b 'wrong error' 'error assert'
  expect 1 toy merge a b --out both
  equal "$(reproducers both)" 'assert segv wrong'
  local runs=$(($(statistic a runs) + $(statistic b runs)))
  equal "$(statistic both runs)" $runs
  (($(statistic both corpus) > 0))
  (($(statistic both corpus) < $(statistic a corpus) + $(statistic b corpus)))

  expect 1 toy merge a b --out both
  equal "$(statistic both runs)" $runs
  equal "$(statistic both findings)" 3
  refuses 'has no stats.json' toy merge a nope --out both
}

test_gate_fails_on_what_is_not_known() {
  campaign known wrong
  campaign c wrong segv
  expect 1 toy gate c --oracles told
  contains out '2 faults not listed as known'
  expect 1 toy gate c/findings --ignore known
  contains out '1 fault not listed as known'
  expect 0 toy gate c --oracles told --ignore c
  expect 0 toy gate c --set fixed=1
  expect 1 toy gate c.seeds --ignore known
  contains out SIGSEGV
  refuses 'there is no nope' toy gate nope
  refuses 'give --ignore a campaign' toy gate c --ignore nope
  mkdir empty
  expect 0 toy gate empty
  contains err 'empty is empty'
}

test_gate_tells_a_fixed_sqlite_from_a_broken_one() {
  needs_releases
  expect 0 crawlfuzz import "$root/tests/reduce/left-join.sql" --out corpus
  expect 1 crawlfuzz gate corpus --lib "$(release 3.28.0)" --out c
  expect 1 crawlfuzz gate c/findings --lib "$(release 3.28.0)"
  expect 0 crawlfuzz gate corpus c/findings --lib "$(release 3.28.0)" --ignore c
  expect 0 crawlfuzz gate corpus c/findings --lib "$(release 3.54.1)"
}

test_findings_name_the_releases_that_have_them() {
  needs_releases
  expect 0 crawlfuzz import "$root/tests/reduce/left-join.sql" --out corpus
  expect 1 crawlfuzz triage corpus --out c --lib "$(release 3.28.0)" \
    --releases "$(release '3.{28.0,30.1,54.1}')"
  equal "$(jq -r '.findings[0].details["fixed in"]' c/report.json)" 'SQLite 3.30.1'
}

test_export_and_import_keep_the_statements() {
  expect 0 crawlfuzz import "$root/tests/reduce/left-join.sql" --out corpus
  expect 0 crawlfuzz export corpus --out texts
  contains texts/*.sql 'LEFT JOIN'
  expect 0 crawlfuzz import texts/*.sql --out again
  expect 0 crawlfuzz export again --out same
  diff -r texts same
}

run_tests
