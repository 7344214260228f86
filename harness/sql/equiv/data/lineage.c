#include "harness/sql/equiv/data/lineage.h"

Lineage lineage_new(Arena *arena) {
  return (Lineage){g_hash_table_new(nullptr, nullptr), arena};
}

void lineage_clear(Lineage *lineage) { g_hash_table_unref(lineage->origins); }

static void add_select(Lineage *lineage, const Sql *select,
                       const Table *table) {
  for (size_t i = 0; table && i < table->column_count; i++) {
    Sql *origins = sql_new_list(lineage->arena);
    SQL_EACH(arm, select) {
      if (sql_is_arm(arm) && arm->scope && i < arm->scope->outputs->count)
        sql_append(lineage->arena, origins, arm->scope->outputs->children[i]);
    }
    g_hash_table_insert(lineage->origins, &table->columns[i], origins);
  }
}

void lineage_add(Lineage *lineage, const Sql *statement) {
  if (statement->kind == SQL_SELECT)
    add_select(lineage, statement, statement->table);
  if (statement->kind == SQL_CREATE_VIEW)
    add_select(lineage, sql_last(statement), statement->table);
  SQL_EACH(child, statement) { lineage_add(lineage, child); }
}

const Sql *lineage_origins(const Lineage *lineage, const Sql *column) {
  if (!column->source)
    return column->referent
               ? sql_list_of(lineage->arena, sql_first(column->referent))
               : nullptr;
  return g_hash_table_lookup(
      lineage->origins,
      column->merged ? table_column(column->source->table, column->column->name)
                     : column->column);
}

const char *literal_content(Arena *arena, const Sql *literal) {
  Text text = literal->text;
  if (!literal_is_string(literal))
    return arena_copy(arena, text.data, text.size).data;
  char *content = arena_take(arena, text.size), *end = content;
  for (size_t i = 1; i + 1 < text.size;
       i += text.data[i] == text.data[0] ? 2 : 1)
    *end++ = text.data[i];
  *end = '\0';
  return content;
}
