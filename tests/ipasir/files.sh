#!/usr/bin/env bash
# Reading, printing and reducing users' traces.
source "$(dirname "$0")/lib.sh"

# All seven opcodes, spelled from the format's description.
write_sample() {
  printf '%b' '\x01\x00\x95\xf2' '\x05\x07\0\0\0\0\0\0\x80' \
    '\x00\x02\0\0\0\x59\x02\0\0\0\0\0\0' '\x04' '\x01\x03\0\0\0\0\0\0\0' \
    '\x06\x09\0\0\0\0\0\0\0' '\x00\x58\x02\0\0\0\0\0\0' '\x03' '\x02' >sample.mtr
  printf '%s\n' 'havoc_init 9223372036854775815' 'add 1 -300 0' 'solve 10' \
    'assume -1' 'havoc 9' 'add 300 0' 'solve 20' solve >sample.calls
}

test_mtr_and_text_convert_both_ways() {
  write_sample
  crawlfuzz print sample.mtr | diff - sample.calls
  crawlfuzz print - <sample.mtr | diff - sample.calls
  crawlfuzz print sample.calls --as mtr | cmp - sample.mtr
  expect 0 crawlfuzz replay --lib "$solvers/picosat.so" sample.mtr
}

test_text_may_be_saved_in_any_way() {
  printf '\xef\xbb\xbfADD  1\t-2 0\r\n\r\n Solve' >odd.CALLS
  equal "$(crawlfuzz print odd.CALLS)" $'add 1 -2 0\nsolve'
}

test_icnf_gathers_assumptions() {
  write_sample
  equal "$(crawlfuzz print sample.mtr --as icnf | paste -sd/)" \
    'p inccnf/1 -300 0/a 0/300 0/a -1 0/a 0'
}

test_a_wrong_stored_answer_is_no_finding() {
  expect 0 crawlfuzz check --target ipasir - <<<$'add 1 0\nsolve 20'
}

test_bad_traces_are_refused() {
  write_sample
  head -c 20 sample.mtr >short.mtr
  refuses 'short.mtr: the call at byte 13 is truncated' crawlfuzz replay short.mtr
  printf '\x01\x00\x95\xf2\x09' >opcode.mtr
  refuses 'byte 4 has an unknown opcode' crawlfuzz print opcode.mtr
  printf '\x01\x00\x95\xf2\x00\x01\0\0\0\0\0\0\0' >zero.mtr
  refuses 'variable 0' crawlfuzz print zero.mtr
  : >empty.mtr
  refuses 'lacks the header' crawlfuzz replay empty.mtr
  local line
  for line in 'add 1' 'add 1 0 2' 'assume 0' 'solve 7' 'havoc' 'add 2147483648 0' 'p cnf'; do
    printf 'solve\n\n%s\n' "$line" >bad.calls
    refuses 'bad.calls:3: ' crawlfuzz replay bad.calls
  done
}

test_a_permissive_reading_takes_any_bytes() {
  printf 'junk\x07\x01\0\0\0\xff\xff\xff\xff\0\0\0\0\x09\x01\x02' >bytes
  equal "$(crawlfuzz print --target ipasir --parse-permissive - <bytes)" \
    $'add -16777215 0\nsolve'
  expect 0 crawlfuzz replay --parse-permissive - <bytes
  contains out picosat
}

test_bad_libraries_are_refused() {
  write_sample
  cc -shared -xc - -o other.so <<<'void ipasir_init(void) {}'
  refuses 'not an IPASIR library: it lacks ipasir_release, ipasir_add' \
    crawlfuzz replay --lib other.so sample.mtr
  refuses 'not an IPASIR library' crawlfuzz fuzz --target ipasir --lib other.so --out campaign
  refuses 'cannot load' crawlfuzz replay --lib missing.so sample.mtr
}

test_printed_tests_are_c_and_cpp() {
  write_sample
  crawlfuzz print sample.mtr --as c --function-name foonction >test.c
  c++ -xc++ -std=c++11 -Wall -Wextra -Werror -fsyntax-only test.c
  echo 'int main(void) { foonction(); }' >>test.c
  run_program test.c "$solvers/picosat.so"
}

# printed_test_catches FAULT CALL...: also if printed without the faulty solver.
printed_test_catches() {
  printf '%s\n' "${@:2}" >trace.calls
  { crawlfuzz print trace.calls --as c && echo 'int main(void) { reproduce(); }'; } >test.c
  PLANTED_FAULTS='' run_program test.c "$planted"
  PLANTED_FAULTS=$1 expect 1 run_program test.c "$planted"
}

test_printed_tests_assert_answers_models_and_failed_assumptions() {
  printed_test_catches empty solve 'add 0' solve
  contains program.log 'result == 20'
  printed_test_catches repeat 'add 1 1 0' solve
  contains program.log _satisfies
  printed_test_catches opposite 'assume 1 -1' solve
  contains program.log _failed
}

test_reduce_keeps_the_format() {
  printf '%s\n' 'add 4 5 0' solve 'assume 5' 'add 9 9 0' 'add -4 7 0' solve solve >long.calls
  crawlfuzz print long.calls --as mtr >long.mtr
  export PLANTED_FAULTS=repeat
  crawlfuzz reduce long.mtr --lib "$planted" --out short.mtr >/dev/null || (($? == 1))
  equal "$(head -c 4 short.mtr | od -An -tx1)" ' 01 00 95 f2'
  equal "$(crawlfuzz print short.mtr | paste -sd/)" 'add 1 1 0/solve 10'
  expect 134 crawlfuzz replay --crash-on-failure --lib "$planted" - <short.mtr
}

run_tests
