#!/usr/bin/env bash
# Each grammar in grammars/ has a pattern that all of its texts must match.
source "$(dirname "$0")/../lib.sh"
export LC_ALL=C.UTF-8
grammars=$root/tests/crawl/grammars

# check_all OPTION...
check_all() {
  local file pattern checked=0
  for file in "$grammars"/*.g4; do
    pattern=$(sed -n 's|^// matches: ||p' "$file")
    [[ $pattern ]] || continue
    expect 0 crawlfuzz crawl "$file" --rule start --limit 1500 "$@"
    [[ -s out ]] || fail "$file gave nothing"
    expect_no_line_but "$pattern" || fail "$file gave the lines above"
    checked=$((checked + 1))
  done
  equal "$checked" $(($(find "$grammars" -name '*.g4' ! -name '*Lexer.g4' | wc -l)))
}

expect_no_line_but() {
  local status=0
  grep -m 3 -avxP -- "$1" out >&2 || status=$?
  ((status == 1))
}

test_random_texts_match() { check_all --seed 5; }
test_covering_texts_match() { check_all --strategy coverage; }
test_all_texts_match() { check_all --strategy full --loops 0..2 --cycles 1; }

test_a_grammar_saved_on_windows_gives_the_same() {
  { printf '\xEF\xBB\xBF' && sed 's/$/\r/' "$grammars/Keywords.g4"; } >Keywords.g4
  cmp <(crawlfuzz crawl Keywords.g4) <(crawlfuzz crawl "$grammars/Keywords.g4")
}

test_a_token_that_would_swallow_the_next_is_respelled() {
  cat >G.g4 <<'END'
grammar G;
start : text text text text text text ;
text : STRING | STRING | STRING ;
STRING : '"' ('\\' . | [ab\\])* '"' ;
END
  expect 0 crawlfuzz crawl G.g4 --strategy full
  equal "$(wc -l <out)" 729
}

test_a_rule_without_an_action_is_the_one_to_spell_a_token() {
  echo "grammar G; s : ID ; DOTTED : '.' [a-z] {split();} -> type(ID) ; ID : [a-z] ;" >G.g4
  expect 0 crawlfuzz crawl G.g4
  lacks out .
  contains err "actions are not run in: DOTTED"
}

test_options_stand_in_for_target_code() {
  cat >G.g4 <<'END'
grammar G;
tokens { INDENT }
s : 'a' | 'b' INDENT | {version < 5}? 'c' | 'd' ;
END
  expect 0 crawlfuzz crawl G.g4 --strategy full
  equal "$(xargs <out)" "a c d"
  contains err "only --token can: INDENT"
  contains err "otherwise, in: s"
  expect 0 crawlfuzz crawl G.g4 --strategy full --token 'INDENT=>>' \
    --predicate 'version < 5=false' --weight 's#4=0'
  equal "$(xargs <out)" "a b>>"
}

# refuses_grammar TEXT LINE...
refuses_grammar() {
  printf '%s\n' 'grammar G;' "${@:2}" >G.g4
  refuses "$1" crawlfuzz crawl G.g4 --rule start
  [[ ! -s out ]]
}

test_a_faulty_grammar_gets_file_line_and_cause() {
  refuses_grammar 'G.g4:3' "start : 'a' ;" "other : ( 'b' ;"
  refuses_grammar 'G.g4:3' "start : 'a'" '| missing ;'
  contains err missing
  refuses_grammar 'G.g4:3' "start : loop ;" "loop : 'a' loop ;"
  contains err 'can never end'
  refuses_grammar 'G.g4:2' 'import Absent;' "start : 'a' ;"
  contains err Absent
  refuses_grammar 'G.g4:4' 'start : N ;' "bit : '0' ;" 'N : bit+ ;'
  contains err bit
  refuses_grammar 'G.g4:2' "strat : 'a' ;"
  contains err strat
  refuses absent.g4 crawlfuzz crawl absent.g4
}

test_an_endless_grammar_is_refused() {
  refuses 'larger than 8 MB' crawlfuzz crawl /dev/zero
}

run_tests
