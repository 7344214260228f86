#include "grammar/g4/analyse.h"
#include "grammar/g4/gather.h"
#include "grammar/g4/lower.h"
#include "grammar/g4/scan.h"

#include <glib.h>
#include <xxhash.h>

// Lets a token be the frame, by way of a parser rule that holds only it.
static const char *wrap_token(Arena *arena, SyntaxFile *syntax,
                              const char *name) {
  SyntaxRule *token = syntax->rules;
  while (token && (token->kind != RULE_LEXER || strcmp(token->name, name) != 0))
    token = token->next;
  if (!token)
    return name;
  SyntaxElement only = {
      .kind = SYNTAX_NAME, .line = token->body.line, .text = token->name};
  SyntaxRule *rule = syntax_rule_of(
      arena, arena_printf(arena, "(%s)", name).data, token->file, only);
  rule->next = syntax->rules;
  syntax->rules = rule;
  return rule->name;
}

// Scores by the pairs of letters that they share, in any case.
static double likeness(const char *typed, const char *name) {
  g_autofree char *wanted = g_ascii_strdown(typed, -1);
  g_autofree char *known = g_ascii_strdown(name, -1);
  size_t shared = *wanted == *known;
  for (const char *at = wanted; at[0] && at[1]; at++)
    shared += strstr(known, (char[]){at[0], at[1], 0}) != nullptr;
  return (double)shared / (double)(strlen(wanted) + strlen(known));
}

static bool find_start(const Grammar *grammar, const SyntaxName *wanted,
                       uint32_t *rule, CrawlfuzzError *error) {
  *rule = grammar_find_rule(grammar, wanted->value);
  if (*rule < grammar->parser_rule_count)
    return true;
  uint32_t best = 0;
  for (uint32_t i = 1; i < grammar->parser_rule_count; i++)
    if (likeness(wanted->value, grammar->rules[i].name) >
        likeness(wanted->value, grammar->rules[best].name))
      best = i;
  return g4_fail(error, wanted->file ? wanted->file : grammar->rules[best].file,
                 wanted->file ? wanted->line : grammar->blocks[best].line,
                 "no rule is named `%s`; the nearest is `%s`", wanted->value,
                 grammar->rules[best].name);
}

static bool find_starts(Grammar *grammar, const SyntaxFile *syntax,
                        const char *chosen, CrawlfuzzError *error) {
  if (!grammar->parser_rule_count)
    return g4_fail(error, syntax->file, 1,
                   "grammar %s has no parser rule; name its parser grammar too",
                   syntax->name);
  const SyntaxName setting = {.value = chosen};
  const SyntaxName *frame =
      chosen ? &setting : syntax_find(syntax->options, "frame");
  const SyntaxName *script = syntax_find(syntax->options, "script");
  grammar->script_rule = GRAMMAR_NONE;
  if ((frame && !find_start(grammar, frame, &grammar->frame_rule, error)) ||
      (script && !find_start(grammar, script, &grammar->script_rule, error)))
    return false;
  grammar->fingerprint = XXH3_64bits_withSeed(
      &grammar->frame_rule, sizeof grammar->frame_rule, syntax->hash);
  return true;
}

static bool analyse(Grammar *grammar, const GrammarSettings *settings,
                    CrawlfuzzError *error) {
  ((TokenType *)grammar->tokens)[TOKEN_EOF] = (TokenType){
      .name = "EOF", .literal = text_of(""), .reaches_parser = true};
  analyse_costs(grammar, true);
  analyse_tokens(grammar);
  if (settings->prune)
    analyse_spellings(grammar);
  if (!analyse_settings(grammar, settings, error))
    return false;
  analyse_costs(grammar, false);
  analyse_slots(grammar);
  return analyse_frame(grammar, error);
}

static bool load(Grammar *grammar, const GrammarSource *sources, size_t count,
                 const GrammarSettings *settings, CrawlfuzzError *error) {
  const char *frame = settings->frame;
  SyntaxFile *syntax = g4_gather(&grammar->arena, sources, count, frame, error);
  if (!syntax)
    return false;
  grammar->name = syntax->name;
  grammar->sources = syntax->sources;
  grammar->source_count = syntax->source_count;
  if (frame)
    frame = wrap_token(&grammar->arena, syntax, frame);
  return g4_lower(grammar, syntax, settings, error) &&
         find_starts(grammar, syntax, frame, error) &&
         analyse(grammar, settings, error);
}

Grammar *grammar_load_with(const GrammarSource *sources, size_t count,
                           const GrammarSettings *settings,
                           CrawlfuzzError *error) {
  Grammar *grammar = g_new0(Grammar, 1);
  if (load(grammar, sources, count, settings, error))
    return grammar;
  grammar_free(grammar);
  return nullptr;
}

static bool has_file(const GrammarSource *sources, size_t count) {
  for (size_t i = 0; i < count; i++)
    if (!sources[i].text.data && !grammar_builtin(sources[i].name))
      return true;
  return false;
}

Grammar *grammar_load(const GrammarSource *sources, size_t count,
                      CrawlfuzzError *error) {
  GrammarSettings settings = {.prune = has_file(sources, count)};
  return grammar_load_with(sources, count, &settings, error);
}

Grammar *grammar_open_files(char *const *names, const char *frame,
                            CrawlfuzzError *error) {
  size_t count = g_strv_length((char **)names);
  g_autofree GrammarSource *sources = g_new0(GrammarSource, count);
  for (size_t i = 0; i < count; i++)
    sources[i].name = names[i];
  GrammarSettings settings = {.frame = frame,
                              .prune = has_file(sources, count)};
  return grammar_load_with(sources, count, &settings, error);
}

Grammar *grammar_open(const char *name, CrawlfuzzError *error) {
  return grammar_load(&(GrammarSource){.name = name}, 1, error);
}

Grammar *grammar_from_text(const char *source, CrawlfuzzError *error) {
  return grammar_load(&(GrammarSource){"grammar", text_of(source)}, 1, error);
}

void grammar_free(Grammar *grammar) {
  if (grammar)
    arena_free(&grammar->arena);
  g_free(grammar);
}
