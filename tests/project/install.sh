#!/usr/bin/env bash
# An installation, moved from where it was made and with no build on PATH.
source "$(dirname "$0")/../lib.sh"
source "$root/tests/project/user.sh"
PATH=${PATH#*:}

install_here() {
  expect 0 cmake --install "$build" --prefix "$PWD/elsewhere"
  mv elsewhere usr
}

installation_fuzzes() {
  local engine
  for engine in libfuzzer afl; do
    usr/bin/crawlfuzz fuzz --out $engine --engine $engine --time 2 --jobs 1 || (($? == 1))
    jq -e '.checks > 0' $engine/stats.json
  done
  expect 0 usr/bin/crawlfuzz check --target json --parsers jansson - <<<'[1]'
  diff -r "$build/corpus/json" usr/lib/crawlfuzz/corpus/json
  [[ -s usr/share/man/man1/crawlfuzz.1 ]]
}

test_the_debian_package_fuzzes() {
  expect 0 cpack --config "$build/CPackConfig.cmake" -B "$PWD"
  expect 0 dpkg-deb --field crawlfuzz_*.deb Depends
  contains out libglib2.0-0
  dpkg-deb --extract crawlfuzz_*.deb .
  # It must run without this GCC. Debian 12's libstdc++ ends at 3.4.30.
  expect 0 objdump --private-headers usr/lib/crawlfuzz/{,*/}*.so usr/lib/crawlfuzz/*_harness*
  if grep -E 'R(UN)?PATH|GLIBCXX_3\.4\.(3[1-9]|[4-9][0-9])' out; then fail "it needs those"; fi
  installation_fuzzes
}

test_find_package_builds_a_target() {
  install_here
  user_project_works -DCMAKE_PREFIX_PATH="$PWD/usr"
}

# shellcheck disable=SC2046
test_pkg_config_builds_a_target() {
  install_here
  export PKG_CONFIG_PATH=$PWD/usr/lib/pkgconfig
  cc -c "$root"/tests/core/toy{,_targets}.c $(pkg-config --cflags crawlfuzz)
  cc -o toy ./*.o $(pkg-config --libs crawlfuzz-cli)
  clang-22 -o toy_harness_libfuzzer -fsanitize=fuzzer ./*.o \
    $(pkg-config --libs crawlfuzz-libfuzzer)
  afl-clang-fast -o toy_harness ./*.o $(pkg-config --libs crawlfuzz-afl)
  cp usr/lib/crawlfuzz/libcrawlfuzz_mutator.so .
  toy_fuzzes
}

run_tests
