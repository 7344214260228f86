#include "harness/cli/campaign/stats.h"
#include "grammar/crawl/tally.h"
#include "harness/cli/campaign/groups.h"
#include "harness/cli/campaign/process.h"
#include "harness/cli/campaign/spool.h"
#include "harness/cli/show.h"
#include "harness/core/files.h"

#include <unistd.h>

// In the order of the file.
static const char *const counters[] = {
    "seconds",
    "cpu_seconds",
    "triage_cpu_seconds",
    "runs",
    "statements",
    "statements_ok",
    "queries",
    "queries_with_rows",
    "checks",
    "distinct_checks",
    "failures",
    "reduced",
    "ignored",
    "unconfirmed",
    "restarts",
};

json_t *stats_load(const Folder *folder, CrawlfuzzError *error) {
  if (!folder_expect_campaign(folder, error))
    return nullptr;
  json_error_t problem;
  json_t *stats = json_load_file(folder->stats, 0, &problem);
  if (json_is_object(stats))
    return stats;
  crawlfuzz_fail(error, "%s:%d: %s; delete it to count afresh", folder->stats,
                 stats ? 1 : problem.line,
                 stats ? "not an object" : problem.text);
  json_decref(stats);
  return nullptr;
}

bool stats_expect_target(const json_t *stats, const Folder *folder,
                         const Session *session, CrawlfuzzError *error) {
  const char *target = stats_text(stats, "target");
  return !*target || !strcmp(target, session->target->name) ||
         crawlfuzz_fail(error,
                        "%s is a campaign on %s, not %s; give --target %s or "
                        "another folder",
                        folder->root, target, session->target->name, target);
}

bool stats_save(const json_t *stats, const char *file, CrawlfuzzError *error) {
  g_autofree char *text =
      json_dumps(stats, JSON_INDENT(1) | JSON_REAL_PRECISION(10));
  g_autofree char *line = g_strconcat(text, "\n", nullptr);
  return files_write(file, text_of(line), error);
}

double stats_number(const json_t *stats, const char *name) {
  return json_number_value(json_object_get(stats, name));
}

const char *stats_text(const json_t *stats, const char *name) {
  const char *text = json_string_value(json_object_get(stats, name));
  return text ? text : "";
}

double stats_ratio(const json_t *stats, const char *part, const char *whole) {
  double divisor = stats_number(stats, whole);
  return divisor > 0 ? stats_number(stats, part) / divisor : 0;
}

double stats_unexplained(const json_t *stats) {
  return stats_number(stats, "pending") -
         stats_number(stats, "pending_repeats");
}

void stats_set(json_t *stats, const char *name, uint64_t value) {
  json_object_set_new(stats, name, json_integer((json_int_t)value));
}

static void set_real(json_t *stats, const char *name, double value) {
  json_object_set_new(stats, name, json_real(value));
}

void stats_count(json_t *stats, const char *name, uint64_t more) {
  stats_set(stats, name, (uint64_t)stats_number(stats, name) + more);
}

void stats_count_seconds(json_t *stats, const char *name, double more) {
  set_real(stats, name, stats_number(stats, name) + more);
}

// The member of that name, which `make` supplies if there is none of its type.
static json_t *member(json_t *object, const char *name, json_t *(*make)(void)) {
  json_t *old = json_object_get(object, name), *fresh = make();
  if (old && json_typeof(old) == json_typeof(fresh)) {
    json_decref(fresh);
    return old;
  }
  json_object_set_new(object, name, fresh);
  return fresh;
}

// Adds to `sum[name]` what lies between two readings; `before` may be NULL.
static void add_growth(json_t *sum, const char *name, const json_t *before,
                       json_t *after) {
  double growth = json_number_value(after) - json_number_value(before);
  if (json_is_real(after))
    stats_count_seconds(sum, name, growth);
  else if (json_is_integer(after))
    stats_set(sum, name, (uint64_t)MAX(0, stats_number(sum, name) + growth));
  const char *key = nullptr;
  json_t *value = nullptr;
  json_object_foreach(after, key, value) add_growth(
      member(sum, name, json_object), key, json_object_get(before, key), value);
}

static void add_counters(json_t *stats, const json_t *before,
                         const json_t *after) {
  for (size_t i = 0; i < G_N_ELEMENTS(counters); i++)
    add_growth(stats, counters[i], json_object_get(before, counters[i]),
               json_object_get(after, counters[i]));
  add_growth(stats, "oracles", json_object_get(before, "oracles"),
             json_object_get(after, "oracles"));
}

void stats_merge(json_t *stats, const json_t *other, const char *name) {
  json_t *merged = member(stats, "merged", json_object);
  add_counters(stats, json_object_get(merged, name), other);
  json_t *counted = json_object();
  add_counters(counted, nullptr, other);
  json_object_set_new(merged, name, counted);
}

static json_t *check_counters(OracleTotals totals) {
  json_t *reading = json_object();
  stats_set(reading, "checks", totals.checks);
  stats_set(reading, "distinct_checks", totals.distinct_checks);
  stats_set(reading, "failures", totals.failures);
  return reading;
}

static json_t *read_counters(const Campaign *campaign) {
  const Session *session = campaign->session;
  BoardTotals totals = board_totals(campaign->board);
  json_t *reading = check_counters(totals.all);
  set_real(reading, "seconds", campaign_age(campaign));
  set_real(reading, "cpu_seconds", process_cpu_seconds(getpid()));
  stats_set(reading, "runs", totals.runs);
  stats_set(reading, "statements", totals.counts.statements);
  stats_set(reading, "statements_ok", totals.counts.statements_ok);
  stats_set(reading, "queries", totals.counts.queries);
  stats_set(reading, "queries_with_rows", totals.counts.queries_with_rows);
  stats_set(reading, "features", totals.features);
  for (size_t i = 0; i < session->oracle_count; i++)
    if (session->oracles >> i & 1)
      json_object_set_new(member(reading, "oracles", json_object),
                          session->target->oracle(i)->name,
                          check_counters(totals.oracles[i]));
  return reading;
}

void stats_begin(Campaign *campaign) {
  json_t *stats = campaign->stats;
  const Session *session = campaign->session;
  if (strcmp(stats_text(stats, "subject"), session->subject))
    json_object_del(stats, "coverage");
  json_object_set_new(stats, "target", json_string(session->target->name));
  json_object_set_new(stats, "subject", show_string_json(session->subject));
  for (size_t i = 0; i < G_N_ELEMENTS(counters); i++)
    if (!json_object_get(stats, counters[i]))
      stats_set(stats, counters[i], 0);
  campaign->counted = read_counters(campaign);
  // The clocks count from the start of the process.
  json_object_del(campaign->counted, "seconds");
  json_object_del(campaign->counted, "cpu_seconds");
}

static json_t *pick(const json_t *stats, const char *const *names) {
  json_t *picked = json_object();
  for (; *names; names++)
    if (json_object_get(stats, *names))
      json_object_set(picked, *names, json_object_get(stats, *names));
  return picked;
}

// Samples lie 1% of the campaign's age apart: a week takes about a thousand.
static void sample(json_t *stats) {
  static const char *const sampled[] = {"seconds",  "cpu_seconds", "checks",
                                        "coverage", "findings",    nullptr};
  json_t *timeline = member(stats, "timeline", json_array);
  json_t *last = json_array_get(timeline, json_array_size(timeline) - 1);
  double now = stats_number(stats, "seconds");
  if (now - stats_number(last, "seconds") >= MAX(1, now / 100))
    json_array_append_new(timeline, pick(stats, sampled));
}

void stats_update(Campaign *campaign) {
  json_t *stats = campaign->stats, *reading = read_counters(campaign);
  add_counters(stats, campaign->counted, reading);
  json_decref(campaign->counted);
  campaign->counted = reading;

  guint bugs = 0;
  for (guint i = 0; i < campaign->groups->len; i++)
    bugs += group_is_bug(campaign->groups->pdata[i]);
  stats_set(stats, "findings", bugs);
  stats_set(stats, "differences", campaign->groups->len - bugs);
  json_object_set(stats, "features", json_object_get(reading, "features"));
  set_real(stats, "share_of_statements_ok",
           stats_ratio(stats, "statements_ok", "statements"));
  set_real(stats, "share_of_queries_with_rows",
           stats_ratio(stats, "queries_with_rows", "queries"));
  sample(stats);
}

void stats_count_member(Campaign *campaign, const char *id) {
  static const char *const clocks[] = {"seconds", "cpu_seconds", nullptr};
  json_t *stats = campaign->stats;
  json_t *groups = member(stats, "groups", json_object);
  if (!json_object_get(groups, id)) {
    stats_update(campaign);
    json_object_set_new(groups, id, pick(stats, clocks));
    set_real(stats, "last_finding_seconds", stats_number(stats, "seconds"));
  }
  stats_count(json_object_get(groups, id), "reduced", 1);
}

static json_t *commonest_errors(const Board *board) {
  BoardNote notes[20];
  size_t count = board_notes(board, notes, G_N_ELEMENTS(notes));
  json_t *errors = json_array();
  for (size_t i = 0; i < count; i++)
    json_array_append_new(errors,
                          json_pack("{so sI}", "reason",
                                    show_string_json(notes[i].reason), "count",
                                    (json_int_t)notes[i].count));
  return errors;
}

// The rule's name if none of it was used, else that of each unused alternative.
static void add_unreached(json_t *names, const Campaign *campaign,
                          uint32_t rule) {
  const Grammar *grammar = campaign->session->grammar;
  const Block *body = &grammar->blocks[rule];
  const char *name = grammar->rules[rule].name;
  json_auto_t *unused = json_array();
  bool is_used = false;
  for (uint32_t i = 0; i < body->alternative_count; i++) {
    const char *label = body->alternatives[i].label;
    if (board_used(campaign->board, rule, i))
      is_used = true;
    else if (body->alternatives[i].weight > 0)
      json_array_append_new(unused, label
                                        ? json_sprintf("%s #%s", name, label)
                                        : json_sprintf("%s #%u", name, i + 1));
  }
  if (is_used)
    json_array_extend(names, unused);
  else
    json_array_append_new(names, json_string(name));
}

static json_t *unreached_rules(const Campaign *campaign) {
  const Grammar *grammar = campaign->session->grammar;
  Tally reach = tally_new(grammar);
  json_t *names = json_array();
  for (uint32_t rule = 0; rule < grammar->parser_rule_count; rule++)
    if (reach.blocks[rule].reachable && !grammar->rules[rule].hole)
      add_unreached(names, campaign, rule);
  tally_free(&reach);
  return names;
}

// Where a signature is all of a cause, reducing more of it finds nothing new.
static guint count_repeats(const Campaign *campaign, const GArray *spool) {
  if (campaign->session->target->signatures_drift)
    return 0;
  g_autoptr(GHashTable) causes =
      g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
  for (guint i = 0; i < campaign->groups->len; i++) {
    const CrawlfuzzFinding *finding =
        &group_smallest(campaign->groups->pdata[i])->finding;
    Token token = signature_token(finding->oracle, finding->cause);
    g_hash_table_add(causes, g_strdup(token.text));
  }
  guint count = 0;
  for (guint i = 0; i < spool->len; i++)
    if (g_hash_table_contains(causes,
                              g_array_index(spool, Spooled, i).token.text))
      count++;
  return count;
}

void stats_survey(Campaign *campaign) {
  json_t *stats = campaign->stats;
  g_autoptr(GPtrArray) corpus = files_list(campaign->folder->corpus);
  g_autoptr(GArray) spool = spool_list(campaign->folder);
  stats_set(stats, "corpus", corpus->len);
  stats_set(stats, "pending", spool->len);
  stats_set(stats, "pending_repeats", count_repeats(campaign, spool));
  if (!board_totals(campaign->board).runs)
    return;
  json_object_set_new(stats, "errors", commonest_errors(campaign->board));
  json_object_set_new(stats, "unreached", unreached_rules(campaign));
}
