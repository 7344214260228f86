// A column of a compound may take the affinity of any arm, and that decides
// how it compares.

#include "harness/sql/determinism/analysis.h"

typedef struct {
  unsigned affinities; // of all operands
  bool is_mixed;       // one of them has several
  bool may_be_text;    // a plain one could be text that looks like a number
} Operands;

static bool is_number_literal(const Sql *node) {
  node = sql_stripped(node);
  return node->kind == SQL_LITERAL && node->text.data[0] != '\'' &&
         node->text.data[0] != '"' && !sql_find(node, SQL_CALL);
}

static void add_typing(Operands *operands, Typing typing, bool is_number) {
  operands->affinities |= typing.affinities;
  operands->is_mixed |= typing_mixes_affinity(typing);
  operands->may_be_text |= !typing_mixes_affinity(typing) && !is_number &&
                           !(typing.affinities & AFFINITY_NUMBERS);
}

static void add_table(Operands *operands, const Table *table) {
  for (size_t i = 0; table && i < table->column_count; i++)
    add_typing(operands, table->columns[i].typing, false);
}

static void add_operand(Operands *operands, const Sql *node) {
  node = sql_unwrapped(node);
  if (node->kind == SQL_SUBQUERY) {
    add_table(operands, sql_child(node, SQL_SELECT)->table);
  } else if (node->kind == SQL_IN_TABLE) {
    add_table(operands, node->table);
  } else if (node->kind == SQL_ROW || node->kind == SQL_IN_LIST) {
    if (sql_list(node))
      SQL_EACH(item, sql_list(node)) { add_operand(operands, item); }
  } else if (node->kind == SQL_WHEN) {
    add_operand(operands, sql_operand(node));
  } else if (sql_is_expression(node)) {
    add_typing(operands, typing_of(node), is_number_literal(node));
  }
}

static bool compares(const Sql *node) {
  if (node->kind == SQL_CASE)
    return node->children[1]->kind != SQL_WHEN;
  return node->kind >= SQL_ORDERING && node->kind <= SQL_IN &&
         node->kind != SQL_NULL_TEST;
}

// The analysis of the compound has made sure that no arm's affinity changes
// the column's own values. So only the other side can be converted.
void analyse_comparison(Analysis *analysis, const Sql *node) {
  if (!compares(node))
    return;
  Operands operands = {};
  SQL_EACH(child, node) { add_operand(&operands, child); }
  if (operands.is_mixed &&
      ((operands.affinities & AFFINITY_TEXT) ||
       ((operands.affinities & AFFINITY_NUMBERS) && operands.may_be_text)))
    analysis_flag(analysis,
                  "it compares a column whose affinity differs between "
                  "the arms of a compound");
}
