#!/usr/bin/env bash
# `crawl --validate` on a MySQL server of the test's own, with no network.
source "$(dirname "$0")/../lib.sh"
source "$root/tests/mysql/server.sh"
server=mysql://root@$socket

scratch_databases() {
  sql "SHOW DATABASES LIKE 'crawlfuzz%'"
}

# Writes Listed.g4, whose derivations are these statements.
listed() {
  {
    echo 'grammar Listed; start :'
    printf '%s\n' "$@" | sed "s/'/\\\\'/g; s/.*/'&'/; 1!s/^/| /"
    echo ';'
  } >Listed.g4
}

# holds FILTER: the report in `out` satisfies it.
holds() {
  jq -e "(.accepted + .rejected) as \$all | $1" out >/dev/null ||
    fail "not $1 in $(<out)"
}

test_mysql_parses_the_whole_grammar() {
  expect 0 crawlfuzz crawl mysql --strategy coverage --limit 400 \
    --validate "$server" --json --out good.sql --rejected bad.sql
  holds ".syntax_errors <= 0.01 * \$all and .accepted >= 0.85 * \$all"
  equal "$(grep -c ' -- .*(error [0-9]*)$' bad.sql)" "$(jq .rejected out)"
  equal "$(scratch_databases)" ''
}

test_mysql_creates_the_tables() {
  expect 0 crawlfuzz crawl mysql --rule create_table --limit 150 \
    --validate "$server" --json --out good.sql
  holds ".accepted - .only_prepared >= 0.9 * \$all"
}

test_the_accepted_script_runs_in_the_stock_client() {
  expect 0 crawlfuzz crawl mysql --skip drop --limit 60 --validate "$server" \
    --out good.test
  sql "CREATE DATABASE replay; USE replay; $(grep ';$' good.test)" >/dev/null
}

test_errors_are_grouped_by_cause() {
  listed 'SELECT * FROM gone' 'SELECT * FROM lost' 'SELEKT 1' 'SELECT 1; SELECT 2' \
    'SELECT 1'
  expect 0 crawlfuzz crawl Listed.g4 --strategy full --validate "$server" --json \
    --out good.sql --rejected bad.sql
  holds '.accepted == 1 and .syntax_errors == 2 and [.causes[].count] == [2, 2]'
  equal "$(<good.sql)" 'SELECT 1'
  contains bad.sql "SELECT * FROM gone -- Table"
}

test_sqllogictest_has_results_and_clean_up() {
  listed "SELECT 2, 1.5, '', NULL, 1 << 40 UNION SELECT 1, 1e0, 'a', 'b', 0" \
    'SELECT RAND()' 'CREATE TABLE t (a INT)' 'CREATE TABLE t (b INT)' 'DROP USER u'
  expect 0 crawlfuzz crawl Listed.g4 --strategy full --validate "$server" \
    --out good.test
  paste -sd'|' good.test >flat
  contains flat 'query IRTTT rowsort|'
  contains flat '|----|1|1.000|a|b|0|2|1.500|(empty)|NULL|1099511627776||'
  contains flat 'statement ok|SELECT RAND()'
  contains flat 'CREATE TABLE t (b INT)||statement ok|DROP TABLE IF EXISTS t;'
  lacks flat 'DROP USER'
}

test_the_rest_of_the_server_is_left_alone() {
  sql 'CREATE DATABASE shop; CREATE TABLE shop.t AS SELECT 1 AS a; CREATE USER clerk'
  listed 'DROP DATABASE shop' 'DELETE FROM shop.t' 'DROP TABLE shop . t' \
    'DROP USER clerk' 'CREATE DATABASE more' 'SET GLOBAL max_connections = 77' \
    "SELECT 1 INTO OUTFILE '$home/files/rows'" 'USE shop' 'DROP USSR clerk'
  expect 0 crawlfuzz crawl Listed.g4 --strategy full --validate "$server" --json \
    --out good.sql
  holds '.only_prepared == 8 and .accepted == 8 and .syntax_errors == 1'
  equal "$(sql 'SELECT a, @@max_connections = 77 FROM shop.t')" $'1\t0'
  equal "$(sql "SELECT count(*) FROM mysql.user WHERE user = 'clerk'")" 1
  equal "$(sql "SHOW DATABASES LIKE 'more'")$(ls "$home/files")" ''
}

test_an_account_for_scratch_databases_is_enough() {
  sql "CREATE USER crawler IDENTIFIED BY 'p@ss';
       GRANT ALL ON \`crawlfuzz\\_%\`.* TO crawler"
  local crawl=(crawlfuzz crawl mysql --rule select --limit 5 --validate)
  expect 0 "${crawl[@]}" "mysql://crawler:p%40ss@$socket"
  MYSQL_PWD=p@ss expect 0 "${crawl[@]}" "mysql://crawler@$socket"
  refuses 'Access denied' "${crawl[@]}" "mysql://crawler:mistyped@$socket"
  lacks err mistyped
  sql 'CREATE USER visitor'
  refuses 'scratch database' "${crawl[@]}" "mysql://visitor@$socket"
}

test_a_crawl_that_is_cut_short_drops_its_database() {
  local crawl=(crawlfuzz crawl mysql --rule select --limit 1000000
    --validate "$server")
  "${crawl[@]}" 2>err | head -n 1 >first
  equal "$(scratch_databases)" ''
  "${crawl[@]}" --out good.sql 2>err &
  until [[ -e good.sql ]]; do sleep 0.1; done
  kill $!
  expect 2 wait $!
  equal "$(scratch_databases)" ''
}

test_a_server_must_be_named_and_there() {
  refuses 'name a MySQL server' crawlfuzz crawl mysql --validate mysql
  refuses 'name a MySQL server' crawlfuzz crawl mysql --validate mysql://root@
  refuses 'cannot connect' crawlfuzz crawl mysql --validate "mysql://$PWD/none"
}

run_tests
