// What a database holds, as far as binding and the oracles need to know.

#ifndef HARNESS_SQL_CATALOG_CATALOG_H
#define HARNESS_SQL_CATALOG_CATALOG_H

#include "harness/sql/catalog/typing.h"

#include <glib.h>

// The literals last written to a column, or to any.
enum { POOL_SIZE = 8 };
typedef struct {
  Text values[POOL_SIZE];
  size_t added;
} Pool;

typedef struct Column {
  Text name; // NULL data if no name reaches it
  Typing typing;
  Sql *definition; // its COLUMN_DEFINITION, or NULL
  Pool *pool;      // shared with the columns that pass it on, or NULL
  bool is_generated;
  bool is_rowid; // or an alias of it
} Column;

// Columns whose values are unique.
typedef struct Key {
  struct Key *next;
  Sql *terms; // a LIST of TERM
  Sql *where; // of a partial index, or NULL
} Key;

typedef enum {
  TABLE_STORED,
  TABLE_VIRTUAL,
  TABLE_VIEW,
  TABLE_QUERY, // a subquery or a common table expression
  TABLE_FUNCTION,
  TABLE_UNKNOWN, // we do not know its columns
} TableKind;

typedef struct Table {
  TableKind kind;
  Text name;
  Column *columns;
  size_t column_count;
  Sql *definition; // the bound CREATE statement or CTE, or NULL
  Key *keys;
  struct Object *newest_trigger;
  size_t trigger_count;
  Sql *echoes; // a LIST of what its indexes and constraints compute, or NULL
  bool has_rowid, is_strict, is_temporary, is_read_only;
  bool is_searchable; // by MATCH
  bool has_checks;    // which REPLACE and upserts do not get past
  bool is_broken;     // a view of something that is gone
} Table;

// Anything that a CREATE statement made.
typedef struct Object {
  struct Object *next, *next_of_kind; // older ones
  struct Object *branches[4];         // of a trie on the hashes of names
  Text name;
  Sql *definition; // bound; its kind says what the object is
  Table *table;    // itself, or the one that an index or trigger is on
} Object;

typedef struct {
  Object *objects, *of_kind[SQL_CREATE_TABLE_AS - SQL_CREATE_TABLE + 1];
  Object *by_name;
  size_t count;
  Pool pool;
  bool has_temporaries, has_broken_views;
  bool has_hidden_tables; // temporary ones have their names
  bool is_partial;        // it holds something that we could not read
} Catalog;

#define CATALOG_EACH(object, catalog, statement_kind)                          \
  for (Object *object =                                                        \
           (catalog)->of_kind[(statement_kind) - SQL_CREATE_TABLE];            \
       object; object = object->next_of_kind)

// The column that `rowid` names where no column has that name.
extern const Column rowid_column;

// Records what a bound CREATE statement has made.
void catalog_declare(Catalog *catalog, Arena *arena, Sql *statement);
// Of several with one name, the newest. `schema` is a SCHEMA, or NULL.
Object *catalog_find(const Catalog *catalog, const Sql *schema, Text name);
// Whether a virtual table keeps its data in a table of this name.
bool catalog_is_shadow(const Catalog *catalog, Text name);
bool catalog_has_triggers(const Catalog *catalog);
bool object_is_table(const Object *object);

Table *table_new(Arena *arena, TableKind kind, size_t column_count);
Column *table_column(const Table *table, Text name);
// Its INTEGER PRIMARY KEY, or NULL.
Column *table_rowid_alias(const Table *table);
void table_add_key(Table *table, Arena *arena, Sql *terms, Sql *where);
void table_add_echo(Table *table, Arena *arena, Sql *expression);

void pool_add(Pool *pool, Text literal);
// NULL data if the pool is empty or NULL.
Text pool_pick(const Pool *pool, size_t choice);

#endif
