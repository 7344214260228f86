// The values of candidate databases, and the types that they come in.

#ifndef HARNESS_SQL_EQUIV_DATA_CELL_H
#define HARNESS_SQL_EQUIV_DATA_CELL_H

#include "harness/sql/engine/rows.h"

constexpr int SECONDS_A_DAY = 86400;
constexpr int CELL_SPELLING_SIZE = 32;

typedef enum {
  KIND_UNKNOWN,
  KIND_NUMBER,
  KIND_TEXT,
  KIND_DATE,     // days since 1970
  KIND_DATETIME, // seconds since 1970
  KIND_TIME,     // seconds since midnight
} Kind;

typedef struct {
  long double number; // which holds any 64-bit integer exactly
  const char *text;   // interned, and NULL unless the kind is text
  bool is_null;
} Cell;

// The values that a declared type allows.
typedef struct {
  Kind kind;
  long double least, most;
  int scale;      // digits after the point
  size_t longest; // in characters
} Domain;

// Of a type such as "VARCHAR(20)". An unknown one allows integers.
Domain domain_of_type(const char *type);

static inline bool kind_is_calendar(Kind kind) {
  return kind == KIND_DATE || kind == KIND_DATETIME;
}

static inline bool cell_equal(const Cell *a, const Cell *b) {
  return a->is_null == b->is_null && a->text == b->text &&
         a->number == b->number;
}

// Reads a number, or as much of a date or time as the text starts with.
bool cell_read(Kind kind, const char *text, Cell *cell);
// What SQLite stores. A date's text lives in `spelling`.
Value cell_value(const Cell *cell, Kind kind,
                 char spelling[static CELL_SPELLING_SIZE]);

#endif
