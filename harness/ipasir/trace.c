#include "harness/ipasir/trace.h"

// Arrays with some room are never NULL, so pointers into them are safe.
enum { FIRST_ROOM = 64 };

Trace *trace_new(void) {
  Trace *trace = g_new(Trace, 1);
  *trace = (Trace){
      .calls = g_array_sized_new(false, false, sizeof(Call), FIRST_ROOM),
      .literals = g_array_sized_new(false, false, sizeof(int), FIRST_ROOM),
      .names = g_array_sized_new(false, false, sizeof(int), FIRST_ROOM),
      .numbers = g_hash_table_new(nullptr, nullptr),
  };
  return trace;
}

void trace_free(Trace *trace) {
  g_array_unref(trace->calls);
  g_array_unref(trace->literals);
  g_array_unref(trace->names);
  g_hash_table_unref(trace->numbers);
  g_free(trace);
}

void trace_clear(Trace *trace) {
  g_array_set_size(trace->calls, 0);
  g_array_set_size(trace->literals, 0);
  g_array_set_size(trace->names, 0);
  g_hash_table_remove_all(trace->numbers);
}

void trace_push(Trace *trace, int name) {
  int variable = abs(name);
  void *key = GINT_TO_POINTER(variable);
  int number = GPOINTER_TO_INT(g_hash_table_lookup(trace->numbers, key));
  if (!number) {
    g_array_append_val(trace->names, variable);
    number = trace_variables(trace);
    g_hash_table_insert(trace->numbers, key, GINT_TO_POINTER(number));
  }
  int literal = name < 0 ? -number : number;
  g_array_append_val(trace->literals, literal);
}

void trace_end(Trace *trace, Call call) {
  call.begin = trace->calls->len ? trace_past_calls(trace)[-1].end : 0;
  call.end = trace->literals->len;
  call.variables = trace_variables(trace);
  if (call.kind != CALL_ASSUME || call.begin < call.end)
    g_array_append_val(trace->calls, call);
}

void trace_copy(Trace *trace, const Trace *from, const Call *call) {
  Literals literals = trace_literals(from, call);
  for (unsigned i = 0; i < literals.count; i++)
    trace_push(trace, trace_name(from, literals.at[i]));
  trace_end(trace, *call);
}

Trace *trace_prefix(const Trace *trace, const Call *end) {
  Trace *prefix = trace_new();
  for (const Call *call = trace_calls(trace); call < end; call++)
    trace_copy(prefix, trace, call);
  return prefix;
}

Literals trace_assumptions(const Trace *trace, const Call *solve,
                           GArray *assumed) {
  const Call *call = solve;
  while (call > trace_calls(trace) && call[-1].kind != CALL_SOLVE)
    call--;
  g_array_set_size(assumed, 0);
  for (; call < solve; call++)
    if (call->kind == CALL_ASSUME) {
      Literals literals = trace_literals(trace, call);
      g_array_append_vals(assumed, literals.at, literals.count);
    }
  return literals_of(assumed);
}

int trace_highest_name(const Trace *trace, const Call *call) {
  int highest = 0;
  for (int variable = 1; variable <= call->variables; variable++)
    highest = MAX(highest, trace_name(trace, variable));
  return highest;
}

const Call *trace_last_solve(const Trace *trace) {
  for (const Call *call = trace_past_calls(trace); call > trace_calls(trace);)
    if ((--call)->kind == CALL_SOLVE)
      return call;
  return nullptr;
}

bool literals_clash(Literals literals) {
  g_autoptr(GHashTable) seen = g_hash_table_new(nullptr, nullptr);
  for (unsigned i = 0; i < literals.count; i++) {
    if (g_hash_table_contains(seen, GINT_TO_POINTER(-literals.at[i])))
      return true;
    g_hash_table_add(seen, GINT_TO_POINTER(literals.at[i]));
  }
  return false;
}
