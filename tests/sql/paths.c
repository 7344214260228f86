// Properties of paths on their way through the reifier and the oracles.

#include "grammar/random.h"
#include "harness/core/import.h"
#include "harness/sql/engine/database.h"
#include "harness/sql/tree/script.h"
#include "mutators/mutator.h"
#include "tests/sql/fixture.h"

const CrawlfuzzTarget *const crawlfuzz_targets[] = {&crawlfuzz_sql_target,
                                                    nullptr};

enum { PATH_SIZE = 1 << 14 };

static const Outcome *run_path(Session *session, Text path, bool with_oracles) {
  return run_job(session,
                 &(Job){.data = path, .without_oracles = !with_oracles});
}

// Every fourth is new, and the others are mutants of the one before.
static Text next_path(Mutator *mutator, GString *last, uint64_t seed) {
  Text old = {last->str, last->len};
  Text path = seed % 4 ? mutator_mutate(mutator, old, old, PATH_SIZE, seed)
                       : mutator_fresh(mutator, PATH_SIZE, seed);
  g_string_append_len(g_string_truncate(last, 0), path.data, (gssize)path.size);
  return path;
}

static void any_bytes_run(void **) {
  Session *session = open_sqlite(nullptr, nullptr);
  assert_null(run_path(session, text_of(""), true)->error);
  Random random = {1};
  uint64_t statements = 0;
  const size_t most = __has_feature(address_sanitizer) ? 1 << 16 : 1 << 20;
  for (size_t size = 1; size <= most; size += size < 256 ? 1 : 15 * size) {
    g_autofree char *noise = g_malloc(size);
    for (size_t i = 0; i < size; i++)
      noise[i] = (char)random_next(&random);
    statements += run_path(session, (Text){noise, size}, size < 10000)
                      ->counts.statements_ok;
  }
  assert_true(statements > 100);
  session_close(session);
}

// Damage reaches the holes of spelled statements, and the rules of weight 0.
static void damaged_seeds_run(void **) {
  Session *session = open_sqlite(nullptr, nullptr);
  Mutator *mutator = mutator_new(session->grammar);
  g_autoptr(GDir) seeds = g_dir_open("corpus/sql", 0, nullptr);
  Random random = {2};
  uint64_t statements = 0;
  for (const char *name; (name = g_dir_read_name(seeds));) {
    g_autofree char *file = g_build_filename("corpus/sql", name, nullptr),
                    *script = nullptr;
    assert_true(g_file_get_contents(file, &script, nullptr, nullptr));
    g_autoptr(GArray) notes = import_notes_new();
    g_autoptr(GString) seed = import_text(session, text_of(script), notes);
    assert_int_equal(notes->len, 0);
    Text whole = text_in(seed);
    for (int round = 0; round < 60; round++) {
      Text path = mutator_mutate(mutator, whole, whole, PATH_SIZE,
                                 random_next(&random));
      g_autofree char *bytes = g_memdup2(path.data, path.size);
      for (size_t i = 0; i < path.size / 50; i++)
        bytes[random_below(&random, (uint32_t)path.size)] =
            (char)random_next(&random);
      statements += run_path(session, (Text){bytes, path.size}, round % 4 == 0)
                        ->counts.statements_ok;
    }
  }
  assert_true(statements > 1000);
  mutator_free(mutator);
  session_close(session);
}

static void a_path_repeats_and_its_text_parses_back(void **) {
  Session *session = open_sqlite(nullptr, nullptr);
  Mutator *mutator = mutator_new(session->grammar);
  g_autoptr(GString) last = g_string_new(nullptr);
  for (uint64_t seed = 0; seed < 60; seed++) {
    Text path = next_path(mutator, last, seed);
    Outcome first = *run_path(session, path, true);
    g_autofree char *text = g_strdup(first.echo.data);
    const Outcome *again = run_path(session, path, true);
    assert_string_equal(again->echo.data, text);
    assert_int_equal(again->checks, first.checks);
    assert_int_equal(again->finding_count, first.finding_count);

    g_autoptr(GArray) notes = import_notes_new();
    g_autoptr(GString) parsed = import_text(session, text_of(text), notes);
    assert_int_equal(notes->len, 0);
    // A statement that failed to compile would now be repaired.
    if (first.counts.statements_ok == first.counts.statements)
      assert_string_equal(run_path(session, text_in(parsed), false)->echo.data,
                          text);
  }
  mutator_free(mutator);
  session_close(session);
}

static void assert_mostly_valid(const char *release) {
  Session *session = open_sqlite(release, nullptr);
  Mutator *mutator = mutator_new(session->grammar);
  g_autoptr(GString) last = g_string_new(nullptr);
  CrawlfuzzCounts all = {};
  for (uint64_t seed = 0; seed < 400; seed++) {
    // Old releases crash.
    Job job = {.data = next_path(mutator, last, seed), .without_oracles = true};
    CrawlfuzzCounts counts =
        (release ? run_isolated(session, &job, 10) : run_job(session, &job))
            ->counts;
    all.statements += counts.statements;
    all.statements_ok += counts.statements_ok;
    all.queries += counts.queries;
    all.queries_with_rows += counts.queries_with_rows;
  }
  assert_in_range(all.statements_ok * 1000 / all.statements, 980, 1000);
  assert_in_range(all.queries_with_rows * 1000 / all.queries, 500, 1000);
  mutator_free(mutator);
  session_close(session);
}

static void is_valid_on_the_linked_sqlite(void **) {
  assert_mostly_valid(nullptr);
}

static void is_valid_on_the_oldest_and_newest(void **) {
  assert_mostly_valid("3.24.0");
  assert_mostly_valid("3.54.1");
}

static void add_plans(const Engine *engine, Text script, GString *plans) {
  Database database;
  Arena arena = {};
  database_open(&database, engine, budget_generated);
  for (Text sql; (sql = script_next_statement(&script)).data;) {
    const Rows *rows = database_rows(
        &database, &arena,
        arena_printf(&arena, "EXPLAIN QUERY PLAN %.*s", TEXT_ARGUMENTS(sql)));
    for (const Row *row = rows ? rows->first : nullptr; row; row = row->next)
      g_string_append_printf(plans, "%s\n", row->values[3].bytes.data);
    database_run(&database, arena_copy(&arena, sql.data, sql.size), nullptr);
  }
  database_close(&database);
  arena_free(&arena);
}

static void the_planner_is_made_to_act(void **) {
  Session *session = open_sqlite(nullptr, nullptr);
  Mutator *mutator = mutator_new(session->grammar);
  Engine engine;
  CrawlfuzzError error;
  assert_true(engine_load(&engine, nullptr, &error));
  g_autoptr(GString) plans = g_string_new(nullptr);
  for (uint64_t seed = 0; seed < 400; seed++)
    add_plans(
        &engine,
        run_path(session, mutator_fresh(mutator, PATH_SIZE, seed), false)->echo,
        plans);
  const char *const techniques[] = {
      "MULTI-INDEX OR", "AUTOMATIC PARTIAL", "RIGHT-JOIN",
      "ANY(",           "BLOOM FILTER",      "<expr>=?",
      "=? AND c",       "FOR IN-OPERATOR",   "CO-ROUTINE"};
  for (size_t i = 0; i < G_N_ELEMENTS(techniques); i++)
    if (!strstr(plans->str, techniques[i]))
      fail_msg("no plan has %s", techniques[i]);
  mutator_free(mutator);
  session_close(session);
}

// Without what the faults in docs/bugs-found.md need.
static void raises_no_alarm_on_the_newest(void **) {
  Session *session = open_sqlite("3.54.1", "generated,right_join,exists");
  Mutator *mutator = mutator_new(session->grammar);
  g_autoptr(GString) last = g_string_new(nullptr);
  uint64_t checks = 0;
  for (uint64_t seed = 0; checks < 50000; seed++) {
    const Outcome *outcome =
        run_path(session, next_path(mutator, last, seed), true);
    if (outcome->finding_count)
      fail_msg("%s", outcome->findings->reproducer.data);
    checks += outcome->checks;
  }
  mutator_free(mutator);
  session_close(session);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(damaged_seeds_run),
      cmocka_unit_test(a_path_repeats_and_its_text_parses_back),
      cmocka_unit_test(is_valid_on_the_linked_sqlite),
      cmocka_unit_test(is_valid_on_the_oldest_and_newest),
      cmocka_unit_test(the_planner_is_made_to_act),
      cmocka_unit_test(raises_no_alarm_on_the_newest),
      cmocka_unit_test(any_bytes_run),
  };
  return cmocka_run_group_tests(tests, nullptr, nullptr);
}
