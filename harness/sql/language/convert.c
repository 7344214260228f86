#include "harness/sql/language/convert.h"
#include "harness/sql/tree/tokens.h"

#include <xxhash.h>

typedef struct {
  Language *language;
  Arena *arena;
  bool is_parsed;
  Frame frame;
  guint top; // of language->stack, which holds the children so far
} Converter;

static void push(Converter *converter, Sql *node) {
  GPtrArray *stack = converter->language->stack;
  if (converter->top == stack->len)
    g_ptr_array_set_size(stack, (gint)(2 * stack->len + 64));
  stack->pdata[converter->top++] = node;
}

static bool is_constant_word(Text word) {
  return name_is(word, "NULL") || name_is(word, "TRUE") ||
         name_is(word, "FALSE") ||
         (word.size > 8 && name_is((Text){word.data, 8}, "CURRENT_"));
}

// A path can spell any bytes, and they must not change the tree's meaning.
static bool suits_hole(Converter *converter, const Node *hole, SqlKind kind) {
  Text rest = hole->text;
  if (!rest.size || memchr(rest.data, '\0', rest.size) || kind > SQL_PARAMETER)
    return false;
  if (kind == SQL_TYPE || kind == SQL_MODULE || kind == SQL_PARAMETER ||
      kind == SQL_WORD) {
    ParseError error;
    return !memchr(rest.data, '\n', rest.size) &&
           !memmem(rest.data, rest.size, "--", 2) &&
           !memmem(rest.data, rest.size, "/*", 2) &&
           parser_parse(converter->language->parser, hole->symbol, rest,
                        &error);
  }
  SqlToken token = sql_next_token(&rest);
  if (rest.size)
    return false;
  if (token.kind == SQL_TOKEN_WORD)
    return is_constant_word(token.text) == (kind == SQL_LITERAL);
  return token.kind == SQL_TOKEN_STRING ||
         token.kind ==
             (kind == SQL_LITERAL ? SQL_TOKEN_NUMBER : SQL_TOKEN_QUOTED);
}

static bool push_hole(Converter *converter, const Node *hole) {
  const Language *language = converter->language;
  const Grammar *grammar = language->grammar;
  SqlKind kind = language->kinds[grammar_alternative_id(
      grammar, grammar->blocks[hole->symbol].alternatives)];
  if (hole->text.data &&
      (converter->is_parsed || suits_hole(converter, hole, kind))) {
    push(converter, sql_leaf(converter->arena, kind, hole->text));
    return true;
  }
  Sql *leaf = sql_leaf(converter->arena, kind, (Text){});
  leaf->symbol =
      (uint8_t)(hole->text.data ? XXH3_64bits(hole->text.data, hole->text.size)
                                : hole->choice);
  converter->frame.is_written = false;
  converter->frame.seed = converter->frame.seed * 257 + leaf->symbol;
  const Words *words = language->rules[hole->symbol].words;
  if (words && words->len)
    leaf->text = words_pick(words, leaf->symbol);
  push(converter, leaf);
  // The binder fills in names and what depends on the data.
  return leaf->text.data || (!words && kind != SQL_WORD);
}

static bool push_node(Converter *converter, const Node *node);

static bool push_children(Converter *converter, const Node *node) {
  bool is_optional =
      node->kind == CRAWLFUZZ_REPEAT &&
      converter->language->grammar->blocks[node->symbol].optional;
  for (const Node *child = node + 1; child < node + node->size;
       child += child->size) {
    guint top = converter->top;
    if (push_node(converter, child))
      continue;
    converter->top = top;
    if (!is_optional)
      return false;
  }
  return true;
}

static void gather(Converter *converter, SqlKind kind, guint first) {
  Sql **children = (Sql **)converter->language->stack->pdata + first;
  size_t count = converter->top - first;
  if (kind == SQL_LIST) {
    size_t kept = 0;
    for (size_t i = 0; i < count; i++)
      if (children[i]->kind != SQL_WORD || children[i]->text.data[0] != ',')
        children[kept++] = children[i];
    count = kept;
  }
  converter->top = first;
  push(converter, sql_node(converter->arena, kind, children, count));
}

static bool push_rule(Converter *converter, const Node *node) {
  const Language *language = converter->language;
  const Grammar *grammar = language->grammar;
  const RuleUse *use = &language->rules[node->symbol];
  if (use->lacking && !converter->is_parsed) {
    if (use->substitute)
      push(converter, sql_word(converter->arena, use->substitute));
    return use->substitute != nullptr;
  }
  if (node->kind == CRAWLFUZZ_HOLE)
    return push_hole(converter, node);
  SqlKind kind = language->kinds[grammar_alternative_id(
      grammar, grammar_alternative_of(grammar, node))];
  guint first = converter->top;
  if (!push_children(converter, node))
    return false;
  if (kind != SQL_KIND_COUNT)
    gather(converter, kind, first);
  return true;
}

// False if the library lacks something that the node cannot do without.
static bool push_node(Converter *converter, const Node *node) {
  if (node->kind == CRAWLFUZZ_TOKEN) {
    if (node->text.size)
      push(converter, sql_leaf(converter->arena, SQL_WORD, node->text));
    return true;
  }
  if (node->kind != CRAWLFUZZ_RULE && node->kind != CRAWLFUZZ_HOLE)
    return push_children(converter, node);
  guint first = converter->top;
  if (push_rule(converter, node))
    return true;
  const char *rule = converter->language->grammar->rules[node->symbol].name;
  if (!g_str_equal(rule, "expr") && !g_str_equal(rule, "condition"))
    return false;
  converter->top = first;
  converter->frame.is_written = false;
  push(converter, sql_leaf(converter->arena, SQL_ECHO, (Text){}));
  return true;
}

static Frame convert(Converter converter, const Node *tree) {
  converter.frame = (Frame){.is_written = true, .seed = tree->size};
  if (push_node(&converter, tree) && converter.top) {
    Sql **roots = (Sql **)converter.language->stack->pdata;
    converter.frame.statement =
        converter.top == 1 && roots[0]->children
            ? roots[0]
            : sql_node(converter.arena, SQL_OTHER, roots, converter.top);
  }
  return converter.frame;
}

Frame convert_frame(Language *language, Arena *arena, const Node *tree) {
  return convert((Converter){.language = language, .arena = arena}, tree);
}

Sql *convert_text(Language *language, Arena *arena, Text text,
                  ParseError *error) {
  ParseError ignored;
  const Node *tree =
      parser_parse(language->parser, language->grammar->frame_rule, text,
                   error ? error : &ignored);
  Converter converter = {
      .language = language, .arena = arena, .is_parsed = true};
  return tree ? convert(converter, tree).statement : nullptr;
}
