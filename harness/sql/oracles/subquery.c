// A source gives the same rows from inside a subquery, be that one that SQLite
// flattens, one that it must not, or a compound.

#include "harness/sql/oracles/rewrite.h"

static const char *const WRAPPERS[] = {
    "(SELECT * FROM $ LIMIT -1 OFFSET 0)",
    "(SELECT * FROM $)",
    "(SELECT * FROM $ UNION ALL SELECT * FROM $ WHERE 0)",
};

static unsigned variants(const Sql *site) {
  return (site->kind == SQL_TABLE_SOURCE ||
          site->kind == SQL_SUBQUERY_SOURCE) &&
                 site->source->name.data
             ? G_N_ELEMENTS(WRAPPERS)
             : 0;
}

static void check_wrapped(Check *check, Sql *site, unsigned variant) {
  Arena *arena = check->arena;
  if (!reads_rowid(check->specimen->tree))
    check_replacing(check, site,
                    sql_text(arena, "$ AS $",
                             sql_text(arena, WRAPPERS[variant], site, site),
                             sql_name(arena, site->source->name)));
}

const Oracle oracle_subquery = {
    .about = {"subquery", "a table gives the same rows from inside a subquery"},
    .odds = 15,
    .variants = variants,
    .check = check_wrapped,
};
