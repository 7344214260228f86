#include "harness/ipasir/solver.h"
#include "harness/ipasir/watchdog.h"

SatSolver sat_open(const SatLibrary *library, const Trace *trace) {
  SatSolver solver = {library, trace, library->init(),
                      g_new(int8_t, (size_t)trace_variables(trace) + 1)};
  if (library->set_terminate)
    library->set_terminate(solver.handle, nullptr, watchdog_is_due);
  return solver;
}

void sat_close(SatSolver *solver) {
  if (solver->handle)
    solver->library->release(solver->handle);
  g_free(solver->model);
  *solver = (SatSolver){};
}

int sat_name(const SatSolver *solver, int literal) {
  return solver->library->renumbers ? literal
                                    : trace_name(solver->trace, literal);
}

void sat_add(SatSolver *solver, Literals clause) {
  for (unsigned i = 0; i < clause.count; i++)
    solver->library->add(solver->handle, sat_name(solver, clause.at[i]));
  solver->library->add(solver->handle, 0);
}

void sat_assume(SatSolver *solver, Literals literals) {
  for (unsigned i = 0; i < literals.count; i++)
    solver->library->assume(solver->handle, sat_name(solver, literals.at[i]));
}

bool sat_solve(SatSolver *solver, size_t milliseconds, int *answer) {
  WatchResult result =
      watchdog_solve(solver->library, solver->handle, milliseconds, answer);
  if (result == WATCH_ABANDONED)
    solver->handle = nullptr;
  return result == WATCH_ANSWERED;
}

static bool satisfies(const int8_t *model, Literals clause) {
  for (unsigned i = 0; i < clause.count; i++)
    if (sat_holds(model, clause.at[i]))
      return true;
  return literals_clash(clause);
}

// Asks only about variables that the solver has seen, and only positively:
// other questions have oracles of their own.
static bool read_model(SatSolver *solver, const Call *solve, SatFlaw *flaw) {
  for (int variable = 1; variable <= solve->variables; variable++) {
    int name = sat_name(solver, variable);
    int value = solver->library->val(solver->handle, name);
    if (value && value != name && value != -name) {
      *flaw = (SatFlaw){.variable = variable, .value = value};
      return false;
    }
    solver->model[variable] = (int8_t)((value > 0) - (value < 0));
  }
  return true;
}

bool sat_check_model(SatSolver *solver, const Call *solve, Literals assumptions,
                     SatFlaw *flaw) {
  *flaw = (SatFlaw){};
  if (!read_model(solver, solve, flaw))
    return false;
  for (unsigned i = 0; i < assumptions.count; i++)
    if (!sat_holds(solver->model, assumptions.at[i])) {
      flaw->assumption = assumptions.at[i];
      return false;
    }
  for (const Call *call = trace_calls(solver->trace); call < solve; call++)
    if (call->kind == CALL_ADD &&
        !satisfies(solver->model, trace_literals(solver->trace, call))) {
      flaw->clause = call;
      return false;
    }
  return true;
}
