#!/usr/bin/env bash
# Sound solvers raise no alarm, and CaDiCaL 1.5.3's faults are told once each.
source "$(dirname "$0")/lib.sh"

is_sound() {
  [[ -f $1 ]] || skip "$1 was not built"
  campaign 0 "$1" 3000
  jq -e '.differences == 0 and .failures == 0 and
    ([.oracles | .satflip, .invalidmodel, .invalidfailed | .checks] | min > 100)' campaign/stats.json
}

test_picosat() { is_sound "$solvers/picosat.so"; }
test_cryptominisat() { is_sound "$solvers/cryptominisat.so"; }
test_the_planted_solver_without_faults() { PLANTED_FAULTS='' is_sound "$planted"; }

test_cadical() {
  local cadical=$solvers/cadical.so finding
  [[ -f $cadical ]] || skip "CaDiCaL was not built"
  expect 0 crawlfuzz check --target ipasir --lib "$cadical" - </dev/null
  grep -q sc2021 out || skip "not CaDiCaL 1.5.3"
  campaign 1 "$cadical" 3000
  equal "$(summaries)" "val of a negative literal contradicts val of its variable
val of an unseen variable gives another variable"
  jq -e '.oracles.invalidfailed.checks > 1000' campaign/stats.json
  for finding in campaign/findings/*/; do
    expect 1 run_program "$finding/repro.c" "$cadical"
    run_program "$finding/repro.c" "$solvers/picosat.so"
  done
}

run_tests
