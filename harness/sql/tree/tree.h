// The SQL tree. A node's children are all of its parts in order, keywords
// included, so that any tree renders without a word about its kind.
//
// The binder edits a tree in place and then freezes it. From there on it is
// shared: variants are new nodes that point into it.

#ifndef HARNESS_SQL_TREE_TREE_H
#define HARNESS_SQL_TREE_TREE_H

#include "grammar/arena.h"
#include "grammar/text.h"
#include "harness/sql/tree/kinds.h"

typedef struct Sql Sql;
struct Sql {
  SqlKind kind : 8;
  bool spelled : 1; // a leaf that has its text from the path, not by choice
  bool merged : 1;  // COLUMN: what USING makes of two under RIGHT or FULL JOIN
  uint8_t symbol;   // a hole's choice
  uint32_t count;
  Sql **children;
  Text text;   // of a leaf, or of any frozen node
  Sql *parent; // once frozen

  // What binding found.
  union {
    const struct Source *source;     // COLUMN, the kinds of source, TARGET
    const struct Scope *scope;       // CORE, VALUES and writes
    const struct Table *table;       // SELECT, IN_TABLE, CTE, CREATE_…
    const struct Function *function; // CALL; NULL if it is unknown
  };
  union {
    const struct Column *column; // COLUMN
    // COLUMN without a source: the RESULT that it names.
    // OVER, WINDOW: the WINDOW that it names.
    // JOIN: the condition that USING or NATURAL stands for.
    Sql *referent;
  };
};

#define SQL_EACH(child, node)                                                  \
  for (Sql **child##_at = (node)->children, *(child);                          \
       child##_at && child##_at != (node)->children + (node)->count &&         \
       ((child) = *child##_at);                                                \
       child##_at++)

static inline bool sql_is_expression(const Sql *node) {
  return node->kind >= SQL_LITERAL && node->kind <= SQL_CUSTOM;
}
static inline bool sql_is_operator(const Sql *node) {
  return node->kind >= SQL_EXISTS && node->kind <= SQL_CUSTOM;
}
// Whether its only values are 1, 0 and NULL.
static inline bool sql_is_predicate(const Sql *node) {
  return node->kind == SQL_EXISTS ||
         (node->kind >= SQL_ORDERING && node->kind <= SQL_OR);
}
static inline bool sql_is_write(const Sql *node) {
  return node->kind >= SQL_INSERT && node->kind <= SQL_DELETE;
}

// The word by which a trigger names this kind of write.
static inline const char *write_event(const Sql *write) {
  return write->kind == SQL_INSERT   ? "INSERT"
         : write->kind == SQL_UPDATE ? "UPDATE"
                                     : "DELETE";
}

// Reading ---------------------------------------------------------------------

// The first child of a kind, or NULL, also when `node` is NULL.
static inline Sql *sql_child(const Sql *node, SqlKind kind) {
  if (node)
    SQL_EACH(child, node) {
      if (child->kind == kind)
        return child;
    }
  return nullptr;
}
static inline Sql *sql_first(const Sql *node) { return node->children[0]; }
static inline Sql *sql_last(const Sql *node) {
  return node->children[node->count - 1];
}
static inline Sql *sql_list(const Sql *node) {
  return sql_child(node, SQL_LIST);
}
// The first child that is an expression, or NULL, also when `node` is NULL.
Sql *sql_operand(const Sql *node);
// Whether a leaf is, or a node has as a child, this keyword in any case.
bool sql_is_word(const Sql *leaf, const char *word);
bool sql_has_word(const Sql *node, const char *word);
// Whether a JOIN keeps the rows of that side that have no match.
bool join_keeps_left(const Sql *join);
bool join_keeps_right(const Sql *join);
// The VALUES that alone gives an INSERT its rows, or NULL.
Sql *insert_values(const Sql *insert);
// The expression inside any parentheses.
Sql *sql_unwrapped(const Sql *node);
// The same inside COLLATE and unary signs too, as ORDER BY reads a number.
Sql *sql_stripped(const Sql *node);
// The COLUMN that a result without an alias is named after, or NULL.
const Sql *sql_naming_column(const Sql *node);
// Whether it is a literal of digits alone, and if so its value.
bool sql_is_count(const Sql *node, size_t *count);
// Whether the subtree has at most this many nodes.
bool sql_is_within(const Sql *node, size_t most_nodes);
// The first node of a kind in the subtree, in pre-order, or NULL.
Sql *sql_find(const Sql *node, SqlKind kind);
// These need a frozen tree. A node contains itself.
Sql *sql_ancestor(const Sql *node, SqlKind kind);
bool sql_contains(const Sql *outer, const Sql *inner);
// The nearest ancestor that is not PARENTHESES.
Sql *sql_context(const Sql *node);

// Building --------------------------------------------------------------------

Sql *sql_leaf(Arena *arena, SqlKind kind, Text text);
Sql *sql_node(Arena *arena, SqlKind kind, Sql *const *children, size_t count);
static inline Sql *sql_word(Arena *arena, const char *word) {
  return sql_leaf(arena, SQL_WORD, text_of(word));
}
static inline Sql *sql_name(Arena *arena, Text name) {
  return sql_leaf(arena, SQL_NAME, name);
}
static inline Sql *sql_new_list(Arena *arena) {
  return sql_node(arena, SQL_LIST, nullptr, 0);
}
static inline Sql *sql_list_of(Arena *arena, Sql *item) {
  return sql_node(arena, SQL_LIST, &item, 1);
}
// A node from a template, in which `$` stands for the next argument, a node or
// NULL, and `#` for the same in parentheses if it is an operator. What lies
// between them becomes a word: sql_make(arena, SQL_AND, "# AND #", a, b).
Sql *sql_make(Arena *arena, SqlKind kind, const char *template, ...);
// The same for text that no code will look into again.
#define sql_text(arena, ...) sql_make(arena, SQL_OTHER, __VA_ARGS__)
Sql *sql_integer(Arena *arena, size_t value);
// A name such as c7.
Sql *sql_numbered(Arena *arena, const char *prefix, size_t number);
// A deep copy, unbound and unfrozen, in which every leaf counts as spelled.
Sql *sql_copy(Arena *arena, const Sql *node);

// Editing in place ------------------------------------------------------------

void sql_insert(Arena *arena, Sql *node, size_t position, Sql *child);
void sql_append(Arena *arena, Sql *node, Sql *child);
// `child` may be NULL.
void sql_remove(Sql *node, const Sql *child);
size_t sql_position(const Sql *node, const Sql *child);
// Moves the node's contents to a new node, and makes it `template` around that.
void sql_wrap(Arena *arena, Sql *node, SqlKind kind, const char *template,
              Sql *second);

// Variants of a frozen tree ---------------------------------------------------

// `root` with `replacement` in the place of `node`. NULL leaves the node out.
Sql *sql_replace(Arena *arena, const Sql *root, const Sql *node,
                 Sql *replacement);
// `root` with each outermost node for which `change` gives one replaced by it.
typedef Sql *SqlChange(Arena *arena, Sql *node, void *context);
Sql *sql_map(Arena *arena, Sql *root, SqlChange *change, void *context);

#endif
