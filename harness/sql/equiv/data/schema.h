// The tables as the search sees them: what each column can hold, and which
// values are worth trying there.

#ifndef HARNESS_SQL_EQUIV_DATA_SCHEMA_H
#define HARNESS_SQL_EQUIV_DATA_SCHEMA_H

#include "harness/sql/engine/database.h"
#include "harness/sql/equiv/data/cell.h"
#include "harness/sql/equiv/problem.h"

typedef struct Relation Relation;

typedef struct {
  const char *name;
  Relation *relation;
  size_t position;
  Domain domain;
  GArray *choices; // of Cell: all that it may hold; or NULL
  bool is_required, is_unique, is_in_key;
  int step; // see Advice
  bool is_consecutive;

  bool is_read;      // by a query or rule
  GArray *constants; // of Cell: what it is compared with
  GPtrArray *peers;  // attributes that it is compared with
} Attribute;

struct Relation {
  const char *name;
  size_t index;
  Attribute *attributes; // without generated columns
  size_t width;
  bool has_generated;
  bool is_used; // the others stay empty
};

// A foreign key.
typedef struct {
  Attribute **child, **parent;
  size_t width;
  bool null_needs_parent;
} Link;

typedef struct {
  Arena arena;
  Dialect dialect;
  Relation *relations;
  size_t relation_count;
  GArray *links;       // of Link
  GStringChunk *texts; // interns the cells' texts
  GArray *numbers;     // of Cell: every number in the queries
  GArray *words;       // of Cell: every string
  size_t most_rows;    // worth trying in a table
} Schema;

#define SCHEMA_EACH(relation, schema)                                          \
  for (Relation * (relation) = (schema)->relations;                            \
       (relation) != (schema)->relations + (schema)->relation_count;           \
       (relation)++)
#define RELATION_EACH(attribute, relation)                                     \
  for (Attribute * (attribute) = (relation)->attributes;                       \
       (attribute) != (relation)->attributes + (relation)->width;              \
       (attribute)++)
#define LINK_EACH(link, schema)                                                \
  for (const Link *(link) = (const Link *)(schema)->links->data,               \
                  *link##_end = (schema)->links->len                           \
                                    ? (link) + (schema)->links->len            \
                                    : (link);                                  \
       (link) != link##_end; (link)++)

// Reads the tables of a database. The schema needs clearing even on failure.
bool schema_read(Schema *schema, Database *database, const Problem *problem,
                 Trouble *trouble);
void schema_clear(Schema *schema);

// Names may be quoted. Both return NULL for an unknown one.
Relation *schema_relation(const Schema *schema, Text name);
Attribute *relation_attribute(const Relation *relation, Text name);
// Marks it, and the tables that it refers to.
void schema_use(Schema *schema, Relation *relation);

Cell schema_text(Schema *schema, const char *text);
// Makes them peers if they hold the same kind of value.
void attribute_pair(Attribute *a, Attribute *b);
// The nearest value that it can hold, which may be the same.
Cell attribute_fit(Schema *schema, const Attribute *attribute, Cell cell);

#endif
