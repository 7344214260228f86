// Operators, row values and the subqueries among them.

#include "harness/sql/bind/binder.h"

void bind_instead(Binder *binder, Sql *node, Sql *replacement) {
  *node = *replacement;
  bind_expression(binder, node);
}

void bind_copy(Binder *binder, Sql *node, Sql *copy) {
  binder->repairs = false;
  bind_instead(binder, node, copy);
  binder->repairs = true;
}

void bind_clause(Binder *binder, Sql *clause) {
  if (clause)
    SQL_EACH(child, clause) {
      if (sql_is_expression(child))
        bind_expression(binder, child);
      else
        bind_clause(binder, child);
    }
}

static void bind_subquery(Binder *binder, Sql *subquery, Shape shape) {
  Place place = binder->place;
  binder->place.scope =
      place.is_local && binder->repairs ? nullptr : place.scope;
  bind_select(binder, sql_child(subquery, SQL_SELECT), shape);
  binder->place = place;
}

static bool bans_subqueries(const Binder *binder) {
  return binder->repairs && binder->place.in_schema;
}

static size_t width_of(const Sql *node) {
  return node->kind == SQL_ROW ? sql_list(node)->count : 1;
}

void bind_vector(Binder *binder, Sql *node, size_t width) {
  if (node->kind == SQL_SUBQUERY && !bans_subqueries(binder)) {
    bind_subquery(binder, node, (Shape){.width = width, .gives_one_row = true});
    return;
  }
  if (!binder->repairs || width == 1) {
    bind_expression(binder, node);
    return;
  }
  if (node->kind != SQL_ROW) {
    sql_wrap(binder->arena, node, SQL_LIST, "$", nullptr);
    sql_wrap(binder->arena, node, SQL_ROW, "($)", nullptr);
  }
  resize_list(binder, sql_list(node), width, fresh_value);
  bind_clause(binder, node);
}

static void bind_row(Binder *binder, Sql *row) {
  Sql *items = sql_list(row);
  if (binder->repairs || items->count == 1) {
    row->kind = SQL_PARENTHESES;
    row->children[1] = sql_first(items);
  }
  bind_clause(binder, row);
}

static void bind_comparison(Binder *binder, Sql *node) {
  size_t width = width_of(sql_first(node));
  SQL_EACH(child, node) {
    if (sql_is_expression(child))
      bind_vector(binder, child, width);
  }
}

static void bind_in_table(Binder *binder, Sql *set, size_t width) {
  set->table = choose_table(binder, sql_child(set, SQL_SCHEMA),
                            sql_child(set, SQL_NAME));
  bind_clause(binder, set);
  if (binder->repairs && set->table->column_count != width)
    set->table = nullptr;
}

static void bind_in(Binder *binder, Sql *node) {
  Sql *set = sql_last(node);
  size_t width = set->kind == SQL_IN_LIST || bans_subqueries(binder)
                     ? 1
                     : width_of(sql_first(node));
  if (set->kind == SQL_IN_TABLE && !bans_subqueries(binder))
    bind_in_table(binder, set, width);
  bool is_usable = set->kind == SQL_SUBQUERY   ? !bans_subqueries(binder)
                   : set->kind == SQL_IN_TABLE ? set->table != nullptr
                                               : true;
  if (!is_usable) {
    *set = *sql_make(binder->arena, SQL_IN_LIST, "($)",
                     sql_list_of(binder->arena, fresh_value(binder)));
    width = 1;
  }
  bind_vector(binder, sql_first(node), width);
  if (set->kind == SQL_SUBQUERY)
    bind_subquery(binder, set, (Shape){.width = width});
  else if (set->kind == SQL_IN_LIST)
    bind_clause(binder, set);
}

static void bind_like(Binder *binder, Sql *node) {
  Sql *sign = node->children[sql_has_word(node, "NOT") ? 2 : 1];
  bind_expression(binder, sql_first(node));
  const Sql *left = sql_first(node);
  bool can_match = left->kind == SQL_COLUMN && left->source &&
                   left->source->table->is_searchable &&
                   left->column != &rowid_column;
  if (binder->repairs && !sql_is_word(sign, "LIKE")) {
    if (!sql_is_word(sign, "MATCH") || !can_match)
      sign->text = text_of("GLOB");
    node->count = (uint32_t)sql_position(node, sign) + 2; // without ESCAPE
  }
  for (size_t i = 2; i < node->count; i++)
    if (sql_is_expression(node->children[i]))
      bind_expression(binder, node->children[i]);
}

static bool needs_parentheses(const Sql *parent, const Sql *operand) {
  if (!sql_is_operator(operand) || operand->kind == SQL_UNARY)
    return false;
  if (operand->kind == parent->kind && operand == sql_first(parent))
    return parent->kind >= SQL_ORDERING && parent->kind != SQL_AND &&
           parent->kind != SQL_OR;
  bool is_connective = parent->kind == SQL_AND || parent->kind == SQL_OR;
  return !is_connective || operand->kind >= SQL_AND;
}

static void bind_operands(Binder *binder, Sql *node) {
  switch (node->kind) {
  case SQL_ORDERING:
  case SQL_EQUALITY:
  case SQL_IS:
  case SQL_BETWEEN:
    bind_comparison(binder, node);
    break;
  case SQL_IN:
    bind_in(binder, node);
    break;
  case SQL_LIKE:
    bind_like(binder, node);
    break;
  case SQL_CONCATENATION:
    if (binder->repairs && node->children[1]->text.data[0] == '-') {
      node->children[0] = fresh_word(binder, "json");
      node->children[2] = fresh_word(binder, "path");
    }
    // fall through
  default:
    bind_clause(binder, node);
  }
}

static void bind_operator(Binder *binder, Sql *node) {
  bind_operands(binder, node);
  SQL_EACH(child, node) {
    if (needs_parentheses(node, child))
      sql_wrap(binder->arena, child, SQL_PARENTHESES, "($)", nullptr);
  }
  if (!binder->repairs || !sql_is_predicate(node))
    return;
  if (!binder->conditions)
    binder->conditions = sql_new_list(binder->arena);
  // A copy, because the node itself may yet be wrapped.
  sql_append(binder->arena, binder->conditions,
             sql_node(binder->arena, node->kind, node->children, node->count));
}

void bind_expression(Binder *binder, Sql *node) {
  bool is_subquery = node->kind == SQL_SUBQUERY || node->kind == SQL_EXISTS;
  if ((is_subquery && bans_subqueries(binder)) ||
      (binder->repairs &&
       (node->kind == SQL_RAISE || node->kind == SQL_PARAMETER)))
    *node = *fresh_column(binder);
  switch (node->kind) {
  case SQL_LITERAL:
  case SQL_PARAMETER:
    break;
  case SQL_STORED:
    bind_stored(binder, node);
    break;
  case SQL_PATTERN:
    bind_pattern(binder, node);
    break;
  case SQL_PIN:
    bind_pin(binder, node);
    break;
  case SQL_ECHO:
  case SQL_AGAIN:
    bind_echo(binder, node);
    break;
  case SQL_KEY:
    bind_key(binder, node);
    break;
  case SQL_FOLLOW_UP:
    bind_follow_up(binder, node);
    break;
  case SQL_COLUMN:
    bind_column(binder, node);
    break;
  case SQL_CALL:
    bind_call(binder, node);
    break;
  case SQL_SUBQUERY:
    bind_vector(binder, node, 1);
    break;
  case SQL_EXISTS:
    bind_subquery(binder, sql_last(node), (Shape){});
    break;
  case SQL_ROW:
    bind_row(binder, node);
    break;
  default:
    if (sql_is_operator(node))
      bind_operator(binder, node);
    else
      bind_clause(binder, node);
  }
}
