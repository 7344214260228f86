#!/usr/bin/env bash
# What equiv, disambiguate and witness find, and what they refuse to count.
source "$(dirname "$0")/lib.sh"

nothing='SELECT 1 WHERE 0'

test_counterexamples_are_smallest() {
  differ 1 'SELECT id FROM customer WHERE score > 30' \
    'SELECT id FROM customer WHERE score >= 30'
  differ 1 'SELECT count(*) FROM customer' 'SELECT count(name) FROM customer'
  differ 2 'SELECT name FROM customer' 'SELECT DISTINCT name FROM customer'
  differ 2 'SELECT id FROM customer WHERE id NOT IN (SELECT customer FROM sale)' \
    'SELECT id FROM customer EXCEPT SELECT customer FROM sale'
  differ 3 'SELECT c.id FROM customer c JOIN sale s ON s.customer = c.id' \
    'SELECT id FROM customer WHERE id IN (SELECT customer FROM sale)'
  differ 1 "SELECT id FROM customer WHERE name LIKE '%ab%' AND name LIKE '%cd%'" \
    "SELECT id FROM customer WHERE name LIKE '%ab%cd%'"
  differ 1 "SELECT id FROM customer WHERE born < date('2031-01-31', '+1 month')" \
    "SELECT id FROM customer WHERE born < '2031-03-01'"
  differ 1 'SELECT id FROM sale WHERE price > 9' \
    'SELECT id FROM sale WHERE price >= 10'
  differ 40 'SELECT state FROM sale GROUP BY 1 HAVING count(*) >= 40' "$nothing"
  differ 0 'SELECT sum(amount) FROM sale' 'SELECT total(amount) FROM sale'
}

test_constraints_are_kept() {
  agree 'SELECT id FROM sale WHERE amount >= 1' 'SELECT id FROM sale'
  agree "SELECT id FROM sale WHERE state <> 'open'" \
    "SELECT id FROM sale WHERE state = 'paid'"
  agree 'SELECT id FROM sale WHERE customer IS NOT NULL' \
    'SELECT s.id FROM sale s JOIN customer c ON c.id = s.customer'
  agree 'SELECT id FROM sale' 'SELECT DISTINCT id FROM sale'
}

test_schemas_as_people_have_them() {
  cat >schema.sql <<'SQL'
PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
DROP TABLE IF EXISTS part;
CREATE TABLE "order"(a INT, b INT, twice AS (2 * a), tag, -- no type
  FOREIGN KEY (a, b) REFERENCES part(x, y));
CREATE TABLE part(x INT, y INT, PRIMARY KEY (x, y)) WITHOUT ROWID;
INSERT INTO part VALUES (7, 7);
CREATE UNIQUE INDEX one_a ON "order"(a);
CREATE VIEW big AS SELECT * FROM "order" WHERE twice > 1468;
COMMIT;
SQL
  sed -i '1s/^/\xef\xbb\xbf/; s/$/\r/' schema.sql
  differ 2 "SELECT a FROM big WHERE b > 0 AND tag = 'it''s'" "$nothing"
  agree 'SELECT count(a) FROM "order"' 'SELECT count(DISTINCT a) FROM "order"'
}

test_order_counts_only_when_it_is_fixed() {
  differ 2 'SELECT id FROM customer ORDER BY id' \
    'SELECT id FROM customer ORDER BY id DESC'
  holds '.summary | test("in order")'
  agree 'SELECT id FROM customer' 'SELECT id FROM customer ORDER BY id DESC'
  agree 'SELECT id FROM customer ORDER BY score' \
    'SELECT id FROM customer ORDER BY score, id DESC'
}

test_open_choices_do_not_count() {
  agree 'SELECT id FROM customer ORDER BY score LIMIT 1' \
    'SELECT id FROM customer ORDER BY score, id DESC LIMIT 1'
  holds '.summary | test("did not count.*LIMIT")'
  agree 'SELECT name FROM customer GROUP BY score' \
    'SELECT max(name) FROM customer GROUP BY score'
  agree 'SELECT id, row_number() OVER (ORDER BY score) FROM customer' \
    'SELECT id, row_number() OVER (ORDER BY score, id DESC) FROM customer'
}

test_rounding_does_not_count() {
  agree 'SELECT amount / 3.0 + amount / 7.0 FROM sale' \
    'SELECT amount * 10 / 21.0 FROM sale'
  agree 'SELECT amount FROM sale' 'SELECT amount * 1.0 FROM sale'
  differ 1 'SELECT amount / 2 FROM sale' 'SELECT amount / 2.0 FROM sale'
}

test_the_text_answer_is_a_script() {
  printf 'CREATE TABLE "a\nb"("c\nDROP" INT);' >schema.sql
  printf 'SELECT * FROM "a\nb"; SELECT * FROM "a\nb" WHERE 0' >queries.sql
  expect 1 crawlfuzz equiv schema.sql queries.sql
  contains out '-- refuted (sqlite): the results differ on a database of 1 row'
  contains out '-- query 2: 0 rows'
  sqlite3 -bail test.db <out
  equal "$(sqlite3 test.db <queries.sql)" 1
}

test_disambiguate() {
  local queries=()
  mapfile -t queries < <(seq -f 'SELECT id FROM customer WHERE score > %g' 10 10 100)
  ask 1 disambiguate "${queries[@]}"
  holds '.even and .rows == 1 and .groups == [[0,1,2,3,4], [5,6,7,8,9]]'
  ask 1 'disambiguate --most' "${queries[@]::5}"
  holds '(.groups | length) == 5 and .rows == 4'

  local same='SELECT id FROM customer'
  ask 1 disambiguate "$same" "$same" "$same" "$nothing"
  holds '(.even | not) and .groups == [[0,1,2], [3]]'
  ask 1 'disambiguate --group-range 1' "$same" "$same" "$same" "$nothing"
  holds '.even'
  ask 0 disambiguate "$same" "$same" "$same"
}

test_witness() {
  local query="SELECT name FROM customer c JOIN sale s ON s.customer = c.id
               WHERE amount > 500 AND name LIKE 'Z%'"
  ask 1 witness "$query"
  holds '.rows == 2'
  [[ $(rerun "$query") == \'[zZ]* ]] || fail "no such row: $(<out)"

  expect 1 crawlfuzz witness schema.sql queries.sql --json \
    --condition 'SELECT count(*) = 3 AND count(DISTINCT name) = 2 FROM q1'
  equal "$(rerun "SELECT count(*), count(DISTINCT name) FROM ($query)")" 3,2
  refuses '--condition:1:8: no such column: amount' \
    crawlfuzz witness schema.sql queries.sql --condition 'SELECT amount FROM q1'

  ask 0 witness 'SELECT id FROM sale WHERE amount < 0'
  holds '.summary | test("no witness.*not a proof")'
}

test_a_query_that_never_ends() {
  echo "$shop" >schema.sql
  echo 'WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n)
        SELECT i FROM n; SELECT 1' >queries.sql
  expect 0 timeout 100 crawlfuzz equiv schema.sql queries.sql --time 0.5
  contains out 'no difference on 0 databases'
  contains out 'it did not end in time'
}

test_mistakes_have_their_place() {
  ask 2 equiv 'SELECT 1' $'SELECT id,\n  c.nome FROM customer c'
  contains err 'queries.sql:3:3: no such column: c.nome'
  ask 2 equiv 'SELECT 1 FROM client' 'SELECT 1'
  contains err 'queries.sql:1:15: no such table: client'
  ask 2 equiv 'SELECT 1' 'SELECT 1 FROM WHERE'
  contains err 'queries.sql:2:15: near "WHERE": syntax error'
  ask 2 equiv 'SELECT 1' 'WITH x AS (SELECT 1) DELETE FROM sale'
  contains err 'queries.sql:2:1: this statement writes'
  ask 2 equiv 'SELECT 1' "ATTACH 'made.db' AS made"
  contains err 'this is not a query'
  ask 2 equiv 'SELECT 1'
  contains err 'equiv compares two queries, not 1'
  refuses missing.sql crawlfuzz equiv schema.sql missing.sql
  refuses 'takes sqlite or mysql' crawlfuzz equiv - --dialect oracle
}

test_what_is_unsupported_is_named() {
  local query
  for query in 'SELECT random()|random()' 'SELECT ?1|the parameter ?1' \
    "SELECT date('now')|the current time" 'SELECT year(1)|year'; do
    ask 2 equiv "${query%|*}" 'SELECT 1'
    holds '.verdict == "unsupported"'
    contains out "${query#*|}"
  done
  echo 'CREATE TRIGGER r AFTER INSERT ON sale BEGIN SELECT 1; END;' >>schema.sql
  ask 2 equiv 'SELECT 1' 'SELECT 2'
  contains out 'schema.sql:9:1: a trigger'
}

run_tests
