// Properties of the walk, the encoder, the generator and paths.

#include "grammar/encode.h"
#include "grammar/generate.h"
#include "grammar/path.h"
#include "grammar/render.h"
#include "grammar/tape.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

static const char calculator[] =
    "grammar calculator;\n"
    "sum : sum ('+' | '-') sum | {3}? NUMBER | name ({0.2}? '!')? | '(' sum+ "
    "')' | {0}? '?' ({0}? NAME)* ;\n"
    "name options { hole = true; } : NAME ;\n"
    "NUMBER : [0-9]+ ; NAME : [a-z]+ ; SPACE : ' ' -> skip ;";

typedef struct {
  Grammar *grammar;
  Walker *walker;
  Element root;
  Arena arena;
  Random random;
  GString *tape;
} Fixture;

static Fixture set_up(const char *source) {
  CrawlfuzzError error;
  Grammar *grammar = grammar_from_text(source, &error);
  if (!grammar)
    fail_msg("%s", error.message);
  return (Fixture){.grammar = grammar,
                   .walker = walker_new(grammar),
                   .root = {ELEMENT_RULE, grammar->frame_rule},
                   .tape = g_string_new(nullptr)};
}

static void tear_down(Fixture *fixture) {
  g_string_free(fixture->tape, true);
  arena_free(&fixture->arena);
  walker_free(fixture->walker);
  grammar_free(fixture->grammar);
}

static Node *walk_tape(Fixture *fixture) {
  Text tape = text_in(fixture->tape);
  return walk_frame(fixture->walker, &fixture->arena,
                    arena_copy(&fixture->arena, tape.data, tape.size));
}

// Often holds the bytes that mean something special.
static Node *walk_noise(Fixture *fixture, uint32_t size) {
  static const char special[] = {(char)TAPE_MARK, (char)TAPE_KEY, 0, 1,
                                 (char)TAPE_ESCAPE};
  Random *random = &fixture->random;
  arena_reset(&fixture->arena);
  g_string_truncate(fixture->tape, 0);
  while (size--)
    g_string_append_c(fixture->tape,
                      random_one_in(random, 3)
                          ? special[random_below(random, sizeof special)]
                          : (char)random_below(random, TAPE_DELIMITER));
  return walk_tape(fixture);
}

static void assert_survives_encoding(Fixture *fixture, const Node *tree) {
  encode_tree(fixture->grammar, tree, g_string_truncate(fixture->tape, 0));
  assert_null(memchr(fixture->tape->str, TAPE_DELIMITER, fixture->tape->len));
  const Node *again = walk_tape(fixture);
  assert_int_equal(again->end, fixture->tape->len);
  for (uint32_t i = 0; i < tree->size; i++) {
    assert_int_equal(again[i].kind, tree[i].kind);
    assert_int_equal(again[i].symbol, tree[i].symbol);
    assert_int_equal(again[i].choice, tree[i].choice);
    assert_int_equal(again[i].size, tree[i].size);
    assert_true(text_equal(again[i].text, tree[i].text));
  }
}

static void any_bytes_give_a_tree_that_survives_encoding(void **) {
  const char *sources[] = {calculator, language_sqlite};
  for (size_t i = 0; i < G_N_ELEMENTS(sources); i++) {
    Fixture fixture = set_up(sources[i]);
    for (uint32_t run = 0; run < 5000; run++)
      assert_survives_encoding(&fixture, walk_noise(&fixture, run % 300));
    tear_down(&fixture);
  }
}

static void a_span_is_the_encoding_of_its_subtree(void **) {
  Fixture fixture = set_up(language_sqlite);
  g_autoptr(GString) part = g_string_new(nullptr);
  for (int run = 0; run < 300; run++) {
    const Node *tree = walk_noise(&fixture, 100);
    encode_tree(fixture.grammar, tree, g_string_truncate(fixture.tape, 0));
    tree = walk_tape(&fixture);
    for (const Node *node = tree; node < tree + tree->size; node++) {
      encode_tree(fixture.grammar, node, g_string_truncate(part, 0));
      if (node->kind != CRAWLFUZZ_ITEM)
        assert_true(
            text_equal(text_in(part), (Text){fixture.tape->str + node->begin,
                                             node->end - node->begin}));
    }
  }
  tear_down(&fixture);
}

static void no_bytes_give_the_shortest_derivation(void **) {
  Fixture fixture = set_up(language_sqlite);
  assert_int_equal(walk_tape(&fixture)->size,
                   grammar_cost(fixture.grammar, fixture.root));
  tear_down(&fixture);
}

static void budgets_end_a_megabyte_of_any_one_byte(void **) {
  Fixture fixture = set_up("grammar g; a : 'x' | a a | 'y'+ ;");
  for (int byte = 1; byte <= 2; byte++) {
    memset(g_string_set_size(fixture.tape, 1 << 20)->str, 1, 1 << 20);
    *fixture.tape->str = (char)byte;
    assert_in_range(walk_tape(&fixture)->size, WALK_MAX_NODES,
                    WALK_MAX_NODES + 2 * WALK_MAX_DEPTH);
    assert_true(walker_clipped(fixture.walker));
  }
  tear_down(&fixture);
}

static void a_hole_holds_any_bytes(void **) {
  Fixture fixture = set_up("grammar g; a : h h; h options { hole = true; } :;");
  char bytes[512];
  for (size_t i = 0; i < sizeof bytes; i++)
    bytes[i] = (char)(i < 256 ? i : 511 - i);
  encode_spelled((Text){bytes, sizeof bytes}, fixture.tape);
  encode_spelled(text_of(""), fixture.tape);
  const Node *tree = walk_tape(&fixture);
  assert_true(text_equal(tree[1].text, (Text){bytes, sizeof bytes}));
  assert_non_null(tree[2].text.data);
  assert_survives_encoding(&fixture, tree);
  tear_down(&fixture);
}

static void a_token_holds_only_text_that_lexes_as_it(void **) {
  Fixture fixture = set_up("grammar g; a : N N 'if'; N : [a-z]+;");
  encode_spelled(text_of("then"), fixture.tape);
  encode_spelled(text_of("if"), fixture.tape);
  const Node *tree = walk_tape(&fixture);
  assert_true(text_equal(tree[1].text, text_of("then")));
  assert_int_equal(tree[2].text.size, 1);
  tear_down(&fixture);
}

static void count_two_byte_choices(Fixture *fixture, uint32_t *counts) {
  for (uint32_t first = 0; first < TAPE_DELIMITER; first++)
    for (uint32_t second = 0; second < TAPE_DELIMITER; second++) {
      const char frame[] = {(char)first, (char)second, 'x'};
      arena_reset(&fixture->arena);
      counts[walk_frame(fixture->walker, &fixture->arena, (Text){frame, 3})
                 ->choice]++;
    }
}

static void bytes_follow_the_weights(void **) {
  Fixture fixture = set_up("grammar g; a : 'a' | {3}? 'b' | {0}? 'c';");
  uint32_t counts[3] = {};
  count_two_byte_choices(&fixture, counts);
  assert_in_range(counts[1] * 10 / counts[0], 29, 30);
  assert_int_equal(counts[2], 0);
  tear_down(&fixture);
}

static void every_alternative_is_in_reach(void **) {
  static const uint32_t widths[] = {2, 126, 127, 254, 255, 1000};
  for (size_t i = 0; i < G_N_ELEMENTS(widths); i++) {
    g_autoptr(GString) source = g_string_new("grammar g; a : {1e6}? 'x' 'x'");
    for (uint32_t choice = 1; choice < widths[i]; choice++)
      g_string_append_printf(source, "| 'k%u'", choice);
    Fixture fixture = set_up(g_string_append_c(source, ';')->str);
    g_autofree uint32_t *counts = g_new0(uint32_t, widths[i]);
    count_two_byte_choices(&fixture, counts);
    for (uint32_t choice = 0; choice < widths[i]; choice++) {
      assert_true(counts[choice] > 0);
      encode_choice(fixture.grammar->blocks, choice,
                    g_string_truncate(fixture.tape, 0));
      assert_int_equal(walk_tape(&fixture)->choice, choice);
    }
    tear_down(&fixture);
  }
}

static void generated_trees_keep_to_budget_and_lex_back(void **) {
  Fixture fixture = set_up(calculator);
  Renderer *renderer = renderer_new(fixture.grammar);
  uint64_t shortest = grammar_cost(fixture.grammar, fixture.root);
  uint32_t largest = 0;
  for (uint32_t run = 0; run < 3000; run++) {
    Generation how = {.random = &fixture.random, .budget = run % 100};
    generate_tape(fixture.walker, fixture.root, &how,
                  g_string_truncate(fixture.tape, 0));
    const Node *tree = walk_tape(&fixture);
    assert_in_range(tree->size, shortest, shortest + how.budget);
    assert_true(
        render_text(renderer, tree, g_string_truncate(fixture.tape, 0)));
    assert_null(strchr(fixture.tape->str, '?'));
    largest = MAX(largest, tree->size);
  }
  assert_true(largest > 60);
  renderer_free(renderer);
  tear_down(&fixture);
}

static void a_swarm_masks_alternatives_and_rounds(void **) {
  Fixture fixture = set_up("grammar g; a : 'a' | 'b' 'b'* | 'c';");
  const float weights[8] = {0, 1, 0, 1}, chances[8] = {};
  Generation how = {.random = &fixture.random,
                    .budget = 50,
                    .weights = weights,
                    .chances = chances};
  for (int run = 0; run < 100; run++) {
    const Node *tree = generate_tree(fixture.walker, fixture.root, &how);
    assert_int_equal(tree->choice, 1);
    assert_int_equal(tree->size, 3);
  }
  tear_down(&fixture);
}

static void a_path_keeps_its_frames_and_names_its_grammar(void **) {
  Fixture ours = set_up("grammar g; a : 'a' | 'b';");
  Fixture same = set_up("\xEF\xBB\xBFgrammar g; // alike\r\na:'a'|'b';");
  Fixture other = set_up("grammar g; a : 'b' | 'a';");
  GString *path = ours.tape;
  path_append_header(path, ours.grammar);
  path_append_frame(path, text_of("one"));
  path_append_frame(path, text_of(""));
  Text body = path_body(text_in(path)), frame;
  assert_true(path_next_frame(&body, &frame));
  assert_true(text_equal(frame, text_of("one")));
  assert_true(path_next_frame(&body, &frame));
  assert_false(path_next_frame(&body, &frame));

  CrawlfuzzError error;
  assert_true(path_check(text_in(path), same.grammar, "p", &error));
  assert_false(path_check(text_in(path), other.grammar, "p", &error));
  path->str[PATH_HEADER_SIZE / 2] ^= 1;
  assert_true(path_check(text_in(path), other.grammar, "p", &error));
  tear_down(&ours);
  tear_down(&same);
  tear_down(&other);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(any_bytes_give_a_tree_that_survives_encoding),
      cmocka_unit_test(a_span_is_the_encoding_of_its_subtree),
      cmocka_unit_test(no_bytes_give_the_shortest_derivation),
      cmocka_unit_test(budgets_end_a_megabyte_of_any_one_byte),
      cmocka_unit_test(a_hole_holds_any_bytes),
      cmocka_unit_test(a_token_holds_only_text_that_lexes_as_it),
      cmocka_unit_test(bytes_follow_the_weights),
      cmocka_unit_test(every_alternative_is_in_reach),
      cmocka_unit_test(generated_trees_keep_to_budget_and_lex_back),
      cmocka_unit_test(a_swarm_masks_alternatives_and_rounds),
      cmocka_unit_test(a_path_keeps_its_frames_and_names_its_grammar),
  };
  return cmocka_run_group_tests(tests, nullptr, nullptr);
}
