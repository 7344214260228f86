// `crawlfuzz crawl`: statements from any ANTLR4 grammar.

#include "harness/cli/crawl/caveats.h"
#include "harness/cli/crawl/dialect.h"
#include "harness/cli/crawl/load.h"
#include "harness/cli/crawl/statistics.h"

#include <inttypes.h>
#include <signal.h>

enum {
  USUAL_LIMIT = 1000, // of a strategy that would never end
  MAX_BOUND = 1000000,
  MAX_ROUNDS = 1000,
};

typedef Strategy *StrategyMaker(Walker *walker, const CrawlBounds *bounds);

static StrategyMaker *find_strategy(const char *name, CrawlfuzzError *error) {
  if (g_str_equal(name, "full"))
    return strategy_full;
  if (g_str_equal(name, "random"))
    return strategy_random;
  if (g_str_equal(name, "coverage"))
    return strategy_coverage;
  crawlfuzz_fail(error, "no strategy '%s'; choose full, random or coverage",
                 name);
  return nullptr;
}

static bool read_bounds(const Options *options, CrawlBounds *bounds,
                        CrawlfuzzError *error) {
  const CrawlOptions *crawl = &options->crawl;
  g_auto(GStrv) ends = g_strsplit(crawl->loops, "..", 2);
  guint64 least = 0, most = 0;
  if (!*ends ||
      !g_ascii_string_to_unsigned(*ends, 10, 0, MAX_ROUNDS, &least, nullptr) ||
      !g_ascii_string_to_unsigned(ends[1] ? ends[1] : *ends, 10, least,
                                  MAX_ROUNDS, &most, nullptr))
    return crawlfuzz_fail(error,
                          "--loops takes N or LEAST..MOST, up to %d, not '%s'",
                          MAX_ROUNDS, crawl->loops);
  if (MAX(MAX(crawl->depth, crawl->size), crawl->cycles) > MAX_BOUND)
    return crawlfuzz_fail(error, "--depth, --size and --cycles go up to %d",
                          MAX_BOUND);
  *bounds = (CrawlBounds){.seed = options->seed,
                          .depth = (uint32_t)crawl->depth,
                          .size = (uint32_t)crawl->size,
                          .cycles = (uint32_t)crawl->cycles,
                          .least_rounds = (uint32_t)least,
                          .most_rounds = (uint32_t)most};
  return true;
}

static bool print_count(const Grammar *grammar, const CrawlBounds *bounds,
                        CrawlfuzzError *error) {
  long double count = 0;
  if (!strategy_count_full(grammar, bounds, &count))
    return crawlfuzz_fail(error, "there are too many derivations to count; "
                                 "bound them with --depth or --skip");
  printf(count < 0x1p64L ? "%.0Lf\n" : "%.3Le\n", count);
  return true;
}

static bool open_outputs(Crawl *crawl, char **places, const char *format,
                         GPtrArray *outputs) {
  for (; places && *places; places++) {
    Output *output = output_open(*places, format, crawl->error);
    if (!output)
      return false;
    g_ptr_array_add(outputs, output);
  }
  return true;
}

// The engine comes first, so that a mistake there overwrites no file.
static bool open_crawl(Crawl *crawl) {
  const CrawlOptions *options = &crawl->options->crawl;
  if (options->rejected && !options->validate)
    return crawlfuzz_fail(crawl->error, "--rejected needs --validate");
  if (options->validate) {
    if (!(crawl->validator = validator_open(crawl->options, crawl->error)))
      return false;
    crawl->verdicts = verdicts_new();
  }
  const char *format = options->format;
  if (!format && crawl->options->json && !options->outputs)
    format = "jsonl";
  char *standard[] = {"-", nullptr};
  return open_outputs(crawl, options->outputs ? options->outputs : standard,
                      format, crawl->outputs) &&
         open_outputs(crawl, options->rejected, options->format,
                      crawl->rejected);
}

// True if one of them was standard output.
static bool close_outputs(Crawl *crawl, const GPtrArray *outputs) {
  bool had_standard = false;
  for (guint i = 0; i < outputs->len; i++) {
    had_standard |= output_is_standard(outputs->pdata[i]);
    crawl->failed |= !output_close(outputs->pdata[i], crawl->error);
  }
  return had_standard;
}

// Dropping is routine, and worth a word only if the user is left short.
static bool account_for_drops(const Crawl *crawl) {
  static const char *const reasons[DROP_KINDS] = {
      [DROP_UNREADABLE] = "would not lex as the tokens they were made of",
      [DROP_USELESS] = "had no use on this schema or engine",
      [DROP_FAILING] = "failed when run",
      [DROP_UNWRITABLE] = "had a line that sqllogictest cannot hold",
      [DROP_REPEATED] = "were repeats"};
  if (crawl->ended || crawl->written >= crawl->limit)
    return true;
  for (Drop drop = 0; drop < DROP_KINDS; drop++)
    if (crawl->dropped[drop])
      fprintf(stderr, "note: left out %" PRIu64 " derivations that %s\n",
              crawl->dropped[drop], reasons[drop]);
  const Grammar *grammar = crawl->grammar;
  const Rule *frame = &grammar->rules[grammar->frame_rule];
  return crawl->written || (crawl->verdicts && crawl->dropped[DROP_FAILING]) ||
         crawlfuzz_fail(crawl->error,
                        "%s:%u: no derivation of `%s` gave a statement; try "
                        "another --rule, or give a token's text with --token",
                        frame->file, grammar->blocks[grammar->frame_rule].line,
                        frame->name);
}

static bool run_crawl(const Options *options, const CrawlGrammars *grammars,
                      Strategy *strategy, CrawlfuzzError *error) {
  g_autoptr(GPtrArray) outputs = g_ptr_array_new();
  g_autoptr(GPtrArray) rejected = g_ptr_array_new();
  g_autoptr(GString) affixed = g_string_new(nullptr);
  g_autoptr(GHashTable) seen =
      options->crawl.unique ? g_hash_table_new(nullptr, nullptr) : nullptr;
  Tally tally = tally_new(grammars->crawled);
  Crawl crawl = {.options = options,
                 .grammar = grammars->crawled,
                 .strategy = strategy,
                 .limit = options_given(options, "limit") ? options->crawl.limit
                          : strategy->endless             ? USUAL_LIMIT
                                                          : UINT64_MAX,
                 .outputs = outputs,
                 .rejected = rejected,
                 .tally = options->crawl.stats ? &tally : nullptr,
                 .seen = seen,
                 .affixed = affixed,
                 .error = error};
  crawl.failed = !open_crawl(&crawl);
  if (!crawl.failed) {
    caveats_print(stderr, crawl.grammar, options->crawl.stats);
    dialect_of(crawl.grammar)->run(&crawl);
  }
  if (crawl.validator)
    crawl.validator->close(crawl.validator);
  bool took_standard = close_outputs(&crawl, outputs);
  took_standard |= close_outputs(&crawl, rejected);
  FILE *report = took_standard ? stderr : stdout;
  bool succeeded = !crawl.failed && account_for_drops(&crawl);
  if (succeeded && crawl.tally)
    statistics_print(report, &crawl, grammars->unskipped);
  if (succeeded && crawl.verdicts)
    verdicts_print(report, crawl.verdicts, options->json);
  g_clear_pointer(&crawl.verdicts, verdicts_free);
  tally_free(&tally);
  return succeeded;
}

static Status crawl(const Options *options, CrawlfuzzError *error) {
  StrategyMaker *make = find_strategy(options->crawl.strategy, error);
  CrawlBounds bounds;
  CrawlGrammars grammars;
  if (!make || !read_bounds(options, &bounds, error) ||
      !crawl_load(options, &grammars, error))
    return STATUS_ERROR;
  // One output may go on after another's reader has left.
  signal(SIGPIPE, SIG_IGN);
  Walker *walker = walker_new(grammars.crawled);
  Strategy *strategy = make(walker, &bounds);
  bool succeeded = options->crawl.count
                       ? print_count(grammars.crawled, &bounds, error)
                       : run_crawl(options, &grammars, strategy, error);
  signal(SIGPIPE, SIG_DFL);
  strategy->free(strategy);
  walker_free(walker);
  grammar_free(grammars.crawled);
  grammar_free(grammars.unskipped);
  return succeeded ? STATUS_CLEAN : STATUS_ERROR;
}

const Command command_crawl = {
    .name = "crawl",
    .usage = "GRAMMAR... [--rule NAME] [--strategy full|random|coverage]",
    .summary =
        "write statements from any ANTLR4 grammar, or sqlite, mysql or json",
    .example = "crawlfuzz crawl sqlite --strategy coverage --stats",
    .run = crawl,
};
