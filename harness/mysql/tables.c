// The table that a statement defines or alters.
//
// Nothing that the crawl chose is dropped to make a statement fit. Instead the
// table gains what the statement needs: a key with no suitable column gets a
// new one, and what ALTER TABLE drops is put into the set-up's CREATE TABLE.

#include "harness/mysql/reifier.h"

#include <inttypes.h>

typedef enum {
  USE_KEY = 1,
  USE_PREFIX = 2,
  USE_ARITHMETIC = 4,
  USE_FULLTEXT = 8,
  USE_JSON = 16,
} ColumnUse;

// Every table of a set-up has this column, and a spare one no other.
#define BASE_COLUMN "c0 INT"

// Tables and views -----------------------------------------------------------

// Writes a new name, and has the clean-up drop it.
static uint64_t say_object(MysqlReifier *reifier, bool is_view) {
  uint64_t number = ++reifier->name_count;
  char letter = is_view ? 'v' : 't';
  mysql_say(reifier, "%c%" PRIu64, letter, number);
  g_string_append_printf(reifier->script.cleanup,
                         "DROP %s IF EXISTS %c%" PRIu64 ";\n",
                         is_view ? "VIEW" : "TABLE", letter, number);
  return number;
}

static void write_table(MysqlReifier *reifier, const Node *,
                        const Writer *row) {
  uint64_t number = say_object(reifier, false);
  if (!reifier->now.table) {
    reifier->now.table = number;
    reifier->now.table_is_old = row->argument;
  }
}

static void write_spare_table(MysqlReifier *reifier, const Node *,
                              const Writer *row) {
  g_string_append_printf(reifier->script.setup,
                         "CREATE %s t%" PRIu64 " (" BASE_COLUMN ");\n",
                         row->text, say_object(reifier, false));
}

static void write_view(MysqlReifier *reifier, const Node *, const Writer *row) {
  uint64_t number = say_object(reifier, true);
  if (row->argument)
    g_string_append_printf(reifier->script.setup,
                           "CREATE VIEW v%" PRIu64 " AS SELECT 1 AS c0;\n",
                           number);
}

static void write_own_table(MysqlReifier *reifier, const Node *,
                            const Writer *) {
  mysql_say(reifier, "t%" PRIu64, reifier->now.table);
}

void mysql_finish_table(MysqlReifier *reifier) {
  const MysqlStatement *now = &reifier->now;
  if (now->table_is_old)
    g_string_append_printf(reifier->script.setup,
                           "CREATE TABLE t%" PRIu64 " (%s" BASE_COLUMN ")%s;\n",
                           now->table, reifier->needed->str,
                           now->old_partitioning ? now->old_partitioning : "");
  else if (now->first_column)
    g_string_insert(reifier->script.statement, (gssize)now->first_column,
                    reifier->needed->str);
}

// Defining columns -----------------------------------------------------------

static unsigned add_column(MysqlReifier *reifier, unsigned uses) {
  VECTOR_ADD(reifier->columns) = (MysqlColumn){.uses = uses};
  return reifier->columns.count;
}

static unsigned need_column(MysqlReifier *reifier, const char *type,
                            unsigned uses) {
  unsigned column = add_column(reifier, uses);
  g_string_append_printf(reifier->needed, "c%u %s, ", column, type);
  return column;
}

static void write_new_column(MysqlReifier *reifier, const Node *,
                             const Writer *row) {
  reifier->now.own_column = add_column(reifier, 0);
  reifier->now.own_column_is_key = row->argument;
  mysql_say(reifier, "c%u", reifier->now.own_column);
}

static void write_own_column(MysqlReifier *reifier, const Node *,
                             const Writer *) {
  mysql_say(reifier, "c%u", reifier->now.own_column);
}

enum { LONGEST_PREFIX = 8 };

static unsigned uses_of(MysqlType type) {
  bool is_short_string =
      type.family == FAMILY_CHAR || type.family == FAMILY_BINARY;
  bool is_long_string =
      type.family == FAMILY_TEXT || type.family == FAMILY_BLOB;
  bool is_text = type.family == FAMILY_CHAR || type.family == FAMILY_TEXT;
  unsigned uses = 0;
  if (type.family < FAMILY_TEXT &&
      !(is_short_string && type.length > LONGEST_KEY))
    uses |= USE_KEY;
  if ((is_short_string || is_long_string) && type.length >= LONGEST_PREFIX)
    uses |= USE_PREFIX;
  // The key might be the primary one, which refuses a column declared NULL.
  if (type.says_null)
    uses = 0;
  if (type.family == FAMILY_INTEGER)
    uses |= USE_ARITHMETIC;
  // Some encodings cannot be searched.
  if (is_text && !type.has_encoding)
    uses |= USE_FULLTEXT;
  return type.family == FAMILY_JSON ? USE_JSON : uses;
}

// Only such a column, once complete, is offered to keys and expressions.
static void write_plain_column(MysqlReifier *reifier, const Node *node,
                               const Writer *) {
  mysql_write_children(reifier, node);
  if (reifier->now.own_column)
    reifier->columns.items[reifier->now.own_column - 1].uses =
        uses_of(reifier->now.type);
}

static void write_first_column(MysqlReifier *reifier, const Node *node,
                               const Writer *) {
  reifier->now.first_column = reifier->script.statement->len;
  mysql_write_children(reifier, node);
}

// Using columns --------------------------------------------------------------

static void write_key(MysqlReifier *reifier, const Node *node, const Writer *) {
  reifier->now.key++;
  mysql_write_children(reifier, node);
}

// A column fit for the row's use, or else a new one of the row's type.
static void write_fit_column(MysqlReifier *reifier, const Node *,
                             const Writer *row) {
  bool in_key = row->argument & (USE_KEY | USE_PREFIX);
  unsigned column = 0;
  for (unsigned i = 0, fit = 0; i < reifier->columns.count; i++) {
    MysqlColumn candidate = reifier->columns.items[i];
    if (candidate.uses & row->argument &&
        !(in_key && candidate.key == reifier->now.key) &&
        random_one_in(&reifier->random, ++fit))
      column = i + 1;
  }
  if (!column)
    column = need_column(reifier, row->text, row->argument);
  if (in_key)
    reifier->columns.items[column - 1].key = reifier->now.key;
  mysql_say(reifier, "c%u", column);
}

static void write_prefix_length(MysqlReifier *reifier, const Node *,
                                const Writer *) {
  mysql_say(reifier, "%u", mysql_pick(reifier, 1, LONGEST_PREFIX));
}

// Bounds of partitions rise.
static void write_bound(MysqlReifier *reifier, const Node *, const Writer *) {
  mysql_say(reifier, "%u", reifier->now.bound += mysql_pick(reifier, 1, 5));
}

// What ALTER TABLE changes ---------------------------------------------------

static void write_old_column(MysqlReifier *reifier, const Node *,
                             const Writer *) {
  static const struct {
    const char *name;
    MysqlType type;
  } types[] = {
      {"INT", {FAMILY_INTEGER, .length = 32}},
      {"VARCHAR(20)", {FAMILY_CHAR, .length = 20}},
      {"DECIMAL(8, 2)", {FAMILY_DECIMAL, .length = 8, .scale = 2}},
      {"DATE", {.family = FAMILY_DATE}},
  };
  unsigned pick = mysql_pick(reifier, 0, G_N_ELEMENTS(types) - 1);
  reifier->now.type = types[pick].type;
  mysql_say(reifier, "c%u", need_column(reifier, types[pick].name, 0));
}

typedef enum { OLD_INDEX, OLD_CHECK, OLD_FOREIGN_KEY } OldConstraint;

static void write_old_constraint(MysqlReifier *reifier, const Node *,
                                 const Writer *row) {
  GString *needed = reifier->needed;
  uint64_t name = ++reifier->name_count;
  unsigned column = need_column(reifier, "INT", 0);
  if (row->argument == OLD_INDEX) {
    g_string_append_printf(needed, "INDEX n%" PRIu64 " (c%u), ", name, column);
  } else if (row->argument == OLD_CHECK) {
    g_string_append_printf(needed, "CONSTRAINT n%" PRIu64 " CHECK (c%u > 0), ",
                           name, column);
  } else {
    unsigned parent = need_column(reifier, "INT UNIQUE", 0);
    g_string_append_printf(needed,
                           "CONSTRAINT n%" PRIu64 " FOREIGN KEY (c%u) "
                           "REFERENCES t%" PRIu64 " (c%u), ",
                           name, column, reifier->now.table, parent);
  }
  mysql_say(reifier, "n%" PRIu64, name);
}

static void write_key_drop(MysqlReifier *reifier, const Node *node,
                           const Writer *row) {
  need_column(reifier, row->text, 0);
  mysql_write_children(reifier, node);
}

static void write_partition_change(MysqlReifier *reifier, const Node *node,
                                   const Writer *row) {
  reifier->now.old_partitioning = row->text;
  mysql_write_children(reifier, node);
}

const Writer mysql_table_writers[] = {
    {"new_table", write_table, .argument = false},
    {"old_table", write_table, .argument = true},
    {"own_table", .write = write_own_table},
    {"spare_table", write_spare_table, .text = "TABLE"},
    {"spare_temporary_table", write_spare_table, .text = "TEMPORARY TABLE"},
    {"new_view", write_view, .argument = false},
    {"spare_view", write_view, .argument = true},

    {"new_column", write_new_column, .argument = false},
    {"keyed_column", write_new_column, .argument = true},
    {"own_column", .write = write_own_column},
    {"first_column", .write = write_first_column},
    {"small_column", .write = write_plain_column},
    {"large_column", .write = write_plain_column},

    {"key_parts", .write = write_key},
    {"functional_parts", .write = write_key},
    {"key_column", write_fit_column, USE_KEY, "INT"},
    {"prefixed_column", write_fit_column, USE_PREFIX, "VARCHAR(100)"},
    {"integer_column", write_fit_column, USE_ARITHMETIC, "INT"},
    {"text_column", write_fit_column, USE_FULLTEXT, "TEXT"},
    {"json_column", write_fit_column, USE_JSON, "JSON"},
    {"geometry_column", write_fit_column, 0, "POINT NOT NULL SRID 0"},
    {"child_column", write_fit_column, 0, "INT"},
    {"parent_column", write_fit_column, 0, "INT UNIQUE"},
    {"prefix_length", .write = write_prefix_length},
    {"bound", .write = write_bound},

    {"old_column", .write = write_old_column},
    {"old_index", write_old_constraint, .argument = OLD_INDEX},
    {"old_check", write_old_constraint, .argument = OLD_CHECK},
    {"old_foreign_key", write_old_constraint, .argument = OLD_FOREIGN_KEY},
    {"drop_primary_key", write_key_drop, .text = "INT PRIMARY KEY"},
    {"hash_partition_change", write_partition_change,
     .text = " PARTITION BY HASH (c0) PARTITIONS 3"},
    {"range_partition_change", write_partition_change,
     .text = " PARTITION BY RANGE (c0) (PARTITION p0 VALUES LESS THAN (-20),"
             " PARTITION p1 VALUES LESS THAN (-10),"
             " PARTITION p2 VALUES LESS THAN (0))"},
    {},
};
