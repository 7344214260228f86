// The ipasir target: traces of calls on an incremental SAT solver.

#include "harness/ipasir/author.h"
#include "harness/ipasir/mtr.h"
#include "harness/ipasir/report.h"
#include "harness/ipasir/simplify.h"
#include "harness/ipasir/text.h"

#include <time.h>

enum { DEFAULT_MILLISECONDS = 100, MOST_MILLISECONDS = 100000000 };

// Of the process's time, that waiting for answers may take.
constexpr double waiting_share = 0.2;

typedef struct {
  SatJudge judge;
  const CrawlfuzzGrammar *grammar;
  Trace *trace;
  GString *line;
  char *subject;
  bool permissive, makes_havoc;
  clock_t waited;
} Ipasir;

static void close_target(void *opaque) {
  Ipasir *self = opaque;
  sat_reference_close(&self->judge.reference);
  trace_free(self->trace);
  g_string_free(self->line, true);
  g_free(self->subject);
  g_free(self);
}

static bool open_solvers(SatJudge *judge, const CrawlfuzzOptions *options,
                         CrawlfuzzError *error) {
  size_t count = options->library_count;
  if (count > 2)
    return crawlfuzz_fail(error, "give --lib once for the solver under test, "
                                 "and at most once more for the reference");
  return sat_library_open(&judge->library,
                          count ? options->libraries[0] : nullptr, error) &&
         sat_reference_open(&judge->reference,
                            count > 1 ? options->libraries[1] : nullptr, error);
}

static void *open_target(const CrawlfuzzOptions *options,
                         CrawlfuzzError *error) {
  Ipasir *self = g_new(Ipasir, 1);
  *self = (Ipasir){
      .judge.milliseconds = DEFAULT_MILLISECONDS,
      .grammar = options->grammar,
      .trace = trace_new(),
      .line = g_string_new(nullptr),
      .permissive = crawlfuzz_setting(options, "parse-permissive"),
  };
  SatJudge *judge = &self->judge;
  if (!crawlfuzz_number_setting(options, "solve-timeout", 0, MOST_MILLISECONDS,
                                &judge->milliseconds, error) ||
      !open_solvers(judge, options, error)) {
    close_target(self);
    return nullptr;
  }
  self->makes_havoc =
      judge->library.havoc && !crawlfuzz_setting(options, "no-havoc");
  self->subject =
      options->library_count > 1
          ? g_strdup_printf("%s, checked by %s", judge->library.signature,
                            judge->reference.library.signature)
          : g_strdup(judge->library.signature);
  return self;
}

static const char *name_subject(void *self) {
  return ((Ipasir *)self)->subject;
}

// Running ---------------------------------------------------------------------

static void announce(Ipasir *self, CrawlfuzzRun *run) {
  crawlfuzz_counts(run)->statements += self->trace->calls->len;
  crawlfuzz_counts(run)->statements_ok += self->trace->calls->len;
  if (!crawlfuzz_echoes(run))
    return;
  TRACE_EACH(call, self->trace) {
    trace_write_call(self->trace, call, g_string_truncate(self->line, 0));
    crawlfuzz_echo(run, trace_text_of(self->line));
  }
}

static SatVerdict hold_trial(Ipasir *self, CrawlfuzzRun *run, SatPace pace) {
  return sat_judge(&self->judge, self->trace, (SatTrial){run, pace, false});
}

static void conclude(Ipasir *self, CrawlfuzzRun *run, SatVerdict *verdict,
                     bool is_generated) {
  if (verdict->timed_out && !verdict->count) {
    crawlfuzz_counts(run)->skipped++;
    crawlfuzz_note(run, 0, 0, "a solve ran out of time");
  }
  for (unsigned i = 0; i < verdict->count; i++)
    sat_report(&self->judge, run, self->trace, &verdict->faults[i],
               is_generated);
  sat_verdict_clear(verdict);
}

// A solver that often runs out of time would stall the campaign, so past their
// share such solves are cut short. That loses verdicts, but changes none.
static void run_path(void *opaque, CrawlfuzzRun *run) {
  Ipasir *self = opaque;
  trace_clear(self->trace);
  author_write(self->trace, self->grammar, run, self->makes_havoc);
  announce(self, run);
  clock_t start = clock();
  bool hurries = (double)self->waited > waiting_share * (double)start;
  SatVerdict verdict = hold_trial(self, run, hurries ? SAT_HURRIED : SAT_TIMED);
  if (verdict.timed_out && !hurries)
    self->waited += clock() - start;
  conclude(self, run, &verdict, true);
}

// Random bytes mostly spell huge names, for which a solver would take
// gigabytes.
static void tame_names(Trace *trace) {
  int free = 1;
  for (int variable = 1; variable <= trace_variables(trace); variable++) {
    if (trace_name(trace, variable) <= SAT_HIGHEST_CHEAP_NAME)
      continue;
    while (trace_has_name(trace, free))
      free++;
    g_array_index(trace->names, int, variable - 1) = free++;
  }
}

// A user's formula may be hard in earnest, and is then worth the wait.
static void check_text(void *opaque, CrawlfuzzRun *run, CrawlfuzzText text) {
  Ipasir *self = opaque;
  CrawlfuzzError error;
  trace_clear(self->trace);
  if (!trace_read_text(self->trace, "trace", text, &error)) {
    crawlfuzz_note(run, 0, 0, error.message);
    return;
  }
  if (self->permissive)
    tame_names(self->trace);
  announce(self, run);
  SatVerdict verdict = hold_trial(self, run, SAT_TIMED);
  if (verdict.timed_out && !verdict.count)
    verdict = hold_trial(self, run, SAT_PATIENT);
  conclude(self, run, &verdict, false);
}

static void amend(void *self, CrawlfuzzRun *run, CrawlfuzzFinding *finding) {
  sat_amend(&((Ipasir *)self)->judge, run, finding);
}

// Files -----------------------------------------------------------------------

static bool convert(void *opaque, const char *name, CrawlfuzzText file,
                    FILE *out, CrawlfuzzError *error) {
  Ipasir *self = opaque;
  g_autofree char *lower = g_ascii_strdown(name, -1);
  bool is_mtr = mtr_has_magic(file) || g_str_has_suffix(lower, ".mtr") ||
                (self->permissive && !g_str_has_suffix(lower, ".calls"));
  trace_clear(self->trace);
  if (is_mtr ? !mtr_read(self->trace, name, file, self->permissive, error)
             : !trace_read_text(self->trace, name, file, error))
    return false;
  g_autoptr(GString) text = trace_as_text(self->trace);
  fputs(text->len ? text->str : "\n", out);
  return true;
}

static GString *write_test(Ipasir *self, const CrawlfuzzPrint *request) {
  g_autoptr(GArray) witnesses = literals_new();
  SatTest test = {.function = request->function_name,
                  .reference = &self->judge.reference,
                  .milliseconds = sat_generous_limit(&self->judge)};
  g_autoptr(Trace) failing = trace_new();
  const CrawlfuzzFinding *finding = request->finding;
  CrawlfuzzError error;
  if (finding && trace_read_text(failing, "", finding->input, &error)) {
    sat_aim_test(&test, finding, witnesses);
    test.faulty_solve = failing->calls->len - 1;
  }
  return trace_as_c(self->trace, &test);
}

static bool print(void *opaque, const CrawlfuzzPrint *request, FILE *out,
                  CrawlfuzzError *error) {
  Ipasir *self = opaque;
  trace_clear(self->trace);
  if (!trace_read_text(self->trace, "trace", request->input, error))
    return false;
  g_autoptr(GString) text =
      g_str_equal(request->format, "mtr")    ? trace_as_mtr(self->trace)
      : g_str_equal(request->format, "icnf") ? trace_as_icnf(self->trace)
                                             : write_test(self, request);
  fwrite(text->str, 1, text->len, out);
  return true;
}

extern const char ipasir_grammar[];

const CrawlfuzzTarget crawlfuzz_ipasir_target = {
    .name = "ipasir",
    .grammar = ipasir_grammar,
    .reproducer_extension = "c",
    .oracle = sat_oracle,
    .open = open_target,
    .close = close_target,
    .run = run_path,
    .subject = name_subject,
    .check = check_text,
    .split = trace_split_text,
    .extensions = "mtr calls",
    .magic = {MTR_MAGIC, MTR_MAGIC_SIZE},
    .convert = convert,
    .formats = "c icnf mtr",
    .print = print,
    .amend = amend,
    .simplify = sat_simplify,
    .signatures_drift = true,
};
