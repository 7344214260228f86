#include "harness/ipasir/judge.h"
#include "harness/ipasir/text.h"

#include <time.h>
#include <xxhash.h>

enum {
  // No way of solving needs time for a formula of few clauses or few variables.
  FEW_CLAUSES = 12,
  FEW_VARIABLES = 12,
  // Solvers take time for every name up to the highest, used or not.
  NAMES_PER_MILLISECOND = 20,
  LARGE_FACTOR = 5,
  HURRIED_MILLISECONDS = 4,
  TRACE_FACTOR = 20,
  // Only so short a trace asks about an unseen variable. If that crashes a
  // solver, all other traces still run.
  PROBING_CALLS = 4,
  SHORT_TRACE = 100, // calls and literals
};

typedef struct {
  SatJudge *judge;
  SatTrial trial;
  const Trace *trace;
  SatSolver solver;
  Call *solve;
  GArray *assumed, *failed;
  unsigned clauses;
  int highest_name;
  uint64_t identity; // of the calls so far
  Answer previous;
  clock_t start;
  SatVerdict verdict;
} Hearing;

static const char *answer_words(Answer answer) {
  return answer == ANSWER_SAT ? "10 (SAT)" : "20 (UNSAT)";
}

// Returns the fault to be described; or NULL if nobody asked for its oracle.
static SatFault *accuse(Hearing *hearing, SatOracle oracle, const char *kind) {
  SatVerdict *verdict = &hearing->verdict;
  if (!crawlfuzz_uses_oracle(hearing->trial.run, oracle))
    return nullptr;
  SatFault *fault = &verdict->faults[verdict->count++];
  *fault = (SatFault){.oracle = oracle,
                      .kind = kind,
                      .solve = hearing->solve,
                      .witnesses = literals_new()};
  return fault;
}

#define SAY(field, ...) snprintf(field, SAT_WORDS, __VA_ARGS__)

static void count_check(const Hearing *hearing, SatOracle oracle) {
  if (!hearing->trial.is_retrial)
    crawlfuzz_checked(hearing->trial.run, oracle, hearing->identity);
}

static void skip(const Hearing *hearing, const char *reason) {
  if (hearing->trial.is_retrial)
    return;
  crawlfuzz_counts(hearing->trial.run)->skipped++;
  crawlfuzz_note(hearing->trial.run, 0, 0, reason);
}

static Answer ask_reference(Hearing *hearing, const GArray *assumptions) {
  return sat_reference_decide(&hearing->judge->reference, hearing->solve,
                              literals_of(assumptions));
}

static void accuse_of_flip(Hearing *hearing, Answer said) {
  SatFault *fault =
      accuse(hearing, SAT_FLIP,
             said == ANSWER_SAT ? "SAT for an unsatisfiable formula"
                                : "UNSAT for a satisfiable formula");
  if (!fault)
    return;
  SAY(fault->expected, "%s", answer_words(hearing->solve->answer));
  SAY(fault->actual, "%s", answer_words(said));
}

// SAT -------------------------------------------------------------------------

static void accuse_of_model(Hearing *hearing, SatFlaw flaw) {
  const Trace *trace = hearing->trace;
  SatFault *fault = accuse(hearing, SAT_INVALID_MODEL,
                           flaw.variable ? "val gives another variable"
                           : flaw.clause ? "the model breaks a clause"
                                         : "the model breaks an assumption");
  if (fault && flaw.variable) {
    int name = trace_name(trace, flaw.variable);
    SAY(fault->expected, "val(%d) = %d, %d or 0", name, name, -name);
    SAY(fault->actual, "val(%d) = %d", name, flaw.value);
  } else if (fault) {
    Literals wanted = flaw.clause ? trace_literals(trace, flaw.clause)
                                  : (Literals){&flaw.assumption, 1};
    g_autoptr(GString) names = g_string_new(nullptr);
    g_autoptr(GString) values = g_string_new(nullptr);
    trace_write_literals(trace, wanted, names);
    for (unsigned i = 0; i < wanted.count; i++) {
      int variable = abs(wanted.at[i]), name = trace_name(trace, variable);
      g_string_append_printf(values, "%sval(%d) = %d", i ? ", " : "", name,
                             hearing->solver.model[variable] * name);
    }
    SAY(fault->expected, "a true literal among%s", names->str);
    SAY(fault->actual, "%s", values->str);
  }
}

// val(x) and val(-x) both give the one of x and -x that is true.
static void check_negated_values(Hearing *hearing) {
  SatSolver *solver = &hearing->solver;
  count_check(hearing, SAT_NEGATED_VAL);
  for (int variable = 1; variable <= hearing->solve->variables; variable++) {
    int name = sat_name(solver, variable);
    int wanted = solver->model[variable] * name;
    int value = solver->library->val(solver->handle, -name);
    if (value == wanted || (!wanted && (value == name || value == -name)))
      continue;
    SatFault *fault =
        accuse(hearing, SAT_NEGATED_VAL,
               "val of a negative literal contradicts val of its variable");
    SAY(fault->expected, "val(%d) = %d, as val(%d) is", -name, wanted, name);
    SAY(fault->actual, "val(%d) = %d", -name, value);
    g_array_append_val(fault->witnesses, name);
    return;
  }
}

// It keeps clear of 1, which a bare sign would pass for.
int sat_unseen_name(const Trace *trace, const Call *call) {
  int highest = trace_highest_name(trace, call);
  return highest < INT_MAX ? MAX(highest + 1, 2) : 0;
}

static void check_unseen_value(Hearing *hearing) {
  SatSolver *solver = &hearing->solver;
  int name = sat_unseen_name(hearing->trace, hearing->solve);
  if (!name)
    return;
  int value = solver->library->val(solver->handle, name);
  count_check(hearing, SAT_UNSEEN_VAL);
  if (!value || value == name || value == -name)
    return;
  SatFault *fault = accuse(hearing, SAT_UNSEEN_VAL,
                           "val of an unseen variable gives another variable");
  SAY(fault->expected, "val(%d) = %d, %d or 0", name, name, -name);
  SAY(fault->actual, "val(%d) = %d", name, value);
  g_array_append_val(fault->witnesses, name);
}

static void check_sat(Hearing *hearing) {
  Call *solve = hearing->solve;
  SatFlaw flaw;
  count_check(hearing, SAT_INVALID_MODEL);
  if (!sat_check_model(&hearing->solver, solve, literals_of(hearing->assumed),
                       &flaw)) {
    solve->answer = ask_reference(hearing, hearing->assumed);
    if (solve->answer == ANSWER_UNSAT)
      accuse_of_flip(hearing, ANSWER_SAT);
    else
      accuse_of_model(hearing, flaw);
    return;
  }
  solve->answer = ANSWER_SAT;
  CrawlfuzzRun *run = hearing->trial.run;
  if (hearing->trial.is_retrial || solve != trace_last_solve(hearing->trace))
    return;
  if (crawlfuzz_uses_oracle(run, SAT_NEGATED_VAL))
    check_negated_values(hearing);
  if (crawlfuzz_uses_oracle(run, SAT_UNSEEN_VAL) &&
      hearing->trace->calls->len <= PROBING_CALLS)
    check_unseen_value(hearing);
}

// UNSAT -----------------------------------------------------------------------

static bool read_failed(Hearing *hearing) {
  SatSolver *solver = &hearing->solver;
  Literals assumed = literals_of(hearing->assumed);
  for (unsigned i = 0; i < assumed.count; i++) {
    int name = sat_name(solver, assumed.at[i]);
    int said = solver->library->failed(solver->handle, name);
    if (said)
      g_array_append_val(hearing->failed, assumed.at[i]);
    SatFault *fault = said == 0 || said == 1
                          ? nullptr
                          : accuse(hearing, SAT_INVALID_FAILED,
                                   "failed gives neither 0 nor 1");
    if (fault) {
      SAY(fault->expected, "failed(%d) = 0 or 1", name);
      SAY(fault->actual, "failed(%d) = %d", name, said);
      return false;
    }
  }
  return true;
}

// The reference holds a model of the clauses and the failed assumptions. Any
// sufficient set has one of the assumptions which that model breaks.
static void blame_answer_or_failed(Hearing *hearing) {
  const Trace *trace = hearing->trace;
  g_autoptr(GArray) broken = literals_new();
  Literals assumed = literals_of(hearing->assumed);
  for (unsigned i = 0; i < assumed.count; i++)
    if (!sat_holds(hearing->judge->reference.solver.model, assumed.at[i]))
      g_array_append_val(broken, assumed.at[i]);

  hearing->solve->answer =
      broken->len ? ask_reference(hearing, hearing->assumed) : ANSWER_SAT;
  if (hearing->solve->answer == ANSWER_SAT) {
    accuse_of_flip(hearing, ANSWER_UNSAT);
    return;
  }
  SatFault *fault = accuse(hearing, SAT_INVALID_FAILED,
                           "the failed assumptions do not explain UNSAT");
  if (!fault)
    return;
  g_autoptr(GString) names = g_string_new(nullptr);
  trace_write_literals(trace, literals_of(broken), names);
  SAY(fault->expected, "a failed assumption among%s", names->str);
  trace_write_literals(trace, literals_of(hearing->failed),
                       g_string_truncate(names, 0));
  SAY(fault->actual, "failed:%s", names->len ? names->str : " none");
  for (unsigned i = 0; i < broken->len; i++) {
    int name = trace_name(trace, g_array_index(broken, int, i));
    g_array_append_val(fault->witnesses, name);
  }
}

// If the failed assumptions alone are unsatisfiable, so are all of them. One
// question to the reference thus checks both the answer and the set.
static void check_unsat(Hearing *hearing) {
  if (!read_failed(hearing)) {
    hearing->solve->answer = ask_reference(hearing, hearing->assumed);
    return;
  }
  Answer truth = ask_reference(hearing, hearing->failed);
  if (!truth) {
    skip(hearing, "the reference could not check an UNSAT answer");
    return;
  }
  count_check(hearing, hearing->assumed->len ? SAT_INVALID_FAILED : SAT_FLIP);
  hearing->solve->answer = truth;
  if (truth == ANSWER_SAT)
    blame_answer_or_failed(hearing);
}

// Time ------------------------------------------------------------------------

static bool is_small(const Hearing *hearing) {
  return hearing->clauses <= FEW_CLAUSES ||
         hearing->solve->variables <= FEW_VARIABLES;
}

size_t sat_generous_limit(const SatJudge *judge) {
  return LARGE_FACTOR * judge->milliseconds;
}

static size_t time_limit(const Hearing *hearing) {
  const SatJudge *judge = hearing->judge;
  SatPace pace = hearing->trial.pace;
  if (!judge->milliseconds || (pace == SAT_PATIENT && !is_small(hearing)))
    return 0;
  if (pace == SAT_HURRIED)
    return HURRIED_MILLISECONDS;
  return (is_small(hearing) ? judge->milliseconds : sat_generous_limit(judge)) +
         (size_t)hearing->highest_name / NAMES_PER_MILLISECOND;
}

// Many solves, each within its limit, must not add up to a hang.
static bool has_gone_on_too_long(const Hearing *hearing) {
  size_t milliseconds = TRACE_FACTOR * hearing->judge->milliseconds;
  return milliseconds && hearing->trial.pace != SAT_PATIENT &&
         (size_t)(clock() - hearing->start) >
             milliseconds * (CLOCKS_PER_SEC / 1000);
}

// A large formula may just be hard, unless the reference finds it easy.
static void explain_timeout(Hearing *hearing) {
  SatReference *reference = &hearing->judge->reference;
  hearing->verdict.timed_out = true;
  if (hearing->trial.pace != SAT_HURRIED) {
    reference->milliseconds = hearing->judge->milliseconds / LARGE_FACTOR + 1;
    hearing->solve->answer = ask_reference(hearing, hearing->assumed);
  }
  SatFault *fault =
      !hearing->solve->answer ? nullptr
      : is_small(hearing)
          ? accuse(hearing, SAT_HANG, "no answer for a small formula")
          : accuse(hearing, SAT_SLOW, "far slower than the reference");
  if (!fault)
    return;
  SAY(fault->expected, "%s", answer_words(hearing->solve->answer));
  SAY(fault->actual, "no answer after %zu ms of CPU time", time_limit(hearing));
}

// The trace -------------------------------------------------------------------

static void accuse_of_result(Hearing *hearing, int said) {
  hearing->solve->answer = ask_reference(hearing, hearing->assumed);
  SatFault *fault =
      accuse(hearing, SAT_INVALID_RESULT, "solve gives neither 10 nor 20");
  if (!fault)
    return;
  SAY(fault->expected, "10 or 20");
  SAY(fault->actual, "%d", said);
}

// Stock solvers give the engine no coverage, so it steers by their answers.
// Only short traces earn a place in the corpus so: long ones would crowd them
// out.
static void tell_progress(Hearing *hearing) {
  CrawlfuzzRun *run = hearing->trial.run;
  const Call *solve = hearing->solve;
  crawlfuzz_counts(run)->queries++;
  crawlfuzz_counts(run)->queries_with_rows += solve->answer == ANSWER_SAT;
  if (hearing->trace->literals->len + hearing->trace->calls->len > SHORT_TRACE)
    return;
  const unsigned facets[] = {
      hearing->previous,
      solve->answer,
      solve > trace_calls(hearing->trace) ? solve[-1].kind : CALL_HAVOC_INIT,
      MIN(hearing->assumed->len, 2),
      MIN(hearing->failed->len, 3),
      g_bit_storage(hearing->clauses) / 2};
  crawlfuzz_feature(run, XXH3_64bits(facets, sizeof facets));
  hearing->previous = solve->answer;
}

static void hear_solve(Hearing *hearing, Call *solve) {
  hearing->solve = solve;
  solve->answer = ANSWER_NONE;
  trace_assumptions(hearing->trace, solve, hearing->assumed);
  g_array_set_size(hearing->failed, 0);
  int said = 0;
  if (!sat_solve(&hearing->solver, time_limit(hearing), &said)) {
    explain_timeout(hearing);
    return;
  }
  if (said == ANSWER_SAT)
    check_sat(hearing);
  else if (said == ANSWER_UNSAT)
    check_unsat(hearing);
  else
    accuse_of_result(hearing, said);
  if (!hearing->trial.is_retrial)
    tell_progress(hearing);
  hearing->verdict.timed_out = has_gone_on_too_long(hearing);
}

static void hear(Hearing *hearing, Call *call) {
  SatSolver *solver = &hearing->solver;
  Literals literals = trace_literals(hearing->trace, call);
  hearing->identity =
      XXH3_64bits_withSeed(literals.at, literals.count * sizeof(int),
                           hearing->identity + call->kind);
  for (unsigned i = 0; i < literals.count; i++)
    hearing->highest_name =
        MAX(hearing->highest_name, abs(sat_name(solver, literals.at[i])));
  hearing->clauses += call->kind == CALL_ADD;

  if (call->kind == CALL_ADD)
    sat_add(solver, literals);
  else if (call->kind == CALL_ASSUME)
    sat_assume(solver, literals);
  else if (call->kind == CALL_SOLVE)
    hear_solve(hearing, call);
  else if (call->kind == CALL_HAVOC && solver->library->havoc)
    solver->library->havoc(solver->handle, call->seed);
}

static void accuse_reference(Hearing *hearing) {
  SatFault *fault = accuse(hearing, SAT_REFERENCE,
                           "the reference gave a wrong model or no answer");
  if (fault)
    SAY(fault->expected, "20, or 10 and a model");
}

SatVerdict sat_judge(SatJudge *judge, Trace *trace, SatTrial trial) {
  const SatLibrary *library = &judge->library;
  Call *call = trace_calls(trace), *end = trace_past_calls(trace);
  sat_reference_begin(&judge->reference, trace,
                      trial.pace == SAT_PATIENT ? 0
                                                : sat_generous_limit(judge));
  if (call < end && call->kind == CALL_HAVOC_INIT && library->havoc_init)
    library->havoc_init(call->seed);
  g_autoptr(GArray) assumed = literals_new();
  g_autoptr(GArray) failed = literals_new();
  Hearing hearing = {.judge = judge,
                     .trial = trial,
                     .trace = trace,
                     .solver = sat_open(library, trace),
                     .assumed = assumed,
                     .failed = failed,
                     .start = clock()};
  SatVerdict *verdict = &hearing.verdict;
  for (; call < end && !verdict->count && !verdict->timed_out &&
         !judge->reference.erred;
       call++)
    hear(&hearing, call);

  if (judge->reference.erred && !verdict->count)
    accuse_reference(&hearing);
  verdict->timed_out |= judge->reference.gave_up && !judge->reference.erred;
  sat_close(&hearing.solver);
  sat_reference_end(&judge->reference);
  return *verdict;
}

void sat_verdict_clear(SatVerdict *verdict) {
  while (verdict->count)
    g_array_unref(verdict->faults[--verdict->count].witnesses);
}
