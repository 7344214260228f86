// Follows the columns of subqueries, views and CTEs back to what gives them.

#ifndef HARNESS_SQL_EQUIV_DATA_LINEAGE_H
#define HARNESS_SQL_EQUIV_DATA_LINEAGE_H

#include "harness/sql/bind/scope.h"

typedef struct {
  GHashTable *origins; // a LIST of expressions by Column
  Arena *arena;
} Lineage;

Lineage lineage_new(Arena *arena);
void lineage_clear(Lineage *lineage);
// Records the queries inside a bound statement.
void lineage_add(Lineage *lineage, const Sql *statement);
// What a COLUMN stands for: a LIST with an expression for each arm of its
// query. NULL for a stored or unknown column. A recursion leads in a circle.
const Sql *lineage_origins(const Lineage *lineage, const Sql *column);

// What a LITERAL says, without its quotes.
const char *literal_content(Arena *arena, const Sql *literal);
static inline bool literal_is_string(const Sql *node) {
  return node->kind == SQL_LITERAL && strchr("'\"", node->text.data[0]);
}

#endif
