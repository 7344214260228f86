// The walk over a statement, and the hazards that need no probe.

#include "harness/sql/determinism/analysis.h"
#include "harness/sql/tree/tokens.h"

void analysis_flag(Analysis *analysis, const char *hazard) {
  if (!analysis->result.hazard)
    analysis->result.hazard = hazard;
}

static void analyse_table(Analysis *analysis, const Table *table) {
  if (!table || table->kind == TABLE_UNKNOWN || table->is_broken) {
    analysis_flag(analysis, "it reads a table that the checks themselves may "
                            "change, or one that we do not know");
    return;
  }
  if (table->is_read_only &&
      database_in_transaction(&analysis->workspace->database))
    analysis_flag(analysis,
                  "a full-text vocabulary may lag behind in a transaction");
  analysis->makes_json |= table->kind == TABLE_FUNCTION;
  if (table->kind == TABLE_VIEW &&
      g_hash_table_add(analysis->visited, (void *)table))
    analyse(analysis, sql_last(table->definition));
}

static bool calls_with(const Sql *node, unsigned trait) {
  return node->kind == SQL_CALL && node->function &&
         (node->function->traits & trait);
}

// A rowid has no collation, but a copy of it in a table or subquery has BINARY.
static bool may_become_text(const Sql *column) {
  const Sql *user = sql_context(column);
  return user && (user->kind == SQL_CAST || user->kind == SQL_UNARY ||
                  (user->kind == SQL_LIST && user->parent &&
                   (calls_with(user->parent, TRAIT_COLLATES) ||
                    user->parent->kind == SQL_IN_LIST)));
}

static void analyse_column(Analysis *analysis, const Sql *node) {
  if (!node->source) {
    if (!node->referent)
      analysis_flag(analysis, "it reads a column that we do not know");
    return;
  }
  const Column *column = node->column;
  if (node->merged && column->typing.mixes_collation)
    analysis_flag(analysis, "USING merges columns that differ in collation");
  if (column->is_rowid && node->source->table->is_read_only)
    analysis_flag(
        analysis,
        "the rowid of that module only counts the rows that a plan reads");
  analysis->collates |= !typing_is_binary(column->typing);
  analysis->compares_rowid_as_text |= column->is_rowid && may_become_text(node);
  if (column->is_generated &&
      g_hash_table_add(analysis->visited, column->definition))
    analyse(analysis, sql_child(column->definition, SQL_GENERATED));
}

// Whether a value keeps the mark "this is JSON" depends on the plan, unless it
// goes straight from one function to the next.
static bool may_lose_json_mark(const Sql *argument) {
  argument = sql_unwrapped(argument);
  if (argument->kind == SQL_COLUMN && argument->source)
    return argument->source->table->kind != TABLE_STORED ||
           argument->column->is_generated;
  return argument->kind != SQL_LITERAL &&
         !calls_with(argument, TRAIT_MAKES_JSON);
}

static void analyse_call(Analysis *analysis, const Sql *call) {
  if (!call->function) {
    analysis_flag(analysis, "it calls a function that may give another value "
                            "each time");
    return;
  }
  analysis->makes_json |= calls_with(call, TRAIT_MAKES_JSON);
  if (calls_with(call, TRAIT_READS_JSON) && sql_list(call))
    SQL_EACH(argument, sql_list(call)) {
      analysis->reads_json |= may_lose_json_mark(argument) ||
                              (call->function->kind != FUNCTION_SCALAR &&
                               argument->kind == SQL_CALL);
    }
  if (sql_child(call, SQL_OVER))
    analyse_window(analysis, call);
  else if (call->function->kind == FUNCTION_AGGREGATE)
    analyse_aggregate(analysis, call);
}

static bool has_unnamed_column(const Sql *node) {
  const Table *table = node->kind >= SQL_TABLE_SOURCE &&
                               node->kind <= SQL_FUNCTION_SOURCE && node->source
                           ? node->source->table
                           : nullptr;
  for (size_t i = 0; table && i < table->column_count; i++)
    if (!table->columns[i].name.data)
      return true;
  if (!table)
    SQL_EACH(child, node) {
      if (child->kind != SQL_ON && has_unnamed_column(child))
        return true;
    }
  return false;
}

static void analyse_join(Analysis *analysis, const Sql *join) {
  if (sql_has_word(sql_first(join), "NATURAL") &&
      has_unnamed_column(join->parent))
    analysis_flag(analysis, "NATURAL may join on a result without an alias, "
                            "whose name is unspecified");
  if (join->referent)
    analyse(analysis, join->referent);
}

static void analyse_itself(Analysis *analysis, const Sql *node) {
  switch (node->kind) {
  case SQL_COLUMN:
    analyse_column(analysis, node);
    break;
  case SQL_CALL:
    analyse_call(analysis, node);
    break;
  case SQL_COLLATE:
    analysis->collates = true;
    break;
  case SQL_CONCATENATION:
    analysis->makes_json |= sql_has_word(node, "->");
    break;
  case SQL_TABLE_SOURCE:
  case SQL_FUNCTION_SOURCE:
    analyse_table(analysis, node->source ? node->source->table : nullptr);
    break;
  case SQL_IN_TABLE:
    analyse_table(analysis, node->table);
    break;
  case SQL_JOIN:
    analyse_join(analysis, node);
    break;
  case SQL_CORE:
    analyse_groups(analysis, node);
    break;
  case SQL_SELECT:
    analyse_select(analysis, node);
    break;
  default:
    if (sql_is_write(node))
      analyse_write(analysis, node);
    else if (sql_is_predicate(node) || node->kind == SQL_CASE)
      analyse_comparison(analysis, node);
  }
}

void analyse(Analysis *analysis, const Sql *node) {
  if (sql_is_write(node) && !node->scope)
    analysis_flag(analysis, "it writes a table that we do not know");
  // Inner hazards come first, because the outer probes rely on them.
  SQL_EACH(child, node) {
    bool only_names_results =
        child->kind == SQL_ORDER_BY && sql_child(node, SQL_COMPOUND_OPERATOR);
    if (!analysis->result.hazard && !only_names_results)
      analyse(analysis, child);
  }
  if (!analysis->result.hazard)
    analyse_itself(analysis, node);
}

Determinism determinism_of(Workspace *workspace, const Sql *statement) {
  g_autoptr(GHashTable) visited = g_hash_table_new(nullptr, nullptr);
  Analysis analysis = {.workspace = workspace,
                       .arena = &workspace->arena,
                       .statement = statement,
                       .result.hazard = workspace->taint,
                       .visited = visited};
  analyse(&analysis, statement);
  if (analysis.makes_json && analysis.reads_json)
    analysis_flag(&analysis, "whether a value still counts as JSON depends on "
                             "the plan");
  if (analysis.collates && analysis.compares_rowid_as_text)
    analysis_flag(&analysis,
                  "a rowid may be compared as text, under a collation "
                  "that depends on the plan");
  return analysis.result;
}
