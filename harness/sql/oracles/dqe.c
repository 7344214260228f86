// UPDATE and DELETE change the rows that SELECT says they will.

#include "harness/sql/oracles/rewrite.h"

static unsigned variants(const Sql *site) {
  return !site->parent &&
         (site->kind == SQL_UPDATE || site->kind == SQL_DELETE) &&
         !sql_child(site, SQL_FROM) && !sql_child(site, SQL_LIMIT) &&
         !sql_find(sql_list(site), SQL_COLUMNS);
}

// Of several assignments to one column, the last wins.
static Sql *assigned_value(const Sql *write, const Column *column) {
  Sql *value = nullptr;
  if (sql_list(write))
    SQL_EACH(assignment, sql_list(write)) {
      if (name_equal(sql_first(assignment)->text, column->name))
        value = sql_last(assignment);
    }
  return value;
}

static bool assigns_only_columns(const Sql *write, const Table *table) {
  if (sql_list(write))
    SQL_EACH(assignment, sql_list(write)) {
      if (!table_column(table, sql_first(assignment)->text))
        return false;
    }
  return true;
}

static void check_prediction(Check *check, Sql *write, unsigned) {
  Arena *arena = check->arena;
  const Table *table = isolated_target(check);
  if (!table || !assigns_only_columns(write, table))
    return;
  Sql *where = clauses_of(write).where, *target = sql_child(write, SQL_TARGET);
  where = where ? where : sql_integer(arena, 1);
  Sql *definitions = sql_new_list(arena), *names = sql_new_list(arena),
      *values = sql_new_list(arena);
  for (const Column *column = table->columns;
       column < table->columns + table->column_count; column++) {
    if (column->is_generated)
      continue;
    Sql *name = sql_name(arena, column->name),
        *value = assigned_value(write, column);
    sql_append(arena, definitions,
               plain_definition(arena, column->name, column->typing));
    sql_append(arena, names, name);
    sql_append(arena, values,
               value ? sql_text(arena, "CASE WHEN $ THEN $ ELSE $ END", where,
                                value, name)
                     : name);
  }
  Sql *model = check_fresh_name(check, "predicted");
  Sql *rows =
      sql_text(arena,
               write->kind == SQL_DELETE
                   ? "SELECT $ FROM $ WHERE CASE WHEN $ THEN 0 ELSE 1 END"
                   : "SELECT $ FROM $",
               values, target, where);
  // No row may be skipped or replaced.
  Sql *verb = sql_child(write, SQL_VERB);
  Sql *strict =
      verb ? sql_replace(arena, write, verb, sql_word(arena, "UPDATE OR ABORT"))
           : write;
  check_pair(check,
             (Pair){.before = sql_make(arena, SQL_SEQUENCE, "$$",
                                       sql_text(arena, "CREATE TEMP TABLE $($)",
                                                model, definitions),
                                       sql_text(arena, "INSERT INTO $$", model,
                                                with_ctes(check, rows))),
                    .left = sql_text(arena, "SELECT * FROM $", model),
                    .between = strict,
                    .right = sql_text(arena, "SELECT $ FROM $", names,
                                      sql_name(arena, table->name))});
}

const Oracle oracle_dqe = {
    .about = {"dqe",
              "UPDATE and DELETE change the rows that SELECT says they will"},
    .odds = 70,
    .variants = variants,
    .check = check_prediction,
};
