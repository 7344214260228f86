// A small clause-learning solver with planted faults. PLANTED_FAULTS, in the
// environment or else at compile time, names those that are switched on.

#include "harness/ipasir/ipasir.h"

#include <glib.h>
#include <signal.h>
#include <stdbool.h>

typedef enum {
  // Wrong answers.
  TAUTOLOGY, // a clause with x and -x loses just those two
  REPEAT,    // the clause (x x) is never propagated
  EMPTY,     // an empty clause after a solve is forgotten
  LONG,      // a clause keeps only 32 literals
  BYTE,      // val looks at the low byte of a variable
  STALE,     // assumptions outlive UNSAT if a solve follows at once
  EARLY,     // a unit clause drops the assumptions made before it
  OPPOSITE,  // of opposite assumptions, only one has failed
  DEEP,      // the search for failed assumptions stops at three
  LEARN,     // a learned clause of six or more loses a literal
  HAVOC,     // havoc forgets a unit clause
  WEARY,     // the 20th solve returns 0
  // The rest.
  CRASH, // on an assumption that is made three times
  SPIN,  // for ever on a third solve of contradictory clauses
  FAULTS,
} Fault;

static const char *const fault_names[FAULTS] = {
    "tautology", "repeat", "empty", "long",  "byte",  "stale", "early",
    "opposite",  "deep",   "learn", "havoc", "weary", "crash", "spin"};

typedef struct {
  int size;
  int literals[]; // the first two are watched
} Clause;

typedef struct {
  int value, level; // of its positive literal
  const Clause *reason;
  GPtrArray *watchers[2];
  double activity;
  bool is_used, phase, seen, failed[2];
} Variable;

typedef struct {
  bool has[FAULTS];
  GArray *variables, *used;
  GPtrArray *clauses;
  GArray *open, *units, *assumptions, *trail;
  unsigned propagated;
  int level, solves, futile_solves;
  double bump;
  bool inconsistent, just_refuted;
} Solver;

#define AT(array, index) g_array_index(array, int, index)

static GArray *new_list(void) { return g_array_new(false, false, sizeof(int)); }

static Variable *variable_of(const Solver *solver, int literal) {
  return &g_array_index(solver->variables, Variable, abs(literal));
}

static int value_of(const Solver *solver, int literal) {
  return variable_of(solver, literal)->value * (literal < 0 ? -1 : 1);
}

static GPtrArray *watchers_of(const Solver *solver, int literal) {
  return variable_of(solver, literal)->watchers[literal < 0];
}

static unsigned count_in(const GArray *list, int literal) {
  unsigned count = 0;
  for (unsigned i = 0; i < list->len; i++)
    count += AT(list, i) == literal;
  return count;
}

static void declare(Solver *solver, int literal) {
  int name = abs(literal);
  if ((unsigned)name >= solver->variables->len)
    g_array_set_size(solver->variables, (unsigned)name + 1);
  if (variable_of(solver, name)->is_used)
    return;
  *variable_of(solver, name) = (Variable){
      .is_used = true, .watchers = {g_ptr_array_new(), g_ptr_array_new()}};
  g_array_append_val(solver->used, name);
}

static const Clause *attach(Solver *solver, const GArray *literals) {
  Clause *clause = g_malloc(sizeof *clause + literals->len * sizeof(int));
  clause->size = (int)literals->len;
  memcpy(clause->literals, literals->data, literals->len * sizeof(int));
  g_ptr_array_add(solver->clauses, clause);
  g_ptr_array_add(watchers_of(solver, clause->literals[0]), clause);
  g_ptr_array_add(watchers_of(solver, clause->literals[1]), clause);
  return clause;
}

// Search ----------------------------------------------------------------------

static void assign(Solver *solver, int literal, const Clause *reason) {
  Variable *variable = variable_of(solver, literal);
  variable->value = literal < 0 ? -1 : 1;
  variable->phase = literal > 0;
  variable->level = solver->level;
  variable->reason = reason;
  g_array_append_val(solver->trail, literal);
}

static void backtrack(Solver *solver, int level) {
  for (GArray *trail = solver->trail; trail->len;) {
    Variable *variable = variable_of(solver, AT(trail, trail->len - 1));
    if (variable->level <= level)
      break;
    variable->value = 0;
    g_array_set_size(trail, trail->len - 1);
  }
  solver->propagated = MIN(solver->propagated, solver->trail->len);
  solver->level = MAX(level, 0);
}

// Moves the false literal's watch elsewhere if it can, or else to second place.
static bool move_watch(Solver *solver, Clause *clause, int false_literal) {
  int *literals = clause->literals;
  if (literals[0] == false_literal)
    literals[0] = literals[1];
  literals[1] = false_literal;
  for (int i = 2; i < clause->size; i++)
    if (value_of(solver, literals[i]) >= 0) {
      literals[1] = literals[i];
      literals[i] = false_literal;
      g_ptr_array_add(watchers_of(solver, literals[1]), clause);
      return true;
    }
  return false;
}

// Returns a clause in conflict, or NULL.
static const Clause *propagate(Solver *solver) {
  while (solver->propagated < solver->trail->len) {
    int literal = -AT(solver->trail, solver->propagated++);
    GPtrArray *watchers = watchers_of(solver, literal);
    for (unsigned i = watchers->len; i--;) {
      Clause *clause = watchers->pdata[i];
      if (move_watch(solver, clause, literal))
        g_ptr_array_remove_index_fast(watchers, i);
      else if (value_of(solver, clause->literals[0]) < 0)
        return clause;
      else if (!value_of(solver, clause->literals[0]))
        assign(solver, clause->literals[0], clause);
    }
  }
  return NULL;
}

// Resolves back to the first literal that alone implies the conflict.
static void analyse(Solver *solver, const Clause *clause, GArray *learned) {
  unsigned at = solver->trail->len;
  for (int pivot = 0, open = 0;; clause = variable_of(solver, pivot)->reason) {
    for (int i = 0; i < clause->size; i++) {
      Variable *variable = variable_of(solver, clause->literals[i]);
      if (clause->literals[i] == pivot || variable->seen || !variable->level)
        continue;
      variable->seen = true;
      variable->activity += solver->bump;
      if (variable->level == solver->level)
        open++;
      else
        g_array_append_val(learned, clause->literals[i]);
    }
    do
      pivot = AT(solver->trail, --at);
    while (!variable_of(solver, pivot)->seen);
    variable_of(solver, pivot)->seen = false;
    if (!--open) {
      g_array_prepend_vals(learned, &(int){-pivot}, 1);
      return;
    }
  }
}

static void learn(Solver *solver, const Clause *conflict) {
  g_autoptr(GArray) learned = new_list();
  analyse(solver, conflict, learned);
  int level = 0;
  for (unsigned i = 1; i < learned->len; i++) {
    int literal = AT(learned, i);
    variable_of(solver, literal)->seen = false;
    if (variable_of(solver, literal)->level > level) {
      level = variable_of(solver, literal)->level;
      AT(learned, i) = AT(learned, 1);
      AT(learned, 1) = literal;
    }
  }
  if (solver->has[LEARN] && learned->len >= 6)
    g_array_set_size(learned, learned->len - 1);
  solver->bump *= 1.001;
  backtrack(solver, level);
  assign(solver, AT(learned, 0),
         learned->len > 1 ? attach(solver, learned) : NULL);
}

// Marks the assumptions that made this literal true.
static void blame(Solver *solver, int literal) {
  variable_of(solver, literal)->seen = true;
  int blamed = 1;
  for (unsigned at = solver->trail->len; at--;) {
    int cause = AT(solver->trail, at);
    Variable *variable = variable_of(solver, cause);
    const Clause *reason = variable->reason;
    if (variable->seen && variable->level && reason)
      for (int i = 0; i < reason->size; i++)
        variable_of(solver, reason->literals[i])->seen = true;
    else if (variable->seen && variable->level)
      variable->failed[cause < 0] =
          !(solver->has[OPPOSITE] && cause == literal) &&
          !(solver->has[DEEP] && ++blamed > 3);
    variable->seen = false;
  }
}

static int choose(const Solver *solver) {
  int best = 0;
  for (unsigned i = 0; i < solver->used->len; i++) {
    int name = AT(solver->used, i);
    if (!value_of(solver, name) &&
        (!best || variable_of(solver, name)->activity >
                      variable_of(solver, best)->activity))
      best = name;
  }
  return best && variable_of(solver, best)->phase ? best : -best;
}

static bool search(Solver *solver) {
  for (unsigned i = 0; i < solver->units->len; i++) {
    int unit = AT(solver->units, i);
    solver->inconsistent |= value_of(solver, unit) < 0;
    if (!value_of(solver, unit))
      assign(solver, unit, NULL);
  }
  while (!solver->inconsistent) {
    const Clause *conflict = propagate(solver);
    solver->inconsistent = conflict && !solver->level;
    if (conflict && solver->level)
      learn(solver, conflict);
    if (conflict)
      continue;
    int next = (unsigned)solver->level < solver->assumptions->len
                   ? AT(solver->assumptions, solver->level)
                   : choose(solver);
    if (!next)
      return true;
    if (value_of(solver, next) < 0) {
      variable_of(solver, next)->failed[next < 0] = true;
      blame(solver, -next);
      return false;
    }
    solver->level++;
    if (!value_of(solver, next))
      assign(solver, next, NULL);
  }
  return false;
}

// The interface ---------------------------------------------------------------

const char *ipasir_signature(void) { return "planted"; }

void *ipasir_init(void) {
  Solver *solver = g_new(Solver, 1);
  *solver = (Solver){.variables = g_array_new(false, true, sizeof(Variable)),
                     .used = new_list(),
                     .clauses = g_ptr_array_new_with_free_func(g_free),
                     .open = new_list(),
                     .units = new_list(),
                     .assumptions = new_list(),
                     .trail = new_list(),
                     .bump = 1};
  const char *faults = g_getenv("PLANTED_FAULTS");
  for (Fault fault = 0; fault < FAULTS; fault++)
    solver->has[fault] =
        strstr(faults ? faults : PLANTED_FAULTS, fault_names[fault]);
  return solver;
}

void ipasir_release(void *handle) {
  Solver *solver = handle;
  for (unsigned i = 0; i < solver->used->len; i++) {
    g_ptr_array_unref(watchers_of(solver, AT(solver->used, i)));
    g_ptr_array_unref(watchers_of(solver, -AT(solver->used, i)));
  }
  GArray *lists[] = {solver->variables, solver->used,        solver->open,
                     solver->units,     solver->assumptions, solver->trail};
  for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
    g_array_unref(lists[i]);
  g_ptr_array_unref(solver->clauses);
  g_free(solver);
}

static void leave_answer(Solver *solver) {
  backtrack(solver, -1);
  if (solver->just_refuted)
    g_array_set_size(solver->assumptions, 0);
  solver->just_refuted = false;
}

static void close_clause(Solver *solver, const GArray *open) {
  g_autoptr(GArray) kept = new_list();
  for (unsigned i = 0; i < open->len; i++) {
    bool clashes = count_in(open, -AT(open, i));
    if (clashes && !(solver->has[TAUTOLOGY] && open->len > 3))
      return;
    if (!clashes && !count_in(kept, AT(open, i)) &&
        !(solver->has[LONG] && kept->len == 32))
      g_array_append_val(kept, AT(open, i));
  }
  if (kept->len > 1)
    attach(solver, kept);
  else if (!kept->len)
    solver->inconsistent |= !(solver->has[EMPTY] && solver->solves);
  else if (!(solver->has[REPEAT] && open->len == 2))
    g_array_append_val(solver->units, AT(kept, 0));
  if (solver->has[EARLY] && open->len == 1)
    g_array_set_size(solver->assumptions, 0);
}

void ipasir_add(void *handle, int literal_or_zero) {
  Solver *solver = handle;
  leave_answer(solver);
  if (literal_or_zero) {
    declare(solver, literal_or_zero);
    g_array_append_val(solver->open, literal_or_zero);
    return;
  }
  close_clause(solver, solver->open);
  g_array_set_size(solver->open, 0);
}

void ipasir_assume(void *handle, int literal) {
  Solver *solver = handle;
  leave_answer(solver);
  declare(solver, literal);
  if (solver->has[CRASH] && count_in(solver->assumptions, literal) == 2)
    raise(SIGSEGV);
  g_array_append_val(solver->assumptions, literal);
}

int ipasir_solve(void *handle) {
  Solver *solver = handle;
  solver->just_refuted &= !solver->has[STALE];
  leave_answer(solver);
  for (unsigned i = 0; i < solver->used->len; i++)
    memset(variable_of(solver, AT(solver->used, i))->failed, 0,
           sizeof(bool[2]));
  solver->futile_solves += solver->inconsistent;
  for (volatile bool spins = solver->has[SPIN] && solver->futile_solves == 3;
       spins;)
    continue;

  bool satisfied = search(solver);
  solver->just_refuted = !satisfied;
  if (satisfied)
    g_array_set_size(solver->assumptions, 0);
  if (++solver->solves == 20 && solver->has[WEARY])
    return 0;
  return satisfied ? 10 : 20;
}

int ipasir_val(void *handle, int literal) {
  const Solver *solver = handle;
  int name = abs(literal);
  unsigned index = (unsigned)(solver->has[BYTE] ? name % 256 : name);
  return index < solver->variables->len ? value_of(solver, (int)index) * name
                                        : 0;
}

int ipasir_failed(void *handle, int literal) {
  return variable_of(handle, literal)->failed[literal < 0];
}

void incmonk_havoc_init(uint64_t seed) { (void)seed; }

void incmonk_havoc(void *handle, uint64_t seed) {
  Solver *solver = handle;
  for (unsigned i = 0; i < solver->used->len; i++)
    variable_of(solver, AT(solver->used, i))->phase = seed >> i % 64 & 1;
  if (solver->has[HAVOC] && solver->units->len > 1)
    g_array_set_size(solver->units, solver->units->len - 1);
}
