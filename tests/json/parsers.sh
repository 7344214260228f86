#!/usr/bin/env bash
# `check` on Debian's parsers.
source "$(dirname "$0")/lib.sh"

# blamed FILE WORDS: the parsers of which a finding says so.
blamed() {
  { crawlfuzz check --json "$1" || true; } | jq -r --arg words " $2" \
    '[.findings[].summary | select(endswith($words)) | rtrimstr($words)] | join(" ")'
}

test_each_disagreement_names_the_right_parsers() {
  needs_debian_12_parsers
  local text parsers words
  disagreements >rows
  while IFS='|' read -r text parsers words; do
    printf '%b' "$text" >case.json
    equal "$text: $(blamed case.json "$words")" "$text: $parsers"
  done <rows
}

test_depth_limits_are_permitted_differences() {
  needs_debian_12_parsers
  printf '%.0s[' {1..1010} >deep.json
  printf '%.0s]' {1..1010} >>deep.json
  equal "$(blamed deep.json 'refuses deep nesting')" 'json-c cjson'
  expect 0 crawlfuzz check deep.json
}

test_plain_documents_raise_no_alarm() {
  expect 0 crawlfuzz check "$root"/corpus/json/*.json
}

test_a_lost_sign_is_not_taken_for_a_choice_of_duplicate() {
  echo '{"":0,"":-0}' >zero.json
  equal "$(blamed zero.json 'keeps the first of duplicate keys')" ''
}

test_a_finding_says_where_and_what_each_parser_saw() {
  needs_debian_12_parsers
  printf '%s' '{"a/b":[1,"\ud836\udc00"]}' >pair.json
  expect 1 crawlfuzz check --parsers json-c,jansson pair.json
  contains out /a~1b/1
  contains out 'json-c 0.16'
  contains out 'jansson: '
}

test_bad_options_are_refused() {
  local fuzz=(crawlfuzz fuzz --target json --out campaign)
  refuses "no JSON parser 'nonesuch'" "${fuzz[@]}" --parsers nonesuch
  refuses '--size takes a whole number' "${fuzz[@]}" --size 1
  refuses '--id' "${fuzz[@]}" --id ../up
  printf '[1,\n2,]' >bad.json
  refuses 'bad.json:2:3: a trailing comma' "${fuzz[@]}" --file bad.json
}

run_tests
