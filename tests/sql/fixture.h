// What the unit tests of the SQL target share.

#ifndef TESTS_SQL_FIXTURE_H
#define TESTS_SQL_FIXTURE_H

#include "grammar/text.h"
#include "harness/core/run.h"
#include "harness/sql/target.h"

#include <glib.h>
#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

// `release` is a version such as "3.54.1", or NULL for the linked SQLite.
// Skips the test if there are no other releases. `without` may be NULL.
static inline Session *open_sqlite(const char *release, const char *without) {
  const char *folder = g_getenv("CRAWLFUZZ_RELEASES");
  if (release && !folder)
    skip();
  char library[4096], setting[256];
  g_snprintf(library, sizeof library, "%s/%s/lib/libsqlite3.so",
             release ? folder : "", release ? release : "");
  g_snprintf(setting, sizeof setting, "without=%s", without ? without : "");
  CrawlfuzzError error;
  Session *session = session_open(
      &(SessionOptions){.libraries =
                            (char *[]){release ? library : nullptr, nullptr},
                        .settings = (char *[]){setting, nullptr}},
      &error);
  if (!session)
    fail_msg("%s", error.message);
  return session;
}

static inline const Outcome *check_text(Session *session, const char *oracle,
                                        const char *script) {
  return run_job(
      session,
      &(Job){.kind = INPUT_TEXT, .data = text_of(script), .oracle = oracle});
}

#endif
