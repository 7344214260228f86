#include "harness/sql/target.h"
#include "harness/sql/check/report.h"
#include "harness/sql/oracles/oracle.h"
#include "harness/sql/print/fatal.h"
#include "harness/sql/print/formats.h"
#include "harness/sql/run.h"
#include "harness/sql/simplify/simplify.h"
#include "harness/sql/tree/script.h"

typedef struct {
  Subject subject;
  Schedule schedule;
} SqlTarget;

static const CrawlfuzzOracle *oracle_at(size_t index) {
  return oracles[index] ? &oracles[index]->about : nullptr;
}

static void *open_target(const CrawlfuzzOptions *options,
                         CrawlfuzzError *error) {
  g_autofree SqlTarget *target = g_new0(SqlTarget, 1);
  return subject_open(&target->subject, options, error)
             ? g_steal_pointer(&target)
             : nullptr;
}

static void close_target(void *self) {
  SqlTarget *target = self;
  schedule_free(&target->schedule);
  subject_close(&target->subject);
  g_free(target);
}

static const char *name_subject(void *self) {
  return ((SqlTarget *)self)->subject.name;
}

static Schedule *begin(SqlTarget *target, CrawlfuzzRun *run, Effort effort) {
  schedule_begin(&target->schedule, &target->subject, target->subject.engines,
                 run, effort);
  return &target->schedule;
}

static void run_target(void *self, CrawlfuzzRun *run) {
  Schedule *schedule = begin(self, run, EFFORT_SAMPLE);
  run_path(schedule);
  schedule_end(schedule);
}

static void check_script(void *self, CrawlfuzzRun *run, Text script) {
  Schedule *schedule = begin(self, run, EFFORT_THOROUGH);
  run_script(schedule, script, true);
  schedule_end(schedule);
}

static bool replay(void *self, CrawlfuzzRun *run,
                   const CrawlfuzzFinding *finding, CrawlfuzzError *error) {
  Schedule *schedule = begin(self, run, EFFORT_THOROUGH);
  bool has_verdict = report_replay(&schedule->check, finding, error);
  schedule_end(schedule);
  return has_verdict;
}

static bool convert(void *, const char *, Text file, FILE *script,
                    CrawlfuzzError *) {
  script_convert_sqllogictest(file, script);
  return true;
}

static bool print(void *self, const CrawlfuzzPrint *request, FILE *out,
                  CrawlfuzzError *) {
  Transcript *transcript =
      transcript_new(&((SqlTarget *)self)->subject, request);
  if (g_str_equal(request->format, "c"))
    print_c(transcript, request->function_name, out);
  else
    print_sqllogictest(transcript, out);
  transcript_free(transcript);
  return true;
}

const CrawlfuzzTarget crawlfuzz_sql_target = {
    .name = "sql",
    .grammar = language_sqlite,
    .reproducer_extension = "sql",
    .oracle = oracle_at,
    .open = open_target,
    .close = close_target,
    .run = run_target,
    .subject = name_subject,
    .check = check_script,
    .split = script_next_statement,
    .replay = replay,
    .extensions = "sql test slt",
    .convert = convert,
    .formats = "c sqllogictest",
    .print = print,
    .amend = sql_amend_fatal,
    .simplify = sql_simplify,
    .signatures_drift = true,
    .frames_give_leads = true,
};
