// The figures are gathered as JSON, which the text form then reads.

#include "harness/cli/crawl/statistics.h"

#include "harness/cli/show.h"

#include <inttypes.h>

// Something is frequent once it has been used more often than this.
enum { FREQUENT_USES = 100 };

typedef struct {
  const char *key, *title, *plural;
  uint32_t (*count)(const Grammar *grammar);
  Usage (*usage)(const Tally *tally, uint32_t index);
  char *(*name)(const Grammar *grammar, uint32_t index);
} Subject;

static uint32_t count_literals(const Grammar *grammar) {
  return grammar->token_count;
}

static Usage literal_usage(const Tally *tally, uint32_t type) {
  return tally->tokens[type];
}

static char *name_literal(const Grammar *grammar, uint32_t type) {
  return g_strdup(grammar->tokens[type].name);
}

static Usage rule_usage(const Tally *tally, uint32_t rule) {
  return tally->blocks[rule];
}

static char *name_rule(const Grammar *grammar, uint32_t rule) {
  return g_strdup(grammar->rules[rule].name);
}

static uint32_t count_alternatives(const Grammar *grammar) {
  return grammar->alternative_count;
}

static Usage alternative_usage(const Tally *tally, uint32_t id) {
  return tally->alternatives[id];
}

// A rule's own alternatives are named as --weight takes them.
static char *name_alternative(const Grammar *grammar, uint32_t id) {
  const Alternative *alternative = &grammar->alternatives[id];
  const Block *block = &grammar->blocks[alternative->block];
  const char *rule = grammar->rules[block->rule].name;
  ptrdiff_t number = alternative - block->alternatives + 1;
  if (alternative->block != block->rule)
    return g_strdup_printf("%s, group on line %u, #%td", rule, block->line,
                           number);
  return alternative->label ? g_strdup_printf("%s#%s", rule, alternative->label)
                            : g_strdup_printf("%s#%td", rule, number);
}

static const Subject subjects[] = {
    {"literals", "Literal Element", "Literal Elements", count_literals,
     literal_usage, name_literal},
    {"rules", "Rule", "Rules", crawlfuzz_rule_count, rule_usage, name_rule},
    {"alternatives", "Alternative", "Alternatives", count_alternatives,
     alternative_usage, name_alternative},
};

static void add_name(json_t *names, const Subject *subject,
                     const Grammar *grammar, uint32_t index) {
  g_autofree char *name = subject->name(grammar, index);
  json_array_append_new(names, show_string_json(name));
}

// Skips change no numbering, so both tallies share their indexes.
static json_t *measure(const Subject *subject, const Tally *tally,
                       const Tally *unskipped) {
  json_int_t total = 0, used = 0, frequent = 0;
  json_t *unused = json_array(), *cut_off = json_array();
  for (uint32_t i = 0; i < subject->count(tally->grammar); i++) {
    Usage usage = subject->usage(tally, i);
    if (usage.reachable) {
      total++;
      used += usage.uses > 0;
      frequent += usage.uses > FREQUENT_USES;
    }
    if (usage.reachable ? !usage.uses : subject->usage(unskipped, i).reachable)
      add_name(usage.reachable ? unused : cut_off, subject, tally->grammar, i);
  }
  return json_pack("{sI sI sI sI sf so so}", "total", total, "used", used,
                   "unused", total - used, "frequent", frequent, "coverage",
                   total ? 100.0 * (double)used / (double)total : 100.0,
                   "unused_names", unused, "skipped_names", cut_off);
}

static void print_grouped(FILE *out, uint64_t number) {
  if (number < 1000) {
    fprintf(out, "%" PRIu64, number);
    return;
  }
  print_grouped(out, number / 1000);
  fprintf(out, ",%03" PRIu64, number % 1000);
}

static void print_figures(FILE *out, const Subject *subject,
                          const json_t *figures) {
  static const char *const keys[] = {"total", "used", "unused", "frequent"};
  fprintf(out, "%s Coverage:\n", subject->title);
  for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
    fprintf(out, " - %c%s: %" JSON_INTEGER_FORMAT "\n",
            g_ascii_toupper(*keys[i]), keys[i] + 1,
            json_integer_value(json_object_get(figures, keys[i])));
  fprintf(out, " - Coverage: %.2f%%\n",
          json_real_value(json_object_get(figures, "coverage")));
}

static void print_names(FILE *out, const json_t *all, const char *key,
                        const char *heading) {
  for (size_t i = 0; i < G_N_ELEMENTS(subjects); i++) {
    const json_t *names =
        json_object_get(json_object_get(all, subjects[i].key), key);
    if (json_array_size(names))
      fprintf(out, "%s %s:\n", heading, subjects[i].plural);
    for (size_t j = 0; j < json_array_size(names); j++)
      fprintf(out, " - %s\n", json_string_value(json_array_get(names, j)));
  }
}

void statistics_print(FILE *out, const Crawl *crawl, const Grammar *unskipped) {
  Tally whole = tally_new(unskipped ? unskipped : crawl->grammar);
  json_auto_t *all =
      json_pack("{sI}", "statements", (json_int_t)crawl->written);
  for (size_t i = 0; i < G_N_ELEMENTS(subjects); i++)
    json_object_set_new(all, subjects[i].key,
                        measure(&subjects[i], crawl->tally, &whole));
  tally_free(&whole);
  if (crawl->options->json) {
    g_autofree char *line = json_dumps(all, JSON_REAL_PRECISION(6));
    fprintf(out, "%s\n", line);
    return;
  }
  fputs("Total Statements: ", out);
  print_grouped(out, crawl->written);
  fputc('\n', out);
  for (size_t i = 0; i < G_N_ELEMENTS(subjects); i++)
    print_figures(out, &subjects[i], json_object_get(all, subjects[i].key));
  print_names(out, all, "unused_names", "Unused");
  print_names(out, all, "skipped_names", "Unreachable (Skipped)");
}
