// A statement does the same after an index has been made for it: on one of its
// expressions, or only for the rows where one of them is true.

#include "harness/sql/oracles/rewrite.h"

// The first column, if all of the expression can stand in an index on one
// table.
static bool is_indexable(const Sql *node, const Sql **first) {
  if (node->kind == SQL_COLUMN) {
    if (!*first)
      *first = node;
    return node->source && node->source == (*first)->source &&
           node->column != &rowid_column &&
           node->source->table->kind == TABLE_STORED;
  }
  if (node->kind == SQL_SELECT || node->kind == SQL_IN_TABLE ||
      (node->kind == SQL_CALL &&
       (!node->function || node->function->kind != FUNCTION_SCALAR)))
    return false;
  SQL_EACH(child, node) {
    if (!is_indexable(child, first))
      return false;
  }
  return true;
}

static unsigned variants(const Sql *site) {
  const Sql *first = nullptr;
  return sql_is_expression(site) && site->kind != SQL_ROW &&
                 site->kind != SQL_PARENTHESES && is_indexable(site, &first) &&
                 first
             ? 2
             : 0;
}

static Sql *unqualified(Arena *, Sql *node, void *) {
  return node->kind == SQL_COLUMN ? sql_last(node) : nullptr;
}

// With all of the columns, the index covers any query.
static Sql *covering_terms(Arena *arena, const Table *table, Sql *first) {
  Sql *terms = sql_list_of(arena, first);
  for (size_t i = 0; i < table->column_count; i++)
    sql_append(arena, terms, sql_name(arena, table->columns[i].name));
  return terms;
}

static void check_indexed(Check *check, Sql *site, unsigned variant) {
  Arena *arena = check->arena;
  const Sql *first = nullptr;
  is_indexable(site, &first);
  const Table *table = first->source->table;
  Sql *expression = sql_map(arena, site, unqualified, nullptr);
  bool is_partial = variant && sql_is_predicate(site);
  Sql *key = is_partial ? sql_last(first) : expression;
  Sql *create = sql_text(
      arena,
      is_partial ? "CREATE INDEX $ ON $($) WHERE $" : "CREATE INDEX $ ON $($)",
      check_fresh_name(check, "tailored"), sql_name(arena, table->name),
      variant ? covering_terms(arena, table, key) : key, expression);
  check_same_after(check, (Pair){.between = create}, check_original(check));
}

const Oracle oracle_new_index = {
    .about = {"new-index", "adding an index changes no result"},
    .odds = 6,
    .variants = variants,
    .check = check_indexed,
    .alters_schema = true,
};
