// Queries as bags of rows that may be there: joins, groups and compounds.

#include "harness/sql/equiv/solver/encoder.h"
#include "harness/sql/tree/clauses.h"

enum { DEEPEST_QUERY = 16 }; // which also ends a recursion

void bag_add(Encoder *encoder, Bag *bag, Z3_ast is_present, Term *terms) {
  if (!encoder_spend(encoder))
    return;
  Tuple *row = ARENA_NEW(&encoder->arena, Tuple, 1);
  *row = (Tuple){.is_present = is_present, .terms = terms};
  *(bag->last ? &bag->last->next : &bag->first) = row;
  bag->last = row;
}

Z3_ast bag_has_row(Encoder *encoder, Bag bag) {
  Z3_ast any = Z3(mk_false);
  for (const Tuple *row = bag.first; row; row = row->next)
    any = Z3_PAIR(mk_or, any, row->is_present);
  return any;
}

// The rows of the bag that are the same as `terms`.
static Bag copies_in(Encoder *encoder, Bag bag, const Term *terms) {
  Bag copies = {};
  for (const Tuple *row = bag.first; row; row = row->next)
    bag_add(encoder, &copies,
            Z3_PAIR(mk_and, row->is_present,
                    terms_are_same(encoder, row->terms, terms, bag.width)),
            row->terms);
  return copies;
}

static Z3_ast size_of(Encoder *encoder, Bag bag) {
  Z3_ast size = term_integer(encoder, 0).value;
  for (const Tuple *row = bag.first; row; row = row->next)
    size = Z3_PAIR(mk_add, size,
                   term_truth(encoder, row->is_present, nullptr).value);
  return size;
}

static Z3_ast sizes_differ(Encoder *encoder, Bag a, Bag b) {
  return Z3(mk_not, Z3(mk_eq, size_of(encoder, a), size_of(encoder, b)));
}

Z3_ast bags_differ(Encoder *encoder, Bag a, Bag b) {
  if (a.width != b.width)
    return Z3_PAIR(mk_or, bag_has_row(encoder, a), bag_has_row(encoder, b));
  Z3_ast any = sizes_differ(encoder, a, b);
  for (const Tuple *row = a.first; row && !encoder->has_failed; row = row->next)
    any = Z3_PAIR(mk_or, any,
                  sizes_differ(encoder, copies_in(encoder, a, row->terms),
                               copies_in(encoder, b, row->terms)));
  return any;
}

// The rows of `bag` that `other` has too, or that it lacks. Without `other`,
// the rows that do not repeat an earlier one.
static Bag filtered(Encoder *encoder, Bag bag, const Bag *other, bool shared) {
  Bag kept = {.width = bag.width};
  for (const Tuple *row = bag.first; row && !encoder->has_failed;
       row = row->next) {
    Z3_ast has = bag_has_row(
        encoder, copies_in(encoder, other ? *other : kept, row->terms));
    bag_add(encoder, &kept,
            Z3_PAIR(mk_and, row->is_present, shared ? has : Z3(mk_not, has)),
            row->terms);
  }
  return kept;
}

// FROM ------------------------------------------------------------------------

static Bag rows_of_source(Encoder *encoder, const Cursor *outer,
                          const Sql *node) {
  const Table *table = node->source ? node->source->table : nullptr;
  if (node->kind == SQL_SUBQUERY_SOURCE)
    return encode_select(encoder, outer, sql_find(node, SQL_SELECT));
  if (node->kind == SQL_TABLE_SOURCE && table) {
    const Relation *relation =
        schema_relation(&encoder->lab->schema, table->name);
    if (table->kind == TABLE_STORED && relation && !relation->has_generated)
      return encoder->tables[relation->index];
    if (table->kind == TABLE_VIEW || table->kind == TABLE_QUERY)
      return encode_select(encoder, nullptr,
                           sql_find(table->definition, SQL_SELECT));
  }
  encoder->has_failed = true;
  return (Bag){};
}

static Z3_ast holds(Encoder *encoder, Site site, const Sql *condition) {
  return condition ? term_is_true(encoder,
                                  encode_expression(encoder, site, condition))
                   : Z3(mk_true);
}

static void push(Encoder *encoder, Joined **list, Z3_ast is_present,
                 const Cursor *cursor) {
  Joined *row = ARENA_NEW(&encoder->arena, Joined, 1);
  *row = (Joined){*list, is_present, cursor};
  *list = encoder_spend(encoder) ? row : nullptr;
}

static const Cursor *stand_on(Encoder *encoder, const Cursor *outer,
                              const Source *source, const Term *terms) {
  Cursor *cursor = ARENA_NEW(&encoder->arena, Cursor, 1);
  *cursor = (Cursor){outer, source->table, source, terms};
  return cursor;
}

static const Term *nulls(Encoder *encoder, size_t width) {
  Term *terms = ARENA_NEW(&encoder->arena, Term, width);
  for (size_t i = 0; i < width; i++)
    terms[i] = term_null(encoder);
  return terms;
}

// `part` is a JOIN, or the first source.
static Joined *join(Encoder *encoder, const Cursor *outer, const Joined *left,
                    const Sql *part) {
  bool is_join = part->kind == SQL_JOIN;
  const Sql *node = is_join ? part->children[1] : part;
  const Sql *condition = is_join && part->referent
                             ? part->referent
                             : sql_operand(sql_child(part, SQL_ON));
  Bag right = rows_of_source(encoder, outer, node);
  encoder->has_failed |= is_join && join_keeps_right(part);
  Joined *rows = nullptr;
  for (; left && !encoder->has_failed; left = left->next) {
    Z3_ast is_alone = left->is_present;
    for (const Tuple *row = right.first; row; row = row->next) {
      Site site = {stand_on(encoder, left->cursor, node->source, row->terms),
                   nullptr};
      Z3_ast matches =
          Z3_PAIR(mk_and, row->is_present, holds(encoder, site, condition));
      push(encoder, &rows, Z3_PAIR(mk_and, left->is_present, matches),
           site.cursor);
      is_alone = Z3_PAIR(mk_and, is_alone, Z3(mk_not, matches));
    }
    if (is_join && join_keeps_left(part))
      push(encoder, &rows, is_alone,
           stand_on(encoder, left->cursor, node->source,
                    nulls(encoder, right.width)));
  }
  return rows;
}

static Joined *rows_of_core(Encoder *encoder, const Cursor *outer,
                            const Clauses *clauses) {
  Joined *rows = nullptr;
  push(encoder, &rows, Z3(mk_true), outer);
  if (clauses->from)
    SQL_EACH(part, sql_child(clauses->from, SQL_SOURCES)) {
      rows = join(encoder, outer, rows, part);
    }
  for (Joined *row = rows; row; row = row->next)
    row->is_present =
        Z3_PAIR(mk_and, row->is_present,
                holds(encoder, (Site){row->cursor, nullptr}, clauses->where));
  return rows;
}

// Results ---------------------------------------------------------------------

// With a `scope`, numbers and aliases stand for its outputs.
static Term *encode_list(Encoder *encoder, Site site, const Sql *list,
                         const Scope *scope) {
  Term *terms = ARENA_NEW(&encoder->arena, Term, list->count);
  for (size_t i = 0; i < list->count; i++)
    terms[i] = encode_expression(
        encoder, site,
        scope ? scope_term(&encoder->arena, scope, list->children[i])
              : list->children[i]);
  return terms;
}

static void add_result(Encoder *encoder, Bag *bag, const Sql *core, Site site,
                       Z3_ast is_present) {
  Z3_ast passes = holds(encoder, site, clauses_of(core).having);
  bag_add(encoder, bag, Z3_PAIR(mk_and, is_present, passes),
          encode_list(encoder, site, core->scope->outputs, nullptr));
}

// A group's first row stands for it.
static void add_groups(Encoder *encoder, Bag *bag, const Sql *core,
                       const Joined *rows) {
  const Sql *list = clauses_of(core).keys;
  Bag keys = {.width = list->count};
  for (const Joined *row = rows; row; row = row->next)
    bag_add(
        encoder, &keys, row->is_present,
        encode_list(encoder, (Site){row->cursor, nullptr}, list, core->scope));
  const Tuple *leader = filtered(encoder, keys, nullptr, false).first;
  for (const Joined *row = rows; row && !encoder->has_failed;
       row = row->next, leader = leader->next) {
    Joined *group = nullptr;
    const Joined *member = rows;
    for (const Tuple *copy = copies_in(encoder, keys, leader->terms).first;
         copy; copy = copy->next, member = member->next)
      push(encoder, &group, copy->is_present, member->cursor);
    add_result(encoder, bag, core, (Site){row->cursor, group},
               leader->is_present);
  }
}

static Bag encode_arm(Encoder *encoder, const Cursor *outer, const Sql *arm) {
  Bag bag = {.width = arm->scope->outputs->count};
  encoder->has_failed |= arm->scope->is_vague;
  if (arm->kind == SQL_VALUES) {
    for (size_t i = 0; i < arm_row_count(arm); i++)
      bag_add(encoder, &bag, Z3(mk_true),
              encode_list(encoder, (Site){outer, nullptr}, arm_row(arm, i),
                          nullptr));
    return bag;
  }
  Clauses clauses = clauses_of(arm);
  const Joined *rows = rows_of_core(encoder, outer, &clauses);
  if (clauses.keys)
    add_groups(encoder, &bag, arm, rows);
  else if (arm->scope->is_aggregate)
    add_result(encoder, &bag, arm, (Site){outer, rows}, Z3(mk_true));
  else
    for (const Joined *row = rows; row; row = row->next)
      add_result(encoder, &bag, arm, (Site){row->cursor, nullptr},
                 row->is_present);
  return clauses.distinct ? filtered(encoder, bag, nullptr, false) : bag;
}

static Bag combine(Encoder *encoder, const Sql *sign, Bag left, Bag right) {
  if (!sql_has_word(sign, "UNION"))
    left = filtered(encoder, left, &right, sql_has_word(sign, "INTERSECT"));
  else
    for (const Tuple *row = right.first; row; row = row->next)
      bag_add(encoder, &left, row->is_present, row->terms);
  return sql_has_word(sign, "ALL") ? left
                                   : filtered(encoder, left, nullptr, false);
}

Bag encode_select(Encoder *encoder, const Cursor *outer, const Sql *select) {
  encoder->has_failed |=
      sql_child(select, SQL_LIMIT) || encoder->depth == DEEPEST_QUERY;
  Bag bag = {};
  const Sql *sign = nullptr;
  encoder->depth++;
  SQL_EACH(part, select) {
    if (part->kind == SQL_COMPOUND_OPERATOR)
      sign = part;
    if (!sql_is_arm(part) || encoder->has_failed)
      continue;
    Bag arm = encode_arm(encoder, outer, part);
    bag = sign ? combine(encoder, sign, bag, arm) : arm;
  }
  encoder->depth--;
  return bag;
}
