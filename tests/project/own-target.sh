#!/usr/bin/env bash
# The target of docs/add-a-target.md, built on an installation.
source "$(dirname "$0")/../lib.sh"

test_the_example_finds_and_reduces_its_fault() {
  if sanitized; then skip "a plain project cannot link a sanitized library"; fi
  local example=$root/examples/own-target
  (($(cat "$example"/* | wc -l) < 100))
  expect 0 cmake --install "$build" --prefix "$PWD/usr"
  expect 0 cmake -G Ninja -B build -S "$example" -DCMAKE_PREFIX_PATH="$PWD/usr"
  expect 0 ninja -C build
  expect 1 build/versions fuzz --out campaign --runs 2000 --seed 1 --jobs 1
  jq -e '.findings == 1' campaign/stats.json
  grep -Ex '[0-9] [0-9]{10,12}|[0-9]{10,12} [0-9]' campaign/findings/*/repro.txt
  expect 1 build/versions replay campaign/findings/*/
  expect 1 build/versions gate campaign/findings
}

run_tests
