#include "harness/ipasir/traits.h"

#include <xxhash.h>

enum { LONGEST_PLAIN_CLAUSE = 8 };

typedef struct {
  const Trace *from;
  Trace *to;
  const Call *last_question; // the first call after the last solve but one
  int highest_name;
  GHashTable *seen;
  GArray *held;
} Cure;

// A remedy that returns true has changed the call, and written what replaces
// it. Otherwise the call is copied.
typedef bool Remedy(Cure *cure, const Call *call, Literals literals);

static void push(Cure *cure, int literal) {
  trace_push(cure->to, trace_name(cure->from, literal));
}

static void write_call(Cure *cure, CallKind kind, Literals literals) {
  for (unsigned i = 0; i < literals.count; i++)
    push(cure, literals.at[i]);
  trace_end(cure->to, (Call){.kind = kind});
}

// A call of one or two names; the second may be 0.
static void write_names(Cure *cure, CallKind kind, int first, int second) {
  trace_push(cure->to, first);
  if (second)
    trace_push(cure->to, second);
  trace_end(cure->to, (Call){.kind = kind});
}

static bool has_seen(const Cure *cure, int literal) {
  return g_hash_table_contains(cure->seen, GINT_TO_POINTER(literal));
}

static bool is_first_sight(Cure *cure, int literal) {
  return g_hash_table_add(cure->seen, GINT_TO_POINTER(literal));
}

static bool drop_repeats(Cure *cure, CallKind kind, Literals literals) {
  GArray *kept = g_array_set_size(cure->held, 0);
  for (unsigned i = 0; i < literals.count; i++)
    if (is_first_sight(cure, literals.at[i]))
      g_array_append_val(kept, literals.at[i]);
  if (kept->len == literals.count)
    return false;
  write_call(cure, kind, literals_of(kept));
  return true;
}

// The order of calls ----------------------------------------------------------

static bool drop_havoc(Cure *, const Call *call, Literals) {
  return call->kind == CALL_HAVOC;
}

static bool drop_earlier_assumptions(Cure *cure, const Call *call, Literals) {
  return call->kind == CALL_ASSUME && call < cure->last_question;
}

static bool drop_earlier_solves(Cure *cure, const Call *call,
                                Literals literals) {
  return drop_earlier_assumptions(cure, call, literals) ||
         (call->kind == CALL_SOLVE && call < cure->last_question);
}

static bool assume_last(Cure *cure, const Call *call, Literals literals) {
  if (call->kind == CALL_SOLVE) {
    write_call(cure, CALL_ASSUME, literals_of(cure->held));
    g_array_set_size(cure->held, 0);
  }
  const Call *next = call, *end = trace_past_calls(cure->from);
  while (next < end && next->kind == CALL_ASSUME)
    next++;
  if (next == call || next == end || next->kind == CALL_SOLVE)
    return false;
  g_array_append_vals(cure->held, literals.at, literals.count);
  return true;
}

// Assumptions -----------------------------------------------------------------

static bool add_assumptions(Cure *cure, const Call *call, Literals literals) {
  if (call->kind != CALL_ASSUME || call < cure->last_question)
    return false;
  for (unsigned i = 0; i < literals.count; i++)
    write_call(cure, CALL_ADD, (Literals){literals.at + i, 1});
  return true;
}

static bool assume_once(Cure *cure, const Call *call, Literals literals) {
  if (call->kind == CALL_SOLVE)
    g_hash_table_remove_all(cure->seen);
  return call->kind == CALL_ASSUME && drop_repeats(cure, CALL_ASSUME, literals);
}

// Assumes a new variable that implies the literal, in its place.
static bool assume_by_proxy(Cure *cure, const Call *call, Literals literals) {
  if (call->kind == CALL_SOLVE)
    g_hash_table_remove_all(cure->seen);
  bool clashes = false;
  for (unsigned i = 0; call->kind == CALL_ASSUME && i < literals.count; i++) {
    is_first_sight(cure, literals.at[i]);
    clashes |= has_seen(cure, -literals.at[i]);
  }
  for (unsigned i = 0; clashes && i < literals.count; i++) {
    int name = trace_name(cure->from, literals.at[i]);
    if (has_seen(cure, -literals.at[i])) {
      int proxy = ++cure->highest_name;
      write_names(cure, CALL_ADD, -proxy, name);
      name = proxy;
    }
    write_names(cure, CALL_ASSUME, name, 0);
  }
  return clashes;
}

static bool introduce_assumptions(Cure *cure, const Call *call,
                                  Literals literals) {
  bool introduced = false;
  for (unsigned i = 0; i < literals.count; i++)
    if (is_first_sight(cure, abs(literals.at[i])) &&
        call->kind == CALL_ASSUME) {
      write_names(cure, CALL_ADD, trace_name(cure->from, literals.at[i]),
                  ++cure->highest_name);
      introduced = true;
    }
  if (introduced)
    write_call(cure, CALL_ASSUME, literals);
  return introduced;
}

// Clauses ---------------------------------------------------------------------

static bool drop_tautology(Cure *, const Call *call, Literals literals) {
  return call->kind == CALL_ADD && literals_clash(literals);
}

static bool add_literals_once(Cure *cure, const Call *call, Literals literals) {
  g_hash_table_remove_all(cure->seen);
  return call->kind == CALL_ADD && drop_repeats(cure, CALL_ADD, literals);
}

static bool add_clauses_once(Cure *cure, const Call *call, Literals literals) {
  uint64_t hash = 0; // of the literals in any order
  for (unsigned i = 0; i < literals.count; i++)
    hash += XXH3_64bits(&literals.at[i], sizeof(int));
  return call->kind == CALL_ADD &&
         !g_hash_table_add(cure->seen, GSIZE_TO_POINTER(hash));
}

static bool contradict_at_length(Cure *cure, const Call *call,
                                 Literals literals) {
  if (call->kind != CALL_ADD || literals.count)
    return false;
  write_names(cure, CALL_ADD, ++cure->highest_name, 0);
  write_names(cure, CALL_ADD, -cure->highest_name, 0);
  return true;
}

// Chains short clauses by new variables.
static bool split_clause(Cure *cure, const Call *call, Literals literals) {
  if (call->kind != CALL_ADD || literals.count <= LONGEST_PLAIN_CLAUSE)
    return false;
  for (unsigned i = 0; i < literals.count; i++) {
    if (i && i % (LONGEST_PLAIN_CLAUSE - 2) == 0) {
      trace_push(cure->to, ++cure->highest_name);
      trace_end(cure->to, *call);
      trace_push(cure->to, -cure->highest_name);
    }
    push(cure, literals.at[i]);
  }
  trace_end(cure->to, *call);
  return true;
}

// Variables -------------------------------------------------------------------

static int compare_names(const void *a, const void *b) {
  return *(const int *)a - *(const int *)b;
}

static bool close_gaps(Cure *cure, const Call *call, Literals literals) {
  const GArray *names = cure->from->names;
  if (cure->highest_name == (int)names->len)
    return false;
  if (!cure->held->len)
    g_array_sort(g_array_append_vals(cure->held, names->data, names->len),
                 compare_names);
  for (unsigned i = 0; i < literals.count; i++) {
    int name = trace_name(cure->from, abs(literals.at[i]));
    unsigned rank = 0;
    g_array_binary_search(cure->held, &name, compare_names, &rank);
    trace_push(cure->to, (literals.at[i] < 0 ? -1 : 1) * ((int)rank + 1));
  }
  trace_end(cure->to, *call);
  return true;
}

// A cure may bring in traits, but only ones that come after it.
static const struct {
  const char *name;
  Remedy *remedy;
} traits[] = {
    {"havoc", drop_havoc},
    {"an earlier solve", drop_earlier_solves},
    {"earlier assumptions", drop_earlier_assumptions},
    {"assumptions", add_assumptions},
    {"a repeated literal", add_literals_once},
    {"a tautology", drop_tautology},
    {"a repeated clause", add_clauses_once},
    {"an empty clause", contradict_at_length},
    {"a long clause", split_clause},
    {"a repeated assumption", assume_once},
    {"opposite assumptions", assume_by_proxy},
    {"an assumed variable that no clause had", introduce_assumptions},
    {"a call between assume and solve", assume_last},
    {"gaps among the variables", close_gaps},
};

const char *trait_name(size_t trait) {
  return trait < G_N_ELEMENTS(traits) ? traits[trait].name : nullptr;
}

Trace *trait_cure(size_t trait, const Trace *trace) {
  const Call *question = trace_last_solve(trace);
  if (!question)
    return nullptr;
  while (question > trace_calls(trace) && question[-1].kind != CALL_SOLVE)
    question--;
  int highest = trace_highest_name(trace, trace_past_calls(trace) - 1);
  g_autoptr(Trace) cured = trace_new();
  g_autoptr(GHashTable) seen = g_hash_table_new(nullptr, nullptr);
  g_autoptr(GArray) held = literals_new();
  Cure cure = {trace, cured, question, highest, seen, held};
  // New variables need room above the highest.
  if (highest > INT_MAX / 2 && traits[trait].remedy != close_gaps)
    return nullptr;

  bool changed = false;
  TRACE_EACH(call, trace) {
    if (traits[trait].remedy(&cure, call, trace_literals(trace, call)))
      changed = true;
    else
      trace_copy(cured, trace, call);
  }
  return changed ? g_steal_pointer(&cured) : nullptr;
}
