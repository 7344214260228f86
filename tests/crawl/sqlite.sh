#!/usr/bin/env bash
# `crawl sqlite` and --validate sqlite, judged by the stock shell.
source "$(dirname "$0")/../lib.sh"

shell_runs() {
  sqlite3 -bail <"$1" >/dev/null
}

test_the_shell_runs_a_random_crawl() {
  expect 0 crawlfuzz crawl sqlite --limit 3000 --seed 3
  equal "$(wc -l <out)" 3000
  (($(grep -c '^SELECT' out) > 1000))
  shell_runs out
}

test_the_shell_runs_a_covering_crawl() {
  local seed
  for seed in 1 2 3 4 5; do
    expect 0 crawlfuzz crawl sqlite --strategy coverage --seed $seed --stats --out all.sql
    equal "$(grep -m 1 -F ' - Coverage' out)" " - Coverage: 100.00%"
    shell_runs all.sql
  done
}

test_a_rule_gets_the_set_up_that_it_needs() {
  local pair
  for pair in update:UPDATE drop:DROP release:RELEASE vacuum:VACUUM; do
    expect 0 crawlfuzz crawl sqlite --rule "${pair%:*}" --limit 100 --seed 1
    (($(grep -c "${pair#*:}" out) >= 100))
    shell_runs out
  done
  expect 0 crawlfuzz crawl sqlite --rule script --limit 100
  contains out SELECT
  shell_runs out
}

test_set_up_honours_skips() {
  expect 0 crawlfuzz crawl sqlite --rule select --skip "create_trigger,'UNIQUE'"
  lacks out TRIGGER
  lacks out UNIQUE
}

test_affixes_are_run_only_when_validating() {
  expect 0 crawlfuzz crawl sqlite --rule select --limit 5 --prefix '> '
  equal "$(grep -c '^> ' out)" 5
  expect 0 crawlfuzz crawl sqlite --rule select --strategy coverage --depth 1 \
    --prefix '> ' --validate sqlite
  contains err "Accepted: 0 "
}

test_what_is_rejected_leaves_no_trace() {
  expect 0 crawlfuzz crawl sqlite --skip select --limit 4000 --validate sqlite \
    --out good.sql --rejected bad.sql
  contains out "Accepted: 4000 "
  contains out "Rejected: $(wc -l <bad.sql) "
  contains bad.sql "; -- UNIQUE constraint failed"
  shell_runs good.sql
}

# validate 'RULES' OPTION...: a full crawl of a grammar of one's own.
validate() {
  echo "grammar G; $1 SPACE : ' ' -> skip ;" >G.g4
  expect 0 crawlfuzz crawl G.g4 --strategy full --validate sqlite "${@:2}"
}

test_errors_are_grouped_by_cause() {
  validate "s : 'SELECT 1' ('FROM apples' | 'FROM figs' | 'FROM' | '+ 1') ;" \
    --out good.sql --rejected bad.test
  equal "$(<good.sql)" "SELECT 1 + 1"
  equal "$(head -n 4 out | xargs)" \
    "Accepted: 1 (25.00%) Rejected: 3 (syntax errors: 1) 2 no such table SELECT 1 FROM figs"
  equal "$(head -n 3 bad.test)" $'# no such table: apples\nstatement error\nSELECT 1 FROM apples'
}

test_sqllogictest_has_the_rows_that_sql_fixes() {
  validate "s : 'VALUES (2, 0.0625, \'é\'), (1, 3, \'\'), (NULL, NULL, 1e100)'
              | 'SELECT 1, 2 WHERE 0' | 'SELECT random()' | 'CREATE TABLE t(a)' ;" --out a.test
  equal "$(sed 1,2d a.test | paste -sd ' ')" "---- 1 3.000 (empty) 2 0.063 @@ NULL NULL 1.0e+100  \
query II rowsort SELECT 1, 2 WHERE 0 ----  statement ok SELECT random()  \
statement ok CREATE TABLE t(a)  statement ok DROP TABLE \"t\"; "
  equal "$(head -n 1 a.test)" "query IRT rowsort"
}

# Of the queries with one integer column, whose rows the shell prints alike.
test_the_shell_gives_the_expected_rows() {
  # The shell's own library, whose LIKE may never match a blob.
  local library
  library=$(ldd "$(command -v sqlite3)" | awk '/libsqlite3/ { print $3 }')
  crawlfuzz crawl sqlite ${library:+--lib "$library"} --limit 3000 --seed 4 --out a.test
  awk -v RS= -F '\n' '
    $1 == "statement ok" { print ".mode off\n" $2 >"a.sql" }
    $1 == "query I rowsort" {
      print ".mode list\n.print query\n" $2 >"a.sql"
      for (i = 4; i <= NF; i++) print queries + 1, $i
      queries++
    }' a.test | sort >expected
  sqlite3 -bail -nullvalue NULL <a.sql |
    awk '$0 == "query" { n++; next } { print n, $0 }' | sort >actual
  (($(wc -l <expected) > 200))
  cmp expected actual
}

test_statements_touch_no_file() {
  validate "s : 'ATTACH \'a.db\' AS a' | 'VACUUM INTO \'b.db\'' | '.once c.db' ;"
  contains err "Rejected: 3 "
  equal "$(find . -name '*.db')" ""
}

test_an_old_release_gets_only_what_it_speaks() {
  needs_releases
  expect 0 crawlfuzz crawl sqlite --lib "$(release 3.34.0)" --validate sqlite
  contains err "(syntax errors: 0)"
  lacks out RETURNING
}

test_a_crash_of_the_library_shows_its_statements() {
  needs_releases
  cat >fatal.g4 <<'G4'
grammar fatal;
start : 'CREATE TABLE t(a); SELECT EXISTS (SELECT a, sum(1) OVER ()), sum(1) OVER () FROM t;' ;
G4
  expect 2 crawlfuzz crawl fatal.g4 --lib "$(release 3.28.0)" --validate sqlite
  contains err 'SQLite crashed'
  contains err 'sum(1) OVER () FROM t;'
}

run_tests
