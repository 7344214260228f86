// A query gives the same rows on copies of its tables that have no keys,
// constraints, indexes or generated columns. The copies are temporary tables of
// the same names, which hide the originals.

#include "harness/sql/oracles/rewrite.h"

static void add_table(Arena *arena, Sql *steps, const Table *table) {
  Sql *definitions = sql_new_list(arena), *names = sql_new_list(arena);
  if (table->has_rowid && !table_column(table, rowid_column.name))
    sql_append(arena, names, sql_name(arena, rowid_column.name));
  for (size_t i = 0; i < table->column_count; i++) {
    const Column *column = &table->columns[i];
    sql_append(arena, definitions,
               plain_definition(arena, column->name, column->typing));
    sql_append(arena, names, sql_name(arena, column->name));
  }
  Sql *name = sql_name(arena, table->name);
  sql_append(arena, steps,
             sql_text(arena, "CREATE TEMP TABLE $($)", name, definitions));
  sql_append(arena, steps,
             sql_text(arena,
                      "INSERT INTO $($) SELECT $ FROM main$$ NOT INDEXED", name,
                      names, names, sql_word(arena, "."), name));
}

// A view of the main schema would still read the originals.
static void add_view(Arena *arena, Sql *steps, const Object *view) {
  sql_append(arena, steps,
             sql_text(arena, "CREATE TEMP VIEW $$ AS $",
                      sql_name(arena, view->name),
                      sql_child(view->definition, SQL_COLUMNS),
                      sql_last(view->definition)));
}

static Pair make_twins(Check *check, unsigned) {
  const Catalog *catalog = &check->workspace.catalog;
  Sql *steps = sql_node(check->arena, SQL_SEQUENCE, nullptr, 0);
  CATALOG_EACH(object, catalog, SQL_CREATE_TABLE) {
    const Table *table = object->table;
    if (!table->is_temporary &&
        (table->keys || table->has_checks || table->echoes))
      add_table(check->arena, steps, table);
  }
  if (!steps->count)
    return (Pair){};
  CATALOG_EACH(view, catalog, SQL_CREATE_VIEW) {
    // Beside other temporary tables, a copy might read those instead.
    if (!catalog->has_temporaries)
      add_view(check->arena, steps, view);
  }
  return (Pair){.between = steps};
}

const Oracle oracle_twin = {
    .about = {"twin", "keys and constraints change no result"},
    .odds = 25,
    .stage = make_twins,
    .stages = 1,
};
