#include "harness/ipasir/print_c.h"

#include <inttypes.h>

// Finding the assumptions that must fail takes a solve for each.
enum { EXAMINED_ASSUMPTIONS = 64 };

// In all that we write, @ stands for the function's name.
// A test gets only what it calls. Each part may call those after it.
typedef struct {
  const char *name, *text;
} Part;

static const Part helpers[] = {
    {"@_satisfies(",
     "// Whether the model satisfies the first `count` clauses.\n"
     "static int @_satisfies(void *solver, int count) {\n"
     "  const int *literal = @_clauses;\n"
     "  for (; count > 0; count--, literal++) {\n"
     "    int satisfied = 0;\n"
     "    for (; *literal; literal++)\n"
     "      satisfied |= @_holds(solver, *literal);\n"
     "    if (!satisfied)\n"
     "      return 0;\n"
     "  }\n"
     "  return 1;\n"
     "}\n\n"},
    {"@_holds(",
     "static int @_holds(void *solver, int literal) {\n"
     "  int variable = literal < 0 ? -literal : literal;\n"
     "  int value = ipasir_val(solver, variable);\n"
     "  assert(value == variable || value == -variable || !value);\n"
     "  return value == literal;\n"
     "}\n\n"},
    {"@_failed(", "static int @_failed(void *solver, int literal) {\n"
                  "  int failed = ipasir_failed(solver, literal);\n"
                  "  assert(failed == 0 || failed == 1);\n"
                  "  return failed;\n"
                  "}\n\n"},
    {},
};

static const Part declarations[] = {
    {"incmonk_",
     "__attribute__((weak)) void incmonk_havoc_init(uint64_t seed);\n"
     "__attribute__((weak)) void incmonk_havoc(void *solver, uint64_t "
     "seed);\n"},
    {"ipasir_failed(", "int ipasir_failed(void *solver, int literal);\n"},
    {"ipasir_val(", "int ipasir_val(void *solver, int literal);\n"},
    {"ipasir_solve(", "int ipasir_solve(void *solver);\n"},
    {"ipasir_assume(", "void ipasir_assume(void *solver, int literal);\n"},
    {"ipasir_add(", "void ipasir_add(void *solver, int literal_or_zero);\n"},
    {"ipasir_release(", "void ipasir_release(void *solver);\n"},
    {"ipasir_init(", "void *ipasir_init(void);\n"},
    {},
};

typedef struct {
  const Trace *trace;
  const SatTest *test;
  GString *out;
  unsigned clauses;
} Printer;

#define PRINT(printer, ...) g_string_append_printf((printer)->out, __VA_ARGS__)

// A tautology holds even where its variable has no value.
static bool constrains(const Trace *trace, const Call *call) {
  return call->kind == CALL_ADD && !literals_clash(trace_literals(trace, call));
}

static void print_each(Printer *printer, const char *before, Literals literals,
                       const char *after) {
  for (unsigned i = 0; i < literals.count; i++)
    PRINT(printer, "%s%d%s", before, trace_name(printer->trace, literals.at[i]),
          after);
}

static void print_some_failed(Printer *printer, const char *indent,
                              Literals names) {
  PRINT(printer, "%sassert(", indent);
  for (unsigned i = 0; i < names.count; i++)
    PRINT(printer, "%s@_failed(solver, %d)", i ? " || " : "", names.at[i]);
  PRINT(printer, ");\n");
}

static Answer decide(const Printer *printer, const Call *solve,
                     Literals assumptions) {
  SatReference *reference = printer->test->reference;
  return reference ? sat_reference_decide(reference, solve, assumptions)
                   : ANSWER_NONE;
}

// Solvers may differ on the set, but each has any assumption without which the
// formula is satisfiable, and is empty only if the clauses alone are not.
static void print_failed(Printer *printer, const char *indent,
                         const Call *solve, const GArray *assumed) {
  g_autoptr(GArray) names = literals_new();
  bool must_be_some = true;
  for (unsigned i = 0; i < assumed->len; i++) {
    g_autoptr(GArray) others =
        assumed->len > EXAMINED_ASSUMPTIONS
            ? nullptr
            : g_array_remove_index(g_array_copy((GArray *)assumed), i);
    int name = trace_name(printer->trace, g_array_index(assumed, int, i));
    g_array_append_val(names, name);
    if (others && decide(printer, solve, literals_of(others)) == ANSWER_SAT) {
      print_some_failed(printer, indent, (Literals){&name, 1});
      must_be_some = false;
    } else {
      PRINT(printer, "%s@_failed(solver, %d);\n", indent, name);
    }
  }
  if (must_be_some && assumed->len &&
      decide(printer, solve, (Literals){}) == ANSWER_SAT)
    print_some_failed(printer, indent, literals_of(names));
}

static void print_model(Printer *printer, const char *indent,
                        const GArray *assumed) {
  if (printer->clauses)
    PRINT(printer, "%sassert(@_satisfies(solver, %u));\n", indent,
          printer->clauses);
  g_autofree char *before =
      g_strconcat(indent, "assert(@_holds(solver, ", nullptr);
  print_each(printer, before, literals_of(assumed), "));\n");
}

static void print_probes(Printer *printer, const Call *solve) {
  PRINT(printer, "  if (result == 10) {\n");
  for (int variable = 1; variable <= solve->variables; variable++) {
    int name = trace_name(printer->trace, variable);
    PRINT(printer, "    ipasir_val(solver, %d);\n", name);
    PRINT(printer, "    ipasir_val(solver, %d);\n", -name);
  }
  int unseen = sat_unseen_name(printer->trace, solve);
  if (unseen)
    PRINT(printer, "    ipasir_val(solver, %d);\n", unseen);
  PRINT(printer, "  }\n");
}

static void print_witnesses(Printer *printer) {
  SatOracle oracle = printer->test->oracle;
  Literals names = printer->test->witnesses;
  if (!names.count)
    return;
  if (oracle == SAT_INVALID_FAILED)
    print_some_failed(printer, "  ", names);
  else if (oracle == SAT_NEGATED_VAL)
    PRINT(printer,
          "  assert(ipasir_val(solver, %d) == ipasir_val(solver, %d));\n",
          -*names.at, *names.at);
  else
    PRINT(printer, "  @_holds(solver, %d);\n", *names.at);
}

static void print_solve(Printer *printer, const Call *solve) {
  g_autoptr(GArray) assumed = literals_new();
  Answer answer =
      decide(printer, solve, trace_assumptions(printer->trace, solve, assumed));
  answer = answer ? answer : solve->answer;
  PRINT(printer, "  result = ipasir_solve(solver);\n");
  if (answer)
    PRINT(printer, "  assert(result == %d);\n", answer);
  if (answer == ANSWER_SAT) {
    print_model(printer, "  ", assumed);
  } else if (answer == ANSWER_UNSAT) {
    print_failed(printer, "  ", solve, assumed);
  } else {
    PRINT(printer, "  if (result == 10) {\n");
    print_model(printer, "    ", assumed);
    PRINT(printer, "  } else {\n    assert(result == 20);\n");
    print_failed(printer, "    ", solve, assumed);
    PRINT(printer, "  }\n");
  }
  if (solve == trace_calls(printer->trace) + printer->test->faulty_solve)
    print_witnesses(printer);
  if (printer->test->crashed && solve == trace_last_solve(printer->trace))
    print_probes(printer, solve);
}

static void print_havoc(Printer *printer, const char *start, const Call *call) {
  PRINT(printer,
        "  if (&incmonk_havoc_init && &incmonk_havoc)\n"
        "    %sUINT64_C(%" PRIu64 "));\n",
        start, call->seed);
}

static void print_call(Printer *printer, const Call *call) {
  Literals literals = trace_literals(printer->trace, call);
  if (call->kind == CALL_ADD) {
    PRINT(printer, "  ");
    print_each(printer, "ipasir_add(solver, ", literals, "); ");
    PRINT(printer, "ipasir_add(solver, 0);\n");
    printer->clauses += constrains(printer->trace, call);
  } else if (call->kind == CALL_ASSUME) {
    print_each(printer, "  ipasir_assume(solver, ", literals, ");\n");
  } else if (call->kind == CALL_SOLVE) {
    print_solve(printer, call);
  } else if (call->kind == CALL_HAVOC) {
    print_havoc(printer, "incmonk_havoc(solver, ", call);
  }
}

static void prepend_called(GString *draft, const Part *parts) {
  for (const Part *part = parts; part->name; part++)
    if (strstr(draft->str, part->name))
      g_string_prepend(draft, part->text);
}

static void prepend_clauses(GString *draft, const Trace *trace) {
  g_autoptr(GString) table = g_string_new("static const int @_clauses[] = {\n");
  Printer printer = {.trace = trace, .out = table};
  TRACE_EACH(call, trace) {
    if (!constrains(trace, call))
      continue;
    PRINT(&printer, "    ");
    print_each(&printer, "", trace_literals(trace, call), ", ");
    PRINT(&printer, "0,\n");
  }
  g_string_prepend(draft, g_string_append(table, "};\n\n")->str);
}

static void prepend_prelude(GString *draft, const Trace *trace) {
  prepend_called(draft, helpers);
  if (strstr(draft->str, "@_clauses"))
    prepend_clauses(draft, trace);
  g_string_prepend(draft, "#ifdef __cplusplus\n}\n#endif\n\n");
  prepend_called(draft, declarations);
  g_string_prepend(draft, "#undef NDEBUG\n#include <assert.h>\n"
                          "#include <stdint.h>\n\n"
                          "#ifdef __cplusplus\nextern \"C\" {\n#endif\n");
}

GString *trace_as_c(const Trace *trace, const SatTest *test) {
  g_autoptr(GString) draft = g_string_new(nullptr);
  Printer printer = {trace, test, draft, 0};
  PRINT(&printer, "void @(void) {\n");
  if (trace_last_solve(trace))
    PRINT(&printer, "  int result;\n");
  if (trace->calls->len && trace_calls(trace)->kind == CALL_HAVOC_INIT)
    print_havoc(&printer, "incmonk_havoc_init(", trace_calls(trace));
  PRINT(&printer, "  void *solver = ipasir_init();\n");

  if (test->reference)
    sat_reference_begin(test->reference, trace, test->milliseconds);
  TRACE_EACH(call, trace) { print_call(&printer, call); }
  if (test->reference)
    sat_reference_end(test->reference);
  PRINT(&printer, "  ipasir_release(solver);\n}\n");
  prepend_prelude(draft, trace);

  g_auto(GStrv) parts = g_strsplit(draft->str, "@", -1);
  g_autofree char *text = g_strjoinv(test->function, parts);
  return g_string_new(text);
}
