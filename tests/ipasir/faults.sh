#!/usr/bin/env bash
# Each planted fault is found, explained and reduced.
source "$(dirname "$0")/lib.sh"

# finds FAULT WORDS MOST_CALLS: in a finding whose summary ends with the words.
finds() {
  export PLANTED_FAULTS=$1
  campaign 1 "$planted" 1000
  local finding
  for finding in campaign/findings/*/; do
    [[ $(crawlfuzz print --json "$finding" | jq -r .summary) == *"$2" ]] || continue
    (($(wc -l <"$finding/trace.calls") <= $3)) || continue
    expect 1 crawlfuzz replay --lib "$planted" "$finding"/*.mtr
    expect 1 crawlfuzz replay --lib "$planted" "$finding/input.path"
    expect 1 run_program "$finding/repro.c" "$planted"
    PLANTED_FAULTS='' expect 0 ./program
    return
  done 2>/dev/null
  fail "no short finding ends with '$2':"$'\n'"$(summaries)"
}

test_tautology() { finds tautology 'a tautology' 3; }
test_repeat() { finds repeat 'given a repeated literal' 2; }
test_empty() { finds empty 'given an earlier solve and an empty clause' 3; }
test_long() { finds long 'a long clause' 34; }
test_byte() { finds byte 'gaps among the variables' 2; }
test_stale() { finds stale 'an earlier solve and earlier assumptions' 4; }
test_early() { finds early 'a call between assume and solve' 3; }
test_opposite() { finds opposite 'opposite assumptions' 3; }
test_deep() { finds deep 'given assumptions' 8; }
test_havoc() { finds havoc 'given havoc' 5; }
test_weary() { finds weary 'given an earlier solve' 20; }
test_crash() { finds crash 'SIGSEGV in ipasir_assume' 3; }

run_tests
