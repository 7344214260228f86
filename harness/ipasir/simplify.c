#include "harness/ipasir/simplify.h"
#include "harness/ipasir/text.h"
#include "harness/ipasir/traits.h"

typedef struct {
  CrawlfuzzShrinker *shrinker;
  Trace *trace;
} Simplifier;

// Takes the candidate, which may be NULL. Stored answers would go stale.
static bool propose(Simplifier *simplifier, Trace *candidate) {
  g_autoptr(Trace) trace = candidate;
  if (!trace)
    return false;
  TRACE_EACH(call, trace) { call->answer = ANSWER_NONE; }
  g_autoptr(GString) text = trace_as_text(trace);
  if (!crawlfuzz_propose(simplifier->shrinker, trace_text_of(text)))
    return false;
  trace_free(simplifier->trace);
  simplifier->trace = g_steal_pointer(&trace);
  return true;
}

// Done first, this also keeps the reducer from straying to another fault that
// those traits would set off.
static void shed_traits(Simplifier *simplifier) {
  for (size_t trait = 0; trait_name(trait); trait++) {
    const Trace *trace = simplifier->trace;
    g_autoptr(Trace) cured = trait_cure(trait, trace);
    if (cured && cured->literals->len <= trace->literals->len)
      propose(simplifier, g_steal_pointer(&cured));
  }
}

static Trace *without(const Trace *trace, CallKind kind, unsigned begin,
                      unsigned end) {
  Trace *result = trace_new();
  for (unsigned i = 0; i < trace->calls->len; i++)
    if (i < begin || i >= end || trace_calls(trace)[i].kind != kind)
      trace_copy(result, trace, &trace_calls(trace)[i]);
  return result;
}

// A fault may need solves all over a long trace, so that no run of calls can
// go, and yet need few of the clauses or assumptions between them.
static void thin_out(Simplifier *simplifier, CallKind kind) {
  enum { MOST_PARTS = 8 };
  for (unsigned parts = 1; parts <= MOST_PARTS; parts *= 2) {
    unsigned count = simplifier->trace->calls->len;
    for (unsigned i = parts; i--;)
      propose(simplifier, without(simplifier->trace, kind, i * count / parts,
                                  (i + 1) * count / parts));
  }
}

// The trace with a literal true; NULL if that would empty a clause.
static Trace *assigned(const Trace *trace, int truth) {
  g_autoptr(Trace) result = trace_new();
  TRACE_EACH(call, trace) {
    Literals literals = trace_literals(trace, call);
    unsigned trues = 0, falses = 0;
    for (unsigned i = 0; i < literals.count; i++) {
      trues += literals.at[i] == truth;
      falses += literals.at[i] == -truth;
    }
    if (call->kind == CALL_ADD && trues)
      continue;
    if (call->kind == CALL_ADD && falses && falses == literals.count)
      return nullptr;
    for (unsigned i = 0; i < literals.count; i++)
      if (abs(literals.at[i]) != abs(truth))
        trace_push(result, trace_name(trace, literals.at[i]));
    trace_end(result, *call);
  }
  return g_steal_pointer(&result);
}

static void assign_variables(Simplifier *simplifier) {
  for (int variable = trace_variables(simplifier->trace);
       variable > 0 && !crawlfuzz_exhausted(simplifier->shrinker);
       variable = MIN(variable - 1, trace_variables(simplifier->trace)))
    if (!propose(simplifier, assigned(simplifier->trace, variable)))
      propose(simplifier, assigned(simplifier->trace, -variable));
}

// `names` has each variable's new name, which may be negative.
static Trace *renamed(const Trace *trace, const GArray *names) {
  Trace view = *trace;
  view.names = (GArray *)names;
  return trace_prefix(&view, trace_past_calls(trace));
}

static bool rename_one(Simplifier *simplifier, int variable, int name) {
  g_autoptr(GArray) names = g_array_copy(simplifier->trace->names);
  g_array_index(names, int, variable - 1) = name;
  return propose(simplifier, renamed(simplifier->trace, names));
}

static bool name_in_order(Simplifier *simplifier) {
  g_autoptr(GArray) names = literals_new();
  for (int name = 1; name <= trace_variables(simplifier->trace); name++)
    g_array_append_val(names, name);
  return propose(simplifier, renamed(simplifier->trace, names));
}

// Where a fault needs a high name, the lowest that will do tells its limit.
static void lower_name(Simplifier *simplifier, int variable) {
  const Trace *trace = simplifier->trace;
  for (int low = 0, high = trace_name(trace, variable); high - low > 1;) {
    int name = low ? low + (high - low) / 2 : 1;
    while (trace_has_name(trace, name) && name < high)
      name++;
    if (name < high && rename_one(simplifier, variable, name))
      high = name;
    else
      low = name;
    trace = simplifier->trace;
  }
}

void sat_simplify(const CrawlfuzzGrammar *, CrawlfuzzShrinker *shrinker,
                  CrawlfuzzStage stage) {
  Simplifier simplifier = {shrinker, trace_new()};
  CrawlfuzzError error;
  if (trace_read_text(simplifier.trace, "", crawlfuzz_smallest(shrinker),
                      &error)) {
    const Trace *trace = simplifier.trace;
    propose(&simplifier, trace_prefix(trace, trace_past_calls(trace)));
    shed_traits(&simplifier);
    if (stage == CRAWLFUZZ_PIECES) {
      thin_out(&simplifier, CALL_ADD);
      thin_out(&simplifier, CALL_ASSUME);
    } else {
      assign_variables(&simplifier);
      name_in_order(&simplifier);
      int count = trace_variables(simplifier.trace);
      for (int variable = 1; variable <= count; variable++)
        if (trace_name(simplifier.trace, variable) > count)
          lower_name(&simplifier, variable);
    }
  }
  trace_free(simplifier.trace);
}
