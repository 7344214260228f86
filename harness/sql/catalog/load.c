#include "harness/sql/catalog/load.h"
#include "harness/sql/language/convert.h"
#include "harness/sql/tree/render.h"
#include "harness/sql/tree/tokens.h"

typedef struct {
  Language *language;
  Database *database;
  const Surroundings *surroundings;
  bool is_temporary;
} Loader;

static Text quoted_if_needed(Arena *arena, const Value *name,
                             const Value *quoted) {
  Text rest = name->bytes;
  bool is_plain = rest.size > 1 && g_ascii_isdigit(rest.data[rest.size - 1]) &&
                  sql_next_token(&rest).kind == SQL_TOKEN_WORD && !rest.size;
  const Value *chosen = is_plain ? name : quoted;
  return arena_copy(arena, chosen->bytes.data, chosen->bytes.size);
}

static void describe_virtual_table(const Loader *loader, Table *table) {
  Arena *arena = loader->surroundings->arena;
  const Rows *rows =
      database_rows(loader->database, arena,
                    arena_printf(arena,
                                 "SELECT name, printf('\"%%w\"', name), type "
                                 "FROM pragma_table_info('%.*s')",
                                 TEXT_ARGUMENTS(name_unquoted(table->name))));
  if (!rows) {
    table->kind = TABLE_UNKNOWN;
    return;
  }
  table->columns = ARENA_NEW(arena, Column, rows->count);
  for (const Row *row = rows->first; row; row = row->next) {
    Text type = row->values[2].bytes;
    table->columns[table->column_count++] = (Column){
        .name = quoted_if_needed(arena, &row->values[0], &row->values[1]),
        .typing = {.affinities = affinity_of_type(
                       type.size ? sql_leaf(arena, SQL_TYPE, type) : nullptr),
                   .collation = text_of("BINARY")},
        .pool = ARENA_NEW(arena, Pool, 1)};
  }
}

// Returns false if it needs a table that has not been loaded, and can wait.
static bool load_object(const Loader *loader, Text sql, bool can_wait) {
  const Surroundings *surroundings = loader->surroundings;
  Catalog *catalog = surroundings->catalog;
  Sql *create =
      convert_text(loader->language, surroundings->arena, sql, nullptr);
  const Sql *declared = sql_child(create, SQL_DECLARED);
  if (!declared) {
    catalog->is_partial = true;
    return true;
  }
  if (catalog_is_shadow(catalog, sql_last(declared)->text))
    return true;
  if (!bind_written(surroundings, create) && can_wait)
    return false;
  if (!create->table)
    return true;
  catalog->has_hidden_tables |=
      catalog_find(catalog, nullptr, sql_last(declared)->text) &&
      loader->is_temporary;
  sql_freeze(surroundings->arena, create);
  catalog_declare(catalog, surroundings->arena, create);
  catalog->has_temporaries |= loader->is_temporary;
  if (object_is_table(catalog->objects))
    catalog->objects->table->is_temporary = loader->is_temporary;
  if (create->kind == SQL_CREATE_VIRTUAL_TABLE)
    describe_virtual_table(loader, catalog->objects->table);
  return true;
}

static void load_schema(const Loader *loader, const char *table) {
  Arena *arena = loader->surroundings->arena;
  const Rows *rows = database_rows(
      loader->database, arena,
      arena_printf(arena,
                   "SELECT sql FROM %s WHERE sql NOT NULL AND name NOT GLOB "
                   "'sqlite_*' ORDER BY type <> 'table', rootpage > 0, rowid",
                   table));
  loader->surroundings->catalog->is_partial |= !rows;
  // A view may have been made before the one that it reads.
  Row *waiting = rows ? rows->first : nullptr;
  for (bool can_wait = true; waiting;) {
    bool has_loaded = false;
    for (Row **row = &waiting; *row;)
      if (load_object(loader, (*row)->values[0].bytes, can_wait)) {
        *row = (*row)->next;
        has_loaded = true;
      } else {
        row = &(*row)->next;
      }
    can_wait = has_loaded;
  }
}

void catalog_load(Language *language, Database *database,
                  const Surroundings *surroundings) {
  *surroundings->catalog = (Catalog){.pool = surroundings->catalog->pool};
  Loader loader = {language, database, surroundings, false};
  load_schema(&loader, "sqlite_master");
  loader.is_temporary = true;
  load_schema(&loader, "sqlite_temp_master");
}
