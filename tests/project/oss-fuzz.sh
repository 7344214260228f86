#!/usr/bin/env bash
# The OSS-Fuzz build, without Docker. -O0 keeps it short.
source "$(dirname "$0")/../lib.sh"

# Builds, then leaves only the shipped files, here.
ship() {
  mkdir src work shipped
  ln -s "${CRAWLFUZZ_AMALGAMATION:?}" src/sqlite
  SRC=$PWD/src WORK=$PWD/work OUT=$PWD/shipped CXXFLAGS=$CFLAGS \
    expect 0 env -C "$root" .clusterfuzzlite/build.sh
  mv shipped/* .
  rm -r src work shipped

  expect 0 ldd sql_fuzzer
  if grep -vE 'vdso|ld-linux|lib(c|m|dl|resolv|gcc_s|stdc\+\+)\.so' out; then fail "it needs those"; fi
  mkdir seeds
  (cd seeds && cmake -E tar xf ../sql_fuzzer_seed_corpus.zip)
}

test_libfuzzer() {
  CC=clang-22 CXX=clang++-22 CFLAGS='-O0 -fsanitize=fuzzer-no-link' \
    LIB_FUZZING_ENGINE=-fsanitize=fuzzer ship
  expect 0 ./sql_fuzzer -runs=0 -dict=sql_fuzzer.dict seeds
  contains err 'found LLVMFuzzerCustomMutator'
  grep -E 'INITED cov: [0-9]{4,}' err
}

test_afl() {
  # Debian's afl-clang-fast drives a clang that is too old for our C. These are
  # the flags of its native mode.
  CC=clang-22 CXX=clang++-22 CFLAGS='-O0 -fsanitize-coverage=trace-pc-guard' \
    LIB_FUZZING_ENGINE='/usr/lib/afl/libAFLDriver.a /usr/lib/afl/afl-compiler-rt.o' ship
  AFL_I_DONT_CARE_ABOUT_MISSING_CRASHES=1 AFL_SKIP_CPUFREQ=1 AFL_NO_AFFINITY=1 \
    AFL_NO_UI=1 AFL_FAST_CAL=1 AFL_DISABLE_TRIM=1 expect 0 afl-fuzz -i seeds -o afl \
    -s 1 -t 10000 -E 100 -x sql_fuzzer.dict -- ./sql_fuzzer
  grep -E '^corpus_found *: [1-9]' afl/default/fuzzer_stats
}

run_tests
