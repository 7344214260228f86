#!/usr/bin/env bash
# `crawlfuzz fuzz`, on the real engines.
source "$(dirname "$0")/lib.sh"

test_libfuzzer_goes_on_after_crashes() {
  toy_grammar wrong segv assert exit
  expect 1 toy fuzz --grammar Toy.g4 --out c --runs 2000 --jobs 2 --seed 1
  equal "$(reproducers c)" 'assert exit segv wrong'
  (($(statistic c runs) >= 2000 && $(statistic c restarts) > 3))
  contains out "Report: $PWD/c/report.html"
}

test_a_standby_spares_libfuzzer_the_corpus() {
  toy_grammar segv
  expect 1 toy fuzz --grammar Toy.g4 --out c --runs 2000 --jobs 1 --seed 1
  (($(statistic c restarts) > 0))
  # A fresh process would have begun the log again.
  (($(grep -c 'ERROR: .*\(SEGV\|deadly signal\)' c/work/worker-0.log) > 1))
}

test_afl_goes_on_after_crashes() {
  sanitized && skip 'afl-fuzz cannot load a sanitized mutator'
  toy_grammar wrong segv
  cp "$build"/tests/{toy,toy_harness} "$build/libcrawlfuzz_mutator.so" .
  expect 1 ./toy fuzz --engine afl --grammar Toy.g4 --out c --runs 1500 --jobs 1 --seed 1
  equal "$(reproducers c)" 'segv wrong'
}

test_afl_shows_coverage_while_it_runs() {
  sanitized && skip 'afl-fuzz cannot load a sanitized mutator'
  cp "$build"/tests/{toy,toy_harness} "$build/libcrawlfuzz_mutator.so" .
  ./toy fuzz --engine afl --out c --set fixed=1 --time 50 --jobs 1 &>log &
  eventually grep -qs '"coverage": [1-9]' c/stats.json
  (($(statistic c 'seconds | floor') < 50))
  kill -INT $!
  wait $!
}

test_a_hang_is_a_finding() {
  printf 'pass\nspin\npass\n' | expect 0 toy import - --out seeds
  expect 1 toy fuzz --out c --seeds seeds --oracles told --runs 17 --timeout 1 \
    --jobs 1 --seed 1
  equal "$(reproducers c)" spin
}

test_a_constant_bug_is_counted_and_seldom_reduced() {
  toy_grammar wrong
  expect 1 toy fuzz --grammar Toy.g4 --out c --runs 20000 --jobs 1 --seed 1
  equal "$(reproducers c)" wrong
  (($(statistic c failures) > 100))
  (($(statistic c reduced) + $(statistic c pending) < $(statistic c failures) / 10))
}

test_ignored_findings_are_not_reported_again() {
  toy_grammar wrong
  expect 1 toy fuzz --grammar Toy.g4 --out known --runs 2000 --jobs 1 --seed 1
  toy_grammar wrong segv
  expect 1 toy fuzz --grammar Toy.g4 --out c --runs 2000 --jobs 1 --seed 1 --ignore known
  equal "$(reproducers c)" segv
  (($(statistic c ignored) > 0))
}

test_a_campaign_outlives_its_grammar() {
  toy_grammar wrong
  expect 1 toy fuzz --grammar Toy.g4 --out c --runs 2000 --jobs 1 --seed 1
  expect 0 toy export --grammar Toy.g4 c --out before
  sed -i "s/line : 'pass'/line : 'pass' | 'error'/" Toy.g4
  expect 1 toy fuzz --grammar Toy.g4 --out c --runs 2000 --jobs 1 --seed 1
  contains err 'The grammar has changed'
  (($(statistic c runs) >= 4000))
  expect 1 toy replay c/findings/*/finding.pb
  expect 0 toy export --grammar Toy.g4 c --out after
  # libFuzzer replaces some paths with shorter ones.
  (($(comm -12 <(ls before) <(ls after) | wc -l) >= 10))
}

test_sqlite_findings_are_short_and_stand_alone() {
  needs_releases
  local library finding
  library=$(release 3.28.0)
  expect 1 crawlfuzz fuzz --lib "$library" --out c --runs 500 --jobs 1 --seed 1
  for finding in c/findings/wrong-result-*; do
    expect 1 crawlfuzz replay "$finding/finding.pb"
    expect 1 crawlfuzz replay --lib "$library" "$finding/input.path"
  done
  (($(stat -c %s c/findings/wrong-result-*/repro.sql | sort -n | head -n 1) < 300))
}

test_wrong_usage_is_refused() {
  refuses 'libfuzzer or afl' toy fuzz --out c --engine honggfuzz
  refuses 'from 1 to' toy fuzz --out c --jobs 0
  refuses 'there is no nope' toy fuzz --out c --seeds nope
  expect 0 toy fuzz --out c --set fixed=1 --runs 50 --jobs 1
  refuses 'is a campaign on toy' crawlfuzz fuzz --out c
  refuses 'has no stats.json' crawlfuzz report nope
}

run_tests
