#!/usr/bin/env bash
# Runs the `sh` blocks of one page of the manual, in order, in one shell.
# Usage: page.sh PAGE
source "$(dirname "$0")/../lib.sh"
source "$root/tests/project/as-a-reader.sh"
page=$(realpath "$1")
arguments=()

test_the_commands_work() {
  local script log
  script=$(awk '/^ *```/ { inside = $1 == "```sh"; next } inside' "$page")
  log=$(follow "$script" 2>&1) || fail "$(tail -n 40 <<<"$log")"
}

run_tests
