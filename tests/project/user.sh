# shellcheck shell=bash
# What the tests of other people's projects share.

# The programs in the current folder fuzz the toy with either engine.
toy_fuzzes() {
  local engine
  for engine in libfuzzer afl; do
    expect 0 ./toy fuzz --out $engine --engine $engine --runs 500 --jobs 1 --set fixed=1
    jq -e '.checks > 0' $engine/stats.json
  done
  expect 1 ./toy check - <<<wrong
}

# user_project_works CMAKE_OPTION...
user_project_works() {
  expect 0 cmake -G Ninja -B . \
    -S "${root:?}/tests/project/user" "$@"
  expect 0 ninja
  toy_fuzzes
}
