#!/usr/bin/env bash
# Builds the SQL fuzzer for OSS-Fuzz or ClusterFuzzLite, into $OUT. They set CC,
# CXX, CFLAGS, CXXFLAGS, LIB_FUZZING_ENGINE, SRC, WORK and OUT, and start this in
# crawlfuzz's folder. SQLite's amalgamation or source tree is $SRC/sqlite.
# shellcheck disable=SC2046,SC2086 # Flags are lists of words.
set -euo pipefail

# SQLite's assertions are an oracle too. The flags already say how to optimise
# and instrument, so the plain libraries are the ones to link.
build=$WORK/crawlfuzz
cmake -G Ninja -S . -B "$build" --log-level=NOTICE -DCMAKE_BUILD_TYPE=None \
  -DCRAWLFUZZ_SQL_ONLY=ON \
  -DCRAWLFUZZ_SQLITE_SOURCE="$SRC/sqlite" -DCRAWLFUZZ_SQLITE_OPTIONS=SQLITE_DEBUG
cmake --build "$build" --target sql_corpus crawlfuzz_entry_libfuzzer

# Only $OUT reaches the machines that fuzz, so our libraries are linked in.
fuzzer=$OUT/sql_fuzzer
$CC $CFLAGS -Iinclude -c "$build/harness/sql/sql_harness_libfuzzer_targets.c" \
  -o "$build/targets.o"
$CXX $CXXFLAGS -o "$fuzzer" "$build/targets.o" \
  -Wl,--undefined=LLVMFuzzerTestOneInput $LIB_FUZZING_ENGINE \
  -Wl,--start-group $(find "$build" -name '*.a' ! -name '*_cli.a') -Wl,--end-group \
  -Wl,-Bstatic $(pkg-config --static --libs glib-2.0 libprotobuf-c | sed 's/-lm\b//g') \
  -Wl,-Bdynamic -lm -ldl

(cd "$build/corpus/sql" && cmake -E tar cf "${fuzzer}_seed_corpus.zip" --format=zip -- *)
cp dictionaries/sql.dict "$fuzzer.dict"
printf '[libfuzzer]\nmax_len = 8192\nlen_control = 0\n' >"$fuzzer.options"
