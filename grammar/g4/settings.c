#include "grammar/g4/analyse.h"

#include <glib.h>

static TokenType *find_token(Grammar *grammar, const char *name) {
  uint32_t type = grammar_find_token(grammar, name);
  return type == GRAMMAR_NONE ? nullptr : (TokenType *)&grammar->tokens[type];
}

static bool skip(Grammar *grammar, const char *name, CrawlfuzzError *error) {
  uint32_t rule = grammar_find_rule(grammar, name);
  g_autofree char *quoted = g_strdup_printf("'%s'", name);
  TokenType *token = find_token(grammar, name);
  if (!token)
    token = find_token(grammar, quoted);
  if (rule < grammar->parser_rule_count)
    ((Rule *)grammar->rules)[rule].skipped = true;
  else if (token)
    token->reaches_parser = false;
  else
    return crawlfuzz_fail(
        error, "cannot skip `%s`: grammar %s has no such rule or token", name,
        grammar->name);
  return true;
}

static bool give_text(Grammar *grammar, const GrammarSetting *setting,
                      CrawlfuzzError *error) {
  TokenType *token = find_token(grammar, setting->name);
  if (!token)
    return crawlfuzz_fail(error, "grammar %s has no token `%s` to give text to",
                          grammar->name, setting->name);
  token->literal =
      arena_copy(&grammar->arena, setting->value, strlen(setting->value));
  token->reaches_parser = token->given = true;
  return true;
}

static bool weigh(Grammar *grammar, const GrammarSetting *setting,
                  CrawlfuzzError *error) {
  char *end;
  double weight = g_ascii_strtod(setting->value, &end);
  if (end == setting->value || *end || !(weight >= 0 && weight <= MAX_WEIGHT))
    return crawlfuzz_fail(error, "the weight of %s must be a number from 0 up",
                          setting->name);
  g_auto(GStrv) parts = g_strsplit(setting->name, "#", 2);
  uint32_t rule = g_strv_length(parts) == 2
                      ? grammar_find_rule(grammar, parts[0])
                      : GRAMMAR_NONE;
  bool found = false;
  for (uint32_t i = 0; rule < grammar->parser_rule_count &&
                       i < grammar->blocks[rule].alternative_count;
       i++) {
    Alternative *each = (Alternative *)&grammar->blocks[rule].alternatives[i];
    if (!g_strcmp0(each->label, parts[1]) ||
        g_ascii_strtoull(parts[1], nullptr, 10) == i + 1) {
      each->weight = (float)weight;
      found = true;
    }
  }
  return found || crawlfuzz_fail(error,
                                 "grammar %s has no alternative `%s`; write "
                                 "RULE#LABEL, or RULE#NUMBER counting from 1",
                                 grammar->name, setting->name);
}

bool analyse_settings(Grammar *grammar, const GrammarSettings *settings,
                      CrawlfuzzError *error) {
  for (const GrammarSetting *it = settings->tokens; it && it->name; it++)
    if (!give_text(grammar, it, error))
      return false;
  for (const GrammarSetting *it = settings->weights; it && it->name; it++)
    if (!weigh(grammar, it, error))
      return false;
  for (const char *const *name = settings->skips; name && *name; name++)
    if (!skip(grammar, *name, error))
      return false;
  return true;
}
