#include "harness/sql/tree/render.h"

typedef struct {
  char *start, *end;
  bool joined; // the next word follows without a space
} Pen;

static size_t most_bytes(const Sql *node) {
  size_t size = node->text.size + 2; // with a space and a comma
  if (!node->text.data)
    SQL_EACH(child, node) size += most_bytes(child);
  return size;
}

static bool clings_to_previous(Text word) {
  char first = word.data[0];
  return first == ',' || first == ')' || first == ';' ||
         (first == '.' && word.size == 1);
}

static void write_word(Pen *pen, Text word) {
  if (!word.size)
    return;
  if (!pen->joined && !clings_to_previous(word))
    *pen->end++ = ' ';
  pen->end = mempcpy(pen->end, word.data, word.size);
  char last = pen->end[-1];
  pen->joined = last == '(' || (last == '.' && word.size == 1);
}

// Whether the child reads better without a space before it: f(x), -x, t(a, b).
static bool clings(const Sql *node, size_t position) {
  const Sql *child = node->children[position];
  if (node->kind == SQL_UNARY) // but two minus signs would start a comment
    return position && !sql_is_operator(child) &&
           (child->kind != SQL_LITERAL || child->text.data[0] != '-');
  if (!position || (child->kind != SQL_COLUMNS &&
                    (child->kind != SQL_WORD || child->text.data[0] != '(')))
    return false;
  SqlKind before = node->children[position - 1]->kind;
  return (before >= SQL_NAME && before <= SQL_WINDOW_FUNCTION_NAME) ||
         before == SQL_DECLARED || before == SQL_TARGET ||
         node->kind == SQL_CAST;
}

static void write_node(Pen *pen, Sql *node, bool freeze) {
  if (node->text.data) {
    write_word(pen, node->text);
    return;
  }
  char *start = pen->end;
  for (size_t i = 0; i < node->count; i++) {
    if (i && node->kind == SQL_LIST)
      write_word(pen, (Text){",", 1});
    pen->joined |= clings(node, i);
    write_node(pen, node->children[i], freeze);
    if (freeze)
      node->children[i]->parent = node;
  }
  if (freeze) {
    start += start < pen->end && *start == ' ';
    node->text = (Text){start, (size_t)(pen->end - start)};
  }
}

static Text write_tree(Arena *arena, Sql *root, bool freeze) {
  char *start = arena_take(arena, most_bytes(root) + 1);
  Pen pen = {start, start, true};
  write_node(&pen, root, freeze);
  *pen.end = '\0';
  return (Text){start, (size_t)(pen.end - start)};
}

Text sql_render(Arena *arena, const Sql *node) {
  return write_tree(arena, (Sql *)node, false);
}

Text sql_freeze(Arena *arena, Sql *root) {
  return write_tree(arena, root, true);
}
