// A problem set up on SQLite: its tables, and its queries prepared once, to be
// run on one candidate database after another.

#ifndef HARNESS_SQL_EQUIV_LAB_LAB_H
#define HARNESS_SQL_EQUIV_LAB_LAB_H

#include "harness/sql/equiv/data/data.h"
#include "harness/sql/equiv/lab/digest.h"
#include "harness/sql/equiv/lab/nearness.h"
#include "harness/sql/workspace.h"

typedef struct {
  const Passage *passage; // NULL for the rule of a foreign key
  Sql *tree;              // bound, and in SQLite's dialect
  sqlite3_stmt *plain;
  sqlite3_stmt *watched; // or NULL
} Prepared;

typedef struct {
  sqlite3_stmt *clear, *insert;
  bool has_held_row;
} Store;

typedef struct {
  const Problem *problem;
  Trouble *trouble;
  Workspace workspace;
  Schema schema;
  GString *definitions; // the schema's statements, as they were given

  size_t query_count;
  // The queries, and after them any condition: it gives a row if it holds.
  GArray *queries; // of Prepared
  GArray *rules;   // of Prepared
  Digest *digests; // by query, of the latest run

  Store *stores; // by relation
  Data *stored;
  Nearness nearness;
  Arena scratch;
  int64_t deadline;       // on GLib's monotonic clock
  const Prepared *failed; // the latest query to fail, or rule to be broken
  char failure[200];      // why a query failed
  bool ran_out_of_steps;  // the latest to fail did
} Lab;

// Close the lab whatever this returns. It must stay where it is until then.
bool lab_open(Lab *lab, Language *language, const Engine *engine,
              const Problem *problem, bool uses_condition, Trouble *trouble);
void lab_close(Lab *lab);

static inline Prepared *lab_query(const Lab *lab, size_t index) {
  return &g_array_index(lab->queries, Prepared, index);
}
static inline sqlite3 *lab_connection(const Lab *lab) {
  return lab->workspace.database.connection;
}
static inline bool lab_is_late(const Lab *lab) {
  return g_get_monotonic_time() >= lab->deadline;
}

// Makes the database hold the data, less the rows that break a declared
// constraint. Those leave `data` too.
void lab_store(Lab *lab, Data *data);
// Why SQLite refuses a row in an empty table, or NULL if it does not.
const char *lab_refusal(Lab *lab, const Data *data, const Relation *relation);
bool lab_keeps_rules(Lab *lab);

// Prepares the watched copies of the queries, for lab_explore.
void lab_watch(Lab *lab);
// Both fill the digests, or return false if a query fails.
bool lab_explore(Lab *lab);
bool lab_run(Lab *lab, bool on_shifted_grid);
// The rows of one statement, or NULL if it fails.
const Rows *lab_rows(Lab *lab, const Prepared *query, Arena *arena);

// Why SQL leaves a query's rows open on the stored data, or NULL.
const char *lab_hazard(Lab *lab, const Prepared *query);
// Whether its ORDER BY leaves no choice between rows that differ.
bool lab_order_is_fixed(Lab *lab, const Prepared *query);

#endif
