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
  time_t now = time(NULL);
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
    return NULL;
  return crawl->strategy->next(crawl->strategy);
}

void crawl_drop(Crawl *crawl, Drop reason) {
  crawl->dropped[reason]++;
  crawl->barren++;
  if (reason != DROP_REPEATED)
    crawl->strategy->reject(crawl->strategy);
}

static Text add_affixes(Crawl *crawl, Text text) {
  const CrawlOptions *options = &crawl->options->crawl;
  if (!options->prefix && !options->suffix)
    return text;
  GString *whole =
      g_string_assign(crawl->affixed, options->prefix ? options->prefix : "");
  g_string_append_len(whole, text.data, (gssize)text.size);
  g_string_append(whole, options->suffix ? options->suffix : "");
  return (Text){whole->str, whole->len};
}

// Gives DROP_KINDS if nothing speaks against the statement.
static Drop find_objection(Crawl *crawl, Statement *statement) {
  for (guint i = 0; i < crawl->outputs->len; i++)
    if (!output_can_hold(crawl->outputs->pdata[i], statement->text))
      return DROP_UNWRITABLE;
  if (crawl->seen &&
      !g_hash_table_add(crawl->seen,
                        GSIZE_TO_POINTER(XXH3_64bits(statement->text.data,
                                                     statement->text.size))))
    return DROP_REPEATED;
  if (crawl->validator)
    crawl->failed =
        !crawl->validator->judge(crawl->validator, statement, crawl->error);
  return statement->fails || crawl->failed ? DROP_FAILING : DROP_KINDS;
}

static void write_everywhere(Crawl *crawl, const Statement *statement) {
  bool taken = false;
  for (guint i = 0; i < crawl->outputs->len; i++)
    taken |= output_write(crawl->outputs->pdata[i], statement);
  crawl->ended |= !taken;
}

void crawl_offer(Crawl *crawl, const Node *tree, Statement statement) {
  if (is_over(crawl))
    return;
  if (!statement.text.data) {
    if (crawl->validator)
      crawl->failed =
          !crawl->validator->judge(crawl->validator, &statement, crawl->error);
    write_everywhere(crawl, &statement);
    return;
  }
  statement.text = add_affixes(crawl, statement.text);
  Drop objection = find_objection(crawl, &statement);
  if (objection != DROP_KINDS) {
    crawl_drop(crawl, objection);
    return;
  }
  write_everywhere(crawl, &statement);
  crawl->written++;
  crawl->barren = 0;
  if (crawl->tally && tree)
    tally_add(crawl->tally, tree);
}
