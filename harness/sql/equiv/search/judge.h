// How well the stored database meets a goal. Rank 0 is not at all, and the
// search stops at the top rank.

#ifndef HARNESS_SQL_EQUIV_SEARCH_JUDGE_H
#define HARNESS_SQL_EQUIV_SEARCH_JUDGE_H

#include "harness/sql/equiv/equiv.h"
#include "harness/sql/equiv/lab/lab.h"

typedef struct {
  Lab *lab;
  const Request *request;
  size_t top_rank;
  bool all_ordered;   // every query ends in ORDER BY
  size_t suspect;     // the query that last had a hazard
  const char *hazard; // of the latest confirmation, or NULL

  // Of the latest ranking.
  bool as_lists;
  size_t *groups; // by query
  size_t group_count, largest_group;
  size_t *leaders, *sizes; // by group
} Judge;

Judge judge_new(Lab *lab, const Request *request);
// By the lab's digests, taking the results as SQLite happened to give them.
size_t judge_rank(Judge *judge);
// Runs the user's own statements again. It counts only what holds under every
// rule, and for any choice of order or row that SQL leaves open.
size_t judge_confirm(Judge *judge);
bool judge_is_even(const Judge *judge);

#endif
