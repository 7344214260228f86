#include "harness/sql/catalog/catalog.h"
#include "grammar/random.h"
#include "harness/sql/tree/tokens.h"

const Column rowid_column = {.name = {"rowid", 5},
                             .typing = {.affinities = AFFINITY_INTEGER},
                             .is_rowid = true};

bool object_is_table(const Object *object) {
  return object->definition->kind != SQL_CREATE_INDEX &&
         object->definition->kind != SQL_CREATE_TRIGGER;
}

static void declare_index(Table *table, Arena *arena, const Sql *index) {
  Sql *where = sql_child(index, SQL_WHERE);
  if (sql_child(index, SQL_UNIQUE))
    table_add_key(table, arena, sql_list(index), where);
  SQL_EACH(term, sql_list(index)) {
    table_add_echo(table, arena, sql_operand(term));
  }
  // Twice, since a query that fails to imply it cannot use the index at all.
  for (size_t i = 0; where && i < 2; i++)
    table_add_echo(table, arena, sql_operand(where));
}

// Namesakes share a way down the trie, with the newest last.
static uint64_t way_to(Text name) {
  name = name_unquoted(name);
  Random random = {};
  for (size_t i = 0; i < name.size; i++)
    random.state = random.state * 31 + (uint8_t)g_ascii_tolower(name.data[i]);
  return random_next(&random);
}

static void add_name(Catalog *catalog, Object *object) {
  Object **place = &catalog->by_name;
  for (uint64_t way = way_to(object->name); *place; way >>= 2)
    place = &(*place)->branches[way % 4];
  *place = object;
}

void catalog_declare(Catalog *catalog, Arena *arena, Sql *statement) {
  Object *object = ARENA_NEW(arena, Object, 1);
  Object **of_kind = &catalog->of_kind[statement->kind - SQL_CREATE_TABLE];
  *object = (Object){.next = catalog->objects,
                     .next_of_kind = *of_kind,
                     .name = sql_last(sql_child(statement, SQL_DECLARED))->text,
                     .definition = statement,
                     .table = (Table *)statement->table};
  catalog->objects = *of_kind = object;
  catalog->count++;
  catalog->has_broken_views |= object->table->is_broken;
  if (statement->kind == SQL_CREATE_INDEX)
    declare_index(object->table, arena, statement);
  if (statement->kind == SQL_CREATE_TRIGGER) {
    object->table->newest_trigger = object;
    object->table->trigger_count++;
  } else {
    add_name(catalog, object);
  }
}

Object *catalog_find(const Catalog *catalog, const Sql *schema, Text name) {
  Object *newest = nullptr;
  uint64_t way = way_to(name);
  for (Object *object = catalog->by_name; object;
       object = object->branches[way % 4], way >>= 2)
    if (name_equal(object->name, name) &&
        (!schema || name_is(sql_first(schema)->text,
                            object->table->is_temporary ? "temp" : "main")))
      newest = object;
  return newest;
}

bool catalog_is_shadow(const Catalog *catalog, Text name) {
  name = name_unquoted(name);
  CATALOG_EACH(object, catalog, SQL_CREATE_VIRTUAL_TABLE) {
    size_t size = name_unquoted(object->name).size;
    if (name.size > size && name.data[size] == '_' &&
        name_equal((Text){name.data, size}, object->name))
      return true;
  }
  return false;
}

bool catalog_has_triggers(const Catalog *catalog) {
  return catalog->of_kind[SQL_CREATE_TRIGGER - SQL_CREATE_TABLE];
}

Table *table_new(Arena *arena, TableKind kind, size_t column_count) {
  Table *table = ARENA_NEW(arena, Table, 1);
  table->kind = kind;
  table->columns = ARENA_NEW(arena, Column, column_count);
  table->column_count = column_count;
  return table;
}

Column *table_column(const Table *table, Text name) {
  for (size_t i = 0; i < table->column_count; i++)
    if (name_equal(table->columns[i].name, name))
      return &table->columns[i];
  return nullptr;
}

Column *table_rowid_alias(const Table *table) {
  for (size_t i = 0; i < table->column_count; i++)
    if (table->columns[i].is_rowid)
      return &table->columns[i];
  return nullptr;
}

void table_add_key(Table *table, Arena *arena, Sql *terms, Sql *where) {
  Key *key = ARENA_NEW(arena, Key, 1);
  *key = (Key){table->keys, terms, where};
  table->keys = key;
}

void table_add_echo(Table *table, Arena *arena, Sql *expression) {
  if (!table->echoes)
    table->echoes = sql_new_list(arena);
  sql_append(arena, table->echoes, expression);
}

void pool_add(Pool *pool, Text literal) {
  if (pool)
    pool->values[pool->added++ % POOL_SIZE] = literal;
}

Text pool_pick(const Pool *pool, size_t choice) {
  if (!pool || !pool->added)
    return (Text){};
  return pool->values[choice % MIN(pool->added, POOL_SIZE)];
}
