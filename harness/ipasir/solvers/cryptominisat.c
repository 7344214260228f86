// IPASIR for CryptoMiniSat, over its C interface.

#include "harness/ipasir/ipasir.h"

#include <stddef.h>

#include <cryptominisat5/cryptominisat_c.h>
#include <glib.h>

typedef struct {
  SATSolver *solver;
  GArray *clause, *assumptions;
} Adapter;

const char *ipasir_signature(void) { return "cryptominisat-5"; }

void *ipasir_init(void) {
  Adapter *adapter = g_new(Adapter, 1);
  *adapter = (Adapter){cmsat_new(), g_array_new(false, false, sizeof(c_Lit)),
                       g_array_new(false, false, sizeof(c_Lit))};
  return adapter;
}

void ipasir_release(void *handle) {
  Adapter *adapter = handle;
  cmsat_free(adapter->solver);
  g_array_unref(adapter->clause);
  g_array_unref(adapter->assumptions);
  g_free(adapter);
}

static c_Lit encode(int literal) {
  return (c_Lit){2 * ((uint32_t)abs(literal) - 1) + (literal < 0)};
}

static void append(Adapter *adapter, GArray *literals, int literal) {
  unsigned declared = cmsat_nvars(adapter->solver);
  if ((unsigned)abs(literal) > declared)
    cmsat_new_vars(adapter->solver, (unsigned)abs(literal) - declared);
  g_array_append_vals(literals, &(c_Lit){encode(literal).x}, 1);
}

void ipasir_add(void *handle, int literal_or_zero) {
  Adapter *adapter = handle;
  GArray *clause = adapter->clause;
  if (literal_or_zero) {
    append(adapter, clause, literal_or_zero);
    return;
  }
  cmsat_add_clause(adapter->solver, (c_Lit *)clause->data, clause->len);
  g_array_set_size(clause, 0);
}

void ipasir_assume(void *handle, int literal) {
  append(handle, ((Adapter *)handle)->assumptions, literal);
}

int ipasir_solve(void *handle) {
  Adapter *adapter = handle;
  GArray *assumptions = adapter->assumptions;
  c_lbool answer = cmsat_solve_with_assumptions(
      adapter->solver, (c_Lit *)assumptions->data, assumptions->len);
  g_array_set_size(assumptions, 0);
  return answer.x == L_TRUE ? 10 : answer.x == L_FALSE ? 20 : 0;
}

int ipasir_val(void *handle, int literal) {
  slice_lbool model = cmsat_get_model(((Adapter *)handle)->solver);
  int variable = abs(literal);
  if ((size_t)variable > model.num_vals)
    return 0;
  uint8_t value = model.vals[variable - 1].x;
  return value == L_TRUE ? variable : value == L_FALSE ? -variable : 0;
}

// The conflict is a clause, so it holds the failed assumptions' negations.
int ipasir_failed(void *handle, int literal) {
  slice_Lit conflict = cmsat_get_conflict(((Adapter *)handle)->solver);
  for (size_t i = 0; i < conflict.num_vals; i++)
    if (conflict.vals[i].x == encode(-literal).x)
      return 1;
  return 0;
}
