// A refill replaces the rows of several tables.

#include "harness/sql/bind/binder.h"

static size_t count_writable(const Catalog *catalog) {
  size_t count = 0;
  for (const Object *object = catalog->objects; object; object = object->next)
    count += is_writable_table(object);
  return count;
}

static Text writable_name(const Catalog *catalog, size_t position) {
  const Object *object = catalog->objects;
  while (!is_writable_table(object) || position--)
    object = object->next;
  return object->name;
}

static void add_writes(Binder *binder, Sql *writes, Sql *fill, Text table) {
  SQL_EACH(write, fill) {
    if (!sql_is_write(write))
      continue;
    Sql *target = sql_child(write, SQL_TARGET);
    *sql_child(target, SQL_NAME) = *sql_name(binder->arena, table);
    binder->place = (Place){};
    bind_statement(binder, write);
    sql_append(binder->arena, writes, write);
  }
}

void repair_refill(Binder *binder, Sql *refill) {
  size_t count = count_writable(binder->catalog), filled = 0;
  size_t first = binder_below(binder, count);
  Sql *writes = sql_node(binder->arena, SQL_REFILL, nullptr, 0);
  binder->in_refill = true;
  SQL_EACH(fill, refill) {
    if (fill->kind == SQL_SEQUENCE && filled < count)
      add_writes(binder, writes, fill,
                 writable_name(binder->catalog, (first + filled++) % count));
  }
  binder->is_useless |= !writes->count;
  *refill = *writes;
}
