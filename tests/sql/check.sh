#!/usr/bin/env bash
# The SQL target as its users meet it: check, import and their options.
# shellcheck source=../lib.sh
source "$(dirname "$0")/../lib.sh"

# Wrong up to 3.47: a FILTER that no row passes is ignored.
faulty_script() {
  cat <<'SQL'
CREATE TABLE score(points);
INSERT INTO score VALUES (4), (6);
SELECT min(points) FILTER (WHERE points > 9)
  OVER (ORDER BY points ROWS CURRENT ROW) FROM score;
SQL
}

test_a_real_fault_is_flagged_only_where_it_is() {
  needs_releases
  faulty_script >script.sql
  expect 1 crawlfuzz check --lib "$(release 3.46.1)" script.sql
  contains out '-- (NULL) (NULL)'
  expect 0 crawlfuzz check --lib "$(release 3.54.1)" script.sql
}

# 3.33.0 drops the rows of this join in the probe for ties, but not in the query.
test_a_fault_in_a_probe_raises_no_alarm() {
  needs_releases
  cat >script.sql <<'SQL'
CREATE TABLE t(a, b);
CREATE INDEX i ON t(a);
INSERT INTO t VALUES (1, 1), (1, 0);
SELECT * FROM t LEFT JOIN (SELECT 0 AS a FROM t ORDER BY 1) AS x ON x.a
  ORDER BY 1 DESC LIMIT 1;
SQL
  expect 0 crawlfuzz check --lib "$(release 3.33.0)" script.sql
  contains err 'LIMIT cuts rows'
}

test_a_vocabulary_raises_no_alarm() {
  expect 0 crawlfuzz check - <<'SQL'
CREATE VIRTUAL TABLE mail USING fts5(body);
CREATE VIRTUAL TABLE words USING fts5vocab(mail, col);
INSERT INTO mail VALUES ('a d');
SELECT rowid FROM words WHERE term >= 'd';
CREATE VIRTUAL TABLE page USING fts4(title);
CREATE VIRTUAL TABLE terms USING fts4aux(page);
BEGIN;
INSERT INTO page VALUES ('a');
SELECT * FROM terms;
SQL
  contains err 'the rowid of that module'
  contains err 'may lag behind'
}

test_two_columns_of_one_name_raise_no_alarm() {
  expect 0 crawlfuzz check - <<'SQL'
CREATE VIEW v(a, a) AS SELECT 0, 1;
SELECT * FROM (SELECT 1 AS b), v;
WITH w(a, "A") AS (SELECT 0, 1) SELECT * FROM (SELECT 1 AS b), w;
SQL
}

test_a_second_default_raises_no_alarm() {
  expect 0 crawlfuzz check - <<'SQL'
CREATE TABLE t(a PRIMARY KEY, b DEFAULT 1 DEFAULT 0);
INSERT INTO t(a) VALUES (1) ON CONFLICT (a) DO UPDATE SET b = excluded.b;
SQL
}

test_files_as_people_save_them() {
  faulty_script >clean.sql
  expect 1 crawlfuzz check --json - <clean.sql
  local checks
  checks=$(grep -o '"checks": *[0-9]*' out)
  { printf '\xef\xbb\xbf' && sed 's/$/\r/' clean.sql; } >windows.sql
  tr '[:upper:]' '[:lower:]' <clean.sql | head -c -2 >lower.sql
  sed 's|^|/* a; b */ |; s|$| -- c; d\n|' clean.sql >comments.sql
  iconv -t UTF-16 clean.sql >wide.sql
  for file in windows lower comments wide; do
    expect 1 crawlfuzz check --json $file.sql
    contains out "$checks"
  done
}

test_a_dump_and_a_sqllogictest_file() {
  faulty_script >script.sql
  { head -n 2 script.sql | sed '$a.dump' | sqlite3 && tail -n 2 script.sql; } >dump.sql
  expect 1 crawlfuzz check dump.sql
  {
    printf 'statement ok\n%s\n\n' 'CREATE TABLE score(points)' 'INSERT INTO score VALUES (4), (6)'
    printf 'query I rowsort\n%s\n----\nNULL\nNULL\n' "$(tail -n 2 script.sql)"
  } >script.test
  expect 1 crawlfuzz check script.test
}

test_a_bad_statement_is_named_and_the_rest_run() {
  { echo 'SELECT 1;' && echo '  SELECT * FORM x;' && faulty_script; } >script.sql
  expect 1 crawlfuzz check script.sql
  contains err 'script.sql:2:12: cannot parse'
}

test_a_long_script_is_no_hang() {
  local i
  for ((i = 0; i < 600; i++)); do
    echo 'CREATE TABLE t AS WITH n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n'
    echo '  WHERE i < 10000) SELECT sum(i) FROM n; DROP TABLE t;'
  done >long.sql
  expect 0 crawlfuzz check long.sql --timeout 0.5
}

test_a_window_may_be_named_by_a_keyword() {
  echo 'SELECT sum(1) OVER over WINDOW over AS (ROWS CURRENT ROW);' >window.sql
  expect 0 crawlfuzz import window.sql --out seeds
  contains out '1 of 1 statements'
}

test_import_keeps_names_and_literals() {
  cat >script.sql <<'SQL'
CREATE TABLE "order"([key] TEXT, rows INT);
INSERT INTO "order" VALUES ('it''s; fine', 0x1F);
SELECT [key] AS k FROM "order" WHERE rows > 1.50 ORDER BY k;
SQL
  expect 0 crawlfuzz import script.sql --out paths
  expect 0 crawlfuzz print paths/*
  diff script.sql out
}

test_no_script_reaches_a_file() {
  sqlite3 secret.db 'CREATE TABLE s(x); INSERT INTO s VALUES (1)'
  cp secret.db original
  cat >script.sql <<SQL
ATTACH 'made.db' AS made;
ATTACH 'file:made.db?vfs=unix' AS uri;
ATTACH 'secret.db' AS secret;
DELETE FROM secret.s;
VACUUM INTO 'made.db';
PRAGMA temp_store_directory = '$PWD';
SELECT load_extension('$build/tests/embedder.so');
SQL
  expect 0 crawlfuzz check script.sql
  contains out '7 statements (7 failed'
  cmp secret.db original
  [[ ! -e made.db ]]
}

test_two_libraries() {
  needs_releases
  local both=(--lib "$(release 3.28.0)" --lib "$(release 3.54.1)")
  echo "SELECT '' - 9007199254740993;" >differs.sql
  expect 1 crawlfuzz check "${both[@]}" differs.sql
  contains out 'difference'
  echo 'SELECT CAST(2.0 / 3 AS TEXT);' >digits.sql
  expect 0 crawlfuzz check "${both[@]}" digits.sql
  # An oracle takes a side, though the faulty library comes second.
  faulty_script >script.sql
  expect 1 crawlfuzz check --lib "$(release 3.54.1)" --lib "$(release 3.46.1)" --oracles libraries,window script.sql
  contains out 'SQLite 3.46.1 breaks'
}

test_an_embedders_function_and_collation_are_found() {
  needs_releases
  local options=(--lib "$(release 3.54.1)" --set "extension=$build/tests/embedder.so")
  expect 1 crawlfuzz fuzz "${options[@]}" --out campaign --runs 300 --jobs 1 --seed 1
  grep -q 'ticket(' campaign/findings/*/repro.sql
  expect 0 crawlfuzz export "${options[@]}" campaign --out text
  grep -rq 'COLLATE "by_length"' text
}

test_a_grammar_adds_syntax_and_an_option_takes_some_away() {
  cat >fork.g4 <<'G4'
grammar fork;
import sqlite;
direction : 'DESC' 'NULLS' 'LAST' ;
nulls_order : ;
G4
  for seed in $(seq 40); do noise "$seed" >"$seed.path"; done
  print_all >plain.sql
  print_all --without join,max >less.sql
  print_all --grammar fork.g4 >fork.sql
  contains plain.sql ' JOIN '
  contains plain.sql ' ASC'
  lacks less.sql ' JOIN '
  lacks less.sql 'max('
  contains fork.sql 'DESC NULLS LAST'
  lacks fork.sql ' ASC'
  refuses 'nothing is called "jion"' crawlfuzz print --without jion 1.path
}

noise() {
  LC_ALL=C awk -v seed="$1" 'BEGIN { srand(seed); for (i = 0; i < 4000; i++) printf "%c", int(rand() * 256) }'
}

print_all() {
  for path in *.path; do crawlfuzz print "$@" "$path"; done
}

test_wrong_input() {
  faulty_script >script.sql
  refuses missing.sql crawlfuzz check missing.sql
  refuses 'is not SQLite' crawlfuzz check --lib "$build/libcrawlfuzz_mutator.so" script.sql
  refuses 'cannot load' crawlfuzz check --lib script.sql script.sql
  refuses nosuch crawlfuzz check --oracles nosuch script.sql
  refuses nosuch crawlfuzz check --nosuch script.sql
}

# A library loaded with --lib would call them instead of its own.
test_no_program_exports_sqlite() {
  for program in crawlfuzz sql_harness sql_harness_libfuzzer; do
    nm -D "$build/$program" >symbols
    lacks symbols sqlite3_
  done
}

run_tests
