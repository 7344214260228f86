#include "harness/cli/campaign/releases.h"
#include "grammar/text.h"
#include "harness/core/run.h"

#include <glob.h>

constexpr char AFFECTED[] = "affected releases";
constexpr char FIXED[] = "fixed in";

static void close_session(void *session) { session_close(session); }

static int compare_versions(const void *a, const void *b) {
  return strverscmp((*(Session *const *)a)->subject,
                    (*(Session *const *)b)->subject);
}

static bool add_library(GPtrArray *releases, SessionOptions options,
                        char *library, CrawlfuzzError *error) {
  options.libraries = (char *[]){library, nullptr};
  Session *release = session_open(&options, error);
  if (release)
    g_ptr_array_add(releases, release);
  return release;
}

static bool add_matches(GPtrArray *releases, SessionOptions options,
                        const char *pattern, CrawlfuzzError *error) {
  glob_t matches = {};
  bool added = !glob(pattern, GLOB_TILDE | GLOB_BRACE, nullptr, &matches) ||
               crawlfuzz_fail(error,
                              "--releases '%s' matches no file; give a quoted "
                              "pattern such as 'DIR/*/lib/libsqlite3.so'",
                              pattern);
  for (size_t i = 0; added && i < matches.gl_pathc; i++)
    added = add_library(releases, options, matches.gl_pathv[i], error);
  globfree(&matches);
  return added;
}

GPtrArray *releases_open(const Session *session, char **patterns,
                         CrawlfuzzError *error) {
  g_autoptr(GPtrArray) releases = g_ptr_array_new_with_free_func(close_session);
  char **libraries = session->options.libraries;
  if (libraries && g_strv_length(libraries) > 1)
    for (char **library = libraries; *library; library++)
      if (!add_library(releases, session->options, *library, error))
        return nullptr;
  for (char **pattern = patterns; pattern && *pattern; pattern++)
    if (!add_matches(releases, session->options, *pattern, error))
      return nullptr;
  g_ptr_array_sort(releases, compare_versions);
  return g_steal_pointer(&releases);
}

static Record *with_details(const Record *record, const char *affected,
                            const char *fix) {
  g_autoptr(GArray) details =
      g_array_new(false, false, sizeof(CrawlfuzzDetail));
  CrawlfuzzDetail added[] = {{AFFECTED, text_of(affected)},
                             {FIXED, text_of(fix ? fix : "")}};
  g_array_append_vals(details, added, fix ? 2 : 1);
  for (size_t i = 0; i < record->finding.detail_count; i++) {
    const CrawlfuzzDetail *old = &record->finding.details[i];
    if (strcmp(old->name, AFFECTED) && strcmp(old->name, FIXED))
      g_array_append_vals(details, old, 1);
  }
  Record view = *record;
  view.finding.details = (const void *)details->data;
  view.finding.detail_count = details->len;
  return record_copy(&view);
}

Record *releases_annotate(GPtrArray *releases, const Record *record,
                          double timeout) {
  // A difference is between libraries, so none shows it alone.
  if (!releases->len || record->finding.severity == CRAWLFUZZ_DIFFERENCE)
    return record_copy(record);

  static const char unfixed[] = "none of the releases tried";
  g_autoptr(GString) affected = g_string_new(nullptr);
  const char *fix = nullptr;
  for (guint i = 0; i < releases->len; i++) {
    Session *release = releases->pdata[i];
    Job job = record_job(record, release);
    const Outcome *outcome = run_isolated(release, &job, timeout);
    if (outcome->finding_count)
      g_string_append_printf(affected, "%s%s", affected->len ? ", " : "",
                             release->subject);
    if (outcome->error || strverscmp(release->subject, record->subject) <= 0)
      continue;
    if (outcome->finding_count)
      fix = unfixed;
    else if (!fix || fix == unfixed)
      fix = release->subject;
  }
  return with_details(record, affected->len ? affected->str : unfixed, fix);
}

const char *releases_fix(const Record *record) {
  for (size_t i = 0; i < record->finding.detail_count; i++)
    if (!strcmp(record->finding.details[i].name, FIXED))
      return record->finding.details[i].value.data;
  return nullptr;
}
