// SQL trees as text.

#ifndef HARNESS_SQL_TREE_RENDER_H
#define HARNESS_SQL_TREE_RENDER_H

#include "harness/sql/tree/tree.h"

// One line, followed by a NUL. Frozen subtrees cost one copy each.
Text sql_render(Arena *arena, const Sql *node);

// Renders the tree, and gives each node its parent and its span of the text.
Text sql_freeze(Arena *arena, Sql *root);

#endif
