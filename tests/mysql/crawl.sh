#!/usr/bin/env bash
# The MySQL grammar, without a server.
source "$(dirname "$0")/../lib.sh"

test_the_seed_decides_the_statements() {
  crawlfuzz crawl mysql --seed 1 --out one.sql --limit 5000
  crawlfuzz crawl mysql --seed 1 --limit 5000 | cmp one.sql
  crawlfuzz crawl mysql --seed 2 --out two.sql --limit 5000
  expect 1 cmp one.sql two.sql
}

test_coverage_uses_every_literal() {
  expect 0 crawlfuzz crawl mysql --strategy coverage --limit 500 --stats --json \
    --out all.sql
  equal "$(jq '.literals.used == .literals.total and .literals.used > 300' out)" true
}

test_shared_tables_come_only_when_needed() {
  expect 0 crawlfuzz crawl mysql --rule drop --limit 100
  lacks out 'CREATE TABLE items'
  expect 0 crawlfuzz crawl mysql --rule select --limit 100
  equal "$(grep -c 'CREATE TABLE items' out)" 1
}

test_a_crawl_can_start_at_any_rule() {
  local rule
  while read -r rule; do
    expect 0 crawlfuzz crawl mysql --rule "$rule" --limit 20
  done < <(grep -o '^[a-z_]*' "$root/grammar/languages/mysql.g4" |
    grep -vx 'grammar\|options')
}

test_a_grammar_can_build_on_it() {
  cat >Mine.g4 <<'END'
grammar Mine;
import mysql;
statement : 'CHECKSUM' 'TABLE' table 'AS' label ;
label options { hole = true; } : ID ;
END
  expect 0 crawlfuzz crawl Mine.g4 --limit 20
  contains out 'CHECKSUM TABLE items AS n'
}

test_the_client_library_is_loaded_on_demand() {
  expect 0 ldd "$build/crawlfuzz"
  lacks out mariadb
}

run_tests
