// Properties of the mutator, on paths and on text.

#include "crawlfuzz_mutator.h"
#include "grammar/encode.h"
#include "grammar/parse.h"
#include "grammar/path.h"
#include "grammar/walk.h"
#include "mutators/mutator.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

#define CALCULATOR "examples/own-grammar/Calc.g4"

enum { ROOMY = 1 << 20, GENERATIONS = 400 };

static const char *const grammar_names[] = {"sqlite", "json", CALCULATOR};

typedef struct {
  Grammar *grammar;
  Walker *walker;
  Mutator *mutator;
  Arena arena;
} Fixture;

static void for_each_grammar(void (*check)(Fixture *fixture)) {
  for (size_t i = 0; i < G_N_ELEMENTS(grammar_names); i++) {
    CrawlfuzzError error;
    Grammar *grammar = grammar_open(grammar_names[i], &error);
    if (!grammar)
      fail_msg("%s", error.message);
    Fixture fixture = {grammar, walker_new(grammar), mutator_new(grammar), {}};
    check(&fixture);
    arena_free(&fixture.arena);
    mutator_free(fixture.mutator);
    walker_free(fixture.walker);
    grammar_free(grammar);
  }
}

static Text keep(Arena *arena, Text text) {
  return arena_copy(arena, text.data, text.size);
}

// A well-formed path has our header, and frames with no byte missing or spare.
static void assert_well_formed(Fixture *fixture, Text path) {
  uint64_t fingerprint;
  assert_true(path_fingerprint(path, &fingerprint));
  assert_int_equal(fingerprint, fixture->grammar->fingerprint);
  g_autoptr(GString) tape = g_string_new(nullptr);
  Arena arena = {};
  Text body = path_body(path), frame;
  assert_true(body.size > 0);
  while (path_next_frame(&body, &frame)) {
    const Node *tree = walk_frame(fixture->walker, &arena, frame);
    assert_false(walker_clipped(fixture->walker));
    encode_tree(fixture->grammar, tree, g_string_truncate(tape, 0));
    assert_int_equal(MAX(tape->len, 1), frame.size);
  }
  arena_free(&arena);
}

static void check_lineage(Fixture *fixture) {
  Text path = keep(&fixture->arena, mutator_fresh(fixture->mutator, ROOMY, 0));
  Text other = path;
  int changed = 0;
  for (uint64_t seed = 0; seed < GENERATIONS; seed++) {
    Text mutant = mutator_mutate(fixture->mutator, path, other, ROOMY, seed);
    assert_well_formed(fixture, mutant);
    changed += !text_equal(mutant, path);
    other = seed % 8 ? other : path;
    path = keep(&fixture->arena, mutant);
  }
  assert_true(changed > GENERATIONS * 9 / 10);
}

static void mutants_are_well_formed(void **) {
  for_each_grammar(check_lineage);
}

static Text noise(Fixture *fixture, Random *random) {
  size_t size = random_below(random, 300);
  uint8_t *bytes = arena_take(&fixture->arena, size);
  for (size_t i = 0; i < size; i++) // the highest bytes have special meanings
    bytes[i] = (uint8_t)~random_below(random, i % 4 ? 256 : 16);
  return (Text){(const char *)bytes, size};
}

static void check_noise(Fixture *fixture) {
  Mutator *unused = mutator_new(fixture->grammar);
  Random random = {1};
  for (uint64_t seed = 0; seed < GENERATIONS; seed++) {
    Text path = noise(fixture, &random), other = noise(fixture, &random);
    size_t max_size = 1 + random_below(&random, 400);
    Text mutant = mutator_mutate(fixture->mutator, path, other, max_size, seed);
    assert_in_range(mutant.size, 1, max_size);
    if (seed % 16 == 0) // its history differs from the fixture's
      assert_true(text_equal(
          mutant, mutator_mutate(unused, path, other, max_size, seed)));
  }
  mutator_free(unused);
}

static void any_bytes_give_one_mutant_that_fits(void **) {
  for_each_grammar(check_noise);
}

static void check_trimming(Fixture *fixture) {
  int trimmed = 0;
  for (uint64_t seed = 0; seed < GENERATIONS / 4; seed++) {
    Text path =
        keep(&fixture->arena, mutator_fresh(fixture->mutator, ROOMY, seed));
    Text less = mutator_trim(fixture->mutator, path, seed);
    assert_true(less.size < path.size);
    if (less.size)
      assert_well_formed(fixture, less);
    trimmed += less.size > 0;
  }
  assert_true(trimmed > GENERATIONS / 16);
}

static void trimming_gives_a_shorter_path(void **) {
  for_each_grammar(check_trimming);
}

static void mutants_of_text_parse(void **) {
  enum { MAX_SIZE = 200 };
  CrawlfuzzError error;
  CrawlfuzzMutator *mutator =
      crawlfuzz_mutator_open(CALCULATOR, nullptr, &error);
  Grammar *grammar = grammar_open(CALCULATOR, &error);
  Parser *parser = parser_new(grammar);
  Arena arena = {};
  Text text = text_of("not in the grammar"), other = text_of("a = 77; a << 3");
  int given = 0, inherited = 0;
  for (uint64_t seed = 0; seed < GENERATIONS; seed++) {
    Text child = crawlfuzz_mutate(mutator, other, text_of(""), MAX_SIZE, seed);
    inherited += memmem(child.data, child.size, "77", 2) != nullptr;
    Text mutant = crawlfuzz_mutate(mutator, text, other, MAX_SIZE, seed);
    if (!mutant.size)
      continue;
    given++;
    assert_true(mutant.size <= MAX_SIZE && !text_equal(mutant, text));
    text = keep(&arena, mutant);
    assert_non_null(
        parser_parse(parser, grammar->frame_rule, text, &(ParseError){}));
  }
  assert_true(given > GENERATIONS * 9 / 10);
  assert_true(inherited > GENERATIONS / 4);
  arena_free(&arena);
  parser_free(parser);
  grammar_free(grammar);
  crawlfuzz_mutator_close(mutator);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(mutants_are_well_formed),
      cmocka_unit_test(any_bytes_give_one_mutant_that_fits),
      cmocka_unit_test(trimming_gives_a_shorter_path),
      cmocka_unit_test(mutants_of_text_parse),
  };
  return cmocka_run_group_tests(tests, nullptr, nullptr);
}
