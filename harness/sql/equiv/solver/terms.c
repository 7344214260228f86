#include "harness/sql/equiv/solver/encoder.h"

enum { MOST_WORK = 30000 };

bool encoder_spend(Encoder *encoder) {
  encoder->has_failed |=
      ++encoder->work > MOST_WORK || lab_is_late(encoder->lab);
  return !encoder->has_failed;
}

Term term_of(Encoder *encoder, Sort sort, Z3_ast value) {
  return (Term){.sort = sort, .value = value, .is_null = Z3(mk_false)};
}

Term term_integer(Encoder *encoder, int64_t value) {
  return term_of(encoder, SORT_INTEGER, Z3(mk_int64, value, Z3(mk_int_sort)));
}

Term term_real(Encoder *encoder, double value) {
  Text digits = arena_printf(&encoder->arena, "%.12f", value);
  return term_of(encoder, SORT_REAL,
                 Z3(mk_numeral, digits.data, Z3(mk_real_sort)));
}

Term term_text(Encoder *encoder, const char *text) {
  Term term =
      term_of(encoder, SORT_TEXT, Z3(mk_lstring, (unsigned)strlen(text), text));
  term.constant = text;
  return term;
}

Term term_null(Encoder *encoder) {
  return (Term){.value = term_integer(encoder, 0).value,
                .is_null = Z3(mk_true)};
}

Term term_unknown(Encoder *encoder) {
  encoder->has_failed = true;
  return term_null(encoder);
}

Term term_truth(Encoder *encoder, Z3_ast is_true, Z3_ast is_null) {
  Term term = term_of(encoder, SORT_INTEGER,
                      Z3(mk_ite, is_true, term_integer(encoder, 1).value,
                         term_integer(encoder, 0).value));
  term.is_null = is_null;
  return term;
}

// Changes `term` to suit `other`, if it is the one that gives way.
static void adapt(Encoder *encoder, Term *term, const Term *other) {
  Cell moment;
  if (term->sort == SORT_NULL) {
    *term = *other;
    term->is_null = Z3(mk_true);
  } else if (term->sort == SORT_INTEGER && other->sort == SORT_REAL) {
    term->sort = SORT_REAL;
    term->value = Z3(mk_int2real, term->value);
  } else if (term->constant && other->kind >= KIND_DATE &&
             cell_read(other->kind, term->constant, &moment)) {
    *term = term_integer(encoder, (int64_t)moment.number);
    term->kind = other->kind;
  }
}

void term_unify(Encoder *encoder, Term *a, Term *b) {
  adapt(encoder, a, b);
  adapt(encoder, b, a);
  if (a->sort != b->sort || a->kind != b->kind)
    *a = *b = term_unknown(encoder);
}

Term term_choose(Encoder *encoder, Z3_ast condition, Term then,
                 Term otherwise) {
  term_unify(encoder, &then, &otherwise);
  return (Term){.sort = then.sort,
                .value = Z3(mk_ite, condition, then.value, otherwise.value),
                .is_null =
                    Z3(mk_ite, condition, then.is_null, otherwise.is_null),
                .kind = then.kind};
}

static Z3_ast is_zero(Encoder *encoder, Term term) {
  Term zero = term_integer(encoder, 0);
  term_unify(encoder, &term, &zero);
  return Z3(mk_eq, term.value, zero.value);
}

Z3_ast term_is_true(Encoder *encoder, Term term) {
  return Z3(mk_not, Z3_PAIR(mk_or, term.is_null, is_zero(encoder, term)));
}

Z3_ast term_is_false(Encoder *encoder, Term term) {
  return Z3_PAIR(mk_and, Z3(mk_not, term.is_null), is_zero(encoder, term));
}

Z3_ast terms_are_same(Encoder *encoder, const Term *a, const Term *b,
                      size_t count) {
  Z3_ast all = Z3(mk_true);
  for (size_t i = 0; i < count && encoder_spend(encoder); i++) {
    Term left = a[i], right = b[i];
    term_unify(encoder, &left, &right);
    Z3_ast same = Z3(mk_ite, Z3_PAIR(mk_or, left.is_null, right.is_null),
                     Z3(mk_eq, left.is_null, right.is_null),
                     Z3(mk_eq, left.value, right.value));
    all = Z3_PAIR(mk_and, all, same);
  }
  return all;
}
