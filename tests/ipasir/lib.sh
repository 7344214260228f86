# shellcheck shell=bash
# What the tests of the ipasir target share.
source "$(dirname "${BASH_SOURCE[0]}")/../lib.sh"

solvers=$build/solvers
# shellcheck disable=SC2034
planted=$solvers/incorrect.so

# campaign STATUS LIBRARY RUNS OPTION...: fuzzes into the folder `campaign`.
campaign() {
  rm -rf campaign
  expect "$1" crawlfuzz fuzz --target ipasir --lib "$2" --runs "$3" "${@:4}" \
    --out campaign --seed 1 --jobs 1
}

# The summaries of that campaign's findings, sorted.
summaries() {
  local finding
  for finding in campaign/findings/*/; do
    crawlfuzz print --json "$finding" 2>/dev/null | jq -r .summary
  done | sort
}

# run_program SOURCE LIBRARY: compiles a printed test and runs it.
run_program() {
  local compiler=(cc)
  if sanitized; then compiler=(clang-22 '-fsanitize=address,undefined'); fi
  "${compiler[@]}" -Wall -Wextra -Werror "$1" "$2" -o program || exit 2
  (./program) 2>program.log || return 1
}

# build_planted OUTPUT FAULTS COMPILER OPTION...
build_planted() {
  # shellcheck disable=SC2046
  "${@:3}" -O1 -shared -fPIC -o "$1" -I"$root" -DPLANTED_FAULTS="\"$2\"" \
    "$root/harness/ipasir/solvers/planted.c" $(pkg-config --cflags --libs glib-2.0)
}
