// `crawlfuzz replay`: runs inputs in this process, where a debugger sees them.

#include "grammar/grammar.h"
#include "harness/cli/show.h"
#include "harness/core/crash.h"
#include "harness/core/files.h"
#include "harness/core/signature.h"

#include <errno.h>
#include <execinfo.h>
#include <glib.h>
#include <signal.h>
#include <unistd.h>

static void say(const char *words) { crash_say(text_of(words)); }

// A debugger stops at the signal before this runs.
static void exit_as_found(int signal_number) {
  Stack stack;
  crash_capture(&stack);
  say(crash_is_timeout(signal_number) ? "hang: SIG" : "crash: SIG");
  say(sigabbrev_np(signal_number));
  say("\n");
  backtrace_symbols_fd(stack.frames, stack.size, STDERR_FILENO);
  _exit(STATUS_FOUND);
}

static const Outcome *run_watched(Input *input, const Options *options) {
  // What the library under test prints is no part of our results.
  int results = dup(STDOUT_FILENO);
  dup2(STDERR_FILENO, STDOUT_FILENO);
  crash_catch(options->crash_on_failure ? SIG_DFL : exit_as_found,
              options->timeout);
  const Outcome *outcome = run_job(input->session, &input->job);
  crash_catch(SIG_DFL, 0);
  fflush(stdout);
  dup2(results, STDOUT_FILENO);
  close(results);
  return outcome;
}

// A crash may lie in an oracle's own work, which only the path repeats exactly.
static bool is_crash_with_path(const Input *input) {
  const Record *record = input->record;
  return input->job.kind == INPUT_FINDING && record->path.size &&
         record->fingerprint == input->session->grammar->fingerprint &&
         (record->finding.severity == CRAWLFUZZ_CRASH ||
          record->finding.severity == CRAWLFUZZ_HANG);
}

static Status replay_input(Input *input, const Options *options,
                           CrawlfuzzError *error) {
  input->job.explain = true;
  const Outcome *outcome = run_watched(input, options);
  if (!outcome->finding_count && is_crash_with_path(input)) {
    input->job.kind = INPUT_PATH;
    input->job.data = input->record->path;
    outcome = run_watched(input, options);
  }
  Status status = show_outcome(input, outcome, options->json, error);
  if (status == STATUS_FOUND && options->crash_on_failure)
    signature_abort(outcome->findings);
  return status;
}

// This program has no fork server or coverage map, so under afl-fuzz it hands
// over to the harness beside it. afl-fuzz cannot see that harness's markers, so
// we set what it would have.
static Status become_harness(const Options *options, InputKind kind,
                             CrawlfuzzError *error) {
  const CrawlfuzzTarget *target =
      session_find_target(options->session.target, error);
  if (!target)
    return STATUS_ERROR;
  g_autofree char *name = g_strconcat(target->name, "_harness", nullptr);
  g_autofree char *harness = files_beside_program(name, error);
  if (!harness)
    return STATUS_ERROR;

  g_setenv("__AFL_PERSISTENT", "1", true);
  if (kind == INPUT_TEXT)
    g_setenv("CRAWLFUZZ_FILES", "1", true);
  g_auto(GStrv) environment =
      session_options_export(&options->session, g_get_environ());
  execle(harness, harness, options->operands[0], nullptr, environment);
  crawlfuzz_fail(error, "cannot run %s: %s", harness, strerror(errno));
  return STATUS_ERROR;
}

static Status replay(const Options *options, CrawlfuzzError *error) {
  InputKind otherwise = input_default_kind(options);
  if (g_getenv("__AFL_SHM_ID"))
    return become_harness(options, otherwise, error);
  return input_each(options, otherwise, replay_input, error);
}

const Command command_replay = {
    .name = "replay",
    .usage = "FILE...",
    .summary = "run paths or findings in this process, for a debugger",
    .example =
        "head -c 200 /dev/urandom >random.path; crawlfuzz replay random.path",
    .run = replay,
};
