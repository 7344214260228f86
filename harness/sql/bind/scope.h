// The tables that an expression can see, and how names find their columns.

#ifndef HARNESS_SQL_BIND_SCOPE_H
#define HARNESS_SQL_BIND_SCOPE_H

#include "harness/sql/catalog/catalog.h"

// What USING or NATURAL has done to a column's unqualified name.
typedef struct {
  bool is_hidden;       // it is on the right
  const Column *merged; // it is on the left of a RIGHT or FULL JOIN
} Sharing;

typedef struct Source {
  struct Source *next;
  struct Scope *scope;
  Text name; // NULL data for a subquery without an alias
  const Table *table;
  Sharing *sharing;     // by column, or NULL
  bool needs_qualifier; // NEW, OLD and excluded
  bool is_nested;       // in a join in parentheses
} Source;

typedef struct Scope {
  struct Scope *outer;
  Sql *node; // CORE, VALUES, a write, or part of the schema
  Source *first, *last;
  Sql *outputs; // a LIST of its result's expressions, with stars spelled out
  bool is_aggregate, has_windows;
  bool is_vague; // `outputs` may be wrong
} Scope;

#define SCOPE_EACH(source, scope)                                              \
  for (Source * (source) = (scope)->first; (source); (source) = (source)->next)

Scope *scope_new(Arena *arena, Sql *node, Scope *outer);
Source *scope_add(Arena *arena, Scope *scope, Text name, const Table *table);
Source *scope_source(const Scope *scope, Text name);

// Binds a COLUMN in the nearest scope that has it. Returns the number of
// candidates there.
size_t scope_resolve(const Scope *scope, Sql *column);
// The RESULT of a CORE that has this alias, or NULL.
Sql *scope_alias(const Scope *scope, Text name);
// A bound COLUMN, with a qualifier if `qualified` and the source has a name.
Sql *scope_reference(Arena *arena, const Source *source, const Column *column,
                     bool qualified);
// Appends what a STAR stands for to a LIST.
void scope_expand(Arena *arena, Scope *scope, const Sql *star, Sql *list);

// The position among `scope`'s outputs that a term of ORDER BY or GROUP BY
// names by number or alias, or SIZE_MAX.
size_t scope_output_named(const Scope *scope, const Sql *key);
// The expression that such a term stands for.
Sql *scope_term(Arena *arena, const Scope *scope, Sql *key);
// The FROM clause that gives the scope's rows, or NULL.
Sql *scope_from(Arena *arena, const Scope *scope);

// Whether the subtree reads a column of that scope.
bool scope_is_read(const Scope *scope, const Sql *node);

// The rows of a VALUES, or the one row of a CORE, each a LIST of expressions.
size_t arm_row_count(const Sql *arm);
Sql *arm_row(const Sql *arm, size_t index);
static inline bool sql_is_arm(const Sql *node) {
  return node->kind == SQL_CORE || node->kind == SQL_VALUES;
}
Sql *select_first_arm(const Sql *select);

#endif
