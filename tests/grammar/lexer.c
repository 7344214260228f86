#include "grammar/lexer.h"

#include <glib.h>
#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

// `expected` lists each token as TYPE:text, and text that is none as ?:text.
static void assert_tokens(const char *rules, const char *text,
                          const char *expected) {
  g_autofree char *source =
      g_strconcat("grammar T; start : .* ;", rules, nullptr);
  CrawlfuzzError error;
  Grammar *grammar = grammar_from_text(source, &error);
  if (!grammar)
    fail_msg("%s", error.message);
  Lexer *lexer = lexer_new(grammar);
  // The second round runs on the automaton that the first one built.
  for (int round = 0; round < 2; round++) {
    g_autoptr(GString) out = g_string_new("");
    lexer_start(lexer, text_of(text));
    for (Token token; (token = lexer_next(lexer)).type != TOKEN_EOF;)
      g_string_append_printf(
          out, "%s%s:%.*s", out->len ? " " : "",
          token.type == GRAMMAR_NONE ? "?" : grammar->tokens[token.type].name,
          (int)(token.end - token.begin), text + token.begin);
    assert_string_equal(out->str, expected);
  }
  lexer_free(lexer);
  grammar_free(grammar);
}

static void takes_the_longest_match_then_the_earliest_rule(void **) {
  assert_tokens("IF : 'if' ; ID : [a-z]+ ; WS : ' ' -> skip ;", "if iff i",
                "IF:if ID:iff ID:i");
  assert_tokens("ID : [a-z]+ ; IF : 'if' ;", "if", "ID:if");
  assert_tokens("N : [0-9]+ ('.' [0-9]+)? ; DOT : '.' ;", "1.2.3..4",
                "N:1.2 DOT:. N:3 DOT:. DOT:. N:4");
}

static void stops_a_lazy_loop_at_its_first_chance(void **) {
  assert_tokens("C : '/*' .*? '*/' ; X : . ;", "/*a*/b*/",
                "C:/*a*/ X:b X:* X:/");
  assert_tokens("S : '<' .+? '>' ;", "<>><a>", "S:<>> S:<a>");
  assert_tokens("S : '\"' ('\\\\\"' | .)*? '\"' ;", "\"a\\\"b\"\"\"",
                "S:\"a\\\"b\" S:\"\"");
  // Only its own rule is cut short.
  assert_tokens("A : 'a' .*? 'b' ; B : [ab]+ ;", "abab", "B:abab");
}

static void follows_recursive_rules(void **) {
  assert_tokens("C : '(' (C | ~[()])* ')' ; X : . ;", "(a(b)(()))(()",
                "C:(a(b)(())) X:( C:()");
  assert_tokens("C : '/*' (C | .)*? '*/' ; X : . ;", "/*/*a*/*/b",
                "C:/*/*a*/*/ X:b");
}

static void survives_rules_that_match_nothing(void **) {
  assert_tokens("A : ('a'?)* B B 'c' ; fragment B : 'b'? ; E : 'e'* ;",
                "aabbcc!", "A:aabbc A:c ?:!");
}

static void obeys_modes_and_commands(void **) {
  const char *rules = "ID : [a-z]+ ; WS : ' ' -> channel(HIDDEN) ;"
                      "NIL : '0' -> type(ID) ;"
                      "OPEN : '<' -> pushMode(TAG) ;"
                      "HASH : '#' -> more, mode(NUMBER) ;"
                      "mode TAG; TEXT : ~[<>]+ ; CLOSE : '>' -> popMode ;"
                      "INNER : '<' -> pushMode(TAG) ;"
                      "mode NUMBER; N : [0-9]+ -> mode(DEFAULT_MODE) ;";
  assert_tokens(rules, "a 0<a <b> >#12 c",
                "ID:a ID:0 OPEN:< TEXT:a  INNER:< TEXT:b CLOSE:> TEXT:  "
                "CLOSE:> N:#12 ID:c");
  assert_tokens(rules, "a#", "ID:a ?:#");
}

static void matches_eof_inside_a_token(void **) {
  assert_tokens("L : 'a'+ (';' | EOF) ; X : . ;", "a;a,aa",
                "L:a; X:a X:, L:aa");
}

static void folds_case_where_asked(void **) {
  assert_tokens("K options { caseInsensitive = true; } : 'é' [a-c] ; X : . ;",
                "ÉBéaéd", "K:ÉB K:éa X:é X:d");
}

static void reads_bytes_that_are_not_utf8_as_characters(void **) {
  assert_tokens("S : '\"' ~'\"'* '\"' ; G : [α-ω]+ ;",
                "\"\xff\xc3\"\"\xed\xa0\x80😀\"αω\xe2\x82",
                "S:\"\xff\xc3\" S:\"\xed\xa0\x80😀\" G:αω ?:\xe2 ?:\x82");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(takes_the_longest_match_then_the_earliest_rule),
      cmocka_unit_test(stops_a_lazy_loop_at_its_first_chance),
      cmocka_unit_test(follows_recursive_rules),
      cmocka_unit_test(survives_rules_that_match_nothing),
      cmocka_unit_test(obeys_modes_and_commands),
      cmocka_unit_test(matches_eof_inside_a_token),
      cmocka_unit_test(folds_case_where_asked),
      cmocka_unit_test(reads_bytes_that_are_not_utf8_as_characters),
  };
  return cmocka_run_group_tests(tests, nullptr, nullptr);
}
