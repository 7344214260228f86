#include "harness/cli/campaign/page.h"
#include "harness/cli/campaign/html.h"
#include "harness/cli/campaign/plot.h"
#include "harness/cli/campaign/stats.h"
#include "harness/cli/campaign/units.h"
#include "harness/core/words.h"

extern const char page_style[]; // page.css

enum { OPEN_FINDINGS = 3 };

static Figure count_of(const json_t *object, const char *name) {
  return units_count(stats_number(object, name));
}

static void write_head(GString *page, const json_t *stats) {
  html(page,
       "<!doctype html>\n<html lang=en><meta charset=utf-8>\n"
       "<meta http-equiv=Content-Security-Policy "
       "content=\"default-src 'none'; style-src 'unsafe-inline'\">\n"
       "<meta name=viewport content='width=device-width, initial-scale=1'>\n"
       "<title>crawlfuzz: %s</title>\n",
       stats_text(stats, "subject"));
  g_string_append_printf(page, "<style>\n%s</style>\n", page_style);
  html(page,
       "<header><p class=quiet>crawlfuzz campaign</p><h1>%s</h1>"
       "<p class=quiet>%s inputs in %s, with %s of CPU time, %.0f%% of it for "
       "triage</p></header>\n",
       stats_text(stats, "subject"), count_of(stats, "runs").text,
       units_time(stats_number(stats, "seconds")).text,
       units_time(stats_number(stats, "cpu_seconds")).text,
       100 * stats_ratio(stats, "triage_cpu_seconds", "cpu_seconds"));
}

static void write_tile(GString *page, const char *value, const char *label) {
  html(page, "<div class=card><b>%s</b>%s</div>", value, label);
}

static void write_share(GString *page, const json_t *stats, const char *part,
                        const char *whole, const char *label) {
  g_autofree char *share =
      g_strdup_printf("%.1f%%", 100 * stats_ratio(stats, part, whole));
  if (stats_number(stats, whole) > 0)
    write_tile(page, share, label);
}

static void write_tiles(GString *page, const json_t *stats) {
  html(page, "<section class=tiles>");
  write_tile(page, count_of(stats, "findings").text, "findings");
  if (stats_number(stats, "checks") > 0) {
    write_tile(page, count_of(stats, "distinct_checks").text,
               "distinct checks");
    write_tile(page,
               units_count(stats_ratio(stats, "checks", "cpu_seconds")).text,
               "checks a CPU second");
    write_tile(page, count_of(stats, "coverage").text, "coverage");
  }
  write_share(page, stats, "statements_ok", "statements", "statements valid");
  write_share(page, stats, "queries_with_rows", "queries", "queries with rows");
  html(page, "</section>\n");
}

// Findings -------------------------------------------------------------------

static void write_results(GString *page, const json_t *finding) {
  const json_t *expected = json_object_get(finding, "expected");
  const json_t *actual = json_object_get(finding, "actual");
  if (!json_string_length(expected) && !json_string_length(actual))
    return;
  html_between(page,
               "<div class=pair><div><h3>Expected</h3><pre class=right>\n",
               expected, "</pre></div>");
  html_between(page, "<div><h3>Actual</h3><pre class=wrong>\n", actual,
               "</pre></div></div>\n");
}

static void write_detail(GString *page, const char *name, const json_t *value) {
  if (!json_string_length(value))
    return;
  html(page, "<dt>%s", name);
  html_between(page, "<dd>", value, "\n");
}

static void write_details(GString *page, const json_t *finding) {
  const char *name = nullptr;
  json_t *value = nullptr;
  html(page, "<dl>");
  write_detail(page, "summary", json_object_get(finding, "summary"));
  json_object_foreach(json_object_get(finding, "details"), name, value)
      write_detail(page, name, value);
  write_detail(page, "found in", json_object_get(finding, "subject"));
  if (stats_number(finding, "reduced") > 0)
    html(page, "<dt>met<dd>first at %s; %.0f reduced to this cause\n",
         units_time(stats_number(finding, "seconds")).text,
         stats_number(finding, "reduced"));
  html(page, "</dl>");
}

static void write_others(GString *page, const json_t *others) {
  size_t count = json_array_size(others);
  if (!count)
    return;
  html(page, "<details><summary>%zu more reproducer%s of this cause</summary>",
       count, WORDS_PLURAL(count));
  for (size_t i = 0; i < count; i++)
    html_between(page, "<pre>\n", json_array_get(others, i), "</pre>");
  html(page, "</details>");
}

// A browser drops the newline right after <pre>, so each gets one to spare.
static void write_finding(GString *page, const json_t *finding, bool is_open) {
  const char *id = stats_text(finding, "id");
  const char *severity = stats_text(finding, "severity");
  html(page,
       "<details class='card finding' id='%s' %s><summary>"
       "<span class='badge %s'>%s</span><span class=title>%s</span>"
       "<span class=quiet>%s &middot; %s</span></summary>\n",
       id, is_open ? "open" : "", severity, severity,
       stats_text(finding, "cause"), stats_text(finding, "oracle"), id);
  html_between(page, "<pre class=reproducer>\n",
               json_object_get(finding, "reproducer"), "</pre>\n");
  write_results(page, finding);
  write_details(page, finding);
  html_between(page, "<pre class=command>\n",
               json_object_get(finding, "command"), "</pre>\n");
  write_others(page, json_object_get(finding, "others"));
  html(page, "</details>\n");
}

static void write_findings(GString *page, const json_t *findings,
                           const json_t *stats) {
  size_t bugs = (size_t)stats_number(stats, "findings");
  html(page, "<h2>Findings</h2>\n");
  if (!bugs)
    html(page, "<p class=card>No bug was found.</p>\n");
  for (size_t i = 0; i < json_array_size(findings); i++) {
    if (i == bugs)
      html(page, "<h2>Differences</h2><p class=quiet>The libraries disagree, "
                 "and no oracle takes a side. These do not count as bugs.</p>");
    write_finding(page, json_array_get(findings, i),
                  i < MIN(bugs, OPEN_FINDINGS));
  }
  if (stats_unexplained(stats) > 0)
    html(page,
         "<p class=quiet>Failures not yet reduced: %s. The next "
         "<code>crawlfuzz fuzz</code> or <code>crawlfuzz triage</code> on this "
         "folder takes them up.</p>\n",
         units_count(stats_unexplained(stats)).text);
}

// The campaign ---------------------------------------------------------------

static void write_plots(GString *page, const json_t *stats) {
  html(page, "<h2>Progress</h2><section class=plots>\n");
  plot(page, stats, "Coverage", "coverage", PLOT_LINE);
  plot(page, stats, "Checks a second", "checks", PLOT_RATE);
  plot(page, stats, "Findings", "findings", PLOT_STEPS);
  html(page, "</section>\n");
}

static size_t count_by_oracle(const json_t *findings, const char *oracle) {
  size_t count = 0;
  for (size_t i = 0; i < json_array_size(findings); i++)
    count += !strcmp(stats_text(json_array_get(findings, i), "oracle"), oracle);
  return count;
}

static void write_oracles(GString *page, const json_t *findings,
                          const json_t *stats) {
  html(page, "<h2>Yield by oracle</h2><div class=card><table><tr><th>Oracle"
             "<th>Checks<th>Distinct<th>Failures<th>Findings\n");
  const char *name = nullptr;
  json_t *oracle = nullptr;
  json_object_foreach(json_object_get(stats, "oracles"), name, oracle) html(
      page, "<tr><td>%s<td>%s<td>%s<td>%s<td>%zu\n", name,
      count_of(oracle, "checks").text, count_of(oracle, "distinct_checks").text,
      count_of(oracle, "failures").text, count_by_oracle(findings, name));
  html(page, "</table></div>\n");
}

static void write_errors(GString *page, const json_t *errors) {
  if (!json_array_size(errors))
    return;
  html(page, "<h2>Commonest errors</h2><div class=card><table><tr>"
             "<th>Why a statement failed or went unchecked<th>Times\n");
  for (size_t i = 0; i < json_array_size(errors); i++) {
    const json_t *error = json_array_get(errors, i);
    html(page, "<tr><td>%s<td>%s\n", stats_text(error, "reason"),
         count_of(error, "count").text);
  }
  html(page, "</table></div>\n");
}

static void write_unreached(GString *page, const json_t *rules) {
  html(page, "<h2>Grammar never reached</h2><p class='card rules'>");
  if (!json_array_size(rules))
    html(page, "Each rule and alternative was in a statement that succeeded.");
  for (size_t i = 0; i < json_array_size(rules); i++)
    html_between(page, "<code>", json_array_get(rules, i), "</code> ");
  html(page, "</p>\n");
}

GString *page_render(const json_t *data) {
  const json_t *stats = json_object_get(data, "stats");
  const json_t *findings = json_object_get(data, "findings");
  GString *page = g_string_new(nullptr);
  write_head(page, stats);
  write_tiles(page, stats);
  write_findings(page, findings, stats);
  if (json_object_get(stats, "engine")) {
    write_plots(page, stats);
    write_oracles(page, findings, stats);
    write_errors(page, json_object_get(stats, "errors"));
    write_unreached(page, json_object_get(stats, "unreached"));
  }
  html(page, "</html>\n");
  return page;
}
