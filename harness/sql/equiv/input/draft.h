// The schema of a JSON problem on its way to being SQL.

#ifndef HARNESS_SQL_EQUIV_INPUT_DRAFT_H
#define HARNESS_SQL_EQUIV_INPUT_DRAFT_H

#include "harness/sql/equiv/problem.h"

#include <jansson.h>

typedef struct DraftTable DraftTable;

typedef struct DraftColumn {
  struct DraftColumn *next;
  DraftTable *table;
  const char *name, *quoted;
  const char *type; // as the problem spells it
  bool is_required;
} DraftColumn;

struct DraftTable {
  DraftTable *next;
  const char *name, *quoted;
  DraftColumn *columns;
  GString *constraints; // each after a comma
  bool has_primary_key;
};

typedef struct {
  Problem *problem;
  Trouble *trouble;
  const char *place; // of what is being read
  bool is_verieql;   // and not Polygon's format
  DraftTable *tables;
} SchemaDraft;

#define draft_format(draft, ...)                                               \
  arena_printf(&(draft)->problem->arena, __VA_ARGS__).data

// Reads the tables of either format.
bool draft_read_schema(SchemaDraft *draft, const json_t *schema);
bool draft_read_constraints(SchemaDraft *draft, const json_t *constraints);
// Gives the problem its CREATE statements.
bool draft_write_schema(SchemaDraft *draft);
void draft_release(SchemaDraft *draft);

// NULL for a name that is unknown.
DraftColumn *draft_column(const DraftTable *table, const char *name);
// `columns` ends in NULL. A table's first key without NULL is its primary key.
void draft_add_key(DraftColumn *const *columns, bool forbids_null);
// Advises the search of a foreign key, which also makes it a rule. Without a
// type that we know, the child takes its parent's.
void draft_add_reference(SchemaDraft *draft, DraftColumn *child,
                         const DraftColumn *parent);
const char *draft_string(SchemaDraft *draft, const char *text);

#endif
