#!/usr/bin/env bash
# Needles: Z3 finds what a short search has missed, and SQLite agrees.
source "$(dirname "$0")/lib.sh"

grep -q '^Z3_HEADERS:.*NOTFOUND' "$build/CMakeCache.txt" && skip "no libz3-dev"
limits=(--time 600 --runs 50)

joined='SELECT s.id FROM customer c JOIN sale s ON s.customer = c.id WHERE'
grouped='SELECT customer FROM sale GROUP BY customer HAVING'

# needle ROWS QUERY [QUERY]
needle() {
  differ "$1" "$2" "${3:-SELECT 1 WHERE 0}"
  holds '.found_by == "z3"'
}

test_arithmetic() {
  needle 2 "$joined 3 * score + 5 * amount = 1234 AND 7 * score - 2 * amount = 966"
  needle 2 "$joined score % 97 = -13 AND score / 89 = -71 + amount AND amount > 3"
  needle 2 "$joined price * 3 = score + 0.75 AND score = 2 * amount + 301"
  needle 2 "$joined CASE WHEN born > '2031-05-05' THEN abs(score) * 3 END = 2997 AND
    coalesce(price, amount * 7) BETWEEN 8637 AND 8639 AND price IS NULL"
}

test_groups() {
  needle 3 "$grouped sum(amount) = 1001 AND count(*) = 3 AND
    max(amount) - min(amount) = 17"
  needle 2 "$grouped avg(amount) = 41.5 AND max(amount) = 3 * min(amount) + 3"
}

test_subqueries_and_outer_joins() {
  needle 1 'WITH lone AS (SELECT score, amount FROM customer c
      LEFT JOIN sale s ON s.customer = c.id)
    SELECT 1 FROM lone WHERE amount IS NULL AND score * 37 = 45658'
  needle 3 'SELECT score * 7 FROM customer WHERE EXISTS (
      SELECT 1 FROM sale WHERE amount * 11 = score + 5003)
    INTERSECT SELECT amount * 3 + 15569 FROM sale'
}

test_patterns() {
  needle 1 "SELECT id FROM customer WHERE name LIKE 'a_c__' AND
    name LIKE '_b_d_' AND name LIKE '%e'"
}

test_constraints_are_encoded() {
  ask 0 equiv 'SELECT id, max(amount) FROM sale WHERE customer NOTNULL GROUP BY id' \
    'SELECT s.id, amount FROM sale s, customer c WHERE c.id = customer AND amount > 0'
  holds '.summary | test("nor by Z3 with up to 4; this is not a proof")'
}

test_what_is_not_encoded_is_not_claimed() {
  ask 0 equiv 'SELECT hex(name) FROM customer' 'SELECT hex(name) FROM customer'
  lacks out Z3
}

run_tests
