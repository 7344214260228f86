#include "harness/cli/crawl/dialect.h"

#include "grammar/render.h"
#include "harness/cli/crawl/mysql_dialect.h"
#include "harness/cli/crawl/sqlite_dialect.h"

void dialect_run_plainly(Crawl *crawl) {
  Renderer *renderer = renderer_new(crawl->grammar);
  g_autoptr(GString) text = g_string_new(nullptr);
  for (const Node *tree; (tree = crawl_next(crawl));) {
    if (render_text(renderer, tree, g_string_truncate(text, 0)))
      crawl_offer(crawl, tree, (Statement){.text = text_in(text)});
    else
      crawl_drop(crawl, DROP_UNREADABLE);
  }
  renderer_free(renderer);
}

static const Dialect dialects[] = {
    {"json", "json", dialect_run_plainly},
    {"mysql", nullptr, mysql_dialect_run},
    {"sqlite", nullptr, sqlite_dialect_run},
};

const Dialect *dialect_of(const Grammar *grammar) {
  static const Dialect plain = {.run = dialect_run_plainly};
  for (size_t i = 0; i < G_N_ELEMENTS(dialects); i++)
    for (uint32_t rule = 0; rule < grammar->parser_rule_count; rule++)
      if (g_str_equal(grammar->rules[rule].file, dialects[i].grammar))
        return &dialects[i];
  return &plain;
}

const char *dialect_rule(const char *grammar) {
  for (size_t i = 0; i < G_N_ELEMENTS(dialects); i++)
    if (g_str_equal(grammar, dialects[i].grammar))
      return dialects[i].rule;
  return nullptr;
}
