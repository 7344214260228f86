// What a finished search has to say.

#ifndef HARNESS_SQL_EQUIV_SEARCH_DESCRIBE_H
#define HARNESS_SQL_EQUIV_SEARCH_DESCRIBE_H

#include "harness/sql/equiv/search/search.h"

// Fills in the best database, as tables and as SQL, with the results on it.
void describe_best(Search *search, Solution *solution);
// Of a search that found nothing: fails if that is because the constraints
// left it nothing to try.
bool describe_contradiction(Search *search, Trouble *trouble);

#endif
