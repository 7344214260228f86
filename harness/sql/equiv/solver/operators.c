// The operators and scalar functions that Z3 is told about. Each is a row of
// OPERATIONS; docs/equiv.md shows how to add one.

#include "harness/sql/equiv/solver/encoder.h"
#include "harness/sql/tree/tokens.h"

// Gives the value for operands that are not NULL, unless it takes ANYTHING.
typedef Term Encode(Encoder *encoder, const Term *x);

// The operands that an operation takes. It gets them in one sort.
typedef enum { NUMBERS, INTEGERS, TEXTS, VALUES, ANYTHING } Takes;

static Term like(const Term *x, Z3_ast value) {
  return (Term){.sort = x->sort, .value = value};
}

static Term test(Encoder *encoder, Z3_ast holds) {
  return term_truth(encoder, holds, nullptr);
}

static Z3_ast zero_like(Encoder *encoder, const Term *x) {
  return (x->sort == SORT_REAL ? term_real(encoder, 0)
                               : term_integer(encoder, 0))
      .value;
}

static Z3_ast is_less(Encoder *encoder, const Term *a, const Term *b) {
  return a->sort == SORT_TEXT ? Z3(mk_str_lt, a->value, b->value)
                              : Z3(mk_lt, a->value, b->value);
}

// `value`, negated if `x` is negative.
static Z3_ast with_sign_of(Encoder *encoder, const Term *x, Z3_ast value) {
  Z3_ast zero = zero_like(encoder, x);
  return Z3(mk_ite, Z3(mk_lt, x->value, zero), Z3_PAIR(mk_sub, zero, value),
            value);
}

static Term add(Encoder *encoder, const Term *x) {
  return like(x, Z3_PAIR(mk_add, x[0].value, x[1].value));
}

static Term subtract(Encoder *encoder, const Term *x) {
  return like(x, Z3_PAIR(mk_sub, x[0].value, x[1].value));
}

static Term multiply(Encoder *encoder, const Term *x) {
  return like(x, Z3_PAIR(mk_mul, x[0].value, x[1].value));
}

static Term negate(Encoder *encoder, const Term *x) {
  return like(x, Z3_PAIR(mk_sub, zero_like(encoder, x), x->value));
}

static Term absolute(Encoder *encoder, const Term *x) {
  return like(x, with_sign_of(encoder, x, x->value));
}

// SQL rounds a quotient towards zero, and Z3 downwards.
static Term divide(Encoder *encoder, const Term *x) {
  Z3_ast quotient = Z3(mk_div, absolute(encoder, x).value, x[1].value);
  Term term = like(x, with_sign_of(encoder, x, quotient));
  term.is_null = Z3(mk_eq, x[1].value, zero_like(encoder, x));
  return term;
}

static Term modulo(Encoder *encoder, const Term *x) {
  Z3_ast rest = Z3(mk_mod, absolute(encoder, x).value, x[1].value);
  Term term = like(x, with_sign_of(encoder, x, rest));
  term.is_null = Z3(mk_eq, x[1].value, zero_like(encoder, x));
  return term;
}

static Term less(Encoder *encoder, const Term *x) {
  return test(encoder, is_less(encoder, x, x + 1));
}

static Term greater(Encoder *encoder, const Term *x) {
  return test(encoder, is_less(encoder, x + 1, x));
}

static Term at_most(Encoder *encoder, const Term *x) {
  return test(encoder, Z3(mk_not, is_less(encoder, x + 1, x)));
}

static Term at_least(Encoder *encoder, const Term *x) {
  return test(encoder, Z3(mk_not, is_less(encoder, x, x + 1)));
}

static Term equal(Encoder *encoder, const Term *x) {
  return test(encoder, Z3(mk_eq, x[0].value, x[1].value));
}

static Term unequal(Encoder *encoder, const Term *x) {
  return test(encoder, Z3(mk_not, Z3(mk_eq, x[0].value, x[1].value)));
}

static Term least(Encoder *encoder, const Term *x) {
  return term_choose(encoder, is_less(encoder, x, x + 1), x[0], x[1]);
}

static Term greatest(Encoder *encoder, const Term *x) {
  return term_choose(encoder, is_less(encoder, x, x + 1), x[1], x[0]);
}

static Term concatenate(Encoder *encoder, const Term *x) {
  return like(x, Z3_PAIR(mk_seq_concat, x[0].value, x[1].value));
}

static Term length(Encoder *encoder, const Term *x) {
  return term_of(encoder, SORT_INTEGER, Z3(mk_seq_length, x->value));
}

static Z3_ast letter(Encoder *encoder, char byte) {
  return Z3(mk_seq_to_re, Z3(mk_lstring, 1, &byte));
}

static Term matches(Encoder *encoder, const Term *x) {
  if (!x[1].constant)
    return term_unknown(encoder);
  Z3_ast any = Z3(mk_re_range, term_text(encoder, " ").value,
                  term_text(encoder, "~").value);
  Z3_ast pattern = Z3(mk_seq_to_re, term_text(encoder, "").value);
  for (const char *at = x[1].constant; *at; at++) {
    Z3_ast part = *at == '%'   ? Z3(mk_re_star, any)
                  : *at == '_' ? any
                               : Z3_PAIR(mk_re_union,
                                         letter(encoder, g_ascii_tolower(*at)),
                                         letter(encoder, g_ascii_toupper(*at)));
    pattern = Z3_PAIR(mk_re_concat, pattern, part);
  }
  return test(encoder, Z3(mk_seq_in_re, x->value, pattern));
}

static Term both(Encoder *encoder, const Term *x) {
  Z3_ast is_false = Z3_PAIR(mk_or, term_is_false(encoder, x[0]),
                            term_is_false(encoder, x[1]));
  Z3_ast is_open = Z3_PAIR(mk_and, Z3(mk_not, is_false),
                           Z3_PAIR(mk_or, x[0].is_null, x[1].is_null));
  return term_truth(encoder, Z3(mk_not, is_false), is_open);
}

static Term opposite(Encoder *encoder, const Term *x) {
  return term_truth(encoder, term_is_false(encoder, *x), x->is_null);
}

static Term either(Encoder *encoder, const Term *x) {
  Term neither =
      both(encoder, (Term[]){opposite(encoder, x), opposite(encoder, x + 1)});
  return opposite(encoder, &neither);
}

static Term same(Encoder *encoder, const Term *x) {
  return term_truth(encoder, terms_are_same(encoder, x, x + 1, 1),
                    Z3(mk_false));
}

static Term first_known(Encoder *encoder, const Term *x) {
  return term_choose(encoder, x->is_null, x[1], x[0]);
}

static Term null_if_same(Encoder *encoder, const Term *x) {
  return term_choose(encoder, terms_are_same(encoder, x, x + 1, 1),
                     term_null(encoder), x[0]);
}

static Term choose(Encoder *encoder, const Term *x) {
  return term_choose(encoder, term_is_true(encoder, x[0]), x[1], x[2]);
}

static Term last(Encoder *, const Term *x) { return x[1]; }

typedef struct {
  const char *name;
  size_t count; // of operands; with two, more are taken pair by pair
  Takes takes;
  Encode *encode;
} Operation;

static const Operation OPERATIONS[] = {
    {"+", 2, NUMBERS, add},
    {"-", 2, NUMBERS, subtract},
    {"-", 1, NUMBERS, negate},
    {"*", 2, NUMBERS, multiply},
    {"/", 2, NUMBERS, divide},
    {"%", 2, INTEGERS, modulo},
    {"mod", 2, INTEGERS, modulo},
    {"abs", 1, NUMBERS, absolute},
    {"<", 2, VALUES, less},
    {">", 2, VALUES, greater},
    {"<=", 2, VALUES, at_most},
    {">=", 2, VALUES, at_least},
    {"=", 2, VALUES, equal},
    {"==", 2, VALUES, equal},
    {"<>", 2, VALUES, unequal},
    {"!=", 2, VALUES, unequal},
    {"min", 2, VALUES, least},
    {"max", 2, VALUES, greatest},
    {"||", 2, TEXTS, concatenate},
    {"length", 1, TEXTS, length},
    {"like", 2, TEXTS, matches},
    {"and", 2, ANYTHING, both},
    {"or", 2, ANYTHING, either},
    {"not", 1, ANYTHING, opposite},
    {"is", 2, ANYTHING, same},
    {"ifnull", 2, ANYTHING, first_known},
    {"coalesce", 2, ANYTHING, first_known},
    {"nullif", 2, ANYTHING, null_if_same},
    {"iif", 3, ANYTHING, choose},
    {"mysql_only", 2, ANYTHING, last},
};

static bool suits(const Term *term, Takes takes) {
  if (takes == VALUES)
    return true;
  if (takes == TEXTS)
    return term->sort == SORT_TEXT;
  return term->sort != SORT_TEXT && term->kind < KIND_DATE &&
         (takes == NUMBERS || term->sort != SORT_REAL);
}

static Term apply(Encoder *encoder, const Operation *operation, Term *x) {
  if (operation->takes == ANYTHING)
    return operation->encode(encoder, x);
  Term *second = x + operation->count - 1;
  if (x->sort == SORT_NULL || second->sort == SORT_NULL)
    return term_null(encoder);
  term_unify(encoder, x, second);
  if (!suits(x, operation->takes))
    return term_unknown(encoder);
  Term result = operation->encode(encoder, x);
  Z3_ast has_null = Z3_PAIR(mk_or, x->is_null, second->is_null);
  result.is_null =
      result.is_null ? Z3_PAIR(mk_or, result.is_null, has_null) : has_null;
  return result;
}

Term encode_operation(Encoder *encoder, Text name, Term *operands,
                      size_t count) {
  for (size_t i = 0; i < G_N_ELEMENTS(OPERATIONS); i++) {
    const Operation *operation = &OPERATIONS[i];
    if (!name_is(name, operation->name) ||
        (count != operation->count && (count < 2 || operation->count != 2)))
      continue;
    for (; count > operation->count; count--, operands++)
      operands[1] = apply(encoder, operation, operands);
    return apply(encoder, operation, operands);
  }
  return term_unknown(encoder);
}
