// Each built-in grammar refuses a text at a place in it, or gives a tree that
// can be encoded.

#include "grammar/encode.h"
#include "grammar/parse.h"

static const char *const names[] = {"sqlite", "mysql", "json"};
static struct {
  Grammar *grammar;
  Parser *parser;
} languages[G_N_ELEMENTS(names)];

int LLVMFuzzerInitialize(const int *, char ***) {
  CrawlfuzzError error;
  for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
    languages[i].grammar = grammar_open(names[i], &error);
    languages[i].parser = parser_new(languages[i].grammar);
  }
  return 0;
}

int LLVMFuzzerTestOneInput(const char *data, size_t size) {
  for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
    const Grammar *grammar = languages[i].grammar;
    ParseError error = {};
    const Node *tree = parser_parse(languages[i].parser, grammar->frame_rule,
                                    (Text){data, size}, &error);
    g_assert(tree || (*error.cause.message && error.line >= 1));
    g_autoptr(GString) tape = g_string_new(nullptr);
    if (tree)
      encode_tree(grammar, tree, tape);
  }
  return 0;
}
