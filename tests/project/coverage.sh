#!/usr/bin/env bash
source "$(dirname "$0")/../lib.sh"

# core_branches SQL: adds it to the corpus, and prints the share in tenths of a percent.
core_branches() {
  expect 0 crawlfuzz import - --out campaign/corpus <<<"$1"
  expect 0 "$root/scripts/coverage" campaign
  awk '$1 == "core" { print $5 * 10 }' out
}

test_a_larger_corpus_covers_more() {
  local few more
  few=$(core_branches 'SELECT 1;')
  more=$(core_branches 'CREATE TABLE t(a UNIQUE); INSERT INTO t VALUES(1); SELECT sum(a) OVER () FROM t;')
  ((0 < few && few < more && more < 1000))
  contains campaign/coverage/index.html sqlite3.c
  refuses 'name a folder' "$root/scripts/coverage" missing
}

run_tests
