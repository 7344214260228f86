// Expressions as terms: their syntax, their subqueries and their aggregates.

#include "harness/sql/equiv/data/lineage.h"
#include "harness/sql/equiv/solver/encoder.h"
#include "harness/sql/tree/tokens.h"

#include <math.h>

static Term unary(Encoder *encoder, const char *name, Term a) {
  return encode_operation(encoder, text_of(name), &a, 1);
}

static Term binary(Encoder *encoder, const char *name, Term a, Term b) {
  return encode_operation(encoder, text_of(name), (Term[]){a, b}, 2);
}

static bool is_constant(const Sql *node) {
  if (node->kind == SQL_COLUMN || node->kind == SQL_SELECT ||
      (node->kind == SQL_CALL &&
       (!node->function || node->function->kind != FUNCTION_SCALAR)))
    return false;
  SQL_EACH(child, node) {
    if (!is_constant(child))
      return false;
  }
  return node->text.data;
}

// SQLite computes it, whatever functions it calls.
static Term encode_constant(Encoder *encoder, const Sql *node) {
  const Rows *rows = database_rows(
      &encoder->lab->workspace.database, &encoder->arena,
      arena_printf(&encoder->arena, "SELECT %.*s", TEXT_ARGUMENTS(node->text)));
  const Value *value = rows && rows->first ? rows->first->values : nullptr;
  switch (value ? value->type : SQLITE_BLOB) {
  case SQLITE_NULL:
    return term_null(encoder);
  case SQLITE_INTEGER:
    return term_integer(encoder, value->integer);
  case SQLITE_FLOAT:
    return isfinite(value->real) ? term_real(encoder, value->real)
                                 : term_unknown(encoder);
  case SQLITE_TEXT:
    return term_text(encoder, value->bytes.data);
  default:
    return term_unknown(encoder);
  }
}

static Term encode_column(Encoder *encoder, Site site, const Sql *node) {
  if (!node->source)
    return node->referent
               ? encode_expression(encoder, site, sql_first(node->referent))
               : term_unknown(encoder);
  const Table *table = node->source->table;
  for (const Cursor *cursor = site.cursor; cursor; cursor = cursor->outer)
    if (cursor->source ? cursor->source == node->source
                       : name_equal(cursor->table->name, table->name))
      for (size_t i = 0; i < table->column_count; i++)
        if (&table->columns[i] == node->column)
          return cursor->terms[i];
  return term_unknown(encoder);
}

// The values that an aggregate takes in; those left out are NULL.
static Bag aggregated(Encoder *encoder, Site site, const Sql *call) {
  const Sql *list = sql_list(call), *filter = sql_child(call, SQL_FILTER);
  Bag values = {.width = 1};
  for (const Joined *row = site.group; row; row = row->next) {
    Site own = {.cursor = row->cursor};
    Term *term = ARENA_NEW(&encoder->arena, Term, 1);
    *term = list && list->count
                ? encode_expression(encoder, own, sql_first(list))
                : term_integer(encoder, 1);
    Z3_ast counts = Z3_PAIR(mk_and, row->is_present, Z3(mk_not, term->is_null));
    if (filter) {
      const Sql *condition = sql_operand(sql_child(filter, SQL_WHERE));
      counts = Z3_PAIR(
          mk_and, counts,
          term_is_true(encoder, encode_expression(encoder, own, condition)));
    }
    if (sql_child(call, SQL_DISTINCT))
      for (const Tuple *seen = values.first; seen; seen = seen->next) {
        Z3_ast repeats = Z3_PAIR(mk_and, seen->is_present,
                                 terms_are_same(encoder, seen->terms, term, 1));
        counts = Z3_PAIR(mk_and, counts, Z3(mk_not, repeats));
      }
    bag_add(encoder, &values, counts, term);
  }
  return values;
}

// Combines the values with an operation. NULL if there are none.
static Term fold(Encoder *encoder, Bag values, const char *operation) {
  Term result = term_null(encoder);
  for (const Tuple *row = values.first; row; row = row->next) {
    Term with_row =
        term_choose(encoder, result.is_null, *row->terms,
                    binary(encoder, operation, result, *row->terms));
    result = term_choose(encoder, row->is_present, with_row, result);
  }
  return result;
}

static Term total(Encoder *encoder, Bag values, bool counts) {
  Term zero = term_integer(encoder, 0), result = zero;
  for (const Tuple *row = values.first; row; row = row->next) {
    Term part = counts ? term_integer(encoder, 1) : *row->terms;
    part.is_null = zero.is_null;
    result = binary(encoder, "+", result,
                    term_choose(encoder, row->is_present, part, zero));
  }
  return result;
}

// Z3 does better with a case for each count than with a variable divisor.
static Term average(Encoder *encoder, Bag values) {
  Term sum = total(encoder, values, false),
       count = total(encoder, values, true);
  Term result = term_null(encoder);
  int64_t size = 1;
  for (const Tuple *row = values.first; row; row = row->next, size++)
    result = term_choose(
        encoder, Z3(mk_eq, count.value, term_integer(encoder, size).value),
        binary(encoder, "/", sum, term_real(encoder, (double)size)), result);
  return result;
}

static Term encode_aggregate(Encoder *encoder, Site site, const Sql *call) {
  const char *name = call->function->name;
  Bag values = aggregated(encoder, site, call);
  if (g_str_equal(name, "count") || g_str_equal(name, "total"))
    return total(encoder, values, *name == 'c');
  if (g_str_equal(name, "sum"))
    return term_choose(encoder, bag_has_row(encoder, values),
                       total(encoder, values, false), term_null(encoder));
  return g_str_equal(name, "avg") ? average(encoder, values)
                                  : fold(encoder, values, name);
}

// Those of its children that are expressions.
static size_t encode_operands(Encoder *encoder, Site site, const Sql *node,
                              Term **terms) {
  size_t count = 0;
  *terms = ARENA_NEW(&encoder->arena, Term, node->count);
  SQL_EACH(child, node) {
    if (sql_is_expression(child))
      (*terms)[count++] = encode_expression(encoder, site, child);
  }
  return count;
}

static Term encode_call(Encoder *encoder, Site site, const Sql *call) {
  if (!call->function || sql_child(call, SQL_OVER))
    return term_unknown(encoder);
  if (call->function->kind == FUNCTION_AGGREGATE)
    return encode_aggregate(encoder, site, call);
  Term *terms;
  size_t count = encode_operands(encoder, site, sql_list(call), &terms);
  // As a function, like() takes its pattern first.
  return g_str_equal(call->function->name, "like")
             ? term_unknown(encoder)
             : encode_operation(encoder, sql_first(call)->text, terms, count);
}

static Term encode_case(Encoder *encoder, Site site, const Sql *node) {
  const Sql *subject = node->children[1],
            *last = node->children[node->count - 2];
  Term result = last->kind == SQL_WHEN ? term_null(encoder)
                                       : encode_expression(encoder, site, last);
  for (size_t i = node->count; i--;) {
    Term *parts;
    if (node->children[i]->kind != SQL_WHEN)
      continue;
    encode_operands(encoder, site, node->children[i], &parts);
    if (subject->kind != SQL_WHEN)
      parts[0] = binary(encoder, "=", parts[0],
                        encode_expression(encoder, site, subject));
    result =
        term_choose(encoder, term_is_true(encoder, parts[0]), parts[1], result);
  }
  return result;
}

static Bag rows_of(Encoder *encoder, Site site, const Sql *subquery) {
  return encode_select(encoder, site.cursor, sql_child(subquery, SQL_SELECT));
}

static Term encode_value_of(Encoder *encoder, Site site, const Sql *subquery) {
  Bag bag = rows_of(encoder, site, subquery);
  Term result = term_null(encoder);
  for (const Tuple *row = bag.first; row; row = row->next)
    result = term_choose(encoder, row->is_present, *row->terms, result);
  return bag.width == 1 ? result : term_unknown(encoder);
}

static Term encode_in(Encoder *encoder, Site site, const Sql *node) {
  const Sql *set = sql_last(node);
  Term left = encode_expression(encoder, site, sql_first(node)), *items;
  Bag bag = {};
  if (set->kind == SQL_SUBQUERY)
    bag = rows_of(encoder, site, set);
  else if (set->kind == SQL_IN_TABLE)
    return term_unknown(encoder);
  else if (sql_list(set))
    for (size_t i = encode_operands(encoder, site, sql_list(set), &items); i--;)
      bag_add(encoder, &bag, Z3(mk_true), items + i);
  Term no = term_integer(encoder, 0), result = no;
  for (const Tuple *row = bag.first; row; row = row->next)
    result = binary(encoder, "or", result,
                    term_choose(encoder, row->is_present,
                                binary(encoder, "=", left, *row->terms), no));
  return result;
}

// An operator without its NOT.
static Term encode_operator(Encoder *encoder, Site site, const Sql *node) {
  if (node->kind == SQL_IN)
    return encode_in(encoder, site, node);
  if (node->kind == SQL_EXISTS)
    return term_truth(
        encoder, bag_has_row(encoder, rows_of(encoder, site, sql_last(node))),
        Z3(mk_false));
  Term *x;
  size_t count = encode_operands(encoder, site, node, &x);
  if (node->kind == SQL_BETWEEN)
    return binary(encoder, "and", binary(encoder, ">=", x[0], x[1]),
                  binary(encoder, "<=", x[0], x[2]));
  if (node->kind == SQL_NULL_TEST)
    return binary(encoder, "is", x[0], term_null(encoder));
  if (node->kind == SQL_NOT ||
      (count == 1 && !sql_has_word(node, "-") && !sql_has_word(node, "~")))
    return x[0];
  if (node->kind == SQL_LIKE)
    return sql_has_word(node, "LIKE") && count == 2
               ? binary(encoder, "like", x[0], x[1])
               : term_unknown(encoder);
  return encode_operation(encoder, node->children[count - 1]->text, x, count);
}

static Term encode_cast(Encoder *encoder, Site site, const Sql *node) {
  unsigned affinity = affinity_of_type(sql_child(node, SQL_TYPE));
  Term term = encode_expression(encoder, site, sql_operand(node));
  if (affinity == AFFINITY_REAL)
    return binary(encoder, "*", term, term_real(encoder, 1));
  return affinity == AFFINITY_INTEGER && term.sort == SORT_INTEGER && !term.kind
             ? term
             : term_unknown(encoder);
}

Term encode_expression(Encoder *encoder, Site site, const Sql *node) {
  node = sql_unwrapped(node);
  if (!encoder_spend(encoder) || node->kind == SQL_ROW)
    return term_unknown(encoder);
  if (is_constant(node))
    return encode_constant(encoder, node);
  switch (node->kind) {
  case SQL_COLUMN:
    return encode_column(encoder, site, node);
  case SQL_CALL:
    return encode_call(encoder, site, node);
  case SQL_CAST:
    return encode_cast(encoder, site, node);
  case SQL_CASE:
    return encode_case(encoder, site, node);
  case SQL_SUBQUERY:
    return encode_value_of(encoder, site, node);
  default:
    break;
  }
  if (!sql_is_operator(node))
    return term_unknown(encoder);
  Term term = encode_operator(encoder, site, node);
  bool is_negated =
      sql_has_word(node, "NOT") !=
      (sql_has_word(node, "NOTNULL") || sql_has_word(node, "DISTINCT"));
  return is_negated ? unary(encoder, "not", term) : term;
}
