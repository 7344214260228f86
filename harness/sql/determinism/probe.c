// Asks the database whether a hazard is real.

#include "harness/sql/determinism/analysis.h"
#include "harness/sql/tree/render.h"

#include <math.h>

// SQLite gives a function its engine only through that engine.
static const Engine *probing_engine;

static void identity(sqlite3_context *context, int count,
                     sqlite3_value **values) {
  uint64_t hash = 0;
  for (int i = 0; i < count; i++)
    hash = value_hash(probing_engine, values[i], hash);
  probing_engine->result_int64(context, (int64_t)hash);
}

// Small multiples of a quarter add up exactly in any order.
static void inexact(sqlite3_context *context, int, sqlite3_value **values) {
  if (probing_engine->value_type(values[0]) == SQLITE_NULL)
    return;
  double quarters = probing_engine->value_double(values[0]) * 4;
  probing_engine->result_int64(context, fabs(quarters) > 0x1p36 ||
                                            quarters != floor(quarters));
}

static Database *probed_database(Workspace *workspace) {
  Database *database = &workspace->database;
  probing_engine = database->engine;
  if (!database->has_probes) {
    probing_engine->create_function(database->connection, "crawlfuzz_identity",
                                    -1, SQLITE_UTF8, nullptr, identity, nullptr,
                                    nullptr);
    probing_engine->create_function(database->connection, "crawlfuzz_inexact",
                                    1, SQLITE_UTF8, nullptr, inexact, nullptr,
                                    nullptr);
  }
  database->has_probes = true;
  return database;
}

Sql *mark_identity(Analysis *analysis, Sql *values) {
  return sql_text(analysis->arena, "crawlfuzz_identity($)", values);
}

Sql *mark_inexact(Analysis *analysis, Sql *value) {
  return sql_text(analysis->arena, "crawlfuzz_inexact($)", value);
}

void append_keys(Analysis *analysis, Sql *list, const Sql *terms,
                 const Scope *scope) {
  if (terms)
    SQL_EACH(term, terms) {
      Sql *key = term->kind == SQL_TERM ? sql_first(term) : term;
      sql_append(analysis->arena, list,
                 scope ? scope_term(analysis->arena, scope, key) : key);
    }
}

void marks_add(Analysis *analysis, Marks *marks, Clauses clauses,
               const Sql *keys, Sql *mark) {
  Arena *arena = analysis->arena;
  clauses.distinct = nullptr;
  clauses.results =
      sql_list_of(arena, sql_text(arena, "$ AS mark, 0 AS key0", mark));
  marks->key_count = 0;
  // The plus sign takes away a key's affinity and leaves its collation.
  SQL_EACH(key, keys) {
    sql_append(arena, clauses.results,
               sql_text(arena, "+($) AS $", key,
                        sql_numbered(arena, "key", ++marks->key_count)));
  }
  Sql *core = clauses_join(arena, clauses);
  marks->query = marks->query
                     ? sql_text(arena, "$ UNION ALL $", marks->query, core)
                     : core;
}

static Sql *for_each_row(Arena *arena, Sql *from, Sql *where, Sql *query) {
  Sql *test = sql_make(arena, SQL_EXISTS, "EXISTS ($)", query);
  return clauses_join(arena, (Clauses){.results = sql_integer(arena, 1),
                                       .from = from,
                                       .where = sql_both(arena, where, test)});
}

// The rows on which `part` of the join is evaluated.
static Sql *joined_so_far(Arena *arena, const Sql *join, const Sql *part) {
  const Sql *sources = join->parent;
  Sql *left = sql_node(arena, SQL_SOURCES, sources->children,
                       sql_position(sources, join));
  return part->kind == SQL_ON
             ? sql_text(arena, "FROM $, $", left, join->children[1])
             : sql_text(arena, "FROM $", left);
}

static const Scope *scope_around(const Sql *node) {
  while (node->kind != SQL_CORE && !sql_is_write(node))
    node = node->parent;
  return node->scope;
}

// The scope whose rows `node` evaluates `child` on, or NULL.
static const Scope *scope_evaluating(const Sql *node, const Sql *child) {
  if (node->kind == SQL_SELECT)
    return child->kind == SQL_ORDER_BY ? select_first_arm(node)->scope
                                       : nullptr;
  bool has_rows = node->kind == SQL_CORE || node->kind == SQL_UPDATE ||
                  node->kind == SQL_DELETE;
  return has_rows && child->kind != SQL_FROM ? node->scope : nullptr;
}

// Wraps the query in the queries around `site` that it reads from, and in their
// CTEs. NULL if that cannot be done.
static Sql *made_standalone(Arena *arena, const Sql *site, Sql *query) {
  for (const Sql *child = site, *node; (node = child->parent); child = node) {
    const Scope *scope = scope_evaluating(node, child);
    if (node->kind == SQL_JOIN && child->kind != SQL_SUBQUERY_SOURCE &&
        child->kind != SQL_NESTED_SOURCE &&
        scope_is_read(scope_around(node), query))
      query = for_each_row(arena, joined_so_far(arena, node, child), nullptr,
                           query);
    if (scope && scope_is_read(scope, query)) {
      Clauses outer = clauses_of(scope->node);
      bool is_filter = child->kind == SQL_WHERE;
      // It has a row of NULLs even when its tables are empty.
      if (scope->is_aggregate && !outer.keys && !is_filter)
        return nullptr;
      query = for_each_row(arena, scope_from(arena, scope),
                           is_filter ? nullptr : outer.where, query);
    }
    if (sql_child(node, SQL_WITH))
      query = sql_text(arena, "$ SELECT 1 WHERE EXISTS ($)",
                       sql_child(node, SQL_WITH), query);
  }
  return query;
}

static bool may_give_row(Database *database, Text sql, uint32_t switched_off) {
  uint32_t before = database->switched_off;
  database_switch_off(database, switched_off);
  Answer answer = database_run(database, sql, nullptr);
  database_switch_off(database, before);
  return !answer.ok || answer.row_count;
}

bool probe_finds_row(Analysis *analysis, const Sql *site, Sql *query) {
  if (analysis->result.hazard || analysis->in_trigger ||
      !(query = made_standalone(analysis->arena, site, query)))
    return true;
  Database *database = probed_database(analysis->workspace);
  Text sql = sql_render(analysis->arena, query);
  // A fault of the planner could hide the row, so the plainest plan looks too.
  return may_give_row(database, sql, 0) ||
         may_give_row(database, sql, UINT32_MAX);
}

bool probe_finds_group(Analysis *analysis, const Sql *site, Marks marks,
                       const char *condition) {
  Arena *arena = analysis->arena;
  Sql *keys = sql_new_list(arena);
  for (size_t i = 0; i <= marks.key_count; i++)
    sql_append(arena, keys, sql_numbered(arena, "key", i));
  return probe_finds_row(
      analysis, site,
      sql_text(arena, "SELECT 1 FROM ($ LIMIT -1 OFFSET 0) GROUP BY $ HAVING $",
               marks.query, keys, sql_word(arena, condition)));
}
