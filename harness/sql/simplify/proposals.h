// Each proposal returns whether the reducer accepted it. Those with a node
// start from one of the rule that simplify.c lists for them.

#ifndef HARNESS_SQL_SIMPLIFY_PROPOSALS_H
#define HARNESS_SQL_SIMPLIFY_PROPOSALS_H

#include "harness/sql/simplify/draft.h"

// tables.c
bool propose_last_query_alone(Draft *draft);
bool propose_related_tables_alone(Draft *draft);
bool propose_dropping_table(Draft *draft, const Node *create);
bool propose_dropping_first_source(Draft *draft, const Node *sources);
bool propose_inlining_view(Draft *draft, const Node *create);
bool propose_inlining_cte(Draft *draft, const Node *with);
bool propose_merging_inserts(Draft *draft, const Node *insert);

// columns.c
bool propose_dropping_column(Draft *draft, const Node *create);
bool propose_narrowing(Draft *draft, const Node *node);

// values.c
bool propose_constant(Draft *draft, const Node *expression);
bool propose_constant_query(Draft *draft, const Node *subquery);
bool propose_plainer_literal(Draft *draft, const Node *literal);
bool propose_plainer_verb(Draft *draft, const Node *verb);
bool propose_plainer_type(Draft *draft, const Node *type);

// names.c
bool propose_tidy_layout(Draft *draft);
bool propose_tidy_names(Draft *draft);
bool propose_dropping_table_alias(Draft *draft, const Node *source);
bool propose_dropping_column_alias(Draft *draft, const Node *result);
bool propose_dropping_column_list(Draft *draft, const Node *view);
bool propose_dropping_rename(Draft *draft, const Node *alter);

#endif
