#!/usr/bin/env bash
# `crawlfuzz reduce`, following a fault of a real SQLite or of the toy.
source "$(dirname "$0")/../lib.sh"
PATH=$build/tests:$PATH
script=$root/tests/reduce/left-join.sql

statements() {
  grep -c '^[A-Z]' "$1"
}

# The script, between 500 statements on other tables.
bury() {
  local i
  for ((i = 0; i < 125; i++)); do
    ((i == 70)) && cat "$1"
    echo "CREATE TABLE n$i(p INT, q TEXT); CREATE INDEX i$i ON n$i(p);"
    echo "INSERT INTO n$i VALUES ($i, 'x'); SELECT q FROM n$i WHERE p > 3;"
  done
}

test_a_buried_wrong_result_becomes_a_short_pair() {
  needs_releases
  bury "$script" >big.sql
  expect 0 crawlfuzz reduce big.sql --out small.sql --lib "$(release 3.28.0)"
  (($(statements small.sql) <= 5 && $(stat -c %s small.sql) < 300))
  contains small.sql 'CREATE TABLE t(a);'
  contains small.sql 'IS NOT FALSE'
  expect 1 crawlfuzz check small.sql --lib "$(release 3.28.0)"
  expect 0 crawlfuzz check small.sql --lib "$(release 3.54.1)"
}

test_how_a_file_was_saved_makes_no_difference() {
  needs_releases
  { printf '\xef\xbb\xbf' && sed 's/$/\r/' "$script"; } >windows.sql
  expect 0 crawlfuzz reduce windows.sql --out one.sql --lib "$(release 3.28.0)"
  expect 0 crawlfuzz reduce "$script" --out two.sql --lib "$(release 3.28.0)"
  diff one.sql two.sql
}

test_paths_and_findings_reduce_too() {
  needs_releases
  local library
  library=$(release 3.28.0)
  expect 0 crawlfuzz import "$script" --out big
  expect 0 crawlfuzz reduce big/* --out small.path --lib "$library"
  (($(stat -c %s small.path) < $(stat -c %s big/*) / 2))
  expect 0 crawlfuzz reduce small.path --out finding.pb --lib "$library"
  expect 1 crawlfuzz replay finding.pb
  head -c 100 finding.pb >cut.pb
  refuses cut.pb crawlfuzz reduce cut.pb --out nothing.pb
}

test_a_crash_reduces() {
  needs_releases
  echo "CREATE TABLE log(at, text); INSERT INTO log VALUES (1, 'one');
    SELECT at, rank() OVER (), (SELECT 2 WHERE text GLOB 'o*') FROM log;" >big.sql
  expect 0 crawlfuzz reduce big.sql --out small.sql --lib "$(release 3.28.0)"
  (($(statements small.sql) <= 2))
  expect 1 crawlfuzz check small.sql --lib "$(release 3.28.0)"
  contains out crash
}

# The query itself is harmless: it is the index of `new-index` that is fatal.
test_a_crash_in_an_oracle_brings_its_statements() {
  needs_releases
  local library
  library=$(release 3.28.0)
  echo 'CREATE TABLE t(a);
    SELECT * FROM t WHERE (a, 1) IN (SELECT *, sum(1) OVER () FROM t);' >big.sql
  expect 0 crawlfuzz check big.sql --lib "$library" --oracles integrity
  expect 0 crawlfuzz reduce big.sql --out small.sql --lib "$library" --oracles new-index
  contains small.sql 'CREATE INDEX'
  lacks small.sql SAVEPOINT
  expect 1 crawlfuzz check small.sql --lib "$library" --oracles integrity
  contains out crash
}

test_each_kind_of_death_keeps_its_kind() {
  local death
  for death in segv assert exit recurse spin; do
    printf '%s\n' pass 'say a b' "$death" error segv assert >big.toy
    expect 0 toy reduce big.toy --out small.toy --timeout 0.5
    equal "$(cat small.toy)" "$death"
  done
}

test_limits_stop_each_stage() {
  needs_releases
  local reduce=(crawlfuzz reduce "$script" --out small.sql --json
    --lib "$(release 3.28.0)")
  expect 0 "${reduce[@]}" --statement-reducer-max-steps 3 --ast-reducer-max-steps 5
  equal "$(jq -c '[.statement_steps, .ast_steps]' out)" '[3,5]'
  expect 0 "${reduce[@]}" --ast-reducer-max-time 0
  equal "$(jq .ast_steps out)" 0
  contains small.sql 'CREATE TABLE customer'
}

test_an_input_that_does_not_fail_is_refused() {
  refuses 'nothing to reduce' crawlfuzz reduce "$script" --out small.sql
  [[ ! -e small.sql ]]
  refuses 'cannot write' crawlfuzz reduce "$script" --out nowhere/small.sql
}

run_tests
