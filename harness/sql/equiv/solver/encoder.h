// Bound trees as formulas over tables of a few rows. The formulas need only be
// near SQLite's meaning, since SQLite judges every model.

#ifndef HARNESS_SQL_EQUIV_SOLVER_ENCODER_H
#define HARNESS_SQL_EQUIV_SOLVER_ENCODER_H

#include "harness/sql/equiv/lab/lab.h"
#include "harness/sql/equiv/solver/library.h"

typedef enum { SORT_NULL, SORT_INTEGER, SORT_REAL, SORT_TEXT } Sort;

// An SQL value. Truth is the integer 1 or 0, and a date is its cell's number.
typedef struct {
  Sort sort;
  Z3_ast value, is_null;
  Kind kind;            // of the column that it is, if that has dates or times
  const char *constant; // the text, if it is known
} Term;

// A row that may be there.
typedef struct Tuple {
  struct Tuple *next;
  Z3_ast is_present;
  Term *terms;
} Tuple;

typedef struct {
  Tuple *first, *last;
  size_t width;
} Bag;

// The row that each source stands on, innermost first.
typedef struct Cursor {
  const struct Cursor *outer;
  const Table *table;
  const Source *source; // NULL for any source of that table
  const Term *terms;
} Cursor;

// One combination of rows from a FROM clause.
typedef struct Joined {
  struct Joined *next;
  Z3_ast is_present;
  const Cursor *cursor;
} Joined;

// Where an expression is evaluated.
typedef struct {
  const Cursor *cursor;
  const Joined *group; // what aggregates range over
} Site;

typedef struct {
  const Z3Library *z3;
  Z3_context context;
  Lab *lab;
  Arena arena;
  Bag *tables;     // by relation
  size_t work;     // nodes and rows so far
  size_t depth;    // of queries
  bool has_failed; // so its terms mean nothing
} Encoder;

// A call of Z3, where `encoder` is in scope.
#define Z3(name, ...)                                                          \
  (encoder->z3->name(encoder->context __VA_OPT__(, ) __VA_ARGS__))
// For those that take any number of operands.
#define Z3_PAIR(name, a, b) Z3(name, 2, (Z3_ast[]){a, b})

// terms.c
Term term_null(Encoder *encoder);
// Gives up, and returns a term that is safe to go on with.
Term term_unknown(Encoder *encoder);
Term term_of(Encoder *encoder, Sort sort, Z3_ast value);
Term term_integer(Encoder *encoder, int64_t value);
Term term_real(Encoder *encoder, double value);
Term term_text(Encoder *encoder, const char *text);
Term term_truth(Encoder *encoder, Z3_ast is_true, Z3_ast is_null);
// Gives both one sort, or gives up and makes them NULL integers.
void term_unify(Encoder *encoder, Term *a, Term *b);
Term term_choose(Encoder *encoder, Z3_ast condition, Term then, Term otherwise);
Z3_ast term_is_true(Encoder *encoder, Term term);
Z3_ast term_is_false(Encoder *encoder, Term term);
// As by IS, pair by pair.
Z3_ast terms_are_same(Encoder *encoder, const Term *a, const Term *b,
                      size_t count);
// Counts some work. False once it has failed, or done too much.
bool encoder_spend(Encoder *encoder);

// operators.c: by an operator's sign, or a function's name.
Term encode_operation(Encoder *encoder, Text name, Term *operands,
                      size_t count);

// expressions.c
Term encode_expression(Encoder *encoder, Site site, const Sql *node);

// queries.c
Bag encode_select(Encoder *encoder, const Cursor *outer, const Sql *select);
void bag_add(Encoder *encoder, Bag *bag, Z3_ast is_present, Term *terms);
Z3_ast bag_has_row(Encoder *encoder, Bag bag);
Z3_ast bags_differ(Encoder *encoder, Bag a, Bag b);

#endif
