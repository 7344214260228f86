// The leads favour the frame that did something rare, and paths that are cheap.

#include "mutators/leads.h"
#include "grammar/path.h"
#include "mutators/mutator.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

enum { FEATURES = 5, RARE_FRAME = 20, DRAWS = 1000, ROOMY = 1 << 20 };

typedef struct {
  Grammar *grammar;
  Mutator *mutator;
  Leads *leads;
  Arena arena;
} Fixture;

static Text fresh_path(Fixture *fixture, uint64_t seed) {
  Text path = mutator_fresh(fixture->mutator, ROOMY, seed);
  return arena_copy(&fixture->arena, path.data, path.size);
}

// Each frame has all features but the first, which `rare` frame alone has.
static void run(Leads *leads, Text path, uint32_t rare, uint64_t work) {
  leads_start(leads, path);
  Text body = path_body(path), bytes;
  for (uint32_t frame = 0; path_next_frame(&body, &bytes); frame++) {
    for (size_t feature = frame != rare; feature < FEATURES; feature++)
      leads_note(leads, feature);
    leads_end_frame(leads);
  }
  leads_end_path(leads, work);
}

static void the_rare_frame_is_picked_most(void **state) {
  Fixture *fixture = *state;
  Random random = {1};
  Lead lead;
  assert_false(leads_pick(fixture->leads, &random, &lead));
  Text rare = fresh_path(fixture, 0);
  run(fixture->leads, rare, RARE_FRAME, 1);
  for (uint64_t seed = 1; seed < 50; seed++)
    run(fixture->leads, fresh_path(fixture, seed), UINT32_MAX, 1);

  int picked = 0;
  for (int i = 0; i < DRAWS; i++) {
    assert_true(leads_pick(fixture->leads, &random, &lead));
    picked += text_equal(lead.path, rare) && lead.frame == RARE_FRAME;
  }
  assert_in_range(picked, DRAWS * 3 / 4, DRAWS);
}

static void a_dear_path_is_passed_over(void **state) {
  Fixture *fixture = *state;
  Text cheap = fresh_path(fixture, 0), dear = fresh_path(fixture, 1);
  run(fixture->leads, cheap, 0, 100);
  run(fixture->leads, dear, 0, 1000);
  Random random = {1};
  int afforded = 0;
  for (int i = 0; i < DRAWS; i++) {
    assert_true(leads_afford(fixture->leads, cheap, &random));
    afforded += leads_afford(fixture->leads, dear, &random);
  }
  assert_in_range(afforded, DRAWS / 20, DRAWS / 5);
}

static void any_frame_can_be_followed(void **state) {
  Fixture *fixture = *state;
  for (uint64_t seed = 0; seed < 20; seed++) {
    Lead lead = {fresh_path(fixture, seed), 0};
    Text body = path_body(lead.path), bytes;
    for (; path_next_frame(&body, &bytes); lead.frame++) {
      Text mutant = mutator_follow(fixture->mutator, lead, lead, 2000, seed);
      assert_in_range(mutant.size, PATH_HEADER_SIZE + 1, 2000);
      assert_false(text_equal(mutant, lead.path));
    }
  }
}

static int set_up(void **state) {
  Fixture *fixture = *state = g_new0(Fixture, 1);
  CrawlfuzzError error;
  fixture->grammar = grammar_open("sqlite", &error);
  fixture->mutator = mutator_new(fixture->grammar);
  fixture->leads = leads_new(FEATURES);
  return 0;
}

static int tear_down(void **state) {
  g_autofree Fixture *fixture = *state;
  leads_free(fixture->leads);
  mutator_free(fixture->mutator);
  grammar_free(fixture->grammar);
  arena_free(&fixture->arena);
  return 0;
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
  const struct CMUnitTest tests[] = {TEST(the_rare_frame_is_picked_most),
                                     TEST(a_dear_path_is_passed_over),
                                     TEST(any_frame_can_be_followed)};
  return cmocka_run_group_tests(tests, nullptr, nullptr);
}
