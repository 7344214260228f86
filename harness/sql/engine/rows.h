// Results as typed values: hashed for comparing, kept and spelled for showing.

#ifndef HARNESS_SQL_ENGINE_ROWS_H
#define HARNESS_SQL_ENGINE_ROWS_H

#include "grammar/arena.h"
#include "grammar/text.h"
#include "harness/sql/engine/engine.h"

#include <glib.h>

typedef struct {
  int type; // SQLITE_INTEGER and so on
  int64_t integer;
  double real;
  Text bytes; // a NUL follows them
} Value;

typedef struct Row {
  struct Row *next;
  Value values[];
} Row;

typedef struct {
  Arena *arena;
  Row *first, *last;
  size_t count, width;
} Rows;

// Equal only for values that nothing can tell apart.
uint64_t value_hash(const Engine *engine, sqlite3_value *source, uint64_t seed);
typedef struct {
  uint64_t values; // in which 1.0 is 1, and -0.0 is 0
  uint64_t reals;  // tells those apart
} RowHash;
RowHash row_hash(const Engine *engine, sqlite3_stmt *statement);

Rows *rows_new(Arena *arena);
void rows_append(Rows *rows, const Engine *engine, sqlite3_stmt *statement);
// A hash of the bag that is blind to what any built-in comparison takes as
// equal: 1 and 1.0, letter case, trailing spaces.
uint64_t rows_loose_hash(const Rows *rows);
// The same that is blind to the last digits of reals, also of those in text.
uint64_t rows_rough_hash(const Rows *rows);

// An SQL expression for the value, on one line.
void value_spell(GString *out, const Value *value);
// Up to `limit` rows, as `(1, 'a')`, with `separator` between them.
Text rows_spell(const Rows *rows, const char *separator, size_t limit);

#endif
