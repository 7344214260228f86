// What several oracles need in order to rewrite a statement safely.

#ifndef HARNESS_SQL_ORACLES_REWRITE_H
#define HARNESS_SQL_ORACLES_REWRITE_H

#include "harness/sql/oracles/oracle.h"
#include "harness/sql/tree/clauses.h"
#include "harness/sql/tree/tokens.h"

// Whether it is a CORE of the outermost query that has a FROM.
bool is_outer_core(const Sql *node);
// A query that can use the CTEs of the statement in hand.
Sql *with_ctes(const Check *check, Sql *query);
// Compares two such queries.
void check_queries(Check *check, Sql *left, Sql *right);
// The results of a CORE, with each star spelled out.
Sql *spelled_results(Arena *arena, const Sql *core);
// Whether these results would still mean the same with the sources reordered.
bool can_spell_results(const Sql *core);

// The two debugging aids do not mix: without co-routines, the pragma reverses
// the sorted rows that a window reads.
static inline bool can_switch_off(const Check *check) {
  return !check->workspace.may_reverse;
}
// The statement with each WHERE, ON and HAVING hidden from the planner.
Sql *with_conditions_hidden(Arena *arena, Sql *statement);

// Whether any expression of equal value, affinity and collation can take this
// one's place.
bool is_replaceable(const Sql *node);
// Whether only its truth matters, and NULL counts as false.
bool is_condition(const Sql *node);
// Whether the node can be evaluated alone, beside the statement's own CTEs.
bool is_closed(const Sql *node);
bool reads_rowid(const Sql *node);
// Whether it reads a column that USING has made of two.
bool reads_merged(const Sql *node);
bool is_join_of(const Sql *join, const char *type);

// A literal that gives exactly this value, or NULL.
Sql *literal_of(Check *check, const Value *value);
// A column's name, affinity and collation, for CREATE TABLE.
Sql *plain_definition(Arena *arena, Text name, Typing typing);
// The stored table that a write changes, if no trigger or foreign key adds to
// what it does; else NULL.
const Table *isolated_target(Check *check);

#endif
