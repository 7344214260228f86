#include "harness/cli/campaign/status.h"
#include "harness/cli/campaign/spool.h"
#include "harness/cli/campaign/stats.h"
#include "harness/cli/campaign/units.h"
#include "harness/core/words.h"

#include <unistd.h>

static bool on_terminal(void) { return isatty(STDERR_FILENO); }

void status_erase(void) {
  if (on_terminal())
    fputs("\r\033[K", stderr);
}

// A terminal cuts the line at its edge: one that wrapped could not be redrawn.
static void show(StatusLine *line, const Campaign *campaign, const char *text) {
  line->shown_at = campaign_age(campaign);
  fprintf(stderr, on_terminal() ? "\r\033[K\033[?7l%s  %s\033[?7h" : "%s  %s\n",
          units_time(stats_number(campaign->stats, "seconds")).text, text);
}

static bool is_due(StatusLine *line, const Campaign *campaign) {
  double age = campaign_age(campaign);
  if (line->shown_at <= 0)
    *line = (StatusLine){age, stats_number(campaign->stats, "checks")};
  return age - line->shown_at >= (on_terminal() ? 1 : CLAMP(age / 10, 10, 600));
}

void status_show_fuzzing(StatusLine *line, const Campaign *campaign) {
  if (!is_due(line, campaign))
    return;
  const json_t *stats = campaign->stats;
  double checks = stats_number(stats, "checks");
  double findings = stats_number(stats, "findings");
  double interval = campaign_age(campaign) - line->shown_at;
  g_autoptr(GString) text = g_string_new(nullptr);
  g_string_printf(
      text, "%s checks/s  %.1f%% valid  coverage %.0f  %.0f finding%s",
      units_count((checks - line->checks) / interval).text,
      100 * stats_number(stats, "share_of_statements_ok"),
      stats_number(stats, "coverage"), findings, WORDS_PLURAL(findings));
  if (findings > 0)
    g_string_append_printf(
        text, ", last %s ago",
        units_time(stats_number(stats, "seconds") -
                   stats_number(stats, "last_finding_seconds"))
            .text);
  line->checks = checks;
  show(line, campaign, text->str);
}

void status_show_triage(StatusLine *line, Campaign *campaign) {
  if (!is_due(line, campaign))
    return;
  stats_update(campaign);
  g_autoptr(GArray) spool = spool_list(campaign->folder);
  g_autofree char *text = g_strdup_printf("reducing; %u waiting", spool->len);
  show(line, campaign, text);
}

void status_announce(const Campaign *campaign, const Group *group) {
  const CrawlfuzzFinding *finding = &group_smallest(group)->finding;
  g_autofree char *cause = g_strescape(finding->cause, "\"\\");
  status_erase();
  fprintf(stderr, "%s  new: %s  %s: %.100s\n",
          units_time(stats_number(campaign->stats, "seconds")).text, group->id,
          finding->oracle, cause);
}

static void print_count(FILE *out, double count, const char *noun,
                        const char *remark) {
  if (count > 0)
    fprintf(out, "%.0f %s%s %s.\n", count, noun, WORDS_PLURAL(count), remark);
}

void status_summarise(const json_t *stats, FILE *out) {
  double findings = stats_number(stats, "findings");
  fprintf(out, "%.0f finding%s in %s", findings, WORDS_PLURAL(findings),
          stats_text(stats, "subject"));
  if (stats_number(stats, "checks") > 0)
    fprintf(out, ", from %s checks in %.0f CPU seconds",
            units_count(stats_number(stats, "checks")).text,
            stats_number(stats, "cpu_seconds"));
  fputs(".\n", out);
  print_count(out, stats_number(stats, "differences"), "difference",
              "between libraries, not counted as bugs");
  print_count(out, stats_number(stats, "ignored"), "failure",
              "put down to --ignore");
  print_count(out, stats_number(stats, "unconfirmed"), "failure",
              "did not replay; see work/aside");
  print_count(
      out, stats_unexplained(stats), "failure",
      "not yet reduced, for the next 'fuzz' or 'triage' on this folder");
}
