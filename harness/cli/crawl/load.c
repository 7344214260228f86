#include "harness/cli/crawl/load.h"

#include "harness/cli/crawl/dialect.h"
#include "harness/core/files.h"
#include "harness/core/words.h"

// A predicate's code may hold `=`, and so may a token's text.
static bool read_settings(Arena *arena, const char *option, char **items,
                          const GrammarSetting **result,
                          CrawlfuzzError *error) {
  bool is_token = g_str_equal(option, "token");
  GrammarSetting *setting =
      ARENA_NEW(arena, GrammarSetting, words_count(items) + 1);
  for (*result = setting; items && *items; items++, setting++) {
    const char *sign = is_token ? strchr(*items, '=') : strrchr(*items, '=');
    if (!sign || sign == *items)
      return crawlfuzz_fail(error, "--%s takes NAME=VALUE, not '%s'", option,
                            *items);
    g_autofree char *value = g_strcompress(sign + 1);
    setting->name = arena_copy(arena, *items, (size_t)(sign - *items)).data;
    setting->value = arena_copy(arena, value, strlen(value)).data;
  }
  return true;
}

static char **split_skips(char **lists) {
  g_autoptr(GStrvBuilder) skips = g_strv_builder_new();
  for (; lists && *lists; lists++) {
    g_auto(GStrv) names = g_regex_split_simple("(?<!'),|,(?!')", *lists, 0, 0);
    for (char **name = names; *name; name++)
      if (*g_strstrip(*name))
        g_strv_builder_add(skips, *name);
  }
  return g_strv_builder_end(skips);
}

// Standard input can be read only once, but may be loaded twice.
static bool read_source(Arena *arena, GrammarSource *source,
                        CrawlfuzzError *error) {
  if (!g_str_equal(source->name, "-"))
    return true;
  Text text;
  if (!files_read(source->name, &text, error))
    return false;
  source->text = arena_copy(arena, text.data, text.size);
  g_free((char *)text.data);
  return true;
}

static bool load(Arena *arena, const Options *options, CrawlGrammars *grammars,
                 CrawlfuzzError *error) {
  const CrawlOptions *crawl = &options->crawl;
  size_t count = options->operand_count;
  GrammarSource *sources = ARENA_NEW(arena, GrammarSource, count);
  for (size_t i = 0; i < count; i++) {
    sources[i].name = options->operands[i];
    if (!read_source(arena, &sources[i], error))
      return false;
  }
  g_auto(GStrv) skips = split_skips(crawl->skips);
  GrammarSettings settings = {
      .frame = crawl->rule ? crawl->rule : dialect_rule(sources->name),
      .skips = (const char *const *)skips,
      .prune = count > 1 || !grammar_builtin(sources->name)};
  if (!read_settings(arena, "token", crawl->tokens, &settings.tokens, error) ||
      !read_settings(arena, "weight", crawl->weights, &settings.weights,
                     error) ||
      !read_settings(arena, "predicate", crawl->predicates,
                     &settings.predicates, error))
    return false;
  grammars->crawled = grammar_load_with(sources, count, &settings, error);
  settings.skips = nullptr;
  if (grammars->crawled && crawl->stats && *skips)
    grammars->unskipped = grammar_load_with(sources, count, &settings, error);
  return grammars->crawled;
}

bool crawl_load(const Options *options, CrawlGrammars *grammars,
                CrawlfuzzError *error) {
  Arena arena = {};
  *grammars = (CrawlGrammars){};
  bool loaded = load(&arena, options, grammars, error);
  arena_free(&arena);
  return loaded;
}
