#include "harness/sql/simplify/draft.h"
#include "harness/sql/tree/tokens.h"

typedef struct {
  Text old, with;
} Edit;

static void read_script(Draft *draft) {
  draft->text = crawlfuzz_smallest(draft->shrinker);
  GArray *nodes = g_array_set_size(draft->nodes, 0);
  Text piece;
  for (size_t i = 0; (piece = crawlfuzz_piece(draft->shrinker, i)).data; i++) {
    const Node opaque = {.kind = CRAWLFUZZ_HOLE,
                         .symbol = draft->grammar->frame_rule,
                         .size = 1,
                         .end = (uint32_t)piece.size};
    const Node *parsed = crawlfuzz_parse(draft->shrinker, piece);
    const Node *tree = parsed ? parsed : &opaque;
    g_array_append_vals(nodes, tree, tree->size);
    uint32_t offset = (uint32_t)(piece.data - draft->text.data);
    for (uint32_t j = nodes->len - tree->size; j < nodes->len; j++) {
      g_array_index(nodes, Node, j).begin += offset;
      g_array_index(nodes, Node, j).end += offset;
    }
  }
  draft->first = (const Node *)nodes->data;
  draft->end = draft->first + nodes->len;
}

Draft draft_open(const Grammar *grammar, CrawlfuzzShrinker *shrinker) {
  Draft draft = {.grammar = grammar,
                 .shrinker = shrinker,
                 .nodes = g_array_sized_new(false, false, sizeof(Node), 256),
                 .edits = g_array_new(false, false, sizeof(Edit))};
  read_script(&draft);
  return draft;
}

void draft_close(Draft *draft) {
  g_array_unref(draft->nodes);
  g_array_unref(draft->edits);
  arena_free(&draft->arena);
}

// Editing ---------------------------------------------------------------------

void draft_edit(Draft *draft, Text old, Text with) {
  if (!text_equal(old, with))
    g_array_append_vals(draft->edits, &(Edit){old, with}, 1);
}

void draft_replace(Draft *draft, const Node *node, Text with) {
  draft_edit(draft, draft_text(draft, node), with);
}

void draft_drop(Draft *draft, const Node *node) {
  Text old = draft_text(draft, node);
  if (node->begin && old.data[-1] == ' ')
    old = (Text){old.data - 1, old.size + 1};
  draft_edit(draft, old, text_of(""));
}

void draft_drop_statement(Draft *draft, const Node *statement) {
  const Node *next = statement + statement->size;
  size_t end = next < draft->end ? next->begin : draft->text.size;
  draft_edit(
      draft,
      (Text){draft->text.data + statement->begin, end - statement->begin},
      text_of(""));
}

static int compare_edits(const void *left, const void *right) {
  const Text a = ((const Edit *)left)->old, b = ((const Edit *)right)->old;
  if (a.data != b.data)
    return a.data < b.data ? -1 : 1;
  return (a.size < b.size) - (a.size > b.size);
}

static void append_apart(GString *script, const char *begin, const char *end) {
  if (begin < end && script->len && g_ascii_isalnum(*begin) &&
      g_ascii_isalnum(script->str[script->len - 1]))
    g_string_append_c(script, ' ');
  g_string_append_len(script, begin, end - begin);
}

bool draft_propose(Draft *draft) {
  if (!draft->edits->len)
    return false;
  g_array_sort(draft->edits, compare_edits);
  g_autoptr(GString) script = g_string_sized_new(draft->text.size);
  const char *done = draft->text.data;
  for (uint32_t i = 0; i < draft->edits->len; i++) {
    Edit edit = g_array_index(draft->edits, Edit, i);
    if (edit.old.data < done)
      continue;
    append_apart(script, done, edit.old.data);
    append_apart(script, edit.with.data, edit.with.data + edit.with.size);
    done = edit.old.data + edit.old.size;
  }
  append_apart(script, done, draft->text.data + draft->text.size);
  draft_abandon(draft);
  if (!crawlfuzz_propose(draft->shrinker, text_in(script)))
    return false;
  read_script(draft);
  return true;
}

bool draft_abandon(Draft *draft) {
  g_array_set_size(draft->edits, 0);
  return false;
}

// Reading ---------------------------------------------------------------------

Text draft_text(const Draft *draft, const Node *node) {
  return (Text){draft->text.data + node->begin, node->end - node->begin};
}

bool draft_is(const Draft *draft, const Node *node, const char *rule) {
  return (node->kind == CRAWLFUZZ_RULE || node->kind == CRAWLFUZZ_HOLE) &&
         g_str_equal(draft->grammar->rules[node->symbol].name, rule);
}

const Node *draft_find(const Draft *draft, const Node *node, const char *rule) {
  if (node)
    EACH_NODE(inner, node)
  if (draft_is(draft, inner, rule))
    return inner;
  return nullptr;
}

const Node *draft_part(const Draft *draft, const Node *node, const char *rule) {
  if (!node)
    return nullptr;
  for (const Node *inner = node + 1; inner < node + node->size;
       inner += inner->kind == CRAWLFUZZ_RULE ? inner->size : 1)
    if (draft_is(draft, inner, rule))
      return inner;
  return nullptr;
}

const Node *draft_statement_of(const Draft *draft, const Node *node) {
  const Node *statement = draft->first;
  while (statement + statement->size <= node)
    statement += statement->size;
  return statement;
}

const Node *draft_subject(const Draft *draft, const Node *statement) {
  if (statement->size == 1)
    return nullptr;
  const Node *body = statement + 1;
  body += draft_is(draft, body, "upkeep");
  const Node *candidates[] = {
      draft_part(draft, body, "table_name"),
      draft_part(draft, draft_part(draft, body, "target"), "table_name"),
      draft_part(draft, draft_part(draft, body, "declared"), "new_name")};
  for (size_t i = 0; i < G_N_ELEMENTS(candidates); i++)
    if (candidates[i])
      return candidates[i];
  return nullptr;
}

bool draft_same_name(const Draft *draft, const Node *a, const Node *b) {
  return a && b && name_equal(draft_text(draft, a), draft_text(draft, b));
}

const char *draft_key(Draft *draft, const Node *name) {
  Text text = name_unquoted(draft_text(draft, name));
  char *key = (char *)arena_copy(&draft->arena, text.data, text.size).data;
  for (char *c = key; *c; c++)
    *c = g_ascii_tolower(*c);
  return key;
}

// Lists -----------------------------------------------------------------------

// Works on tokens, since a virtual table's arguments have no tree.
static const char *item_end(const char *at, const char *end) {
  Text rest = {at, (size_t)(end - at)};
  for (int depth = 0; rest.size && (depth || *rest.data != ',');) {
    char first = *sql_next_token(&rest).text.data;
    depth += (first == '(') - (first == ')');
  }
  return rest.data;
}

Text list_item(Text list, uint32_t index) {
  const char *at = list.data, *end = list.data + list.size;
  for (; index; index--) {
    at = item_end(at, end);
    if (at++ == end)
      return (Text){};
  }
  while (at < end && g_ascii_isspace(*at))
    at++;
  return (Text){at, (size_t)(item_end(at, end) - at)};
}

uint32_t list_length(Text list) {
  uint32_t length = 1;
  const char *end = list.data + list.size;
  for (const char *at = list.data; (at = item_end(at, end)) < end; at++)
    length++;
  return length;
}

bool draft_drop_items(Draft *draft, Text list, uint32_t at, uint32_t count) {
  Text last = list_item(list, at + count - 1);
  Text next = list_item(list, at + count);
  if (!last.data || (!next.data && !at))
    return false;
  Text previous = list_item(list, at - !next.data);
  const char *begin = previous.data + (next.data ? 0 : previous.size);
  const char *end = next.data ? next.data : last.data + last.size;
  draft_edit(draft, (Text){begin, (size_t)(end - begin)}, text_of(""));
  return true;
}
