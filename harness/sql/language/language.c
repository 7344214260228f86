#include "harness/sql/language/language.h"
#include "harness/sql/language/discover.h"
#include "harness/sql/tree/tokens.h"

static GHashTable *kinds_by_name(void) {
#define RULES_OF(kind, rules) rules,
  static const char *const names[] = {SQL_KINDS(RULES_OF)};
  GHashTable *kinds =
      g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
  for (size_t kind = 0; kind < SQL_KIND_COUNT; kind++) {
    g_autofree char **split = g_strsplit(names[kind], " ", -1);
    for (char **name = split; *name; name++)
      g_hash_table_insert(kinds, *name, GSIZE_TO_POINTER(kind));
  }
  return kinds;
}

static SqlKind kind_of(GHashTable *kinds, const Rule *rule,
                       const Alternative *alternative) {
  void *kind;
  if ((alternative->label && g_hash_table_lookup_extended(
                                 kinds, alternative->label, nullptr, &kind)) ||
      g_hash_table_lookup_extended(kinds, rule->name, nullptr, &kind))
    return (SqlKind)GPOINTER_TO_SIZE(kind);
  if (rule->hole)
    return SQL_WORD;
  return g_str_equal(rule->name, "expr") && alternative->element_count > 1
             ? SQL_CUSTOM
             : SQL_KIND_COUNT;
}

static void describe_rules(Language *language) {
  const Grammar *grammar = language->grammar;
  g_autoptr(GHashTable) kinds = kinds_by_name();
  for (uint32_t index = 0; index < grammar->parser_rule_count; index++) {
    const Rule *rule = &grammar->rules[index];
    const Block *body = &grammar->blocks[index];
    for (uint32_t i = 0; i < body->alternative_count; i++)
      language->kinds[grammar_alternative_id(grammar, &body->alternatives[i])] =
          (uint8_t)kind_of(kinds, rule, &body->alternatives[i]);
    language->rules[index].words =
        dictionary_words(language->dictionary, rule->name);
  }
}

Language *language_new(const Grammar *grammar, Database *database,
                       const char *const *without, CrawlfuzzError *error) {
  Language *language = g_new(Language, 1);
  *language = (Language){.grammar = grammar,
                         .parser = parser_new(grammar),
                         .kinds = g_new0(uint8_t, grammar->alternative_count),
                         .rules = g_new0(RuleUse, grammar->parser_rule_count),
                         .dictionary = dictionary_new(),
                         .functions = g_ptr_array_new(),
                         .stack = g_ptr_array_new()};
  for (size_t kind = 0; kind < FUNCTION_KIND_COUNT; kind++)
    language->choices[kind] = g_ptr_array_new();
  describe_rules(language);
  (without ? discover : discover_functions)(language, database);
  for (; without && *without; without++)
    if (!discover_leave_out(language, *without)) {
      crawlfuzz_fail(error,
                     "nothing is called \"%s\"; --without takes a rule of "
                     "sqlite.g4, a function or a module",
                     *without);
      language_free(language);
      return nullptr;
    }
  return language;
}

void language_free(Language *language) {
  parser_free(language->parser);
  dictionary_free(language->dictionary);
  for (size_t kind = 0; kind < FUNCTION_KIND_COUNT; kind++)
    g_ptr_array_unref(language->choices[kind]);
  g_ptr_array_unref(language->functions);
  g_ptr_array_unref(language->stack);
  arena_free(&language->arena);
  g_free(language->kinds);
  g_free(language->rules);
  g_free(language);
}

const Function *language_function(const Language *language, Text name,
                                  size_t argument_count) {
  const Function *found = nullptr;
  char initial = g_ascii_tolower(name_unquoted(name).data[0]);
  for (guint i = 0; i < language->functions->len; i++) {
    const Function *function = language->functions->pdata[i];
    // With one argument, min and max are aggregates.
    if (function->name[0] == initial && name_is(name, function->name) &&
        (!found || argument_count == 1))
      found = function;
  }
  return found;
}

Text language_word(const Language *language, const char *name, size_t choice) {
  return words_pick(dictionary_words(language->dictionary, name), choice);
}
