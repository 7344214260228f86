#include "grammar/g4/symbols.h"

// Numbers are stored plus one, so that a missing name gives GRAMMAR_NONE.
uint32_t symbols_find(GHashTable *numbers, const char *name) {
  return GPOINTER_TO_UINT(g_hash_table_lookup(numbers, name)) - 1;
}

static void bind(GHashTable *numbers, const char *name, uint32_t number) {
  g_hash_table_insert(numbers, (char *)name, GUINT_TO_POINTER(number + 1));
}

// Returns whether the name is new.
static bool declare(GHashTable *numbers, GPtrArray *names, const char *name) {
  if (g_hash_table_contains(numbers, name))
    return false;
  bind(numbers, name, names->len);
  g_ptr_array_add(names, (char *)name);
  return true;
}

static bool declare_token(Symbols *symbols, const char *name) {
  return declare(symbols->token_numbers, symbols->token_names, name);
}

static void add_rule(Symbols *symbols, const SyntaxRule *rule) {
  bind(symbols->rule_numbers, rule->name, symbols->rules->len);
  g_ptr_array_add(symbols->rules, (SyntaxRule *)rule);
}

// After `PLUS : '+';`, a parser rule's '+' means PLUS.
static void declare_lexer_rule(Symbols *symbols, const SyntaxRule *rule) {
  if (rule->mode)
    declare(symbols->mode_numbers, symbols->mode_names, rule->mode);
  if (rule->kind != RULE_LEXER)
    return;
  declare_token(symbols, rule->name);
  const SyntaxAlternative *only = rule->body.alternatives;
  const SyntaxElement *literal = only->elements;
  if (!only->next && literal && !literal->next &&
      literal->kind == SYNTAX_LITERAL &&
      !g_hash_table_contains(symbols->token_numbers, literal->text))
    bind(symbols->token_numbers, literal->text,
         symbols_find(symbols->token_numbers, rule->name));
}

// Like ANTLR, this lets a parser rule name a token that nothing defines.
static void declare_uses(Symbols *symbols, const SyntaxElement *element,
                         const char *file) {
  if (element->kind == SYNTAX_LITERAL && declare_token(symbols, element->text))
    add_rule(symbols,
             syntax_rule_of(symbols->arena, element->text, file, *element));
  if (element->kind == SYNTAX_NAME && syntax_names_token(element->text))
    declare_token(symbols, element->text);
  for (const SyntaxAlternative *alternative = element->alternatives;
       alternative; alternative = alternative->next)
    for (const SyntaxElement *part = alternative->elements; part;
         part = part->next)
      declare_uses(symbols, part, file);
}

Symbols symbols_collect(Arena *arena, const SyntaxFile *syntax) {
  Symbols symbols = {.arena = arena,
                     .rules = g_ptr_array_new(),
                     .token_names = g_ptr_array_new(),
                     .mode_names = g_ptr_array_new(),
                     .rule_numbers = g_hash_table_new(g_str_hash, g_str_equal),
                     .token_numbers = g_hash_table_new(g_str_hash, g_str_equal),
                     .mode_numbers = g_hash_table_new(g_str_hash, g_str_equal)};
  declare_token(&symbols, "EOF");
  declare(symbols.mode_numbers, symbols.mode_names, "DEFAULT_MODE");
  for (const SyntaxName *token = syntax->tokens; token; token = token->next)
    declare_token(&symbols, token->name);
  for (const SyntaxRule *rule = syntax->rules; rule; rule = rule->next)
    if (rule->kind == RULE_PARSER)
      add_rule(&symbols, rule);
    else
      declare_lexer_rule(&symbols, rule);
  symbols.parser_rule_count = symbols.rules->len;
  for (const SyntaxRule *rule = syntax->rules; rule; rule = rule->next)
    if (rule->kind == RULE_PARSER)
      declare_uses(&symbols, &rule->body, rule->file);
  for (const SyntaxRule *rule = syntax->rules; rule; rule = rule->next)
    if (rule->kind != RULE_PARSER)
      add_rule(&symbols, rule);
  return symbols;
}

void symbols_free(Symbols *symbols) {
  g_ptr_array_unref(symbols->rules);
  g_ptr_array_unref(symbols->token_names);
  g_ptr_array_unref(symbols->mode_names);
  g_hash_table_unref(symbols->rule_numbers);
  g_hash_table_unref(symbols->token_numbers);
  g_hash_table_unref(symbols->mode_numbers);
}
