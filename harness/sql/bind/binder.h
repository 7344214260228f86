// What the files of the binder share. Each function edits its node in place.

#ifndef HARNESS_SQL_BIND_BINDER_H
#define HARNESS_SQL_BIND_BINDER_H

#include "grammar/random.h"
#include "harness/sql/bind/bind.h"
#include "harness/sql/tree/tokens.h"

// The scopes in which only keys and aggregates may be read just now.
typedef struct Grouping {
  const struct Grouping *outer;
  const Scope *scope;
} Grouping;

// Where an expression stands, and so what it may hold.
typedef struct {
  Scope *scope;
  const Grouping *grouping;
  const Source *first_visible; // of `scope`, in a nested join; else NULL
  bool takes_aggregates, takes_windows;
  bool is_local;  // it may not read an outer query's columns
  bool in_schema; // no subqueries, qualifiers or rowid
  bool needs_qualifiers;
} Place;

typedef struct Cte {
  struct Cte *next;
  Table *table;
  bool is_ready;
} Cte;

// The index whose terms a statement is going through.
typedef struct {
  const Source *source;
  const Sql *terms; // a LIST, or NULL
  size_t next;
} KeyCursor;

typedef struct {
  const Surroundings *surroundings;
  const Language *language;
  Catalog *catalog;
  Arena *arena;
  bool repairs;
  bool in_trigger, in_refill;
  bool repeats_column; // the next one comes from a recent test
  bool is_useless, met_unknown_table;
  Random random;
  Place place;
  Cte *ctes;
  Sql *source_names; // a LIST of all so far, or NULL
  Sql *conditions;   // a LIST of those so far that can be echoed, or NULL
  size_t names_made;
  const Column *last_column;
  KeyCursor key;
} Binder;

// Copies of copies would otherwise grow exponentially.
enum { MOST_NODES_COPIED = 48 };

// What a query's user needs of it.
typedef struct {
  size_t width; // 0 for any
  bool needs_names;
  bool gives_one_row;
  Table *recursive; // gets its columns as soon as the first arm is bound
  const Sql *names; // COLUMNS that rename them, or NULL
} Shape;

static inline uint32_t binder_below(Binder *binder, size_t bound) {
  return random_below(&binder->random, (uint32_t)bound);
}
static inline bool binder_one_in(Binder *binder, uint32_t odds) {
  return random_one_in(&binder->random, odds);
}

// choose.c --------------------------------------------------------------------

typedef bool ObjectTest(const Object *object);
bool is_stored_table(const Object *object);
bool is_readable_table(const Object *object);
bool is_writable_table(const Object *object);

// What a hole chooses by: its symbol, or a hash of its spelling.
uint32_t choice_of(const Sql *hole);
// The object that a NAME spells or else chooses, or NULL. Sets the name.
Object *choose_object(Binder *binder, const Sql *schema, Sql *name,
                      ObjectTest *suits);
// The same for a table to read, which may be a CTE. Never NULL.
const Table *choose_table(Binder *binder, const Sql *schema, Sql *name);
// The same for a column that can be written. `taken` is a LIST, or NULL.
Column *choose_writable(Binder *binder, const Table *table, Sql *name,
                        const Sql *taken);
// Gives a DECLARED a name that no object has.
void choose_new_name(Binder *binder, Sql *declared, const char *prefix);
// A name such as a0 that the statement has not used.
Text choose_alias(Binder *binder, const char *prefix);
// A name such as c0 that the table does not have.
Text choose_column_name(Binder *binder, const Table *table);

// values.c --------------------------------------------------------------------

// Unbound expressions, for where the tree has none or a wrong one.
Sql *fresh_column(Binder *binder);
Sql *fresh_result(Binder *binder);
Sql *fresh_value(Binder *binder);
Sql *fresh_word(Binder *binder, const char *class);
// Cuts or pads a LIST.
void resize_list(Binder *binder, Sql *list, size_t count,
                 Sql *(*fresh)(Binder *binder));
void bind_stored(Binder *binder, Sql *node);
void bind_pattern(Binder *binder, Sql *node);
void bind_pin(Binder *binder, Sql *node);
// An unbound call with one argument.
Sql *call_on(Arena *arena, const char *function, Sql *value);

// echoes.c --------------------------------------------------------------------

// A test of the statement that could be copied to the current place, or NULL.
const Sql *recent_test(Binder *binder, Random *random);
void bind_echo(Binder *binder, Sql *node);
void bind_key(Binder *binder, Sql *node);
void bind_follow_up(Binder *binder, Sql *node);

// expression.c, columns.c, calls.c, windows.c
// -----------------------------------

void bind_expression(Binder *binder, Sql *node);
void bind_vector(Binder *binder, Sql *node, size_t width);
// Binds the expressions anywhere in a clause, which may be NULL.
void bind_clause(Binder *binder, Sql *clause);
// Binds the node as `replacement`, which is unbound.
void bind_instead(Binder *binder, Sql *node, Sql *replacement);
// Binds the node as a copy of a bound expression, without repair.
void bind_copy(Binder *binder, Sql *node, Sql *copy);
void bind_column(Binder *binder, Sql *node);
// A source that the place can see, or NULL.
const Source *choose_source(Binder *binder, Random *random);
void bind_call(Binder *binder, Sql *call);
void bind_arguments(Binder *binder, const Function *function, Sql *list);
const Function *choose_function(Binder *binder, FunctionKind kind, Sql *name);
void bind_over(Binder *binder, Sql *over);
void bind_window_clause(Binder *binder, Sql *clause);

// select.c, core.c, results.c, order.c, sources.c, using.c, ctes.c
// ---------------

// Returns the table of its results.
Table *bind_select(Binder *binder, Sql *select, Shape shape);
void bind_core(Binder *binder, Sql *core, Shape shape);
// Binds a LIST of results in the current scope, and sets its outputs.
void bind_results(Binder *binder, Sql *list, Shape shape);
Table *table_of_results(Binder *binder, const Sql *arm, Shape shape);
void bind_group_by(Binder *binder, Sql *group_by);
void bind_order_and_limit(Binder *binder, Sql *select, Shape shape);
// Adds them to the current scope. `from` may be NULL.
void bind_from(Binder *binder, Sql *from);
// Adds a source under its alias or else `name`, and keeps names apart.
Source *bind_source_name(Binder *binder, Sql *node, Text name,
                         const Table *table);
// The sources from `left` on are joined; those from `right` on are the right.
void bind_using(Binder *binder, Sql *join, Source *left, Source *right);
void bind_with(Binder *binder, Sql *with);

// insert.c, update.c, tables.c, alter.c, schema.c, upkeep.c
// ---------------------

void bind_statement(Binder *binder, Sql *statement);
// Opens the scope of a write. NULL if there is no table to write.
const Table *bind_target(Binder *binder, Sql *write);
void bind_assignments(Binder *binder, const Table *table, Sql *list);
void bind_returning(Binder *binder, Sql *write, const Table *table);
// Makes a bound expression one that the column accepts.
void fit_to_column(Binder *binder, const Table *table, const Column *column,
                   Sql *value);
void bind_insert(Binder *binder, Sql *insert);
void bind_update(Binder *binder, Sql *update);
// Enters the scope of an expression in the table's own definition.
void enter_table(Binder *binder, Sql *node, const Table *table);
void bind_create_table(Binder *binder, Sql *create);
void bind_virtual_table(Binder *binder, Sql *create);
void repair_table(Binder *binder, Sql *create);
void repair_column(Binder *binder, Sql *definition, bool is_strict);
void repair_constraints(Binder *binder, Sql *create, Table *table);
void bind_column_expressions(Binder *binder, Sql *definition, Table *table);
void repair_alter_table(Binder *binder, Sql *alter);
void bind_create_index(Binder *binder, Sql *create);
void bind_create_view(Binder *binder, Sql *create);
void bind_create_trigger(Binder *binder, Sql *create);
void repair_refill(Binder *binder, Sql *refill);
void repair_upkeep(Binder *binder, Sql *statement);

#endif
