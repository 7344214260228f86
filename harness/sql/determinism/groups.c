// Hazards of aggregates and windows: which row of a group gives a value, and
// the order in which rows arrive.

#include "harness/sql/determinism/analysis.h"
#include "harness/sql/tree/frame.h"
#include "harness/sql/tree/tokens.h"

static bool is_aggregate(const Sql *node) {
  return node->kind == SQL_CALL && node->function &&
         node->function->kind == FUNCTION_AGGREGATE &&
         !sql_child(node, SQL_OVER);
}

// The CORE whose results, HAVING or ORDER BY hold the call, or NULL.
static const Sql *core_of(const Sql *call) {
  const Sql *select = sql_ancestor(call, SQL_SELECT);
  const Sql *core = sql_ancestor(call, SQL_CORE);
  if (select && (!core || core->parent != select))
    core = select_first_arm(select);
  return core && core->kind == SQL_CORE ? core : nullptr;
}

static Sql *group_keys(Analysis *analysis, const Sql *core) {
  Sql *keys = sql_new_list(analysis->arena);
  append_keys(analysis, keys, clauses_of(core).keys, core->scope);
  return keys;
}

static bool probe(Analysis *analysis, const Sql *core, Clauses rows,
                  const Sql *keys, Sql *mark, const char *condition) {
  Marks marks = {};
  marks_add(analysis, &marks, rows, keys, mark);
  return probe_finds_group(analysis, core, marks, condition);
}

static Clauses ungrouped_rows(const Sql *core) {
  Clauses clauses = clauses_of(core);
  return (Clauses){.from = clauses.from, .where = clauses.where};
}

typedef struct {
  Arena *arena;
  const Sql *core, *keys;
  Sql *of_keys, *bare; // LISTs of what is read outside aggregates
  Sql *aggregates;     // a LIST
} Reads;

static bool is_key(const Reads *reads, const Sql *node) {
  SQL_EACH(key, reads->keys) {
    if (text_equal(sql_unwrapped(key)->text, node->text) && node->text.size)
      return true;
  }
  return false;
}

static void collect_reads(Reads *reads, Sql *node) {
  if (is_aggregate(node) && core_of(node) == reads->core)
    sql_append(reads->arena, reads->aggregates, node);
  else if (node->kind == SQL_COLUMN
               ? node->source && node->source->scope == reads->core->scope
               : sql_is_expression(node) && is_key(reads, node))
    sql_append(reads->arena, is_key(reads, node) ? reads->of_keys : reads->bare,
               node);
  else
    SQL_EACH(child, node) { collect_reads(reads, child); }
}

static bool reads_derived_table(const Scope *scope) {
  SCOPE_EACH(source, scope) {
    if (source->table->kind != TABLE_STORED)
      return true;
  }
  return false;
}

static bool differ_in_a_group(Analysis *analysis, const Sql *core,
                              const Sql *keys, Sql *values) {
  return values->count && probe(analysis, core, ungrouped_rows(core), keys,
                                mark_identity(analysis, values), MARKS_DIFFER);
}

void analyse_groups(Analysis *analysis, const Sql *core) {
  if (!core->scope->is_aggregate)
    return;
  Arena *arena = analysis->arena;
  Sql *keys = group_keys(analysis, core);
  Reads reads = {arena,
                 core,
                 keys,
                 sql_new_list(arena),
                 sql_new_list(arena),
                 sql_new_list(arena)};
  Clauses clauses = clauses_of(core);
  Sql *parts[] = {core->scope->outputs, clauses.having, clauses.windows,
                  sql_child(core->parent, SQL_ORDER_BY)};
  for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
    if (parts[i])
      collect_reads(&reads, parts[i]);
  // Without rows they are NULL, unless a flattened subquery made them
  // constants.
  if (!clauses.keys && reads.bare->count && reads_derived_table(core->scope) &&
      probe_finds_row(analysis, core,
                      sql_text(arena, "SELECT 1 WHERE NOT EXISTS (SELECT 1 $$)",
                               clauses.from, sql_child(core, SQL_WHERE))))
    analysis_flag(analysis, "a value comes from a group that has no rows");
  bool keys_differ = differ_in_a_group(analysis, core, keys, reads.of_keys);
  // Beside a lone min() or max(), other columns come from a row that has its
  // value.
  const Sql *lone =
      reads.aggregates->count == 1 ? sql_first(reads.aggregates) : nullptr;
  if (lone && (lone->function->traits & TRAIT_COLLATES) && lone->count == 4 &&
      !clauses.having && !core->parent->parent &&
      lone->parent->kind == SQL_RESULT && !core->scope->has_windows)
    append_keys(analysis, keys, sql_list(lone), nullptr);
  if (core->scope->is_vague || keys_differ ||
      differ_in_a_group(analysis, core, keys, reads.bare))
    analysis_flag(analysis, "a value comes from any one row of its group");
}

// `keys` is a LIST that says which rows the call can see together.
static void analyse_values(Analysis *analysis, const Sql *call, Clauses rows,
                           const Sql *keys) {
  Sql *arguments = sql_list(call);
  const Sql *core = core_of(call);
  unsigned traits = call->function->traits;
  if (!arguments || !arguments->count)
    return;
  if ((traits & TRAIT_ADDS) &&
      probe(analysis, core, rows, keys,
            mark_inexact(analysis, sql_first(arguments)), MARKS_ROUND))
    analysis_flag(analysis, "a sum rounds by the order of its rows");
  if (!(traits & TRAIT_COLLATES) && !(traits && sql_child(call, SQL_DISTINCT)))
    return;
  Sql *with_value =
      sql_node(analysis->arena, SQL_LIST, keys->children, keys->count);
  append_keys(analysis, with_value, arguments, nullptr);
  if (probe(analysis, core, rows, with_value,
            mark_identity(analysis, arguments), MARKS_DIFFER))
    analysis_flag(analysis, "an aggregate keeps any one of several values that "
                            "are equal but not the same, such as 1 and 1.0");
}

static bool belongs_to_outer_query(const Sql *call, const Sql *core) {
  for (const Scope *scope = core->scope->outer; scope; scope = scope->outer)
    if (scope_is_read(scope, call))
      return !scope_is_read(core->scope, call);
  return false;
}

void analyse_aggregate(Analysis *analysis, const Sql *call) {
  const Sql *core = core_of(call);
  if (!core || belongs_to_outer_query(call, core)) {
    analysis_flag(analysis, "an aggregate belongs to an outer query");
    return;
  }
  Sql *keys = group_keys(analysis, core);
  analyse_values(analysis, call, ungrouped_rows(core), keys);
  if (!(call->function->traits & TRAIT_ORDERED) || !sql_list(call))
    return;
  // With DISTINCT, any of a value's rows may give its place in the order.
  if (!sql_child(call, SQL_DISTINCT))
    append_keys(analysis, keys, sql_list(sql_child(call, SQL_ORDER_BY)),
                nullptr);
  if (probe(analysis, core, ungrouped_rows(core), keys,
            mark_identity(analysis, sql_list(call)), MARKS_DIFFER))
    analysis_flag(analysis, "an aggregate shows the order of its rows");
}

void analyse_window(Analysis *analysis, const Sql *call) {
  const Sql *core = core_of(call);
  const Sql *window = sql_child(call, SQL_OVER)->referent;
  if (!core || !window) {
    analysis_flag(analysis, "it has a window that we do not know");
    return;
  }
  Clauses rows = clauses_of(core);
  if (core->scope->is_aggregate && !rows.keys)
    return; // it has one row
  rows.keys = rows.keys ? group_keys(analysis, core) : nullptr;
  Sql *keys = sql_new_list(analysis->arena);
  append_keys(analysis, keys, sql_list(window_part(window, SQL_PARTITION_BY)),
              nullptr);
  analyse_values(analysis, call, rows, keys);

  if (name_is(sql_first(call)->text, "sum") && window_part(window, SQL_FRAME) &&
      probe(analysis, core, rows, keys,
            sql_text(analysis->arena, "nullif(typeof($), 'null') <> 'integer'",
                     sql_list(call)),
            MARKS_ROUND))
    analysis_flag(
        analysis,
        "a sliding sum may stay real after the last real has left its frame");

  bool counts_rows = call->function->kind == FUNCTION_AGGREGATE &&
                     sql_has_word(window_part(window, SQL_FRAME), "ROWS");
  append_keys(analysis, keys, sql_list(window_part(window, SQL_ORDER_BY)),
              nullptr);
  if ((counts_rows || (call->function->traits & TRAIT_ORDERED)) &&
      probe(analysis, core, rows, keys, sql_integer(analysis->arena, 1),
            MARKS_TIE))
    analysis_flag(analysis,
                  "a window function shows the order of rows that tie");
}
