// Proposals about names and spacing. Tidy names make two reproducers of one
// bug look alike.

#include "harness/sql/simplify/proposals.h"

static bool is_name(const Draft *draft, const Node *node) {
  static const char *const rules[] = {
      "new_name",    "bare_name",   "table_name",  "index_name",    "qualifier",
      "column_name", "object_name", "window_name", "savepoint_name"};
  for (size_t i = 0; node->kind == CRAWLFUZZ_HOLE && i < G_N_ELEMENTS(rules);
       i++)
    if (draft_is(draft, node, rules[i]))
      return true;
  return false;
}

// Layout ----------------------------------------------------------------------

static void set_gap(Draft *draft, size_t begin, size_t end, const char *gap) {
  draft_edit(draft, (Text){draft->text.data + begin, end - begin},
             text_of(gap));
}

static void tidy_gaps(Draft *draft, const Node *statement) {
  const char *text = draft->text.data;
  uint32_t end = statement->begin;
  EACH_NODE(leaf, statement) {
    if (leaf->size > 1 || leaf->begin == leaf->end)
      continue;
    if (leaf->begin > end)
      set_gap(draft, end, leaf->begin,
              text[end - 1] == '(' || strchr("),;", text[leaf->begin]) ? ""
                                                                       : " ");
    end = leaf->end;
  }
}

bool propose_tidy_layout(Draft *draft) {
  size_t end = 0;
  EACH_STATEMENT(statement, draft) {
    set_gap(draft, end, statement->begin, end ? ";\n" : "");
    tidy_gaps(draft, statement);
    end = statement->end;
  }
  set_gap(draft, end, draft->text.size, end ? ";\n" : "");
  return draft_propose(draft);
}

// Aliases ---------------------------------------------------------------------

static const Node *alias_of(const Draft *draft, const Node *owner) {
  const Node *alias = draft_part(draft, owner, "alias");
  return alias ? alias + alias->size - 1 : nullptr;
}

static void rename_everywhere(Draft *draft, const Node *old, const Node *new) {
  for (const Node *node = draft->first; node < draft->end; node++)
    if (is_name(draft, node) && draft_same_name(draft, node, old))
      draft_replace(draft, node, draft_text(draft, new));
}

bool propose_dropping_table_alias(Draft *draft, const Node *source) {
  const Node *alias = alias_of(draft, source);
  const Node *table = draft_part(draft, source, "table_name");
  if (!alias || !table)
    return false;
  draft_drop(draft, draft_part(draft, source, "alias"));
  const Node *statement = draft_statement_of(draft, source);
  EACH_NODE(node, statement)
  if (draft_is(draft, node, "qualifier") && draft_same_name(draft, node, alias))
    draft_replace(draft, node, draft_text(draft, table));
  return draft_propose(draft);
}

// The name of the column that is all of a result, or NULL.
static const Node *bare_column(const Draft *draft, const Node *result) {
  const Node *operand = draft_find(draft, result, "operand");
  const Node *column = draft_find(draft, operand, "column");
  return column && column->begin == operand->begin &&
                 column->end == operand->end
             ? draft_part(draft, column, "column_name")
             : nullptr;
}

bool propose_dropping_column_alias(Draft *draft, const Node *result) {
  const Node *alias = alias_of(draft, result);
  const Node *column = bare_column(draft, result);
  if (!alias || !column)
    return false;
  draft_drop(draft, draft_part(draft, result, "alias"));
  rename_everywhere(draft, alias, column);
  return draft_propose(draft);
}

bool propose_dropping_column_list(Draft *draft, const Node *view) {
  const Node *columns = draft_part(draft, view, "columns");
  const Node *results = draft_find(draft, view, "results");
  if (!columns || !results)
    return false;
  draft_drop(draft, columns);
  const Node *result = results;
  EACH_NODE(name, columns) {
    if (!is_name(draft, name))
      continue;
    while (result < results + results->size &&
           !draft_is(draft, result, "result"))
      result++;
    const Node *column =
        result < results + results->size ? bare_column(draft, result) : nullptr;
    if (!column)
      return draft_abandon(draft);
    rename_everywhere(draft, name, column);
    result += result->size;
  }
  return draft_propose(draft);
}

bool propose_dropping_rename(Draft *draft, const Node *alter) {
  const Node *column = draft_part(draft, alter, "rename_column");
  const Node *rename =
      column ? column : draft_part(draft, alter, "rename_table");
  if (!rename)
    return false;
  draft_drop_statement(draft, draft_statement_of(draft, alter));
  rename_everywhere(draft, draft_part(draft, rename, "new_name"),
                    column ? draft_part(draft, column, "column_name")
                           : draft_find(draft, alter, "table_name"));
  return draft_propose(draft);
}

// Tidy names ------------------------------------------------------------------

// The rules that declare names, and the letters that those get.
static const struct {
  const char *rule, *letters;
} families[] = {
    {"column_definition", "abcdefgh"},
    {"result_column", "abcdefgh"},
    {"rename_column", "abcdefgh"},
    {"create_table", "tus"},
    {"create_table_as", "tus"},
    {"create_virtual_table", "tus"},
    {"rename_table", "tus"},
    {"create_view", "vw"},
    {"cte", "vw"},
    {"named_window", "wv"},
    {"create_index", "ijk"},
    {"create_trigger", "r"},
    {"savepoint", "p"},
    {"table_source", "xyz"},
    {"subquery_source", "xyz"},
    {"nested_source", "xyz"},
    {"function_source", "xyz"},
    {"target", "xyz"},
};

typedef struct {
  Draft *draft;
  GHashTable *names; // from old keys to new names
  GHashTable *taken;
} Renaming;

// A virtual table's arguments are not renamed, so their words keep their names.
static void keep_module_words(Renaming *renaming, const Node *module) {
  char *key = (char *)draft_key(renaming->draft, module);
  for (char *word; (word = strsep(&key, " ,()='\""));) {
    g_hash_table_insert(renaming->names, word, nullptr);
    g_hash_table_add(renaming->taken, word);
  }
}

static void declare(Renaming *renaming, const Node *name, const char *letters) {
  const char *key = name ? draft_key(renaming->draft, name) : nullptr;
  if (!key || g_hash_table_contains(renaming->names, key))
    return;
  Arena *arena = &renaming->draft->arena;
  const char *fresh = nullptr;
  for (size_t i = 0;
       !fresh || !g_hash_table_add(renaming->taken, (char *)fresh); i++)
    fresh = i < strlen(letters)
                ? arena_copy(arena, letters + i, 1).data
                : arena_printf(arena, "%c%zu", *letters, i).data;
  g_hash_table_insert(renaming->names, (char *)key, (char *)fresh);
}

static void declare_names(Renaming *renaming, const Node *owner,
                          const char *letters) {
  const Draft *draft = renaming->draft;
  const Node *declared = draft_part(draft, owner, "declared");
  declare(renaming, draft_part(draft, declared ? declared : owner, "new_name"),
          letters);
  declare(renaming, draft_part(draft, owner, "savepoint_name"), letters);
  declare(renaming, alias_of(draft, owner), letters);
  const Node *columns = draft_part(draft, owner, "columns");
  if (columns)
    EACH_NODE(node, columns)
  if (is_name(draft, node))
    declare(renaming, node, families[0].letters);
}

// sqlite_stat1 names tables and indexes in strings.
static void apply_names(const Renaming *renaming, const Node *statement) {
  Draft *draft = renaming->draft;
  const Node *subject = draft_subject(draft, statement);
  bool in_strings =
      subject && g_str_has_prefix(draft_key(draft, subject), "sqlite_");
  EACH_NODE(node, statement) {
    bool quoted = in_strings && draft_is(draft, node, "literal");
    const char *name =
        quoted || is_name(draft, node)
            ? g_hash_table_lookup(renaming->names, draft_key(draft, node))
            : nullptr;
    if (name)
      draft_replace(draft, node,
                    arena_printf(&draft->arena, quoted ? "'%s'" : "%s", name));
  }
}

bool propose_tidy_names(Draft *draft) {
  g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
  g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
  Renaming renaming = {draft, names, taken};
  for (const Node *node = draft->first; node < draft->end; node++)
    if (draft_is(draft, node, "module"))
      keep_module_words(&renaming, node);
  for (const Node *node = draft->first; node < draft->end; node++)
    for (size_t i = 0; i < G_N_ELEMENTS(families); i++)
      if (draft_is(draft, node, families[i].rule))
        declare_names(&renaming, node, families[i].letters);
  EACH_STATEMENT(statement, draft)
  apply_names(&renaming, statement);
  return draft_propose(draft);
}
