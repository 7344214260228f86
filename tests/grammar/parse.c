#include "grammar/parse.h"
#include "grammar/generate.h"
#include "grammar/render.h"

#include <glib.h>
#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

typedef struct {
  Grammar *grammar;
  Parser *parser;
  ParseError error;
} Fixture;

static Fixture with_source(const char *source) {
  CrawlfuzzError error;
  Grammar *grammar = grammar_from_text(source, &error);
  if (!grammar)
    fail_msg("%s", error.message);
  return (Fixture){grammar, .parser = parser_new(grammar)};
}

static Fixture with_rules(const char *rules) {
  g_autofree char *source = g_strconcat(
      "grammar T;", rules, "ID : [a-z]+ ; WS : [ \\n]+ -> skip ;", nullptr);
  return with_source(source);
}

static void finish(Fixture *fixture) {
  parser_free(fixture->parser);
  grammar_free(fixture->grammar);
}

static const Node *parse(Fixture *fixture, const char *rule, const char *text) {
  return parser_parse(fixture->parser,
                      grammar_find_rule(fixture->grammar, rule), text_of(text),
                      &fixture->error);
}

// The tokens and holes, with braces round each node of `rule` that has several.
static void show(const Node *node, uint32_t rule, GString *out) {
  if (node->text.size)
    g_string_append_printf(out, "%.*s ", TEXT_ARGUMENTS(node->text));
  g_autoptr(GString) inside = g_string_new("");
  for (const Node *child = node + 1; child < node + node->size;
       child += child->size)
    show(child, rule, inside);
  bool braced = node->kind == CRAWLFUZZ_RULE && node->symbol == rule &&
                strchr(inside->str, ' ') != strrchr(inside->str, ' ');
  if (braced)
    g_string_append_printf(out, "{%s} ", g_strchomp(inside->str));
  else
    g_string_append(out, inside->str);
}

// `expected` is the text, with the braces that `show` adds for `rule`.
static void assert_groups(Fixture *fixture, const char *start, const char *rule,
                          const char *expected) {
  g_autofree char *text = g_strdelimit(g_strdup(expected), "{}", ' ');
  const Node *tree = parse(fixture, start, text);
  if (!tree)
    fail_msg("%s: %s", text, fixture->error.cause.message);
  g_autoptr(GString) out = g_string_new("");
  show(tree, grammar_find_rule(fixture->grammar, rule), out);
  assert_string_equal(g_strchomp(out->str), expected);
}

static void assert_refuses(Fixture *fixture, const char *rule, const char *text,
                           const char *expected) {
  assert_null(parse(fixture, rule, text));
  const ParseError *error = &fixture->error;
  g_autofree char *said = g_strdup_printf("%u:%u: %s", error->line,
                                          error->column, error->cause.message);
  if (!strstr(said, expected))
    fail_msg("'%s' lacks '%s'", said, expected);
}

// `head`, `open` so many times, `middle`, and `close` as often.
static char *nest(const char *head, const char *open, const char *middle,
                  const char *close, int count) {
  GString *text = g_string_new(head);
  for (int i = 0; i < count; i++)
    g_string_append(text, open);
  g_string_append(text, middle);
  for (int i = 0; i < count; i++)
    g_string_append(text, close);
  return g_string_free(text, false);
}

static void lays_out_nodes_with_spans(void **) {
  Fixture fixture = with_rules("s : ('-' | '+') ('!' | '?')* name blank ;"
                               "name options { hole = true; } : ID ('.' ID)? ;"
                               "blank options { hole = true; } : ;");
  const Node expected[] = {
      {CRAWLFUZZ_RULE, .size = 8, .begin = 1, .end = 10},
      {CRAWLFUZZ_BLOCK, .choice = 1, .size = 2, .begin = 1, .end = 2},
      {CRAWLFUZZ_TOKEN, .size = 1, .begin = 1, .end = 2, .text = {"+", 1}},
      {CRAWLFUZZ_REPEAT, .choice = 1, .size = 3, .begin = 3, .end = 4},
      {CRAWLFUZZ_ITEM, .choice = 1, .size = 2, .begin = 3, .end = 4},
      {CRAWLFUZZ_TOKEN, .size = 1, .begin = 3, .end = 4, .text = {"?", 1}},
      {CRAWLFUZZ_HOLE, .size = 1, .begin = 5, .end = 10, .text = {"a . b", 5}},
      {CRAWLFUZZ_HOLE, .size = 1, .begin = 10, .end = 10},
  };
  const Node *tree = parse(&fixture, "s", " + ? a . b ");
  for (size_t i = 0; i < G_N_ELEMENTS(expected); i++) {
    assert_int_equal(tree[i].kind, expected[i].kind);
    assert_int_equal(tree[i].choice, expected[i].choice);
    assert_int_equal(tree[i].size, expected[i].size);
    assert_int_equal(tree[i].begin, expected[i].begin);
    assert_int_equal(tree[i].end, expected[i].end);
    assert_true(text_equal(tree[i].text, expected[i].text));
  }
  assert_null(tree[7].text.data);
  finish(&fixture);
}

static void prefers_early_alternatives_and_greedy_loops(void **) {
  Fixture fixture = with_rules("s : part part ; part : ID+ ;"
                               "t : lazy ID* ; lazy : ID ID ID*? ;"
                               "u : pick ID* ; pick : ID ID | ID ID ID ;"
                               "i : 'if' i ('else' i)? | ID ;");
  assert_groups(&fixture, "s", "part", "{a b c} d");
  assert_groups(&fixture, "t", "lazy", "{a b} c d");
  assert_groups(&fixture, "u", "pick", "{a b} c");
  assert_groups(&fixture, "i", "i", "{if {if a else b}}");
  finish(&fixture);
}

static void climbs_precedence(void **) {
  Fixture fixture = with_rules("e : <assoc=right> e '^' e | e '!' | '-' e"
                               "  | e '*' e | <level=same> e '/' e | e '+' e"
                               "  | <assoc=right> e '?' e ':' e | '~' e"
                               "  | e '&' e | e '[' e ']' | ID ;");
  const char *const cases[] = {
      "{a ^ {b ^ c}}",         "{{a + b} + c}",
      "{a + {{b / c} * d}}",   "{{{- {a !}} * b} / c}",
      "{a ^ {- {b ^ c}}}",     "{{a * {~ {b + c}}} & d}",
      "{{a + b} [ {c & d} ]}", "{a ? {b & c} : {d ? e : f}}",
  };
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
    assert_groups(&fixture, "e", "e", cases[i]);
  finish(&fixture);
}

static void groups_sql_as_sqlite_does(void **) {
  Fixture fixture = with_source(language_sqlite);
  const char *const cases[] = {
      "{{x BETWEEN a AND b} AND c}",
      "{x BETWEEN {a = b} AND {c + 1}}",
      "{x BETWEEN {a BETWEEN b AND c} AND d}",
      "{{a = {NOT {b = c}}} AND d}",
      "{{a LIKE b ESCAPE e} AND {c LIKE d}}",
      "{{a IS NOT b} IN ( {c OR d} )}",
      "{CASE end WHEN key THEN {- end} END}",
      "{( {( SELECT {a + 1} offset )} , {( b )} )}",
  };
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
    assert_groups(&fixture, "expr", "expr", cases[i]);
  finish(&fixture);
}

static void handles_empty_loops_and_eof(void **) {
  Fixture fixture = with_rules("s : (pad pad)* line+ EOF ; pad : '.'? ;"
                               "line : ID (';' | EOF)+ ;");
  assert_groups(&fixture, "s", "line", ". . . {a ; ;} b");
  assert_refuses(&fixture, "s", "", "1:1: unexpected end of text");
  finish(&fixture);
}

static void names_the_offending_token(void **) {
  Fixture fixture = with_source(language_sqlite);
  assert_refuses(&fixture, "statement", "SELECT a,\r\n 'é' b c FROM t",
                 "2:8: unexpected \"c\"");
  assert_refuses(&fixture, "statement", "SELECT 1 + ", "1:12: unexpected end");
  assert_refuses(&fixture, "statement", "SELECT 'abc",
                 "1:8: no complete token begins with \"'\"");
  assert_refuses(&fixture, "statement", "SELECT FROM 'abc",
                 "1:8: unexpected \"FROM\"");
  finish(&fixture);
}

static void takes_indirect_left_recursion_last(void **) {
  Fixture fixture =
      with_rules("a : b '!' | c '.' | ID ; b : a '?' ; c : a | b ;"
                 "e : sum | ID '+' ID ; sum : e '+' e | ID ;"
                 "n : m m '!' | ; m : n ;");
  assert_groups(&fixture, "a", "a", "{{{{x ? !} .} ? .} ? !}");
  assert_refuses(&fixture, "a", "x ? ! !", "1:7: unexpected \"!\"");
  assert_groups(&fixture, "e", "sum", "x + y");
  assert_non_null(parse(&fixture, "n", "! ! ! !"));
  g_autofree char *chain = nest("x", "?!", "", "", 4000);
  assert_non_null(parse(&fixture, "a", chain));
  finish(&fixture);
}

// Each of these takes 2^1000 steps without the search's notes.
static void takes_deep_ambiguous_sql_in_its_stride(void **) {
  Fixture fixture = with_source(language_sqlite);
  const char *const shapes[][2] = {{"(", ", 1)"},   {"f(", ")"},
                                   {"- ", ""},      {"1 + ", ""},
                                   {"1 IN (", ")"}, {"(SELECT ", ")"}};
  for (size_t i = 0; i < G_N_ELEMENTS(shapes); i++) {
    g_autofree char *good =
        nest("SELECT ", shapes[i][0], "a", shapes[i][1], 800);
    g_autofree char *bad = g_strconcat(good, " ) ", nullptr);
    assert_non_null(parse(&fixture, "statement", good));
    assert_refuses(&fixture, "statement", bad, "unexpected \")\"");
  }
  finish(&fixture);
}

static void refuses_text_past_its_limits(void **) {
  Fixture fixture = with_rules("e : '(' e ')' | e '+' e | ID ;"
                               "s : t '!' ; t : ID t t | ID ;");
  g_autofree char *nested = nest("", "(", "a", ")", 200000);
  assert_refuses(&fixture, "e", nested, "nested more than");
  g_autofree char *chain = nest("", "a+", "a", "", 200000);
  assert_refuses(&fixture, "e", chain, "nested more than");
  g_autofree char *cubic = nest("", "a ", "", "", 5000);
  assert_refuses(&fixture, "s", cubic, "too ambiguous");
  assert_groups(&fixture, "e", "e", "{a + b}");
  finish(&fixture);
}

// Every text that a walk gives must parse, to a tree with that same text.
static void assert_parses_its_language(const Grammar *grammar, Random *random,
                                       int rounds, const char *source) {
  Walker *walker = walker_new(grammar);
  Renderer *renderer = renderer_new(grammar);
  Parser *parser = parser_new(grammar);
  for (int round = 0; round < rounds; round++) {
    g_autoptr(GString) text = g_string_new("");
    g_autoptr(GString) again = g_string_new("");
    Generation how = {random, .budget = 8U << round % 5};
    Element frame = {ELEMENT_RULE, grammar->frame_rule};
    assert_true(
        render_text(renderer, generate_tree(walker, frame, &how), text));
    ParseError error;
    const Node *tree =
        parser_parse(parser, frame.index, text_of(text->str), &error);
    if (!tree)
      fail_msg("%s: %s\n%s", text->str, error.cause.message, source);
    render_text(renderer, tree, again);
    assert_string_equal(again->str, text->str);
  }
  parser_free(parser);
  renderer_free(renderer);
  walker_free(walker);
}

static void parses_whatever_sql_is_generated(void **) {
  Fixture fixture = with_source(language_sqlite);
  assert_parses_its_language(fixture.grammar, &(Random){1}, 2000, "sqlite");
  finish(&fixture);
}

static void append_alternatives(GString *source, Random *random, bool nests) {
  static const char *const atoms[] = {"a",   "b",   "c",  "'+'",
                                      "'-'", "'!'", "'.'"};
  static const char *const suffixes[] = {"?", "*", "+", "*?", "??"};
  for (uint32_t left = 1 + random_below(random, 3); left; left--) {
    for (uint32_t size = random_below(random, 4); size; size--) {
      if (nests && random_one_in(random, 8)) {
        g_string_append(source, " (");
        append_alternatives(source, random, false);
        g_string_append(source, ")");
      } else {
        g_string_append_printf(
            source, " %s", atoms[random_below(random, G_N_ELEMENTS(atoms))]);
      }
      if (random_one_in(random, 5))
        g_string_append(source,
                        suffixes[random_below(random, G_N_ELEMENTS(suffixes))]);
    }
    g_string_append(source, left > 1 ? " |" : "");
  }
}

// These are ambiguous, nullable and left-recursive in every way.
static void parses_the_languages_of_random_grammars(void **) {
  Random random = {2};
  for (int count = 0; count < 1000;) {
    g_autoptr(GString) source = g_string_new("grammar T;");
    for (const char *rule = "abc"; *rule; rule++) {
      g_string_append_printf(source, " %c :", *rule);
      append_alternatives(source, &random, true);
      g_string_append(source, " ;");
    }
    CrawlfuzzError error;
    Grammar *grammar = grammar_from_text(source->str, &error);
    if (!grammar)
      continue; // a rule never ends
    assert_parses_its_language(grammar, &random, 15, source->str);
    grammar_free(grammar);
    count++;
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(lays_out_nodes_with_spans),
      cmocka_unit_test(prefers_early_alternatives_and_greedy_loops),
      cmocka_unit_test(climbs_precedence),
      cmocka_unit_test(groups_sql_as_sqlite_does),
      cmocka_unit_test(handles_empty_loops_and_eof),
      cmocka_unit_test(names_the_offending_token),
      cmocka_unit_test(takes_indirect_left_recursion_last),
      cmocka_unit_test(takes_deep_ambiguous_sql_in_its_stride),
      cmocka_unit_test(parses_whatever_sql_is_generated),
      cmocka_unit_test(parses_the_languages_of_random_grammars),
      cmocka_unit_test(refuses_text_past_its_limits),
  };
  return cmocka_run_group_tests(tests, nullptr, nullptr);
}
