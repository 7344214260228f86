// Z3 as a table of function pointers. Loading it takes longer than most
// problems do, so that waits until one needs it.

#ifndef HARNESS_SQL_EQUIV_SOLVER_LIBRARY_H
#define HARNESS_SQL_EQUIV_SOLVER_LIBRARY_H

#include <z3.h>

// clang-format off
#define Z3_CALLS(X)                                                            \
  X(mk_context) X(del_context) X(set_error_handler) X(update_param_value)      \
  X(mk_simple_solver) X(solver_inc_ref) X(solver_dec_ref) X(solver_assert)     \
  X(solver_check) X(solver_get_model) X(model_inc_ref) X(model_dec_ref)        \
  X(model_eval) X(get_bool_value) X(get_numeral_int64) X(get_lstring)          \
  X(mk_bool_sort) X(mk_int_sort) X(mk_real_sort) X(mk_string_sort)             \
  X(mk_fresh_const) X(mk_true) X(mk_false) X(mk_int64) X(mk_numeral)           \
  X(mk_lstring) X(mk_not) X(mk_and) X(mk_or) X(mk_ite) X(mk_eq)                \
  X(mk_add) X(mk_sub) X(mk_mul) X(mk_div) X(mk_mod) X(mk_lt) X(mk_le)          \
  X(mk_int2real) X(mk_real2int) X(mk_str_lt) X(mk_seq_concat) X(mk_seq_length) \
  X(mk_seq_to_re) X(mk_seq_in_re) X(mk_re_concat) X(mk_re_union)               \
  X(mk_re_range) X(mk_re_star)
// clang-format on

typedef struct {
#define Z3_POINTER(name) typeof(Z3_##name) *(name);
  Z3_CALLS(Z3_POINTER)
#undef Z3_POINTER
} Z3Library;

#endif
