#!/usr/bin/env bash
# Campaigns on Debian's parsers.
source "$(dirname "$0")/lib.sh"

fuzz() {
  crawlfuzz fuzz --target json --out campaign --seed 1 --jobs 1 "$@" >out 2>err || (($? == 1))
}

test_a_campaign_finds_each_disagreement_once_and_reduces_it() {
  needs_debian_12_parsers
  fuzz --runs 20000
  lacks out 'not yet reduced'
  local finding parser parsers words
  for finding in campaign/{findings,differences}/*/; do
    echo "$(crawlfuzz print --json "$finding" | jq -r .summary)|$(wc -c <"$finding/repro.json")"
  done >found
  equal "$(cut -d'|' -f1 found | sort | uniq -d)" ''
  disagreements >rows
  while IFS='|' read -r _ parsers words; do
    for parser in $parsers; do
      contains found "$parser $words|"
      (($(grep -F "$parser $words|" found | cut -d'|' -f2) <= 24)) || fail "$parser $words is long"
    done
  done <rows
  equal "$(grep -c 'refuses deep nesting' found)" 5
  lacks found 'simdjson changes'
  lacks found 'simdjson accepts'
}

test_size_gives_valid_documents_of_that_size() {
  local size
  printf '%s\xff%s' 'AbCdEfGh' 'zYxWvU' >two-frames
  for size in 2 3 30 100 10000; do
    crawlfuzz print --target json --parsers jansson --size $size --max_mutations 0 two-frames >document
    equal "$(head -c $size document | tail -c 1)" ']'
    (($(wc -c <document) <= size + 1))
    jq . document >/dev/null
  done
}

test_a_file_is_damaged_and_an_id_names_the_reports() {
  needs_debian_12_parsers
  printf '\xef\xbb\xbf{"price": 10.25}\r\n' >start.json
  fuzz --runs 200 --parsers cjson --file start.json --id worker7
  cat campaign/findings/*/worker7_fuzzyreport.json | jq -es '.[0].parsing_results[0].parser_name == "cjson"'
  grep -qa 'start.json, by mutation' campaign/findings/*/finding.pb
}

run_tests
