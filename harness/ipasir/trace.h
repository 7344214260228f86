// A trace: the calls that one solver receives, from its creation on.

#ifndef HARNESS_IPASIR_TRACE_H
#define HARNESS_IPASIR_TRACE_H

#include <crawlfuzz.h>
#include <glib.h>

typedef enum {
  CALL_ADD, // a whole clause
  CALL_ASSUME,
  CALL_SOLVE,
  CALL_HAVOC_INIT, // counts only as the first call
  CALL_HAVOC,
} CallKind;

typedef enum { ANSWER_NONE, ANSWER_SAT = 10, ANSWER_UNSAT = 20 } Answer;

// Solvers take memory for every name below the highest.
enum { SAT_HIGHEST_CHEAP_NAME = 1 << 17 };

typedef struct {
  CallKind kind;
  Answer answer; // of a solve, if it is known
  uint64_t seed;
  unsigned begin, end; // of its literals
  int variables;       // seen up to its end
} Call;

// Variables are numbered from 1 as they appear, so that tables of them are as
// small as the trace. The solver knows each by its name, which may be huge.
typedef struct {
  GArray *calls;
  GArray *literals;
  GArray *names;
  GHashTable *numbers; // by name
} Trace;

typedef struct {
  const int *at;
  unsigned count;
} Literals;

Trace *trace_new(void);
void trace_free(Trace *trace);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Trace, trace_free)
void trace_clear(Trace *trace);

// Gives the call under construction a literal, by name.
void trace_push(Trace *trace, int name);
// Ends that call. An assume of nothing is no call.
void trace_end(Trace *trace, Call call);
// Appends a call of another trace.
void trace_copy(Trace *trace, const Trace *from, const Call *call);
// The calls before `end`, as a trace of their own.
Trace *trace_prefix(const Trace *trace, const Call *end);

// Replaces `assumed` with the assumptions that hold for the solve.
Literals trace_assumptions(const Trace *trace, const Call *solve,
                           GArray *assumed);
// The highest name among the variables seen by the end of the call.
int trace_highest_name(const Trace *trace, const Call *call);
// The last solve, or NULL.
const Call *trace_last_solve(const Trace *trace);

// Whether a literal and its negation are among them.
bool literals_clash(Literals literals);

static inline Call *trace_calls(const Trace *trace) {
  return (Call *)trace->calls->data;
}

static inline Call *trace_past_calls(const Trace *trace) {
  return trace_calls(trace) + trace->calls->len;
}

// NOLINTBEGIN(bugprone-macro-parentheses)
#define TRACE_EACH(call, trace)                                                \
  for (Call *call = trace_calls(trace); call < trace_past_calls(trace); call++)
// NOLINTEND(bugprone-macro-parentheses)

static inline GArray *literals_new(void) {
  return g_array_new(false, false, sizeof(int));
}

static inline Literals literals_of(const GArray *array) {
  return (Literals){(const int *)array->data, array->len};
}

static inline Literals trace_literals(const Trace *trace, const Call *call) {
  return (Literals){&g_array_index(trace->literals, int, call->begin),
                    call->end - call->begin};
}

static inline int trace_variables(const Trace *trace) {
  return (int)trace->names->len;
}

static inline bool trace_has_name(const Trace *trace, int name) {
  return g_hash_table_contains(trace->numbers, GINT_TO_POINTER(name));
}

static inline int trace_name(const Trace *trace, int literal) {
  int name = g_array_index(trace->names, int, abs(literal) - 1);
  return literal < 0 ? -name : name;
}

#endif
