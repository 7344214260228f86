// ALTER TABLE. The catalog is read again afterwards, so only repair is needed.

#include "harness/sql/bind/binder.h"

static void repair_added_column(Binder *binder, Sql *definition, Table *table) {
  repair_column(binder, definition, table->is_strict);
  sql_first(definition)->text = choose_column_name(binder, table);
  // The rows that are there could not meet these.
  for (size_t i = definition->count; i--;) {
    const Sql *part = definition->children[i];
    if (part->kind == SQL_PRIMARY_KEY || part->kind == SQL_UNIQUE ||
        part->kind == SQL_NOT_NULL || part->kind == SQL_REFERENCES ||
        part->kind == SQL_CHECK || sql_has_word(part, "STORED") ||
        (part->kind == SQL_DEFAULT && sql_has_word(part, "(")))
      sql_remove(definition, part);
  }
  Table scratch = *table;
  scratch.echoes = nullptr;
  bind_column_expressions(binder, definition, &scratch);
}

static bool is_filled_by_trigger(const Catalog *catalog, const Object *table) {
  CATALOG_EACH(trigger, catalog, SQL_CREATE_TRIGGER) {
    SQL_EACH(step, trigger->definition) {
      if (step->kind == SQL_INSERT &&
          name_equal(sql_child(sql_child(step, SQL_TARGET), SQL_NAME)->text,
                     table->name))
        return true;
    }
  }
  return false;
}

void repair_alter_table(Binder *binder, Sql *alter) {
  Sql *target = sql_child(alter, SQL_TARGET), *change = sql_last(alter);
  const Object *object = choose_object(
      binder, nullptr, sql_child(target, SQL_NAME), is_stored_table);
  // A trigger would then have too few values, or read a column that is gone.
  bool breaks_triggers =
      object && (change->kind == SQL_ADD_COLUMN
                     ? is_filled_by_trigger(binder->catalog, object)
                     : sql_has_word(change, "DROP") &&
                           catalog_has_triggers(binder->catalog));
  if ((binder->is_useless = !object || breaks_triggers))
    return;
  Table *table = object->table;
  Sql *name = sql_child(change, SQL_NAME);
  if (change->kind == SQL_RENAME_TABLE) {
    choose_new_name(binder, change, "t");
  } else if (change->kind == SQL_ADD_COLUMN) {
    repair_added_column(binder, sql_last(change), table);
  } else if (name) {
    choose_writable(binder, table, name, nullptr);
    if (change->kind == SQL_RENAME_COLUMN)
      sql_last(change)->text = choose_column_name(binder, table);
  } else {
    Sql *constraint = sql_child(alter, SQL_CONSTRAINT_NAME);
    if (constraint)
      sql_last(constraint)->text = choose_alias(binder, "k");
    enter_table(binder, alter, table);
    bind_clause(binder, sql_child(alter, SQL_CHECK));
  }
}
