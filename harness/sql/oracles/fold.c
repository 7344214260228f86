// A constant expression or subquery can be replaced by its value. This sees
// faults that every plan shares.

#include "harness/sql/oracles/rewrite.h"

static unsigned variants(const Sql *site) {
  return sql_is_expression(site) && site->kind != SQL_COLUMN &&
         sql_stripped(site)->kind != SQL_LITERAL && is_closed(site) &&
         is_replaceable(site);
}

// A cast gives the literal its affinity back, if it leaves the value alone.
static Sql *with_affinity(Arena *arena, Sql *literal, int type,
                          unsigned affinity) {
  if (affinity == AFFINITY_NONE)
    return literal;
  bool keeps_value = type == SQLITE_NULL ||
                     (type == SQLITE_INTEGER && affinity == AFFINITY_INTEGER) ||
                     (type == SQLITE_FLOAT && affinity == AFFINITY_REAL) ||
                     (type == SQLITE_TEXT && affinity == AFFINITY_TEXT);
  return keeps_value && affinity_type(affinity)[0]
             ? sql_make(arena, SQL_CAST, "CAST($ AS $)", literal,
                        sql_word(arena, affinity_type(affinity)))
             : nullptr;
}

static void check_folded(Check *check, Sql *site, unsigned) {
  Typing typing = typing_of(site);
  const Rows *rows =
      typing.collation.data
          ? nullptr
          : check_rows(check, with_ctes(check, sql_text(check->arena,
                                                        "SELECT $", site)));
  Sql *literal =
      rows && rows->first ? literal_of(check, rows->first->values) : nullptr;
  if (literal)
    literal = with_affinity(check->arena, literal, rows->first->values->type,
                            typing.affinities);
  if (literal)
    check_replacing(check, site, literal);
}

const Oracle oracle_fold = {
    .about = {"fold", "a constant expression can be replaced by its value"},
    .odds = 25,
    .variants = variants,
    .check = check_folded,
    .reads_values = true,
};
