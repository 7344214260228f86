// When a row conflicts, its upsert does what the UPDATE it stands for would.

#include "harness/sql/oracles/rewrite.h"

enum { MOST_ROWS_TRIED = 4 };

typedef struct {
  const Table *table;
  Sql *proposed; // the name of a table that holds the row
  bool is_faithful;
} Model;

// `excluded.x` has no affinity or collation that a subquery could stand in for,
// so it must not be compared.
static bool is_only_computed_with(const Sql *node) {
  for (node = node->parent; node->kind != SQL_ASSIGNMENT; node = node->parent)
    if (sql_is_predicate(node) || node->kind == SQL_CASE ||
        node->kind == SQL_SELECT || node->kind == SQL_UPSERT ||
        (node->kind == SQL_CALL && (!node->function || node->function->traits)))
      return false;
  return true;
}

static Sql *read_proposed(Arena *arena, Sql *node, void *context) {
  Model *model = context;
  if (node->kind != SQL_COLUMN || !node->source ||
      !node->source->needs_qualifier)
    return nullptr;
  // Only the real table knows which rowid the row would have got.
  model->is_faithful &=
      is_only_computed_with(node) && !node->column->is_rowid &&
      !(node->column->is_generated && table_rowid_alias(model->table));
  return sql_make(arena, SQL_SUBQUERY, "(SELECT $ FROM $)", sql_last(node),
                  model->proposed);
}

// Of several, the last counts.
static Sql *default_of(const Column *column) {
  Sql *last = nullptr;
  SQL_EACH(part, column->definition) {
    last = part->kind == SQL_DEFAULT ? part : last;
  }
  return last;
}

static Sql *definitions_of(Arena *arena, const Table *table) {
  Sql *definitions = sql_new_list(arena);
  for (const Column *column = table->columns;
       column < table->columns + table->column_count; column++)
    sql_append(arena, definitions,
               sql_text(arena, "$$$",
                        plain_definition(arena, column->name, column->typing),
                        default_of(column),
                        sql_child(column->definition, SQL_GENERATED)));
  return definitions;
}

// The condition that finds the conflicting row, or NULL.
static Sql *conflict_test(Arena *arena, const Model *model, const Sql *target) {
  for (const Key *key = model->table->keys; key; key = key->next)
    if (sql_find(key->terms, SQL_COLLATE))
      return nullptr;
  Sql *test = nullptr;
  SQL_EACH(term, sql_list(target)) {
    Sql *key = sql_first(term);
    if (key->kind != SQL_COLUMN || !key->source || key->column->is_generated ||
        key->column == &rowid_column)
      return nullptr;
    test = sql_both(arena, test,
                    sql_text(arena, "$ = (SELECT $ FROM $)", sql_last(key),
                             sql_last(key), model->proposed));
  }
  return test;
}

static unsigned variants(const Sql *site) {
  const Sql *insert = site->parent,
            *target = sql_child(site, SQL_CONFLICT_TARGET);
  if (site->kind != SQL_UPSERT || insert->parent || !sql_list(site) ||
      !target || sql_child(target, SQL_WHERE) || sql_child(insert, SQL_WITH))
    return 0;
  const Sql *values = insert_values(insert);
  return values ? (unsigned)MIN(arm_row_count(values), MOST_ROWS_TRIED) : 0;
}

static void check_update(Check *check, Sql *upsert, unsigned variant) {
  Arena *arena = check->arena;
  const Sql *insert = check->specimen->tree;
  Model model = {isolated_target(check), check_fresh_name(check, "proposed"),
                 true};
  Sql *conflict =
      model.table
          ? conflict_test(arena, &model, sql_child(upsert, SQL_CONFLICT_TARGET))
          : nullptr;
  if (!conflict)
    return;
  Sql *target = sql_child(insert, SQL_TARGET),
      *where = clauses_of(upsert).where;
  Sql *row =
      sql_text(arena, "$ VALUES ($)", sql_child(insert, SQL_COLUMNS),
               arm_row(sql_first(sql_child(insert, SQL_SELECT)), variant));
  Sql *update = sql_make(
      arena, SQL_UPDATE, "UPDATE OR ABORT $ SET $ WHERE $", target,
      sql_map(arena, sql_list(upsert), read_proposed, &model),
      sql_both(arena, conflict,
               where ? sql_map(arena, where, read_proposed, &model) : nullptr));
  Pair pair = {.setup = sql_make(
                   arena, SQL_SEQUENCE, "$$$",
                   // So that there is a row to conflict with.
                   sql_text(arena, "INSERT OR IGNORE INTO $$", target, row),
                   sql_text(arena, "CREATE TEMP TABLE $($)", model.proposed,
                            definitions_of(arena, model.table)),
                   sql_text(arena, "INSERT INTO $$", model.proposed, row)),
               .premise = {sql_text(arena, "SELECT count(*) FROM $ WHERE $",
                                    target, conflict),
                           sql_word(arena, "SELECT 1")}};
  if (model.is_faithful)
    check_writes(check, pair,
                 sql_make(arena, SQL_INSERT, "INSERT OR ABORT INTO $$$", target,
                          row, upsert),
                 update, model.table);
}

const Oracle oracle_upsert = {
    .about = {"upsert", "an upsert does what its UPDATE would"},
    .odds = 100,
    .variants = variants,
    .check = check_update,
};
