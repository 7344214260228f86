// How near each predicate of a query comes to flipping. A watched copy of the
// query reports its operands to us as SQLite evaluates them.

#ifndef HARNESS_SQL_EQUIV_LAB_NEARNESS_H
#define HARNESS_SQL_EQUIV_LAB_NEARNESS_H

#include "grammar/random.h"
#include "harness/sql/tree/tree.h"

#include <sqlite3.h>

enum { NEARNESS_SLOTS = 1 << 14, MOST_SAMPLES = 8, SAMPLE_TEXT_SIZE = 40 };

// The operands of one comparison, which were not equal.
typedef struct {
  bool is_text;
  double numbers[2];
  char texts[2][SAMPLE_TEXT_SIZE];
} Sample;

typedef struct {
  Sample items[MOST_SAMPLES];
  uint32_t offered; // it holds a random few of these
} Samples;

// Ready for use when zeroed.
typedef struct {
  uint32_t site_count;
  Random random;
  // Of the latest run.
  Samples samples;
  uint16_t counts[NEARNESS_SLOTS], touched[NEARNESS_SLOTS];
  size_t touched_count;
  // Of all kept runs: a bit for each class of count.
  uint16_t seen[NEARNESS_SLOTS];
} Nearness;

void nearness_register(Nearness *nearness, sqlite3 *connection);
// A query with the same result as the frozen one.
Sql *nearness_watch(Nearness *nearness, Arena *arena, Sql *query);

void nearness_begin(Nearness *nearness);
// Counts something else about this run.
void nearness_note(Nearness *nearness, uint64_t subject, uint64_t value);
// Whether this run did something that no kept run has.
bool nearness_is_new(const Nearness *nearness);
void nearness_keep(Nearness *nearness);

#endif
