#include "harness/sql/tree/tree.h"

#include <glib.h>
#include <stdarg.h>

enum { MOST_TEMPLATE_PARTS = 40 };

Sql *sql_operand(const Sql *node) {
  if (node)
    SQL_EACH(child, node) {
      if (sql_is_expression(child))
        return child;
    }
  return nullptr;
}

bool sql_is_word(const Sql *leaf, const char *word) {
  if (leaf->count)
    return false;
  size_t i = 0;
  // Setting this bit folds letters, and keeps our other tokens apart.
  while (i < leaf->text.size && word[i] &&
         (leaf->text.data[i] | 0x20) == (word[i] | 0x20))
    i++;
  return i == leaf->text.size && !word[i];
}

bool sql_has_word(const Sql *node, const char *word) {
  if (node)
    SQL_EACH(child, node) {
      if (child->kind == SQL_WORD && sql_is_word(child, word))
        return true;
    }
  return false;
}

bool join_keeps_left(const Sql *join) {
  return sql_has_word(sql_first(join), "LEFT") ||
         sql_has_word(sql_first(join), "FULL");
}

bool join_keeps_right(const Sql *join) {
  return sql_has_word(sql_first(join), "RIGHT") ||
         sql_has_word(sql_first(join), "FULL");
}

Sql *insert_values(const Sql *insert) {
  const Sql *select = sql_child(insert, SQL_SELECT);
  return select && select->count == 1 ? sql_child(select, SQL_VALUES) : nullptr;
}

Sql *sql_unwrapped(const Sql *node) {
  while (node->kind == SQL_PARENTHESES)
    node = sql_operand(node);
  return (Sql *)node;
}

Sql *sql_stripped(const Sql *node) {
  while (node->kind == SQL_PARENTHESES || node->kind == SQL_COLLATE ||
         (node->kind == SQL_UNARY && !sql_has_word(node, "~")))
    node = sql_operand(node);
  return (Sql *)node;
}

const Sql *sql_naming_column(const Sql *node) {
  while (node->kind == SQL_PARENTHESES || node->kind == SQL_COLLATE)
    node = sql_operand(node);
  return node->kind == SQL_COLUMN ? node : nullptr;
}

bool sql_is_count(const Sql *node, size_t *count) {
  if (node->kind != SQL_LITERAL || node->text.size > 9)
    return false;
  *count = 0;
  for (size_t i = 0; i < node->text.size; i++) {
    if (!g_ascii_isdigit(node->text.data[i]))
      return false;
    *count = *count * 10 + (size_t)(node->text.data[i] - '0');
  }
  return true;
}

static bool spend_nodes(const Sql *node, size_t *left) {
  if (!(*left)--)
    return false;
  SQL_EACH(child, node) {
    if (!spend_nodes(child, left))
      return false;
  }
  return true;
}

bool sql_is_within(const Sql *node, size_t most_nodes) {
  return spend_nodes(node, &most_nodes);
}

Sql *sql_context(const Sql *node) {
  do
    node = node->parent;
  while (node && node->kind == SQL_PARENTHESES);
  return (Sql *)node;
}

Sql *sql_find(const Sql *node, SqlKind kind) {
  if (!node || node->kind == kind)
    return (Sql *)node;
  SQL_EACH(child, node) {
    Sql *found = sql_find(child, kind);
    if (found)
      return found;
  }
  return nullptr;
}

Sql *sql_ancestor(const Sql *node, SqlKind kind) {
  while (node && node->kind != kind)
    node = node->parent;
  return (Sql *)node;
}

bool sql_contains(const Sql *outer, const Sql *inner) {
  while (inner && inner != outer)
    inner = inner->parent;
  return inner != nullptr;
}

Sql *sql_leaf(Arena *arena, SqlKind kind, Text text) {
  Sql *leaf = arena_take(arena, sizeof(Sql));
  *leaf = (Sql){.kind = kind, .spelled = text.data != nullptr, .text = text};
  return leaf;
}

// Room for a power of two, so that a list grows in linear time.
static size_t capacity_for(size_t count) {
  return count <= 2 ? 2 : (size_t)1 << (64 - __builtin_clzl(count - 1));
}

Sql *sql_node(Arena *arena, SqlKind kind, Sql *const *children, size_t count) {
  Sql *node =
      arena_take(arena, sizeof(Sql) + capacity_for(count) * sizeof(Sql *));
  *node = (Sql){
      .kind = kind, .count = (uint32_t)count, .children = (Sql **)(node + 1)};
  for (size_t i = 0; i < count; i++)
    node->children[i] = children[i];
  return node;
}

static Sql *as_operand(Arena *arena, Sql *node) {
  return node && sql_is_operator(node)
             ? sql_make(arena, SQL_PARENTHESES, "($)", node)
             : node;
}

static Text trimmed(const char *start, const char *end) {
  while (start < end && *start == ' ')
    start++;
  while (start < end && end[-1] == ' ')
    end--;
  return (Text){start, (size_t)(end - start)};
}

Sql *sql_make(Arena *arena, SqlKind kind, const char *template, ...) {
  Sql *parts[MOST_TEMPLATE_PARTS];
  size_t count = 0;
  va_list arguments;
  va_start(arguments, template);
  for (const char *start = template, *at = template;; at++) {
    if (*at && *at != '$' && *at != '#')
      continue;
    g_assert(count + 2 <= MOST_TEMPLATE_PARTS);
    Text word = trimmed(start, at);
    if (word.size)
      parts[count++] = sql_leaf(arena, SQL_WORD, word);
    if (!*at)
      break;
    Sql *argument = va_arg(arguments, Sql *);
    if (argument)
      parts[count++] = *at == '#' ? as_operand(arena, argument) : argument;
    start = at + 1;
  }
  va_end(arguments);
  return sql_node(arena, kind, parts, count);
}

Sql *sql_numbered(Arena *arena, const char *prefix, size_t number) {
  size_t size = strlen(prefix) + 1;
  for (size_t rest = number; rest >= 10; rest /= 10)
    size++;
  // Not printf, which would take a tenth of the reifier's time.
  char *text = arena_take(arena, size + 1), *at = text + size;
  char *digits = stpcpy(text, prefix);
  for (*at = '\0'; at > digits; number /= 10)
    *--at = (char)('0' + number % 10);
  return sql_leaf(arena, SQL_NAME, (Text){text, size});
}

Sql *sql_integer(Arena *arena, size_t value) {
  Sql *leaf = sql_numbered(arena, "", value);
  leaf->kind = SQL_LITERAL;
  return leaf;
}

Sql *sql_copy(Arena *arena, const Sql *node) {
  if (!node->children)
    return sql_leaf(arena, node->kind, node->text);
  Sql *copy = sql_node(arena, node->kind, node->children, node->count);
  for (size_t i = 0; i < copy->count; i++)
    copy->children[i] = sql_copy(arena, node->children[i]);
  return copy;
}

void sql_insert(Arena *arena, Sql *node, size_t position, Sql *child) {
  if (node->count == capacity_for(node->count)) {
    Sql **grown = arena_take(arena, 2 * node->count * sizeof(Sql *));
    node->children = memcpy(grown, node->children, node->count * sizeof(Sql *));
  }
  for (size_t i = node->count++; i > position; i--)
    node->children[i] = node->children[i - 1];
  node->children[position] = child;
}

void sql_append(Arena *arena, Sql *node, Sql *child) {
  sql_insert(arena, node, node->count, child);
}

size_t sql_position(const Sql *node, const Sql *child) {
  size_t position = 0;
  while (position < node->count && node->children[position] != child)
    position++;
  return position;
}

void sql_remove(Sql *node, const Sql *child) {
  if (!child)
    return;
  for (size_t i = sql_position(node, child) + 1; i < node->count; i++)
    node->children[i - 1] = node->children[i];
  node->count--;
}

void sql_wrap(Arena *arena, Sql *node, SqlKind kind, const char *template,
              Sql *second) {
  Sql *moved = arena_take(arena, sizeof(Sql));
  *moved = *node;
  *node = *sql_make(arena, kind, template, moved, second);
}

// A node that still means what `node` did, but whose children may change.
static Sql *thawed(Arena *arena, const Sql *node) {
  Sql *copy = sql_node(arena, node->kind, node->children, node->count);
  copy->source = node->source;
  copy->column = node->column;
  copy->merged = node->merged;
  return copy;
}

// An operand must not bind to its neighbours once it has become an operator.
static Sql *fitted(Arena *arena, const Sql *parent, Sql *child) {
  return sql_is_operator(parent) ? as_operand(arena, child) : child;
}

Sql *sql_replace(Arena *arena, const Sql *root, const Sql *node,
                 Sql *replacement) {
  if (node != root)
    replacement = fitted(arena, node->parent, replacement);
  for (; node != root; node = node->parent) {
    Sql *parent = thawed(arena, node->parent);
    if (replacement)
      parent->children[sql_position(parent, node)] = replacement;
    else
      sql_remove(parent, node);
    replacement = parent;
  }
  return replacement;
}

Sql *sql_map(Arena *arena, Sql *root, SqlChange *change, void *context) {
  Sql *result = change(arena, root, context);
  if (result)
    return result;
  result = root;
  for (size_t i = 0; i < root->count; i++) {
    Sql *child = root->children[i];
    Sql *changed = child->kind < SQL_LITERAL
                       ? child
                       : sql_map(arena, child, change, context);
    if (changed == child)
      continue;
    if (result == root)
      result = thawed(arena, root);
    result->children[i] =
        changed->kind == child->kind ? changed : fitted(arena, root, changed);
  }
  return result;
}
