// Generated queries against rewrites of themselves, and conditions in C.

#include "grammar/random.h"
#include "grammar/walk.h"
#include "harness/sql/equiv/equiv.h"
#include "harness/sql/language/convert.h"
#include "harness/sql/tree/render.h"
#include "harness/sql/tree/script.h"
#include "harness/sql/workspace.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

const CrawlfuzzTarget *const crawlfuzz_targets[] = {nullptr};

enum { QUERIES = 150, RUNS = 400, TAPE_SIZE = 120 };

static const char SCHEMA[] =
    "CREATE TABLE t(a INT, b INT, c TEXT);"
    "CREATE TABLE u(d INT PRIMARY KEY, e REAL, f TEXT CHECK (f <> ''));";

typedef struct {
  Equiv *equiv;
  Engine engine;
  Grammar *grammar;
  Walker *walker;
  Workspace workspace;
  Random random;
} Fixture;

static int set_up(void **state) {
  CrawlfuzzError error;
  Fixture *fixture = *state = g_new0(Fixture, 1);
  fixture->equiv = equiv_new();
  engine_load(&fixture->engine, nullptr, &error);
  fixture->grammar = grammar_from_text(language_sqlite, &error);
  fixture->walker = walker_new(fixture->grammar);
  Database database;
  database_open(&database, &fixture->engine, budget_written);
  Language *language = language_new(fixture->grammar, &database,
                                    (const char *[]){nullptr}, &error);
  database_close(&database);
  Workspace *workspace = &fixture->workspace;
  workspace_open(workspace, language, &fixture->engine, budget_generated);
  for (Text rest = text_of(SCHEMA), sql;
       (sql = script_next_statement(&rest)).data;) {
    Sql *create = convert_text(language, &workspace->arena, sql, nullptr);
    workspace_bind(workspace, create);
    workspace_apply(workspace, create, create->text);
  }
  return 0;
}

static int tear_down(void **state) {
  Fixture *fixture = *state;
  workspace_close(&fixture->workspace);
  language_free(fixture->workspace.language);
  workspace_free(&fixture->workspace);
  walker_free(fixture->walker);
  grammar_free(fixture->grammar);
  equiv_free(fixture->equiv);
  g_free(fixture);
  return 0;
}

static Sql *filter_of(const Sql *query) {
  return sql_operand(sql_child(sql_child(query, SQL_CORE), SQL_WHERE));
}

// A query of the fuzzer's own, with a WHERE clause.
static Sql *generate(Fixture *fixture) {
  Workspace *workspace = &fixture->workspace;
  for (;;) {
    char *tape = arena_take(&workspace->arena, TAPE_SIZE);
    for (size_t i = 0; i < TAPE_SIZE; i++)
      tape[i] = (char)random_next(&fixture->random);
    const Node *tree =
        walk_frame(fixture->walker, &workspace->arena, (Text){tape, TAPE_SIZE});
    Frame frame = convert_frame(workspace->language, &workspace->arena, tree);
    Sql *query = frame.statement;
    if (query && query->kind == SQL_SELECT &&
        workspace_repair(workspace, query, frame.seed) && filter_of(query) &&
        database_compiles(&workspace->database, query->text))
      return query;
  }
}

// The number of rows in the database that it finds, or -1 for none.
static int solve(Fixture *fixture, Request request, Text queries) {
  Problem problem;
  Trouble trouble = {};
  problem_init(&problem, "test", DIALECT_SQLITE);
  problem.schema = problem_passage(&problem, "schema", text_of(SCHEMA));
  assert_true(problem_add_queries(&problem, "queries", queries, &trouble));
  request.seconds = 600;
  request.without_solver = true;
  Solution solution;
  if (!equiv_solve(fixture->equiv, &problem, &request, &solution, &trouble) &&
      !trouble.is_unsupported)
    fail_msg("%s\n%s", trouble.error.message, queries.data);
  int rows = solution.is_found ? (int)solution.row_count : -1;
  arena_free(&solution.arena);
  problem_clear(&problem);
  return rows;
}

// The query, and the same with another node in one place.
static Text pair(Fixture *fixture, Sql *query, const Sql *node, Sql *other) {
  Arena *arena = &fixture->workspace.arena;
  return arena_printf(
      arena, "%s;\n%s", query->text.data,
      sql_render(arena, sql_replace(arena, query, node, other)).data);
}

static bool is_refuted(Fixture *fixture, Text queries) {
  return solve(fixture, (Request){GOAL_DIFFERENCE, .runs = RUNS}, queries) >= 0;
}

static void test_rewrites_are_never_refuted(void **state) {
  // The relations of the oracles: negation, NoREC, and partitioning.
  static const char *const REWRITES[] = {"NOT (NOT #)",
                                         "CASE WHEN $ THEN 1 ELSE 0 END = 1",
                                         "NOT ((NOT #) IS TRUE OR # IS NULL)"};
  Fixture *fixture = *state;
  for (size_t i = 0; i < QUERIES; i++) {
    Sql *query = generate(fixture), *filter = filter_of(query);
    Text queries =
        pair(fixture, query, filter,
             sql_text(&fixture->workspace.arena,
                      REWRITES[i % G_N_ELEMENTS(REWRITES)], filter, filter));
    if (is_refuted(fixture, queries))
      fail_msg("refuted:\n%s", queries.data);
  }
}

static void test_changed_operators_are_mostly_refuted(void **state) {
  Fixture *fixture = *state;
  size_t refuted = 0;
  for (size_t tried = 0; tried < QUERIES;) {
    Sql *query = generate(fixture), *test = sql_unwrapped(filter_of(query));
    if (test->kind != SQL_ORDERING && test->kind != SQL_EQUALITY)
      continue;
    Sql *sign = test->children[1];
    Sql *other =
        sql_word(&fixture->workspace.arena, sql_is_word(sign, "<") ? ">" : "<");
    refuted += is_refuted(fixture, pair(fixture, query, sign, other));
    tried++;
  }
  print_message("%zu of %d were refuted\n", refuted, QUERIES);
  assert_true(refuted > QUERIES / 2);
}

static bool has_that_many_rows(const Rows *const *results, size_t count,
                               void *context) {
  return count == 1 && results[0]->count == *(size_t *)context;
}

static void test_condition_in_c(void **state) {
  size_t wanted = 9;
  Request request = {GOAL_WITNESS, .runs = 10 * RUNS,
                     .condition = has_that_many_rows, .context = &wanted};
  assert_int_equal(solve(*state, request, text_of("SELECT 1 FROM t, t AS v")),
                   3);
  wanted = 5;
  assert_int_equal(solve(*state, request, text_of("SELECT 1 FROM t, t AS v")),
                   -1);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(test_rewrites_are_never_refuted),
      cmocka_unit_test(test_changed_operators_are_mostly_refuted),
      cmocka_unit_test(test_condition_in_c),
  };
  return cmocka_run_group_tests(tests, set_up, tear_down);
}
