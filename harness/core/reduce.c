// The shrinker proposes, and the target itself judges: a candidate stays if the
// finding's oracle reports it again. So no oracle needs a reducer of its own,
// and none accepts an input that it would not have judged in the first place.

#include "harness/core/reduce.h"

#include "harness/core/child.h"
#include "harness/core/import.h"

#include <signal.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <unistd.h>

// What outlives a child that a candidate has killed.
typedef struct {
  ShrinkCosts spent;
  bool finished;
  size_t size, room;
  char best[];
} Checkpoint;

typedef struct {
  Session *session;
  const Reduction *how;
  const CrawlfuzzFinding *fault;
  ShrinkCosts *spent;
  InputKind kind;
  const char *oracle; // the one that runs, or NULL for none
  bool takes_any_crash;
  double timeout;
  double last_seconds;    // that the best input so far took, or more
  Checkpoint *checkpoint; // only in a child that judges in its own process
} Reducer;

static bool same_fault(const Reducer *reducer, const CrawlfuzzFinding *found) {
  const CrawlfuzzFinding *fault = reducer->fault;
  bool drifts = fault->severity == CRAWLFUZZ_CRASH
                    ? reducer->takes_any_crash
                    : reducer->session->target->signatures_drift;
  return found->severity == fault->severity &&
         g_str_equal(found->oracle, fault->oracle) &&
         (drifts || g_str_equal(found->signature, fault->signature));
}

// The fault, if the input shows it. It lives until the session's next run.
static const CrawlfuzzFinding *look(const Reducer *reducer, Text input,
                                    bool explain) {
  Job job = {.kind = reducer->kind,
             .data = input,
             .oracle = reducer->oracle,
             .without_oracles = !reducer->oracle,
             .explain = explain};
  const Outcome *outcome =
      (reducer->checkpoint ? run_recklessly : run_isolated)(
          reducer->session, &job, reducer->timeout);
  for (size_t i = 0; i < outcome->finding_count; i++)
    if (same_fault(reducer, &outcome->findings[i]))
      return &outcome->findings[i];
  return nullptr;
}

static Record record_for(const Reducer *reducer, const CrawlfuzzFinding *found,
                         Text input) {
  return record_of(reducer->session, found,
                   reducer->kind == INPUT_PATH ? input : text_of(""));
}

// An explained record of the fault, from a fresh process; or NULL.
static Record *confirm(const Reducer *reducer, Text input) {
  const CrawlfuzzFinding *found = look(reducer, input, true);
  if (!found)
    return nullptr;
  Record record = record_for(reducer, found, input);
  return record_copy(&record);
}

static bool judge(void *context, Text candidate) {
  Reducer *reducer = context;
  Checkpoint *checkpoint = reducer->checkpoint;
  if (checkpoint && candidate.size > checkpoint->room)
    return false;
  // Dropping the end of a recursion, say, would else cost the whole timeout.
  Reducer impatient = *reducer;
  if (reducer->fault->severity != CRAWLFUZZ_HANG)
    impatient.timeout =
        MIN(reducer->timeout, 0.01 + 10 * reducer->last_seconds);
  g_autoptr(GTimer) timer = g_timer_new();
  const CrawlfuzzFinding *found = look(&impatient, candidate, false);
  if (found)
    reducer->last_seconds = g_timer_elapsed(timer, nullptr);
  if (found && checkpoint) {
    memcpy(checkpoint->best, candidate.data, candidate.size);
    checkpoint->size = candidate.size;
  }
  if (found && reducer->how->progress) {
    Record record = record_for(reducer, found, candidate);
    reducer->how->progress(reducer->how->context, &record);
  }
  return found;
}

static GString *shrink(Reducer reducer, Text input) {
  const Session *session = reducer.session;
  Shrinking how = {session->grammar, reducer.how->limits, reducer.spent, judge,
                   &reducer};
  return reducer.kind == INPUT_PATH ? shrink_path(&how, input)
                                    : shrink_text(&how, session->target, input);
}

// Shrinking in a hurry --------------------------------------------------------

[[noreturn]] static void be_child(Reducer reducer, Checkpoint *checkpoint,
                                  Text input) {
  prctl(PR_SET_DUMPABLE, 0);
  reducer.checkpoint = checkpoint;
  reducer.spent = &checkpoint->spent;
  shrink(reducer, input);
  checkpoint->finished = true;
  _exit(EXIT_SUCCESS);
}

// A fork costs more than a small candidate, so one child judges them all. If a
// candidate kills it, the work goes on from there with a fork for each.
static GString *shrink_in_one_child(const Reducer *reducer, Text input) {
  size_t room = 2 * input.size + (1 << 16), size = sizeof(Checkpoint) + room;
  Checkpoint *checkpoint = mmap(nullptr, size, PROT_READ | PROT_WRITE,
                                MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (checkpoint == MAP_FAILED)
    return shrink(*reducer, input);
  *checkpoint = (Checkpoint){*reducer->spent, false, input.size, room};
  memcpy(checkpoint->best, input.data, input.size);

  pid_t child = child_fork(SIGKILL);
  if (!child)
    be_child(*reducer, checkpoint, input);
  child_wait(child, nullptr);

  *reducer->spent = checkpoint->spent;
  Text best = {checkpoint->best, checkpoint->size};
  GString *result = checkpoint->finished
                        ? g_string_new_len(best.data, (gssize)best.size)
                        : shrink(*reducer, best);
  munmap(checkpoint, size);
  return result;
}

// Each step towards a hang waits out the timeout, so it first tries a short
// one.
static GString *shrink_impatiently(Reducer reducer, Text input) {
  const double patience = 0.05;
  reducer.timeout = MIN(reducer.timeout, patience);
  return shrink(reducer, input);
}

// Reducing --------------------------------------------------------------------

static Record *confirm_and_free(const Reducer *reducer, GString *input) {
  Record *record = confirm(reducer, text_in(input));
  g_string_free(input, true);
  return record;
}

// A crash or hang belongs to no oracle, and shows soonest if few of them run.
static bool choose_oracle(Reducer *reducer, Text input) {
  const Session *session = reducer->session;
  const char *all = reducer->fault->oracle;
  if (reducer->fault->severity == CRAWLFUZZ_CRASH ||
      reducer->fault->severity == CRAWLFUZZ_HANG) {
    reducer->oracle = nullptr;
    if (look(reducer, input, false))
      return true;
  }
  reducer->oracle = all;
  if (!look(reducer, input, false))
    return false;
  // Each try at a hang would wait out the timeout.
  if (reducer->fault->severity != CRAWLFUZZ_CRASH)
    return true;
  for (size_t i = 0; i < session->oracle_count; i++) {
    reducer->oracle = session->target->oracle(i)->name;
    if ((session->oracles >> i & 1) && look(reducer, input, false))
      return true;
  }
  reducer->oracle = all;
  return true;
}

// A hurried judge may be misled, by state that earlier candidates left behind
// or by a slow input. Then a careful one starts again.
static Record *reduce_input(Reducer reducer, InputKind kind, Text input) {
  reducer.kind = kind;
  g_autoptr(GTimer) timer = g_timer_new();
  if (!input.size || (kind == INPUT_TEXT && !reducer.session->target->check) ||
      !choose_oracle(&reducer, input))
    return nullptr;
  reducer.last_seconds = g_timer_elapsed(timer, nullptr);
  Record *record = nullptr;
  if (reducer.fault->severity == CRAWLFUZZ_HANG)
    record = confirm_and_free(&reducer, shrink_impatiently(reducer, input));
  else
    record = confirm_and_free(&reducer, shrink_in_one_child(&reducer, input));
  if (!record)
    record = confirm_and_free(&reducer, shrink(reducer, input));
  return record ? record : confirm(&reducer, input);
}

// The finding's text as a path, or NULL if that does not show such a fault.
static GString *reduce_import(Session *session, const CrawlfuzzFinding *finding,
                              double timeout) {
  g_autoptr(GArray) notes = import_notes_new();
  g_autoptr(GString) path = import_text(session, finding->input, notes);
  CrawlfuzzSeverity severity = finding->severity;
  Job job = {.kind = INPUT_PATH, .data = text_in(path)};
  const Outcome *outcome = run_isolated(session, &job, timeout);
  for (size_t i = 0; i < outcome->finding_count; i++)
    if (outcome->findings[i].severity == severity)
      return g_steal_pointer(&path);
  return nullptr;
}

static Record *with_path(Record *record, Text path) {
  Record changed = *record;
  changed.path = path;
  Record *copy = record_copy(&changed);
  record_free(record);
  return copy;
}

// Gives a reduced text its path: its own import, or else the original path,
// shrunk.
static Record *find_path(const Reducer *reducer, Record *reduced,
                         Text original) {
  g_autoptr(GString) imported =
      reduce_import(reducer->session, &reduced->finding, reducer->timeout);
  if (imported)
    return with_path(reduced, text_in(imported));

  Reduction quietly = {.limits = reducer->how->limits};
  Reducer by_path = *reducer;
  by_path.how = &quietly;
  Record *other = reduce_input(by_path, INPUT_PATH, original);
  if (other)
    reduced = with_path(reduced, other->path);
  record_free(other);
  return reduced;
}

// Another oracle may show the same fault in fewer words.
static Record *choose_witness(Reducer reducer, Record *reduced) {
  Job job = {
      .kind = INPUT_TEXT, .data = reduced->finding.input, .explain = true};
  const Outcome *outcome = run_isolated(reducer.session, &job, reducer.timeout);
  const CrawlfuzzFinding *other = outcome->findings;
  if (outcome->finding_count != 1 ||
      other->severity != CRAWLFUZZ_WRONG_RESULT ||
      other->reproducer.size >= reduced->finding.reproducer.size)
    return reduced;
  Record record = record_of(reducer.session, other, text_of(""));
  record_free(reduced);
  return record_copy(&record);
}

// What an oracle ran when it crashed is now in the reproducer, and can shrink
// in its turn.
static Record *reduce_reproducer(Reducer reducer, Record *reduced) {
  const CrawlfuzzFinding *finding = &reduced->finding;
  Record *direct = text_equal(finding->reproducer, finding->input)
                       ? nullptr
                       : reduce_input(reducer, INPUT_TEXT, finding->reproducer);
  record_free(direct ? reduced : nullptr);
  return direct ? direct : reduced;
}

static Record *reduce_text(Reducer reducer, Text text) {
  Record *reduced = reduce_input(reducer, INPUT_TEXT, text);
  if (reduced && reducer.fault->severity == CRAWLFUZZ_WRONG_RESULT)
    return choose_witness(reducer, reduced);
  return reduced && reducer.fault->severity != CRAWLFUZZ_DIFFERENCE
             ? reduce_reproducer(reducer, reduced)
             : reduced;
}

static Record *reduce_text_or_path(const Reducer *reducer, Text text,
                                   Text path) {
  // Text comes first: its names and values stay put while the rest changes.
  Record *reduced = reduce_text(*reducer, text);
  if (reduced)
    return find_path(reducer, reduced, path);

  Record *by_path = reduce_input(*reducer, INPUT_PATH, path);
  if (!by_path)
    return nullptr;
  reduced = reduce_text(*reducer, by_path->finding.input);
  if (!reduced)
    reduced = reduce_text(*reducer, by_path->finding.reproducer);
  if (!reduced)
    return by_path;
  reduced = find_path(reducer, reduced, by_path->path);
  record_free(by_path);
  return reduced;
}

// The reduced text was made by the reducer, so only the original can tell this.
static Record *keep_origin(Record *reduced, const CrawlfuzzFinding *original) {
  g_autoptr(GArray) details =
      g_array_new(false, false, sizeof(CrawlfuzzDetail));
  for (size_t i = 0; i < reduced->finding.detail_count; i++)
    if (!g_str_equal(reduced->finding.details[i].name, CRAWLFUZZ_ORIGIN))
      g_array_append_val(details, reduced->finding.details[i]);
  for (size_t i = 0; i < original->detail_count; i++)
    if (g_str_equal(original->details[i].name, CRAWLFUZZ_ORIGIN))
      g_array_append_val(details, original->details[i]);
  Record changed = *reduced;
  changed.finding.details = (const void *)details->data;
  changed.finding.detail_count = details->len;
  Record *copy = record_copy(&changed);
  record_free(reduced);
  return copy;
}

Record *reduce_record(Session *session, const Record *record,
                      const Reduction *how, CrawlfuzzError *error) {
  ShrinkCosts spent = {};
  const CrawlfuzzFinding *fault = &record->finding;
  Reducer reducer = {.session = session,
                     .how = how,
                     .fault = fault,
                     .spent = how->spent ? how->spent : &spent,
                     .timeout = how->timeout};
  Text path = record->fingerprint == session->grammar->fingerprint
                  ? record->path
                  : text_of("");
  Record *reduced = reduce_text_or_path(&reducer, fault->input, path);
  // Where damaged memory strikes can differ from one process to the next.
  reducer.takes_any_crash = fault->severity == CRAWLFUZZ_CRASH;
  if (!reduced && reducer.takes_any_crash)
    reduced = reduce_text_or_path(&reducer, fault->input, path);
  if (!reduced)
    crawlfuzz_fail(error, "%s does not show this fault (%s: %s)",
                   session->subject, fault->oracle, fault->summary);
  return reduced ? keep_origin(reduced, fault) : nullptr;
}
