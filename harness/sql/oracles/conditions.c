#include "harness/sql/oracles/conditions.h"
#include "harness/sql/bind/scope.h"

enum { MOST_TESTS = 6, MOST_COLUMNS = 4 };

typedef struct {
  Sql *tests[MOST_TESTS];
  unsigned count;
} Tests;

static void add_tests(Tests *tests, Sql *node) {
  if (!node || node->kind == SQL_SELECT || node->kind == SQL_NESTED_SOURCE)
    return;
  if (tests->count < MOST_TESTS &&
      (sql_is_predicate(node) ||
       (sql_is_expression(node) && node->parent->kind == SQL_WHERE)))
    tests->tests[tests->count++] = node;
  SQL_EACH(child, node) { add_tests(tests, child); }
}

static Tests tests_of(const Sql *core) {
  Tests tests = {};
  add_tests(&tests, sql_child(core, SQL_WHERE));
  add_tests(&tests, sql_child(core, SQL_FROM));
  if (!core->scope->is_aggregate && !core->scope->has_windows)
    add_tests(&tests, sql_list(core));
  return tests;
}

unsigned conditions_count(const Sql *core) {
  size_t columns = MIN(core->scope->last->table->column_count, MOST_COLUMNS);
  return tests_of(core).count +
         (sql_child(core, SQL_WHERE) ? 0 : 2 * (unsigned)columns);
}

Sql *conditions_at(Arena *arena, const Sql *core, unsigned index) {
  Tests tests = tests_of(core);
  if (index < tests.count)
    return tests.tests[index];
  index -= tests.count;
  const Source *source = core->scope->last;
  return sql_make(
      arena, SQL_NULL_TEST, index % 2 ? "$ IS NULL" : "$",
      scope_reference(arena, source, &source->table->columns[index / 2], true));
}
