// For a write of one row, an AFTER trigger does what its body would do if it
// were run next. Tables hold the old and the new row.

#include "harness/sql/oracles/rewrite.h"

typedef struct {
  Check *check;
  const Table *table;
  Sql *old_row, *new_row; // names of tables
} Inlining;

// Of NEW and OLD, only a rowid has an affinity.
static Sql *read_rows(Arena *arena, Sql *node, void *context) {
  const Inlining *inlining = context;
  if (node->kind != SQL_COLUMN || !node->source ||
      node->source->scope->node->kind != SQL_CREATE_TRIGGER)
    return nullptr;
  return sql_make(arena, SQL_SUBQUERY,
                  node->column->is_rowid ? "(SELECT $ FROM $)"
                                         : "(+(SELECT $ FROM $))",
                  node->column == &rowid_column ? sql_word(arena, "own_rowid")
                                                : sql_last(node),
                  name_is(node->source->name, "old") ? inlining->old_row
                                                     : inlining->new_row);
}

static bool fires_for(const Sql *trigger, const Sql *write) {
  const Sql *event = sql_child(trigger, SQL_EVENT);
  return sql_has_word(sql_child(trigger, SQL_TIMING), "AFTER") &&
         event->count == 1 && !sql_child(trigger, SQL_WHERE) &&
         !sql_find(trigger, SQL_RAISE) && !sql_has_word(trigger, "RAISE") &&
         sql_has_word(event, write_event(write));
}

// A subquery would lose the collation of NEW and OLD, and conflicts or a new
// rowid would hide the row.
static bool can_follow_row(Check *check, const Table *table, const Sql *write) {
  Database *database = &check->workspace.database;
  if (write->kind == SQL_UPDATE)
    SQL_EACH(assignment, sql_list(write)) {
      const Column *column = table_column(table, sql_first(assignment)->text);
      if (!column || column->is_rowid)
        return false;
    }
  return table->has_rowid && !table_column(table, rowid_column.name) &&
         !sql_find(table->definition, SQL_ON_CONFLICT) &&
         !sql_find(table->definition, SQL_COLLATION) &&
         !database_has_setting(database, check->arena, "recursive_triggers") &&
         !database_has_setting(database, check->arena, "foreign_keys");
}

// The write without a conflict clause, which would override those of the body.
static Sql *plain_write(Arena *arena, Sql *write) {
  Sql *target = sql_child(write, SQL_TARGET);
  if (write->kind == SQL_INSERT)
    return sql_make(arena, SQL_INSERT, "INSERT INTO $$ VALUES ($)", target,
                    sql_child(write, SQL_COLUMNS),
                    arm_row(sql_first(sql_child(write, SQL_SELECT)), 0));
  Sql *verb = sql_child(write, SQL_VERB);
  return verb ? sql_replace(arena, write, verb, sql_word(arena, "UPDATE"))
              : write;
}

static Sql *inlined(Inlining *inlining, const Object *trigger, Sql *write) {
  Arena *arena = inlining->check->arena;
  Sql *steps = sql_make(
      arena, SQL_SEQUENCE, "$$",
      sql_text(arena, "DROP TRIGGER $", sql_name(arena, trigger->name)), write);
  Sql *rowid =
      write->kind == SQL_INSERT
          ? sql_word(arena, "last_insert_rowid()")
          : sql_text(arena, "(SELECT own_rowid FROM $)", inlining->old_row);
  sql_append(arena, steps,
             sql_text(arena,
                      "CREATE TEMP TABLE $ AS SELECT rowid AS own_rowid, * "
                      "FROM $ WHERE rowid = $",
                      inlining->new_row, sql_name(arena, inlining->table->name),
                      rowid));
  SQL_EACH(step, trigger->definition) {
    if (sql_is_write(step))
      sql_append(arena, steps, sql_map(arena, step, read_rows, inlining));
  }
  return steps;
}

static unsigned variants(const Sql *site) {
  if (site->parent || !sql_is_write(site) || sql_child(site, SQL_WITH) ||
      sql_child(site, SQL_FROM) || sql_child(site, SQL_LIMIT))
    return 0;
  const Sql *select = sql_child(site, SQL_SELECT);
  return site->kind != SQL_INSERT ||
         (select && sql_first(select)->kind == SQL_VALUES);
}

static const Table *first_written(const Sql *trigger) {
  SQL_EACH(step, trigger) {
    if (sql_is_write(step) && step->scope)
      return sql_child(step, SQL_TARGET)->source->table;
  }
  return nullptr;
}

static void check_inlined(Check *check, Sql *write, unsigned) {
  Arena *arena = check->arena;
  Sql *target = sql_child(write, SQL_TARGET);
  const Table *table = target->source->table;
  const Object *trigger = table->newest_trigger;
  if (table->trigger_count != 1 || !fires_for(trigger->definition, write) ||
      !first_written(trigger->definition) ||
      !can_follow_row(check, table, write))
    return;
  Inlining inlining = {check, table, check_fresh_name(check, "old_row"),
                       check_fresh_name(check, "new_row")};
  Pair pair = {};
  if (write->kind != SQL_INSERT)
    pair = (Pair){
        .setup = sql_text(
            arena,
            "CREATE TEMP TABLE $ AS SELECT rowid AS own_rowid, * FROM $$",
            inlining.old_row, target, sql_child(write, SQL_WHERE)),
        .premise = {sql_text(arena, "SELECT count(*) FROM $", inlining.old_row),
                    sql_word(arena, "SELECT 1")}};
  write = plain_write(arena, write);
  check_writes(check, pair, write, inlined(&inlining, trigger, write),
               first_written(trigger->definition));
}

const Oracle oracle_trigger = {
    .about = {"trigger", "a trigger does what its body would"},
    .odds = 100,
    .variants = variants,
    .check = check_inlined,
};
