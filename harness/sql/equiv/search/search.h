// Looks for a database that meets a goal: at random first, then by varying the
// databases that brought some predicate somewhere new.

#ifndef HARNESS_SQL_EQUIV_SEARCH_SEARCH_H
#define HARNESS_SQL_EQUIV_SEARCH_SEARCH_H

#include "harness/sql/equiv/search/draw.h"
#include "harness/sql/equiv/search/judge.h"

typedef struct {
  Lab *lab;
  Judge judge;
  Drawer drawer;
  GPtrArray *corpus;
  Data *candidate;
  Data *best; // confirmed at `best_rank`, unless that is 0
  size_t best_rank;
  Searched searched;
  uint64_t stalls;        // runs that used up their steps
  bool has_valid;         // some database has kept every rule
  const Prepared *broken; // the latest rule that one did not, or NULL
} Search;

void search_open(Search *search, Lab *lab, const Request *request);
void search_close(Search *search);

// Goes on until the top rank, the lab's deadline, or this many tries in all.
void search_until(Search *search, uint64_t tries);
// Tries the candidate, wherever it came from.
void search_consider(Search *search);
static inline bool search_is_done(const Search *search) {
  return search->best_rank == search->judge.top_rank;
}

// Makes the best database as small and plain as its rank allows.
void search_minimize(Search *search);

#endif
