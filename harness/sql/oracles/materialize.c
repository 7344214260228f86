// A view, subquery or whole FROM clause gives the same as a table of its rows
// that has the same affinities and collations.

#include "harness/sql/oracles/rewrite.h"

typedef struct {
  Arena *arena;
  const Sql *core;
  Sql *name;
  Sql *columns; // a LIST of the COLUMN nodes that it copies
} Copy;

static Sql *copied_column(Copy *copy, Sql *node) {
  size_t position = 0;
  while (position < copy->columns->count &&
         (copy->columns->children[position]->source != node->source ||
          copy->columns->children[position]->column != node->column))
    position++;
  if (position == copy->columns->count)
    sql_append(copy->arena, copy->columns, node);
  // A table's column always has an affinity, which the plus sign takes away.
  return sql_make(copy->arena, SQL_COLUMN,
                  node->column->typing.affinities == AFFINITY_NONE ? "(+$.$)"
                                                                   : "$.$",
                  copy->name, sql_numbered(copy->arena, "m", position));
}

static void check_copy(Check *check, const Copy *copy, Sql *from,
                       Sql *variant) {
  Arena *arena = check->arena;
  Sql *definitions = sql_new_list(arena);
  SQL_EACH(node, copy->columns) {
    Typing typing = node->column->typing;
    if (typing_mixes_affinity(typing) || typing.mixes_collation ||
        !node->column->name.data)
      return;
    sql_append(
        arena, definitions,
        plain_definition(
            arena, sql_numbered(arena, "m", definitions->count)->text, typing));
  }
  Sql *rows =
      with_ctes(check, sql_text(arena, "SELECT $$", copy->columns, from));
  Sql *setup = sql_make(
      arena, SQL_SEQUENCE, "$$",
      sql_text(arena, "CREATE TEMP TABLE $($)", copy->name, definitions),
      sql_text(arena, "INSERT INTO $$", copy->name, rows));
  // Storing a value applies the affinity, which a subquery need not have done.
  Pair pair = {
      .setup = setup,
      .premise = {rows, sql_text(arena, "SELECT * FROM $", copy->name)}};
  if (definitions->count)
    check_same_after(check, pair, variant);
}

static void check_source(Check *check, Copy *copy, Sql *site) {
  Arena *arena = check->arena;
  const Source *source = site->source;
  Sql *results = sql_new_list(arena);
  for (size_t i = 0; i < source->table->column_count; i++) {
    const Column *column = &source->table->columns[i];
    sql_append(arena, results,
               sql_text(arena, "$ AS $",
                        copied_column(
                            copy, scope_reference(arena, source, column, true)),
                        sql_name(arena, column->name)));
  }
  Sql *replacement = sql_text(arena, "(SELECT $ FROM $) AS $", results,
                              copy->name, sql_name(arena, source->name));
  check_copy(check, copy, sql_text(arena, "FROM $", site),
             sql_replace(arena, check->specimen->tree, site, replacement));
}

static Sql *read_copy(Arena *arena, Sql *node, void *context) {
  Copy *copy = context;
  if (node->kind == SQL_COLUMN)
    return node->source && node->source->scope == copy->core->scope
               ? copied_column(copy, node)
               : node;
  // A subquery's result must keep the name that its column gave it.
  const Sql *column = node->kind == SQL_RESULT && node->count == 1
                          ? sql_naming_column(sql_first(node))
                          : nullptr;
  if (column && node->parent->parent != copy->core)
    return sql_text(arena, "$ AS $",
                    sql_map(arena, sql_first(node), read_copy, copy),
                    sql_last(column));
  if (node->parent != copy->core)
    return nullptr;
  if (node->kind == SQL_FROM)
    return sql_text(arena, "FROM $", copy->name);
  return node->kind == SQL_LIST
             ? sql_map(arena, spelled_results(arena, copy->core), read_copy,
                       copy)
             : nullptr;
}

static unsigned variants(const Sql *site) {
  if (site->kind == SQL_FROM)
    return is_outer_core(site->parent) && sql_last(site)->count > 1 &&
           !sql_child(site->parent->parent, SQL_COMPOUND_OPERATOR);
  return (site->kind == SQL_TABLE_SOURCE ||
          site->kind == SQL_SUBQUERY_SOURCE) &&
         site->source->table->kind != TABLE_STORED && site->source->name.data &&
         is_closed(site);
}

static void check_materialized(Check *check, Sql *site, unsigned) {
  Arena *arena = check->arena;
  Copy copy = {arena, site->parent, check_fresh_name(check, "copy"),
               sql_new_list(arena)};
  if (site->kind == SQL_FROM)
    check_copy(check, &copy, site,
               sql_map(arena, check->specimen->tree, read_copy, &copy));
  else if (!reads_rowid(check->specimen->tree))
    check_source(check, &copy, site);
}

const Oracle oracle_materialize = {
    .about = {"materialize",
              "a view or join gives the same as a table of its rows"},
    .odds = 4,
    .variants = variants,
    .check = check_materialized,
    .insists_on = reads_merged,
    .alters_schema = true,
};
