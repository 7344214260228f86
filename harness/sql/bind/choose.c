// Names for holes. A hole takes the candidate whose name scores highest with
// it, so adding or deleting one candidate leaves the other choices alone.

#include "harness/sql/bind/binder.h"

#include <xxhash.h>

uint32_t choice_of(const Sql *hole) {
  return hole->spelled ? (uint32_t)XXH3_64bits(hole->text.data, hole->text.size)
                       : hole->symbol;
}

static uint64_t score(uint32_t choice, Text name) {
  return XXH3_64bits_withSeed(name.data, name.size, choice) >> 2;
}

bool is_stored_table(const Object *object) {
  return object->definition->kind == SQL_CREATE_TABLE;
}

bool is_readable_table(const Object *object) {
  return object_is_table(object) && !object->table->is_broken;
}

bool is_writable_table(const Object *object) {
  return is_stored_table(object) ||
         (object->definition->kind == SQL_CREATE_VIRTUAL_TABLE &&
          !object->table->is_read_only);
}

Object *choose_object(Binder *binder, const Sql *schema, Sql *name,
                      ObjectTest *suits) {
  Object *best = name->spelled
                     ? catalog_find(binder->catalog, schema, name->text)
                     : nullptr;
  if (best && suits(best))
    return best;
  if (!binder->repairs)
    return nullptr;
  best = nullptr;
  uint32_t choice = choice_of(name);
  for (Object *object = binder->catalog->objects; object; object = object->next)
    if (suits(object) &&
        (!best || score(choice, object->name) > score(choice, best->name)))
      best = object;
  if (best)
    name->text = best->name;
  return best;
}

static const Table *choose_cte(Binder *binder, const Sql *name) {
  const Table *best = nullptr;
  uint32_t choice = choice_of(name);
  for (const Cte *cte = binder->ctes; cte; cte = cte->next) {
    if (name->spelled && name_equal(cte->table->name, name->text))
      return cte->table;
    // One that goes unused tests nothing, so they get most choices.
    if (!name->spelled && cte->is_ready && choice % 4 != 3 &&
        (!best || score(choice, cte->table->name) > score(choice, best->name)))
      best = cte->table;
  }
  return best;
}

const Table *choose_table(Binder *binder, const Sql *schema, Sql *name) {
  const Table *table = schema ? nullptr : choose_cte(binder, name);
  if (table) {
    name->text = name->spelled ? name->text : table->name;
    return table;
  }
  const Object *object = choose_object(binder, schema, name, is_readable_table);
  if (object)
    return object->table;
  binder->met_unknown_table = true;
  return table_new(binder->arena, TABLE_UNKNOWN, 0);
}

static bool is_free(const Column *column, const Sql *taken, const Sql *end) {
  if (taken)
    SQL_EACH(name, taken) {
      if (name == end)
        break;
      if (name_equal(name->text, column->name))
        return false;
    }
  return !column->is_generated && column->name.data;
}

Column *choose_writable(Binder *binder, const Table *table, Sql *name,
                        const Sql *taken) {
  Column *column = name->spelled ? table_column(table, name->text) : nullptr;
  if (!binder->repairs || (column && is_free(column, taken, name)))
    return column;
  for (size_t i = 0; i < table->column_count; i++) {
    column = &table->columns[(choice_of(name) + i) % table->column_count];
    if (is_free(column, taken, name)) {
      name->text = column->name;
      return column;
    }
  }
  return nullptr;
}

static bool is_declared(const Catalog *catalog, Text name) {
  for (const Object *object = catalog->objects; object; object = object->next)
    if (name_equal(object->name, name))
      return true;
  return false;
}

void choose_new_name(Binder *binder, Sql *declared, const char *prefix) {
  if (!binder->repairs)
    return;
  sql_remove(declared, sql_child(declared, SQL_SCHEMA));
  Sql *name = sql_last(declared);
  for (size_t number = choice_of(name) % 10;
       !name->text.data || is_declared(binder->catalog, name->text); number++)
    name->text = sql_numbered(binder->arena, prefix, number)->text;
}

Text choose_alias(Binder *binder, const char *prefix) {
  return sql_numbered(binder->arena, prefix, binder->names_made++)->text;
}

Text choose_column_name(Binder *binder, const Table *table) {
  for (size_t number = 0;; number++) {
    Text name = sql_numbered(binder->arena, "c", number)->text;
    if (!table_column(table, name))
      return name;
  }
}
