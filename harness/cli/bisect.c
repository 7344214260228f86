// `crawlfuzz bisect`: which libraries have a finding's fault. It tries every
// one, since faults come and go and a run is cheap.

#include "grammar/text.h"
#include "harness/cli/show.h"

typedef enum { VERDICT_CLEAN, VERDICT_AFFECTED, VERDICT_UNKNOWN } Verdict;

static Verdict judge(const Outcome *outcome, const char **reason) {
  *reason = outcome->error           ? outcome->error
            : outcome->finding_count ? outcome->findings->summary
            : outcome->note_count    ? outcome->notes->reason
                                     : "";
  if (outcome->finding_count)
    return VERDICT_AFFECTED;
  // An old release may lack the syntax, which says nothing about the fault.
  if (outcome->error || (outcome->note_count && !outcome->checks))
    return VERDICT_UNKNOWN;
  *reason = "";
  return VERDICT_CLEAN;
}

static Verdict try_library(const Input *input, Session *session,
                           const Options *options) {
  static const char *const names[] = {"clean", "affected", "unknown"};
  const char *library = session->options.libraries[0];
  const char *reason = nullptr;
  Verdict verdict =
      judge(run_isolated(session, &input->job, options->timeout), &reason);
  if (options->json)
    show_json_line(
        json_pack("{so so ss so}", "library", show_string_json(library),
                  "subject", show_string_json(session->subject), "verdict",
                  names[verdict], "reason", show_string_json(reason)));
  else
    printf("%-8s  %s  %s%s%s\n", names[verdict], session->subject, library,
           *reason ? "  " : "", reason);
  return verdict;
}

static Status try_libraries(const Input *input, const Options *options,
                            CrawlfuzzError *error) {
  Status status = STATUS_CLEAN;
  for (char **library = options->session.libraries; *library; library++) {
    SessionOptions one = input->session->options;
    one.libraries = (char *[]){*library, nullptr};
    Session *session = session_open(&one, error);
    if (!session)
      return STATUS_ERROR;
    if (try_library(input, session, options) == VERDICT_AFFECTED)
      status = STATUS_FOUND;
    session_close(session);
  }
  return status;
}

static Status bisect(const Options *options, CrawlfuzzError *error) {
  SessionOptions first = options->session;
  first.libraries = (char *[]){options->session.libraries[0], nullptr};
  Input input = {};
  Status status =
      input_open(&input, options->operands[0], INPUT_PATH, &first, error)
          ? try_libraries(&input, options, error)
          : STATUS_ERROR;
  input_close(&input);
  return status;
}

const Command command_bisect = {
    .name = "bisect",
    .usage = "FINDING --lib FILE [--lib FILE...]",
    .summary = "tell which libraries have a finding's fault",
    .example = "echo 'CREATE TABLE t(a); SELECT a FROM t;' >a.sql; "
               "crawlfuzz bisect a.sql --lib /usr/lib/*/libsqlite3.so.0",
    .run = bisect,
};
