#!/usr/bin/env bash
# What a new user reads first: the help and the man page.
source "$(dirname "$0")/../lib.sh"
source "$root/tests/project/as-a-reader.sh"

commands() {
  command crawlfuzz --help | sed -n 's/^  \([a-z]*\) .*/\1/p'
}

test_every_example_works_in_an_empty_folder() {
  local name example broken=()
  commands | grep -qx fuzz
  for name in $(commands); do
    example=$(command crawlfuzz "$name" --help | sed '1,/^Example/d')
    [[ $example == *"crawlfuzz $name "* ]] || fail "$name has no example"
    mkdir "$name"
    (cd "$name" && follow "$example") >log 2>&1 || {
      broken+=("$name")
      tail -n 5 log
    }
  done
  equal "${broken[*]}" ''
}

test_a_broken_example_is_noticed() {
  expect 1 follow 'crawlfuzz print missing.path | cat; true'
  expect 1 follow 'test -f missing; true'
  expect 0 follow 'crawlfuzz crawl sqlite --limit 100000 | head -n 1'
}

test_the_man_page_has_every_command_and_option() {
  local name option
  LC_ALL=C MANWIDTH=200 expect 0 man --warnings --local-file "$build/crawlfuzz.1"
  equal "$(<err)" ''
  for name in $(commands); do
    sed -n "/^   $name\$/,/Example/p" out >section
    for option in $(command crawlfuzz "$name" --help | grep -oE '^  --\S+'); do
      contains section "$option"
    done
  done
}

run_tests
