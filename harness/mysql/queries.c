// Queries and writes. All their sources have the same columns, so a reference
// needs only an alias that is in scope.

#include "harness/mysql/reifier.h"

#define SHARED_COLUMNS                                                         \
  "(id INT AUTO_INCREMENT PRIMARY KEY, n INT, d DECIMAL(10, 2), "              \
  "s VARCHAR(40), w DATETIME, j JSON, INDEX by_n (n))"

const char mysql_shared_setup[] =
    "CREATE TABLE items " SHARED_COLUMNS ";\n"
    "CREATE TABLE orders " SHARED_COLUMNS ";\n"
    "CREATE TABLE parts " SHARED_COLUMNS
    " PARTITION BY HASH (id) PARTITIONS 2;\n"
    "CREATE VIEW listing AS SELECT * FROM items WHERE id > 1;\n"
    "INSERT INTO items VALUES"
    " (1, 1, 0.5, 'apple', '2001-01-01 00:00:00', '{\"k\": 1}'),"
    " (2, 2, 99.99, 'Pear', '2024-02-29 12:00:00', '[1, 2]'),"
    " (3, 2, 3, '12', '2010-06-15 08:30:00', '{}'),"
    " (4, NULL, NULL, NULL, NULL, NULL);\n"
    "INSERT INTO orders SELECT id + 1, n + 1, d, s, w, j FROM items;\n"
    "INSERT INTO parts SELECT * FROM items;\n";

static const struct {
  const char *name;
  MysqlType type;
} writable[] = {
    {"n", {FAMILY_INTEGER, .length = 32}},
    {"d", {FAMILY_DECIMAL, .length = 10, .scale = 2}},
    {"s", {FAMILY_CHAR, .length = 40}},
    {"w", {.family = FAMILY_TIMESTAMP}},
    {"j", {.family = FAMILY_JSON}},
};

// Scopes ---------------------------------------------------------------------

// Aliases are a1, a2, ... in the outermost query, and b1, b2, ... within it.
struct MysqlScope {
  const MysqlScope *visible; // the enclosing scope, if it may be referred to
  char letter;
  unsigned source_count, sources_written;
  bool in_join_condition;
};

static void write_scope(MysqlReifier *reifier, const Node *node,
                        const Writer *row);

static void write_alias(MysqlReifier *reifier, const Node *,
                        const Writer *row) {
  MysqlScope *scope = reifier->now.scope;
  char letter = scope ? scope->letter : 'a';
  if (row->argument)
    mysql_say(reifier, "%c1", letter);
  else
    mysql_say(reifier, "AS %c%u", letter, scope ? ++scope->sources_written : 1);
}

// A select list comes before the sources that it refers to.
static unsigned count_sources(const MysqlReifier *reifier, const Node *query) {
  unsigned count = 0;
  for (const Node *node = query + 1; node < query + query->size;) {
    bool is_named =
        node->kind == CRAWLFUZZ_RULE || node->kind == CRAWLFUZZ_HOLE;
    const Writer *row = is_named ? reifier->writers[node->symbol] : nullptr;
    count += row && row->write == write_alias && !row->argument;
    node += row && row->write == write_scope ? node->size : 1;
  }
  return count;
}

// The row says whether the query may be correlated.
static void write_scope(MysqlReifier *reifier, const Node *node,
                        const Writer *row) {
  MysqlScope *outer = reifier->now.scope;
  MysqlScope scope = {
      .visible = row->argument ? outer : nullptr,
      .letter = (char)(outer && outer->letter < 'z' ? outer->letter + 1 : 'a'),
      .source_count = count_sources(reifier, node)};
  reifier->now.scope = &scope;
  mysql_write_children(reifier, node);
  reifier->now.scope = outer;
}

static void write_join_condition(MysqlReifier *reifier, const Node *node,
                                 const Writer *) {
  MysqlScope *scope = reifier->now.scope;
  if (scope)
    scope->in_join_condition = true;
  mysql_write_children(reifier, node);
  if (scope)
    scope->in_join_condition = false;
}

// Writes "a1." or the like, unless there is no source.
static void say_qualifier(MysqlReifier *reifier) {
  const MysqlScope *scope = reifier->now.scope;
  if (scope && scope->visible && scope->visible->source_count &&
      random_one_in(&reifier->random, 4))
    scope = scope->visible;
  if (!scope || !scope->source_count)
    return;
  // A join's own two sides are in reach however the joins before it nest.
  unsigned last = scope->sources_written;
  mysql_say(reifier, "%c%u.", scope->letter,
            scope->in_join_condition
                ? mysql_pick(reifier, MAX(last, 2) - 1, MAX(last, 1))
                : mysql_pick(reifier, 1, scope->source_count));
}

static void write_column(MysqlReifier *reifier, const Node *node,
                         const Writer *row) {
  say_qualifier(reifier);
  mysql_write_one_of(reifier, node, row);
}

// Text that is taken for a number warns in a query, but fails a write.
static void write_any_column(MysqlReifier *reifier, const Node *,
                             const Writer *) {
  say_qualifier(reifier);
  mysql_say_one_of(reifier, reifier->now.writes ? "id|n|d" : "id|n|n|d|s|s");
}

static void write_string(MysqlReifier *reifier, const Node *, const Writer *) {
  mysql_say_one_of(reifier,
                   reifier->now.writes ? "'2'|'12'" : "''|'apple'|'Pear'|'12'");
}

static void write_new_cte(MysqlReifier *reifier, const Node *, const Writer *) {
  mysql_say(reifier, "cte%u", ++reifier->now.cte_count);
}

static void write_shared(MysqlReifier *reifier, const Node *node,
                         const Writer *row) {
  reifier->script.uses_shared = true;
  mysql_write_one_of(reifier, node, row);
}

// A write may not read its own table in a subquery.
static void write_table(MysqlReifier *reifier, const Node *,
                        const Writer *row) {
  const MysqlStatement *now = &reifier->now;
  bool in_subquery = now->scope && now->scope->letter != 'a';
  reifier->script.uses_shared = true;
  mysql_say_one_of(reifier, !now->writes  ? row->text
                            : in_subquery ? "orders"
                                          : "items");
}

static void write_readable(MysqlReifier *reifier, const Node *node,
                           const Writer *row) {
  if (reifier->now.cte_count)
    mysql_say(reifier, "cte%u", mysql_pick(reifier, 1, reifier->now.cte_count));
  else
    write_table(reifier, node, row);
}

// Writes ---------------------------------------------------------------------

// The row says whether the statement has sources.
static void write_rolled_back(MysqlReifier *reifier, const Node *node,
                              const Writer *row) {
  reifier->now.writes = true;
  g_string_append(reifier->script.setup, "BEGIN;\n");
  g_string_append(reifier->script.cleanup, "ROLLBACK;\n");
  if (row->argument)
    write_scope(reifier, node, row);
  else
    mysql_write_children(reifier, node);
}

static void write_targets(MysqlReifier *reifier, const Node *node,
                          const Writer *) {
  reifier->now.target_count = reifier->now.next_cell = 0;
  mysql_write_children(reifier, node);
}

static void write_target(MysqlReifier *reifier, const Node *, const Writer *) {
  enum { COUNT = G_N_ELEMENTS(writable) };
  MysqlStatement *now = &reifier->now;
  unsigned column =
      now->target_count
          ? (now->targets[0] + mysql_pick(reifier, 1, COUNT - 1)) % COUNT
          : mysql_pick(reifier, 0, COUNT - 1);
  now->targets[now->target_count++] = column;
  if (now->scope)
    mysql_say(reifier, "%c1.", now->scope->letter);
  mysql_say(reifier, "%s", writable[column].name);
}

// Cells go to the targets in turn.
static void write_cell(MysqlReifier *reifier, const Node *node,
                       const Writer *) {
  MysqlStatement *now = &reifier->now;
  unsigned target = now->next_cell++ % MAX(now->target_count, 1);
  now->type = writable[now->targets[target]].type;
  mysql_write_children(reifier, node);
}

const Writer mysql_query_writers[] = {
    {"plain_select", write_scope, .argument = false},
    {"grouped_select", write_scope, .argument = false},
    {"window_select", write_scope, .argument = false},
    {"whole_rows", write_scope, .argument = false},
    {"value_query", write_scope, .argument = false},
    {"column_query", write_scope, .argument = true},
    {"join_condition", .write = write_join_condition},
    {"alias", write_alias, .argument = false},
    {"first_alias", write_alias, .argument = true},
    {"column", .write = write_any_column},
    {"string", .write = write_string},
    {"moment", write_column, .text = "w"},
    {"document", write_column, .text = "j"},
    {"new_cte", .write = write_new_cte},
    {"readable", write_readable, .text = "listing"},
    {"table", write_table, .text = "items|orders"},
    {"hashed_table", write_shared, .text = "parts"},
    {"all_partitions", mysql_write_one_of, .text = "p0, p1"},
    {"table_index", mysql_write_one_of, .text = "by_n"},
    {"shared_column", mysql_write_one_of, .text = "id|n|s"},

    {"insert", write_rolled_back, .argument = false},
    {"replace", write_rolled_back, .argument = false},
    {"update", write_rolled_back, .argument = true},
    {"delete", write_rolled_back, .argument = true},
    {"targets", .write = write_targets},
    {"assignment", .write = write_targets},
    {"target", .write = write_target},
    {"cell", .write = write_cell},
    {"selected_cell", .write = write_cell},
    {},
};
