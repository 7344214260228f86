// Hazards in which rows a query keeps: DISTINCT, compounds, LIMIT, and
// subqueries that stand for their first row.

#include "harness/sql/determinism/analysis.h"
#include "harness/sql/tree/tokens.h"

enum { MOST_PROBED_ROWS = 200 };

typedef struct {
  Analysis *analysis;
  const Sql *select;
  bool is_compound, is_limited;
} Query;

// The clauses of an arm, whose GROUP BY no longer leans on its results.
static Clauses clauses_of_arm(Analysis *analysis, const Sql *arm) {
  if (arm->kind == SQL_VALUES)
    return (Clauses){};
  Clauses clauses = clauses_of(arm);
  if (clauses.keys) {
    Sql *keys = sql_new_list(analysis->arena);
    append_keys(analysis, keys, clauses.keys, arm->scope);
    clauses.keys = keys;
  }
  return clauses;
}

static size_t compound_position(const Sql *select, const Sql *key) {
  const Sql *inner = sql_stripped(key);
  size_t position = scope_output_named(select_first_arm(select)->scope, key);
  SQL_EACH(arm, select) {
    for (size_t i = 0; sql_is_arm(arm) && i < arm->scope->outputs->count; i++)
      if (position == SIZE_MAX &&
          name_equal(arm->scope->outputs->children[i]->text, inner->text))
        position = i;
  }
  const Column *named = inner->kind == SQL_COLUMN
                            ? table_column(select->table, sql_last(inner)->text)
                            : nullptr;
  return position == SIZE_MAX && named
             ? (size_t)(named - select->table->columns)
             : position;
}

// The keys of ORDER BY for one row of outputs; NULL if we cannot follow them.
static Sql *order_keys(const Query *query, const Sql *arm, const Sql *row) {
  Arena *arena = query->analysis->arena;
  const Sql *terms = sql_list(sql_child(query->select, SQL_ORDER_BY));
  Sql *keys = sql_new_list(arena);
  if (!query->is_compound || !terms) {
    append_keys(query->analysis, keys, terms, arm->scope);
    return keys;
  }
  SQL_EACH(term, terms) {
    const Sql *key = sql_unwrapped(sql_first(term));
    size_t position = compound_position(query->select, key);
    if (position >= row->count)
      return nullptr;
    Sql *output = row->children[position];
    sql_append(arena, keys,
               key->kind == SQL_COLLATE
                   ? sql_text(arena, "($) COLLATE $", output, sql_last(key))
                   : output);
  }
  return keys;
}

typedef Sql *MarkOf(Analysis *analysis, const Sql *select, Sql *row);

// Groups the rows of all arms by the keys of ORDER BY, or else by their values.
static bool probe_arms(const Query *query, bool by_order, MarkOf *mark_of,
                       const char *condition) {
  Analysis *analysis = query->analysis;
  Marks marks = {};
  SQL_EACH(arm, query->select) {
    if (!sql_is_arm(arm))
      continue;
    if (arm->scope->is_vague || arm_row_count(arm) > MOST_PROBED_ROWS)
      return true;
    for (size_t i = 0; i < arm_row_count(arm); i++) {
      Sql *row = arm_row(arm, i);
      const Sql *keys = by_order ? order_keys(query, arm, row) : row;
      if (!keys || row->count != query->select->table->column_count)
        return true;
      marks_add(analysis, &marks, clauses_of_arm(analysis, arm), keys,
                mark_of(analysis, query->select, row));
    }
  }
  return probe_finds_group(analysis, select_first_arm(query->select), marks,
                           condition);
}

static Sql *mark_values(Analysis *analysis, const Sql *, Sql *row) {
  return mark_identity(analysis, row);
}

static bool has_builtin_collations(const Table *table) {
  for (size_t i = 0; i < table->column_count; i++) {
    Text name = table->columns[i].typing.collation;
    if (!name_is(name, "BINARY") && !name_is(name, "NOCASE") &&
        !name_is(name, "RTRIM"))
      return false;
  }
  return true;
}

static void flag_representative(const Query *query) {
  if (query->select == query->analysis->statement && !query->is_limited &&
      has_builtin_collations(query->select->table))
    query->analysis->result.is_loose = true;
  else
    analysis_flag(query->analysis,
                  "it keeps any one of several values that are "
                  "equal but not the same, such as 1 and 1.0");
}

static void analyse_distinct(const Query *query, const Sql *core) {
  Analysis *analysis = query->analysis;
  Sql *outputs = core->scope->outputs;
  Sql *values =
      sql_node(analysis->arena, SQL_LIST, outputs->children, outputs->count);
  // The row that it keeps also gives the place in the order.
  if (query->is_limited && !query->is_compound)
    append_keys(analysis, values,
                sql_list(sql_child(query->select, SQL_ORDER_BY)), core->scope);
  Marks marks = {};
  marks_add(analysis, &marks, clauses_of_arm(analysis, core), outputs,
            mark_identity(analysis, values));
  if (core->scope->is_vague ||
      probe_finds_group(analysis, core, marks, MARKS_DIFFER))
    flag_representative(query);
}

static const char *types_changed_by(unsigned affinities) {
  if (affinities & AFFINITY_TEXT)
    return affinities & AFFINITY_NUMBERS ? "'integer', 'real', 'text'"
                                         : "'integer', 'real'";
  if (affinities & AFFINITY_REAL)
    return affinities & AFFINITY_NUMBERS & ~(unsigned)AFFINITY_REAL
               ? "'integer', 'real', 'text'"
               : "'integer', 'text'";
  return affinities & AFFINITY_NUMBERS ? "'real', 'text'" : "";
}

// Set for a row that one arm's affinity could convert.
static Sql *mark_convertible(Analysis *analysis, const Sql *select, Sql *row) {
  Arena *arena = analysis->arena;
  Sql *mark = sql_integer(arena, 0);
  for (size_t i = 0; i < row->count; i++) {
    Typing typing = select->table->columns[i].typing;
    if (typing_mixes_affinity(typing))
      mark = sql_text(arena, "$ OR typeof($) IN ($)", mark, row->children[i],
                      sql_word(arena, types_changed_by(typing.affinities)));
  }
  return mark;
}

static bool removes_duplicates(const Sql *select) {
  SQL_EACH(part, select) {
    if (part->kind == SQL_COMPOUND_OPERATOR && !sql_has_word(part, "ALL"))
      return true;
  }
  return false;
}

// The two sides of a FULL JOIN's USING column count as arms too.
static void analyse_arms(const Query *query) {
  Analysis *analysis = query->analysis;
  const Sql *select = query->select;
  bool mixes_affinity = false, mixes_collation = false;
  for (size_t i = 0; i < select->table->column_count; i++) {
    mixes_affinity |= typing_mixes_affinity(select->table->columns[i].typing);
    mixes_collation |= select->table->columns[i].typing.mixes_collation;
  }
  bool is_nested = select != analysis->statement;
  if (mixes_collation &&
      (is_nested || query->is_limited || removes_duplicates(select) ||
       sql_find(select, SQL_DISTINCT)))
    analysis_flag(analysis, "the arms of a compound differ in collation");
  // ORDER BY with COLLATE makes a subquery of a compound.
  if (mixes_affinity && (is_nested || sql_child(select, SQL_ORDER_BY)) &&
      probe_arms(query, false, mark_convertible, MARKS_SET))
    analysis_flag(analysis, "the arms of a compound differ in affinity");
  if (removes_duplicates(select) &&
      probe_arms(query, false, mark_values, MARKS_DIFFER))
    flag_representative(query);
}

static bool stands_for_one_row(const Sql *select) {
  const Sql *subquery = select->parent;
  if (!subquery || subquery->kind != SQL_SUBQUERY)
    return false;
  const Sql *user = subquery->parent;
  return user->kind != SQL_SUBQUERY_SOURCE && user->kind != SQL_CTE &&
         user->kind != SQL_EXISTS &&
         (user->kind != SQL_IN || sql_last(user) != subquery);
}

static bool reads_table(const Sql *node, const Table *table) {
  if (node->kind == SQL_TABLE_SOURCE)
    return node->source && node->source->table == table;
  SQL_EACH(child, node) {
    if (reads_table(child, table))
      return true;
  }
  return false;
}

// Whether its LIMIT leaves out no row.
static bool keeps_every_row(const Query *query, const Sql *limit) {
  Arena *arena = query->analysis->arena;
  if (sql_has_word(limit, ",") ||
      (limit->count > 2 && !sql_is_word(sql_last(limit), "0")))
    return false;
  Sql *count = limit->children[1];
  Sql *beyond = sql_text(arena, "LIMIT 1 OFFSET $", count);
  return text_equal(count->text, text_of("-1")) ||
         !probe_finds_row(query->analysis, query->select,
                          sql_replace(arena, query->select, limit, beyond));
}

static void analyse_limit(const Query *query) {
  const Sql *select = query->select, *limit = sql_child(select, SQL_LIMIT);
  const Sql *user = select->parent ? select->parent->parent : nullptr;
  if (user && user->kind == SQL_EXISTS)
    return;
  if (user && user->kind == SQL_CTE && reads_table(select, user->table))
    analysis_flag(query->analysis, "LIMIT cuts a recursion short");
  else if (!probe_arms(query, true, mark_values, MARKS_DIFFER))
    return;
  if (stands_for_one_row(select))
    analysis_flag(query->analysis,
                  "a subquery stands for its first row, and no "
                  "order says which that is");
  else if (!keeps_every_row(query, limit))
    analysis_flag(query->analysis,
                  "LIMIT cuts rows that are in no fixed order");
}

void analyse_select(Analysis *analysis, const Sql *select) {
  Query query = {analysis, select, sql_child(select, SQL_COMPOUND_OPERATOR),
                 sql_child(select, SQL_LIMIT) || stands_for_one_row(select)};

  analyse_arms(&query);
  SQL_EACH(arm, select) {
    if (arm->kind == SQL_CORE && sql_child(arm, SQL_DISTINCT))
      analyse_distinct(&query, arm);
  }
  if (query.is_limited)
    analyse_limit(&query);
}
