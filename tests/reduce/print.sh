#!/usr/bin/env bash
# SQL printed as a test, which must fail while the bug is there and then pass.
source "$(dirname "$0")/../lib.sh"
script=$root/tests/reduce/left-join.sql

# run_c STATUS RELEASE: compiles test.c, and runs its function on that SQLite.
run_c() {
  local library
  library=$(release "$2")
  echo 'void mine(void); int main(void) { mine(); }' >main.c
  cc -std=c11 -Wall -Wextra -Werror -I"${library%/lib/*}/include" test.c main.c \
    "$library" -Wl,-rpath,"${library%/*}" -o test
  expect "$1" ./test
}

print_c() {
  crawlfuzz print --as c --function-name mine "$@" >test.c
}

test_c_asserts_the_right_answer() {
  needs_releases
  print_c "$script" --lib "$(release 3.28.0)"
  contains test.c "'Kurt'|NULL"
  run_c 134 3.28.0
  run_c 0 3.54.1
}

test_c_holds_a_pair_together_when_no_library_is_right() {
  needs_releases
  echo 'SELECT max(1) FILTER (WHERE 0) OVER (ROWS 0 PRECEDING);' >old.sql
  print_c old.sql --lib "$(release 3.28.0)"
  run_c 134 3.28.0
  run_c 0 3.54.1
}

test_c_keeps_odd_text_as_text() {
  needs_releases
  printf '%s\n' "SELECT '*/ \"\\ ??/ %s @ é', 'a" "b', 'c' || char(0) || 'd'," \
    "x'00ff', 0.1, -0.0, 1e999; SELECT random(); SELECT nope;" >odd.sql
  printf "SELECT '\0');" >>odd.sql
  print_c odd.sql
  equal "$(grep -c 'mine_expect(db' test.c)" 1
  run_c 0 3.54.1
  sed -i 's/c%00d/c%00e/' test.c
  run_c 134 3.54.1
}

test_sqllogictest_has_the_right_rows() {
  needs_releases
  expect 0 crawlfuzz print "$script" --as sqllogictest --lib "$(release 3.28.0)"
  equal "$(tail -n 7 out | sed 2d | xargs)" \
    'query TR rowsort label-pair ---- Ada 25.000 Kurt NULL'
  mv out found.test
  expect 1 crawlfuzz check found.test --lib "$(release 3.28.0)"
}

test_sqllogictest_spells_values_as_its_runner_does() {
  echo "SELECT '', 'a' || char(10), 1e20, 1 << 40, 7; SELECT 1, 2 WHERE 0;
    SELECT nope;" >values.sql
  expect 0 crawlfuzz print values.sql --as sqllogictest
  equal "$(grep -v SELECT out | xargs)" "hash-threshold 0 query TTTTI rowsort \
---- (empty) a@ 1.0e+20 1099511627776 7 query II rowsort ---- statement error"
}

test_sqllogictest_expects_only_what_its_runner_will_see() {
  echo "SELECT 0.0625; SELECT '#1';
    SELECT DISTINCT * FROM (SELECT 1 UNION ALL SELECT 1.0);" >values.sql
  expect 0 crawlfuzz print values.sql --as sqllogictest
  equal "$(grep -v SELECT out | xargs)" \
    'hash-threshold 0 query R rowsort ---- 0.063 statement ok statement ok'
}

run_tests
