// A search gives the same rows after the full-text indexes are merged into one
// segment, or built again from their tables.

#include "harness/sql/oracles/oracle.h"

static const char *const COMMANDS[] = {"'optimize'", "'rebuild'"};

static Pair tend_indexes(Check *check, unsigned variant) {
  Arena *arena = check->arena;
  Sql *steps = sql_node(arena, SQL_SEQUENCE, nullptr, 0);
  CATALOG_EACH(object, &check->workspace.catalog, SQL_CREATE_VIRTUAL_TABLE) {
    // The catalog does not vouch for a table whose content is kept elsewhere.
    if (!object->table->is_searchable || object->table->kind != TABLE_VIRTUAL)
      continue;
    Sql *name = sql_name(arena, object->name);
    sql_append(arena, steps,
               sql_text(arena, "INSERT INTO $($) VALUES ($)", name, name,
                        sql_word(arena, COMMANDS[variant])));
  }
  return (Pair){.between = steps->count ? steps : nullptr};
}

const Oracle oracle_full_text = {
    .about = {"full-text", "rebuilding a full-text index changes no result"},
    .odds = 100,
    .stage = tend_indexes,
    .stages = G_N_ELEMENTS(COMMANDS),
};
