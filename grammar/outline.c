#include "grammar/render.h"

// Indenting without end would make deep trees take quadratic room.
enum { MAX_INDENT = 100 };

static void append_quoted(Text text, GString *out) {
  bool readable = g_utf8_validate_len(text.data, text.size, nullptr);
  g_string_append(out, " \"");
  for (size_t i = 0; i < text.size; i++) {
    uint8_t byte = (uint8_t)text.data[i];
    if (byte == '"' || byte == '\\')
      g_string_append_c(out, '\\');
    if (g_ascii_isprint(byte) || (readable && byte >= 0x80))
      g_string_append_c(out, (char)byte);
    else
      g_string_append_printf(out, "\\x%02X", byte);
  }
  g_string_append_c(out, '"');
}

static void describe(const Grammar *grammar, const Node *node, GString *out) {
  if (node->kind == CRAWLFUZZ_TOKEN) {
    const TokenType *token = &grammar->tokens[node->symbol];
    g_string_append(out, token->name);
    if (!token->literal.data)
      append_quoted(node->text, out);
    return;
  }
  g_string_append(out, grammar->rules[node->symbol].name);
  if (node->text.data)
    append_quoted(node->text, out);
  else if (node->kind == CRAWLFUZZ_HOLE)
    g_string_append_printf(out, " $%u", node->choice);
  else if (grammar_alternative_of(grammar, node)->label)
    g_string_append_printf(out, " # %s",
                           grammar_alternative_of(grammar, node)->label);
}

static void outline(const Grammar *grammar, const Node *node, int depth,
                    GString *out) {
  if (node->kind == CRAWLFUZZ_RULE || node->kind == CRAWLFUZZ_HOLE ||
      node->kind == CRAWLFUZZ_TOKEN) {
    g_string_append_printf(out, "%*s", 2 * MIN(depth, MAX_INDENT), "");
    describe(grammar, node, out);
    g_string_append_c(out, '\n');
    depth++;
  }
  for (const Node *child = node + 1; child < node + node->size;
       child += child->size)
    outline(grammar, child, depth, out);
}

void render_outline(const Grammar *grammar, const Node *tree, GString *out) {
  outline(grammar, tree, 0, out);
}
