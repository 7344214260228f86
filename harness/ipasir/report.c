#include "harness/ipasir/report.h"
#include "harness/ipasir/mtr.h"
#include "harness/ipasir/text.h"
#include "harness/ipasir/traits.h"

constexpr char WITNESSES[] = "literals";
constexpr char MANY_CLAUSES[] = ", among many clauses";

static const struct {
  CrawlfuzzOracle oracle;
  CrawlfuzzSeverity severity;
  const char *file; // with Monkey's name for the failure, where it has one
} oracles[SAT_ORACLES] = {
    [SAT_FLIP] = {{"satflip", "SAT and UNSAT are the true answers"},
                  CRAWLFUZZ_WRONG_RESULT,
                  "satflip.mtr"},
    [SAT_INVALID_MODEL] = {{"invalidmodel",
                            "a model satisfies all clauses and assumptions"},
                           CRAWLFUZZ_WRONG_RESULT,
                           "invalidmodel.mtr"},
    [SAT_INVALID_FAILED] = {{"invalidfailed",
                             "the failed assumptions suffice for UNSAT"},
                            CRAWLFUZZ_WRONG_RESULT,
                            "invalidfailed.mtr"},
    [SAT_INVALID_RESULT] = {{"invalidresult", "solve returns 10 or 20"},
                            CRAWLFUZZ_WRONG_RESULT,
                            "invalidresult.mtr"},
    [SAT_NEGATED_VAL] = {{"negatedval", "val(-x) agrees with val(x)"},
                         CRAWLFUZZ_WRONG_RESULT,
                         "invalidmodel.mtr"},
    [SAT_UNSEEN_VAL] = {{"unseenval", "val(x) is x, -x or 0 for an unseen x"},
                        CRAWLFUZZ_WRONG_RESULT,
                        "invalidmodel.mtr"},
    // Under the core's own name, the reducer need not wait for our limit.
    [SAT_HANG] = {{"hang", "a small formula is solved at once"},
                  CRAWLFUZZ_HANG,
                  "timeout.mtr"},
    [SAT_SLOW] = {{"slow", "what the reference solves at once is solved soon"},
                  CRAWLFUZZ_DIFFERENCE,
                  "timeout.mtr"},
    [SAT_REFERENCE] = {{"reference", "the reference solver is sound"},
                       CRAWLFUZZ_DIFFERENCE,
                       "reference.mtr"},
};

const CrawlfuzzOracle *sat_oracle(size_t index) {
  return index < SAT_ORACLES ? &oracles[index].oracle : nullptr;
}

static CrawlfuzzText text_of(const char *string) {
  return (CrawlfuzzText){string, strlen(string)};
}

static GString *write_program(const Trace *trace, SatTest test) {
  test.function = "reproduce";
  return g_string_append(trace_as_c(trace, &test),
                         "\nint main(void) { reproduce(); }\n");
}

// Wrong answers ---------------------------------------------------------------

static bool fails_again(SatJudge *judge, CrawlfuzzRun *run, Trace *trace,
                        SatOracle oracle) {
  SatVerdict verdict =
      sat_judge(judge, trace, (SatTrial){run, SAT_TIMED, true});
  bool fails = verdict.count && verdict.faults->oracle == oracle;
  sat_verdict_clear(&verdict);
  return fails;
}

// Appends the traits without which the fault goes away.
static void diagnose(SatJudge *judge, CrawlfuzzRun *run, const Trace *failing,
                     SatOracle oracle, GString *words) {
  g_autoptr(Trace) plainest = nullptr;
  const char *joint = ", given ";
  for (size_t trait = 0; trait_name(trait); trait++) {
    g_autoptr(Trace) cured = trait_cure(trait, plainest ? plainest : failing);
    if (cured && fails_again(judge, run, cured, oracle)) {
      g_clear_pointer(&plainest, trace_free);
      plainest = g_steal_pointer(&cured);
    } else if (cured) {
      g_string_append(g_string_append(words, joint), trait_name(trait));
      joint = " and ";
    }
  }
}

static bool has_many_clauses(const Trace *trace, const Call *solve) {
  enum { MANY = 12 };
  unsigned count = 0;
  for (const Call *call = trace_calls(trace); call < solve; call++)
    count += call->kind == CALL_ADD && call->end - call->begin > 1;
  return count > MANY;
}

static void publish(CrawlfuzzRun *run, const Trace *trace,
                    const SatFault *fault, const char *summary,
                    const char *signature) {
  Literals witnesses = literals_of(fault->witnesses);
  g_autoptr(GString) names = g_string_new(nullptr);
  for (unsigned i = 0; i < witnesses.count; i++)
    g_string_append_printf(names, "%s%d", i ? " " : "", witnesses.at[i]);
  g_autoptr(GString) text = trace_as_text(trace);
  g_autoptr(GString) mtr = trace_as_mtr(trace);
  g_autoptr(GString) program =
      write_program(trace, (SatTest){.oracle = fault->oracle,
                                     .faulty_solve = trace->calls->len - 1,
                                     .witnesses = witnesses});
  const CrawlfuzzDetail files[] = {
      {oracles[fault->oracle].file, trace_text_of(mtr)},
      {"trace.calls", trace_text_of(text)}};
  const CrawlfuzzDetail details[] = {{"calls", trace_text_of(text)},
                                     {WITNESSES, trace_text_of(names)}};
  crawlfuzz_report(run, &(CrawlfuzzFinding){
                            .severity = oracles[fault->oracle].severity,
                            .oracle = oracles[fault->oracle].oracle.name,
                            .summary = summary,
                            .signature = signature,
                            .cause = summary,
                            .input = trace_text_of(text),
                            .reproducer = trace_text_of(program),
                            .expected = text_of(fault->expected),
                            .actual = text_of(fault->actual),
                            .details = details,
                            .detail_count = witnesses.count ? 2 : 1,
                            .files = files,
                            .file_count = G_N_ELEMENTS(files),
                        });
}

void sat_report(SatJudge *judge, CrawlfuzzRun *run, const Trace *trace,
                const SatFault *fault, bool is_generated) {
  SatOracle oracle = fault->oracle;
  bool explains = crawlfuzz_explains(run);
  g_autoptr(GString) summary = g_string_new(fault->kind);
  g_autoptr(Trace) failing = nullptr;
  // Diagnosing a hang costs a wait for each trait, so its signature does
  // without.
  if ((oracle <= SAT_INVALID_RESULT && (is_generated || explains)) ||
      (oracle == SAT_HANG && explains)) {
    failing = trace_prefix(trace, fault->solve + 1);
    diagnose(judge, run, failing, oracle, summary);
  }
  // Among many clauses, traits mostly just steer the search, so they make no
  // other cause. And such a trace should not take the turn of a short one.
  bool is_large =
      oracle <= SAT_INVALID_RESULT && has_many_clauses(trace, fault->solve);
  g_autofree char *signature =
      g_strconcat(oracle == SAT_HANG ? fault->kind : summary->str,
                  is_large ? MANY_CLAUSES : "", nullptr);
  if (is_large)
    g_string_append(g_string_assign(summary, fault->kind), MANY_CLAUSES);
  if (crawlfuzz_dismiss(run, oracles[oracle].oracle.name, signature))
    return;
  if (!failing)
    failing = trace_prefix(trace, fault->solve + 1);
  publish(run, failing, fault, summary->str, signature);
}

// Crashes ---------------------------------------------------------------------

static CrawlfuzzText keep(CrawlfuzzRun *run, GString *string) {
  CrawlfuzzText kept = {
      memcpy(crawlfuzz_alloc(run, string->len + 1), string->str, string->len),
      string->len};
  g_string_free(string, true);
  return kept;
}

static const char *blame_reference(CrawlfuzzRun *run, const char *words) {
  return keep(run, g_string_prepend(g_string_new(words),
                                    "in the reference solver: "))
      .data;
}

void sat_amend(SatJudge *judge, CrawlfuzzRun *run, CrawlfuzzFinding *finding) {
  bool crashed = finding->severity == CRAWLFUZZ_CRASH;
  const char *file = crashed ? "crashed.mtr" : oracles[SAT_HANG].file;
  if (sat_reference_died(&judge->reference)) {
    file = oracles[SAT_REFERENCE].file;
    finding->severity = oracles[SAT_REFERENCE].severity;
    finding->summary = blame_reference(run, finding->summary);
    finding->cause = blame_reference(run, finding->cause);
  }
  g_autoptr(Trace) trace = trace_new();
  CrawlfuzzError error;
  if (!trace_read_text(trace, "", finding->input, &error))
    return;
  finding->reproducer =
      keep(run, write_program(trace, (SatTest){.crashed = crashed}));
  CrawlfuzzDetail *files = crawlfuzz_alloc(run, 2 * sizeof *files);
  files[0] = (CrawlfuzzDetail){file, keep(run, trace_as_mtr(trace))};
  files[1] = (CrawlfuzzDetail){"trace.calls", finding->input};
  finding->files = files;
  finding->file_count = 2;
}

// Tests -----------------------------------------------------------------------

void sat_aim_test(SatTest *test, const CrawlfuzzFinding *finding,
                  GArray *witnesses) {
  test->crashed = finding->severity == CRAWLFUZZ_CRASH;
  for (SatOracle oracle = 0; oracle < SAT_ORACLES; oracle++)
    if (g_str_equal(finding->oracle, oracles[oracle].oracle.name))
      test->oracle = oracle;
  for (size_t i = 0; i < finding->detail_count; i++) {
    const CrawlfuzzDetail *detail = &finding->details[i];
    if (!g_str_equal(detail->name, WITNESSES))
      continue;
    g_autofree char *list = g_strndup(detail->value.data, detail->value.size);
    char *rest = list;
    for (int name; (name = (int)strtol(rest, &rest, 10));)
      g_array_append_val(witnesses, name);
  }
  test->witnesses = literals_of(witnesses);
}
