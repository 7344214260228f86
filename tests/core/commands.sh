#!/usr/bin/env bash
# replay, print, check, import and bisect, on a target that fails on demand.
source "$(dirname "$0")/../lib.sh"
PATH=$build/tests:$PATH

# seed NAME LINE...: makes NAME.toy and NAME.path.
seed() {
  printf '%s\n' "${@:2}" >"$1.toy"
  expect 0 toy import "$1.toy" --out seeds
  mv "seeds/$1"-*.path "$1.path"
}

# Makes finding.pb as a worker does, from wrong.path.
spool() {
  seed wrong pass wrong
  CRAWLFUZZ_BOARD=board CRAWLFUZZ_WORKER=0 expect 0 toy_harness wrong.path
  mv board/spool/told-*-1x*.pb finding.pb
}

test_check_counts_and_names_what_it_skipped() {
  printf 'pass\nerror\nsay a b' >a.toy
  expect 0 toy check a.toy
  contains out '2 checks on 3 statements (1 failed'
  contains err 'a.toy:2:1: told to err'
  expect 0 toy check --json a.toy
  equal "$(jq -c '[.checks, .notes[0].line]' out)" '[2,2]'
}

test_check_shows_both_results() {
  expect 1 toy check - <<<wrong
  contains out 'wrong result (told-'
  contains out '2         | '
  expect 0 toy check --oracles order - <<<wrong
  expect 0 toy check --set fixed=1 - <<<wrong
}

test_check_reads_a_bom_and_utf16() {
  printf '\xef\xbb\xbfwrong\r\n' >bom.toy
  iconv -t UTF-16 <<<wrong >wide.toy
  expect 1 toy check bom.toy
  expect 1 toy check wide.toy
}

test_check_names_each_kind_of_death() {
  local -A summaries=([segv]='SIGSEGV in misbehave' [assert]='Assertion `!is'
    [exit]='exited with status 3' [recurse]='stack overflow in recurse'
    [spin]='no answer')
  for line in "${!summaries[@]}"; do
    expect 1 toy check --json --timeout 0.5 - <<<$'wrong\n'"$line"
    equal "$(jq -r '.findings[0].oracle' out)" told
    jq -r '.findings[1].summary' out >summary
    contains summary "${summaries[$line]}"
  done
}

test_a_crash_has_one_token() {
  expect 1 toy check --json - <<<recurse
  mv out first
  expect 1 toy check --json - <<<$'pass\nsay a b\nrecurse'
  equal "$(jq '.findings[0].token' out)" "$(jq '.findings[0].token' first)"
}

test_a_bad_file_does_not_stop_the_others() {
  echo wrong >a.toy
  refuses 'nope.toy: No such file' toy check nope.toy a.toy
  contains out 'a.toy: 1 finding'
}

test_import_keeps_what_parses() {
  printf 'say a b\nsay a pass\narm\n' >a.toy
  expect 0 toy import a.toy --out seeds
  contains err 'a.toy:2:7: '
  contains out '2 of 3 statements'
  expect 0 toy print seeds/*
  equal "$(cat out)" $'say a b\narm'
  refuses 'nothing that' toy import - --out seeds <<<nonsense
}

test_import_can_leave_out_failing_seeds() {
  echo segv >bad.toy
  echo pass >good.toy
  expect 0 toy import --skip-failing bad.toy good.toy --out seeds
  contains err 'bad.toy: left out'
  equal "$(find seeds -type f | wc -l)" 1
}

test_print_shows_a_path_up_to_its_crash() {
  seed a 'say c d' segv pass
  expect 0 toy print a.path
  equal "$(cat out)" $'say c d\nsegv'
  expect 0 toy print --as tree a.path
  contains out word
  expect 0 toy print --as json a.path
  equal "$(jq -r '.findings[0].severity' out)" crash
}

test_any_bytes_print_the_same_each_time() {
  expect 0 toy print /dev/null
  head -c 300000 "$build/tests/toy" >noise
  expect 0 toy print noise
  mv out first
  expect 0 toy print - <noise
  cmp first out
}

test_replay_judges_paths_and_findings() {
  spool
  expect 1 toy replay wrong.path
  mkdir folder && cp finding.pb folder
  expect 1 toy replay folder
  expect 0 toy replay --set fixed=1 finding.pb
  expect 134 toy replay --crash-on-failure finding.pb
  contains err 'DEDUP_TOKEN: told-'
  seed crash segv
  expect 1 toy replay crash.path
  contains err 'crash: SIGSEGV'
  head -c 60 finding.pb >cut.pb
  refuses 'cut.pb: the record is truncated' toy replay cut.pb
}

test_a_finding_outlives_its_grammar_but_a_path_does_not() {
  spool
  echo "grammar Other; line : 'pass' | 'arm';" >Other.g4
  expect 1 toy replay --grammar Other.g4 finding.pb
  refuses grammar toy replay --grammar Other.g4 wrong.path
}

test_a_finding_remembers_its_library() {
  touch old.so
  CRAWLFUZZ_LIB=old.so spool
  expect 1 toy replay finding.pb
  contains err /old.so
  rm old.so
  refuses 'give a library with --lib' toy replay finding.pb
}

test_bisect_tries_each_library() {
  spool
  expect 1 toy bisect finding.pb --json --lib old.so --lib fixed.so --lib new.so
  equal "$(jq -r .verdict out | xargs)" 'affected clean affected'
  expect 0 toy bisect finding.pb --lib fixed.so
}

test_a_record_of_empty_fields_cannot_fill_the_memory() {
  { printf '\x0a\x11crawlfuzz finding' && head -c 50000000 /dev/zero | tr '\0' x; } >big.pb
  # ASan reserves terabytes.
  sanitized || ulimit -v $((1 << 20))
  refuses 'truncated or damaged' toy print big.pb
}

test_wrong_usage_gets_one_line() {
  refuses "no command 'fuz'" toy fuz
  refuses 'no option --nope' toy check --nope /dev/null
  refuses '--lib needs a value' toy check /dev/null --lib
  refuses "no oracle 'x'; choose from: told order" toy check --oracles x /dev/null
  refuses "no target 'x'" toy check --target x /dev/null
  refuses "no format 'x'" toy print --as x /dev/null
  refuses 'C identifier' toy print --function-name 'f(){}' /dev/null
  refuses 'whole number' toy print --seed -1 /dev/null
  refuses 'usage: crawlfuzz import' toy import /dev/null
  equal "$(wc -l <err)" 1
  refuses 'name the files in it' toy check .
  refuses 'larger than 256 MB' toy check /dev/zero
  expect 0 toy print --help
  contains out --function-name
  toy help print | diff - out
}

run_tests
