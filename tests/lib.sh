# shellcheck shell=bash
# What the tests of commands share. A test sources this, defines functions
# called test_*, and ends with `run_tests`. Each runs in an empty folder of its
# own, with the built programs on PATH, and fails at its first failing command.

set -euo pipefail

root=$(realpath "$(dirname "${BASH_SOURCE[0]}")/..")
build=$(realpath "${CRAWLFUZZ_BUILD:-$root/build}")
PATH=$build:$PATH

fail() {
  echo "$*" >&2
  exit 1
}

skip() {
  echo "skipped: $*"
  exit 77
}

# expect STATUS COMMAND...: leaves the command's output in `out` and `err`.
expect() {
  local wanted=$1 status=0
  shift
  "$@" >out 2>err || status=$?
  ((status == wanted)) ||
    fail "$* exited $status, not $wanted"$'\n'"$(tail -n 40 out err)"
}

# contains FILE TEXT
contains() {
  grep -qF -- "$2" "$1" || fail "$1 lacks '$2':"$'\n'"$(tail -n 40 "$1")"
}

# lacks FILE TEXT
lacks() {
  [[ -f $1 ]] || fail "$1 is missing"
  if grep -F -- "$2" "$1" >&2; then fail "$1 has '$2'"; fi
}

# equal ACTUAL EXPECTED
equal() {
  [[ $1 == "$2" ]] || fail "got '$1', not '$2'"
}

# refuses TEXT COMMAND...: the command exits 2 with an error that has TEXT.
refuses() {
  expect 2 "${@:2}"
  contains err "$1"
}

needs_releases() {
  [[ -d ${CRAWLFUZZ_RELEASES:-} ]] || skip "no SQLite releases (see scripts/test)"
}

# release VERSION: prints the path of that SQLite's library.
release() {
  echo "$CRAWLFUZZ_RELEASES/$1/lib/libsqlite3.so"
}

# Whether the programs under test were built with the `sanitize` preset.
sanitized() {
  grep -q '^CMAKE_BUILD_TYPE.*=Sanitize$' "$build/CMakeCache.txt"
}

# Runs the tests named on the script's command line, or else all of them.
run_tests() {
  local names=("${arguments[@]}") name folder status result=0
  ((${#names[@]})) || mapfile -t names < <(compgen -A function test_)
  ((${#names[@]})) || fail "no function is called test_*"
  for name in "${names[@]}"; do
    folder=$(mktemp -d)
    # Under `if` or `||`, bash would ignore failures inside the test.
    set +e
    (
      set -e
      cd "$folder"
      "$name"
    )
    status=$?
    set -e
    rm -rf "$folder"
    case $status in
    0) echo "ok $name" ;;
    77) echo "skipped $name" && result=$((result ? result : 77)) ;;
    *) echo "FAILED $name" && result=1 ;;
    esac
  done
  return "$result"
}

arguments=("$@")
