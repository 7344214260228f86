// Repairs the statements that hold no expressions: transactions, DROP,
// ANALYZE and their like.

#include "harness/sql/bind/binder.h"

static bool is_index(const Object *object) {
  return object->definition->kind == SQL_CREATE_INDEX;
}

static bool is_table_or_index(const Object *object) {
  return is_stored_table(object) || is_index(object);
}

static bool is_view(const Object *object) {
  return object->definition->kind == SQL_CREATE_VIEW;
}

static bool is_trigger(const Object *object) {
  return object->definition->kind == SQL_CREATE_TRIGGER;
}

static ObjectTest *dropped_kind(const Sql *drop) {
  return sql_has_word(drop, "INDEX")     ? is_index
         : sql_has_word(drop, "VIEW")    ? is_view
         : sql_has_word(drop, "TRIGGER") ? is_trigger
                                         : is_stored_table;
}

static Sql *quoted(Arena *arena, Text name) {
  return sql_leaf(
      arena, SQL_LITERAL,
      arena_printf(arena, "'%.*s'", TEXT_ARGUMENTS(name_unquoted(name))));
}

// Analysing the schema table makes sqlite_stat1, and then loads it.
static void plant_statistics(Binder *binder, Sql *statement,
                             const Object *object) {
  Arena *arena = binder->arena;
  // The indexes of a table's keys have no names of ours.
  Sql *table = quoted(arena, object->table->name),
      *claim = fresh_word(binder, "statistics");
  Sql *row = is_index(object)
                 ? sql_text(arena, "INSERT INTO sqlite_stat1 VALUES ($, $, $)",
                            table, quoted(arena, object->name), claim)
                 : sql_text(arena,
                            "INSERT INTO sqlite_stat1 SELECT tbl_name, name, $ "
                            "FROM sqlite_master WHERE tbl_name = $",
                            claim, table);
  *statement =
      *sql_make(arena, SQL_SEQUENCE, "$$$",
                sql_make(arena, SQL_MAINTENANCE, "ANALYZE sqlite_master"), row,
                sql_make(arena, SQL_MAINTENANCE, "ANALYZE sqlite_master"));
}

static void repair_named(Binder *binder, Sql *statement, ObjectTest *suits) {
  Sql *name = sql_child(statement, SQL_NAME);
  const Object *object =
      name ? choose_object(binder, nullptr, name, suits) : nullptr;
  binder->is_useless = name && !object;
  // Every write that fires a trigger on what is gone would fail.
  if (object && statement->kind == SQL_DROP && object_is_table(object))
    binder->is_useless = catalog_has_triggers(binder->catalog);
  if (object && statement->kind == SQL_STATISTICS)
    plant_statistics(binder, statement, object);
}

static bool suits_transaction(const Surroundings *state, const Sql *statement) {
  switch (statement->kind) {
  case SQL_BEGIN:
  case SQL_VACUUM:
    return !state->in_transaction;
  case SQL_RELEASE:
    return state->has_savepoint;
  case SQL_COMMIT:
  case SQL_ROLLBACK:
    return sql_has_word(statement, "TO") ? state->has_savepoint
                                         : state->in_transaction;
  default:
    return true;
  }
}

void repair_upkeep(Binder *binder, Sql *statement) {
  if (statement->kind == SQL_ALTER_TABLE)
    repair_alter_table(binder, statement);
  else if (statement->kind == SQL_DROP)
    repair_named(binder, statement, dropped_kind(statement));
  else if (statement->kind == SQL_MAINTENANCE ||
           statement->kind == SQL_STATISTICS)
    repair_named(binder, statement, is_table_or_index);
  else if (statement->kind == SQL_PRAGMA)
    // It would change the meaning of the schema.
    binder->is_useless =
        binder->catalog->objects &&
        sql_mentions(sql_last(statement)->text, "case_sensitive_like");
  else
    binder->is_useless = !suits_transaction(binder->surroundings, statement);
}
