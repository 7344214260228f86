// Proposals that remove whole statements, tables and views.

#include "harness/sql/simplify/proposals.h"

static bool is_last(const Draft *draft, const Node *statement) {
  return statement + statement->size == draft->end;
}

bool propose_last_query_alone(Draft *draft) {
  EACH_STATEMENT(statement, draft)
  if (!is_last(draft, statement) && draft_part(draft, statement, "select"))
    draft_drop_statement(draft, statement);
  return draft_propose(draft);
}

// Returns whether the statement names a table that was not yet in the set.
static bool add_tables(Draft *draft, const Node *statement, GHashTable *set) {
  bool grew = false;
  const Node *renaming = draft_find(draft, statement, "rename_table");
  const Node *new_name = draft_part(draft, renaming, "new_name");
  const Node *subject = draft_subject(draft, statement);
  EACH_NODE(node, statement)
  if (node == subject || node == new_name ||
      draft_is(draft, node, "table_name"))
    grew |= g_hash_table_add(set, (char *)draft_key(draft, node));
  return grew;
}

// What has no subject, or writes SQLite's own tables, may bear on any table.
static bool bears_on(Draft *draft, const Node *statement, GHashTable *tables) {
  const Node *subject = draft_subject(draft, statement);
  const Node *renaming = draft_find(draft, statement, "rename_table");
  if (renaming)
    subject = draft_part(draft, renaming, "new_name");
  const char *key = subject ? draft_key(draft, subject) : nullptr;
  return !key || is_last(draft, statement) ||
         g_str_has_prefix(key, "sqlite_") || g_hash_table_contains(tables, key);
}

bool propose_related_tables_alone(Draft *draft) {
  g_autoptr(GHashTable) tables = g_hash_table_new(g_str_hash, g_str_equal);
  for (bool grew = true; grew;) {
    grew = false;
    EACH_STATEMENT(statement, draft)
    if (bears_on(draft, statement, tables))
      grew |= add_tables(draft, statement, tables);
  }
  EACH_STATEMENT(statement, draft)
  if (!bears_on(draft, statement, tables))
    draft_drop_statement(draft, statement);
  return draft_propose(draft);
}

// Drops the statements about the table, and reads `source` where it was read.
static void substitute(Draft *draft, const Node *table, Text source) {
  EACH_STATEMENT(statement, draft)
  if (draft_same_name(draft, draft_subject(draft, statement), table))
    draft_drop_statement(draft, statement);
  Text aliased =
      arena_printf(&draft->arena, "%.*s AS %.*s", TEXT_ARGUMENTS(source),
                   TEXT_ARGUMENTS(draft_text(draft, table)));
  for (const Node *node = draft->first; node < draft->end; node++) {
    bool is_source = draft_is(draft, node, "table_source");
    if (!is_source && !draft_is(draft, node, "in_table"))
      continue;
    const Node *name = draft_part(draft, node, "table_name");
    if (draft_same_name(draft, name, table))
      draft_replace(draft, name,
                    is_source && !draft_part(draft, node, "alias") ? aliased
                                                                   : source);
  }
}

bool propose_dropping_table(Draft *draft, const Node *create) {
  enum { MOST_STAND_INS = 3 };
  const Node *table = draft_subject(draft, draft_statement_of(draft, create));
  int stand_ins = 0;
  EACH_STATEMENT(statement, draft) {
    if (!draft_part(draft, statement, "create_table") ||
        draft_subject(draft, statement) == table ||
        stand_ins++ >= MOST_STAND_INS)
      continue;
    substitute(draft, table,
               draft_text(draft, draft_subject(draft, statement)));
    if (draft_propose(draft))
      return true;
  }
  substitute(draft, table, text_of("(SELECT 1)"));
  return draft_propose(draft);
}

bool propose_dropping_first_source(Draft *draft, const Node *sources) {
  const Node *join = draft_part(draft, sources, "join");
  const Node *second = draft_part(draft, join, "source");
  if (!second)
    return false;
  Text both = {draft_text(draft, sources).data, join->end - sources->begin};
  draft_edit(draft, both, draft_text(draft, second));
  return draft_propose(draft);
}

// The body of a view or CTE in parentheses, its column list made aliases.
static Text as_subquery(Draft *draft, const Node *definition) {
  const Node *select = draft_find(draft, definition, "select");
  const Node *names = draft_find(
      draft, draft_part(draft, definition, "columns"), "column_names");
  const Node *results =
      draft_find(draft, draft_part(draft, select, "core"), "results");
  g_autoptr(GString) query = g_string_new("(");
  const char *done = draft_text(draft, select).data;
  for (uint32_t i = 0; names && results; i++) {
    Text name = list_item(draft_text(draft, names), i);
    Text result = list_item(draft_text(draft, results), i);
    if (!name.data || !result.data)
      break;
    g_string_append_len(query, done, result.data + result.size - done);
    g_string_append_printf(query, " AS %.*s", TEXT_ARGUMENTS(name));
    done = result.data + result.size;
  }
  g_string_append_len(query, done, draft->text.data + select->end - done);
  g_string_append_c(query, ')');
  return arena_copy(&draft->arena, query->str, query->len);
}

// Copies of a query read worse than a name for it.
static bool is_read_once(const Draft *draft, const Node *name) {
  int reads = 0;
  for (const Node *node = draft->first; node < draft->end; node++)
    reads += draft_is(draft, node, "table_name") &&
             draft_same_name(draft, node, name);
  return reads == 1;
}

bool propose_inlining_view(Draft *draft, const Node *create) {
  const Node *view = draft_subject(draft, draft_statement_of(draft, create));
  if (!is_read_once(draft, view))
    return false;
  substitute(draft, view, as_subquery(draft, create));
  return draft_propose(draft);
}

bool propose_inlining_cte(Draft *draft, const Node *with) {
  const Node *cte = draft_find(draft, with, "cte");
  const Node *name = draft_part(draft, cte, "new_name");
  if (!name || !is_read_once(draft, name))
    return false;
  Text ctes = draft_text(draft, draft_part(draft, with, "ctes"));
  if (!draft_drop_items(draft, ctes, 0, 1))
    draft_drop(draft, with);
  substitute(draft, name, as_subquery(draft, cte));
  return draft_propose(draft);
}

// The rows of an INSERT that ends with them, or NULL.
static const Node *final_rows(const Draft *draft, const Node *insert) {
  const Node *core =
      draft_part(draft, draft_part(draft, insert, "select"), "core");
  const Node *rows =
      draft_part(draft, draft_part(draft, core, "values"), "rows");
  return rows && rows->end == insert->end ? rows : nullptr;
}

bool propose_merging_inserts(Draft *draft, const Node *insert) {
  const Node *rows = final_rows(draft, insert);
  const Node *own = draft_statement_of(draft, insert);
  if (!rows || own + 1 != insert)
    return false;
  for (const Node *later = own + own->size; later < draft->end;
       later += later->size) {
    const Node *more = final_rows(draft, draft_part(draft, later, "insert"));
    if (!more || !draft_same_name(draft, draft_subject(draft, own),
                                  draft_subject(draft, later)))
      continue;
    Text all = arena_printf(&draft->arena, "%.*s, %.*s",
                            TEXT_ARGUMENTS(draft_text(draft, rows)),
                            TEXT_ARGUMENTS(draft_text(draft, more)));
    // Either may hold the conflict clause, or the place, that matters.
    draft_replace(draft, rows, all);
    draft_drop_statement(draft, later);
    if (draft_propose(draft))
      return true;
    draft_replace(draft, more, all);
    draft_drop_statement(draft, own);
    return draft_propose(draft);
  }
  return false;
}
