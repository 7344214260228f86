// The script being reduced, parsed, and the edits of its next proposal.

#ifndef HARNESS_SQL_SIMPLIFY_DRAFT_H
#define HARNESS_SQL_SIMPLIFY_DRAFT_H

#include "grammar/grammar.h"

#include <glib.h>

typedef struct {
  const Grammar *grammar;
  CrawlfuzzShrinker *shrinker;
  Text text;
  // The statements' trees end to end, with spans of `text`. One that does not
  // parse is a lone root.
  GArray *nodes;
  const Node *first, *end;
  GArray *edits;
  Arena arena; // for the edits' texts
} Draft;

Draft draft_open(const Grammar *grammar, CrawlfuzzShrinker *shrinker);
void draft_close(Draft *draft);

// Where edits overlap, the one that starts first wins.
void draft_edit(Draft *draft, Text old, Text with);
void draft_replace(Draft *draft, const Node *node, Text with);
void draft_drop(Draft *draft, const Node *node);
void draft_drop_statement(Draft *draft, const Node *statement);
// Proposes the edits, if any, and forgets them. If that succeeds the draft is
// read again, and pointers to its nodes and text dangle.
bool draft_propose(Draft *draft);
// Forgets the edits, and returns false.
bool draft_abandon(Draft *draft);

// Reading ---------------------------------------------------------------------

#define EACH_STATEMENT(statement, draft)                                       \
  for (const Node *(statement) = (draft)->first; (statement) < (draft)->end;   \
       (statement) += (statement)->size)
#define EACH_NODE(node, tree)                                                  \
  for (const Node *(node) = (tree); (node) < (tree) + (tree)->size; (node)++)

Text draft_text(const Draft *draft, const Node *node);
bool draft_is(const Draft *draft, const Node *node, const char *rule);
// The first node of the rule in the subtree, or NULL. `node` may be NULL.
const Node *draft_find(const Draft *draft, const Node *node, const char *rule);
// The same among the nodes that its own rule derives directly.
const Node *draft_part(const Draft *draft, const Node *node, const char *rule);
const Node *draft_statement_of(const Draft *draft, const Node *node);

// The name of the table or view that a statement creates, indexes, watches or
// writes; or NULL.
const Node *draft_subject(const Draft *draft, const Node *statement);
// Whether both are there and spell one name, quotes and letter case aside.
bool draft_same_name(const Draft *draft, const Node *a, const Node *b);
// The name without its quotes and in lower case. It lives in the arena.
const char *draft_key(Draft *draft, const Node *name);

// Lists -----------------------------------------------------------------------

// An item of a list with commas between, or NULL data past the last.
Text list_item(Text list, uint32_t index);
uint32_t list_length(Text list);
// Fails unless the items are there and at least one other is left.
bool draft_drop_items(Draft *draft, Text list, uint32_t at, uint32_t count);

#endif
