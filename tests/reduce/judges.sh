#!/usr/bin/env bash
# `crawlfuzz reduce --test`, with the user's own judge.
# shellcheck disable=SC2016 # the judge's shell expands "$1"
source "$(dirname "$0")/../lib.sh"

test_sql_shrinks_to_what_the_judge_needs() {
  grep -v '^--' "$root/tests/reduce/left-join.sql" >big.sql
  expect 0 crawlfuzz reduce big.sql --out small.sql \
    --test 'grep -q "IS NOT FALSE" "$1"'
  equal "$(cat small.sql)" 'SELECT * WHERE 1 IS NOT FALSE;'
}

test_text_of_any_grammar_shrinks() {
  echo '{"a": [1, 2, {"b": [true, null, "long text"]}], "c": 3.5}' >big.json
  expect 0 crawlfuzz reduce big.json --grammar "$root/grammar/languages/json.g4" \
    --out small.json --test 'grep -q null "$1"'
  equal "$(cat small.json)" null
}

test_the_output_is_replaced_after_each_step() {
  seq -f 'SELECT %g;' 8 >big.sql
  expect 0 crawlfuzz reduce big.sql --out small.sql --ast-reducer-max-steps 0 \
    --test "cat '$PWD/small.sql' | wc -l >>'$PWD/sizes'; grep -q 3 \"\$1\""
  equal "$(uniq sizes | xargs)" '0 4 2'
  equal "$(cat small.sql)" 'SELECT 3;'
}

test_a_judge_that_rejects_the_input_is_refused() {
  refuses 'the test exits 1 on the whole input' \
    crawlfuzz reduce - --out - --test false <<<'SELECT 1;'
}

run_tests
