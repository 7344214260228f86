#!/usr/bin/env bash
# Adapters, ours and a user's.
source "$(dirname "$0")/lib.sh"

# adapter NAME SED_SCRIPT: builds Jansson's adapter as a user would, edited.
adapter() {
  sed "$2" "$root/harness/json/parsers/jansson.c" >"$1.c"
  cc -shared -fPIC -I"$root/include" -DPARSER_VERSION='"1"' "$1.c" -ljansson -o "$1.so"
}

test_the_built_in_adapters_conform() {
  expect 0 json_conformance "$build"/json_parsers/*.so
  contains out 'jansson: nesting: ok'
}

test_faulty_glue_does_not_conform() {
  adapter sound ''
  expect 0 json_conformance sound.so
  adapter narrow 's/json_integer_value(/(int)&/'
  expect 1 json_conformance narrow.so
  contains out 'integers beyond 32 bits: FAILED'
}

test_one_loaded_parser_is_judged_alone() {
  adapter single 's/json_real_value(/(float)&/'
  expect 1 crawlfuzz fuzz --target json --lib single.so --out campaign --runs 500 --seed 1 --jobs 1
  contains campaign/report.html 'changes a number'
}

test_a_crash_is_found_and_reduced() {
  adapter fragile 's/json_real_value(value)/(json_real_value(value) < -1 ? __builtin_trap(), 0 : &)/'
  expect 1 crawlfuzz fuzz --target json --lib fragile.so --out campaign --runs 300 --seed 1 --jobs 1
  (($(cat campaign/findings/crash-*/repro.json | wc -c) <= 12))
}

test_another_library_is_refused() {
  cc -shared -xc - -o other.so <<<'int other;'
  refuses 'not a JSON adapter' crawlfuzz check --target json --lib other.so - <<<'[]'
}

run_tests
