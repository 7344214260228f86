#include "harness/cli/crawl/crawl.h"

#include <inttypes.h>
#include <time.h>
#include <xxhash.h>

enum {
  PROGRESS_SECONDS = 3,
  // An endless strategy is given up after this many fruitless trees in a row.
  MAX_BARREN = 20000,
};

static void show_progress(Crawl *crawl) {
  time_t now = time(nullptr);
  if (now < crawl->progress_due)
    return;
  if (crawl->progress_due) {
    for (guint i = 0; i < crawl->outputs->len; i++)
      output_flush(crawl->outputs->pdata[i]);
    fprintf(stderr, "crawl: %" PRIu64, crawl->written);
    if (crawl->limit < UINT64_MAX)
      fprintf(stderr, " of %" PRIu64, crawl->limit);
    fputs(" statements so far\n", stderr);
  }
  crawl->progress_due = now + PROGRESS_SECONDS;
}

static bool is_over(const Crawl *crawl) {
  return crawl->ended || crawl->failed || crawl->written >= crawl->limit;
}

const Node *crawl_next(Crawl *crawl) {
  show_progress(crawl);
  if (is_over(crawl) ||
      (crawl->strategy->endless && crawl->barren > MAX_BARREN))
    return nullptr;
  return crawl->strategy->next(crawl->strategy);
}

void crawl_drop(Crawl *crawl, Drop reason) {
  crawl->dropped[reason]++;
  crawl->barren++;
  // Steering a random crawl away from failures would flatter the engine.
  if (reason != DROP_REPEATED &&
      !(reason == DROP_FAILING && crawl->strategy->endless))
    crawl->strategy->reject(crawl->strategy);
}

static Text add_affixes(Crawl *crawl, Text text) {
  const CrawlOptions *options = &crawl->options->crawl;
  if (!options->prefix && !options->suffix)
    return text;
  GString *whole =
      g_string_assign(crawl->affixed, options->prefix ? options->prefix : "");
  text_append(whole, text);
  g_string_append(whole, options->suffix ? options->suffix : "");
  return text_in(whole);
}

static void validate(Crawl *crawl, Statement *statement) {
  crawl->failed =
      !crawl->validator->judge(crawl->validator, statement, crawl->error);
  if (crawl->failed || !crawl->verdicts || !statement->text.data)
    return;
  verdicts_add(crawl->verdicts, statement);
  for (guint i = 0; statement->fails && i < crawl->rejected->len; i++)
    if (output_can_hold(crawl->rejected->pdata[i], statement->text))
      output_write(crawl->rejected->pdata[i], statement);
}

// Gives DROP_KINDS if nothing speaks against the statement.
static Drop find_objection(Crawl *crawl, Statement *statement) {
  Text bare = statement->text, whole = add_affixes(crawl, bare);
  // Without --validate, a dialect's own validator sees no affixes.
  bool runs_whole = crawl->verdicts || whole.size == bare.size;
  for (guint i = 0; i < crawl->outputs->len; i++) {
    if (!output_can_hold(crawl->outputs->pdata[i], whole))
      return DROP_UNWRITABLE;
    statement->wants_results |=
        runs_whole && output_has_results(crawl->outputs->pdata[i]);
  }
  if (crawl->seen &&
      !g_hash_table_add(crawl->seen,
                        GSIZE_TO_POINTER(XXH3_64bits(whole.data, whole.size))))
    return DROP_REPEATED;
  statement->text = runs_whole ? whole : bare;
  if (crawl->validator)
    validate(crawl, statement);
  statement->text = whole;
  return statement->fails || crawl->failed ? DROP_FAILING : DROP_KINDS;
}

static void write_everywhere(Crawl *crawl, const Statement *statement) {
  bool taken = false;
  for (guint i = 0; i < crawl->outputs->len; i++)
    taken |= output_write(crawl->outputs->pdata[i], statement);
  crawl->ended |= !taken;
}

bool crawl_offer(Crawl *crawl, const Node *tree, Statement statement) {
  if (is_over(crawl))
    return false;
  if (!statement.text.data) {
    if (crawl->validator)
      validate(crawl, &statement);
    write_everywhere(crawl, &statement);
    return true;
  }
  Drop objection = find_objection(crawl, &statement);
  if (objection != DROP_KINDS) {
    crawl_drop(crawl, objection);
    return false;
  }
  write_everywhere(crawl, &statement);
  crawl->written++;
  crawl->barren = 0;
  if (crawl->tally && tree)
    tally_add(crawl->tally, tree);
  return true;
}

void crawl_set_up(Crawl *crawl, Text line) {
  if (is_over(crawl))
    return;
  Statement statement = {.text = line};
  write_everywhere(crawl, &statement);
  if (crawl->options->crawl.rule)
    return;
  crawl->written++;
  if (crawl->verdicts)
    verdicts_add(crawl->verdicts, &statement);
}
