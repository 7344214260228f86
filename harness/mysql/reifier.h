// What the parts of the reifier share. It writes a tree from left to right,
// and a rule that has a row in one of the tables below is written by that row.

#ifndef HARNESS_MYSQL_REIFIER_H
#define HARNESS_MYSQL_REIFIER_H

#include "grammar/random.h"
#include "grammar/vector.h"
#include "harness/mysql/reify.h"

typedef struct Writer Writer;

struct Writer {
  const char *rule;
  void (*write)(MysqlReifier *reifier, const Node *node, const Writer *row);
  // What `write` makes of these is up to it.
  unsigned argument;
  const char *text;
};

// Each ends in a row without a rule.
extern const Writer mysql_type_writers[], mysql_table_writers[],
    mysql_query_writers[], mysql_word_writers[];

typedef enum {
  FAMILY_INTEGER,
  FAMILY_BOOLEAN,
  FAMILY_DECIMAL,
  FAMILY_BIT,
  FAMILY_CHAR,
  FAMILY_BINARY,
  FAMILY_DATE,
  FAMILY_TIME,
  FAMILY_TIMESTAMP,
  FAMILY_YEAR,
  FAMILY_ENUM,
  // From here on, a column is stored apart from its row.
  FAMILY_TEXT,
  FAMILY_BLOB,
  FAMILY_JSON,
} Family;

typedef struct {
  Family family;
  // Bits of an integer, digits of a decimal, members of an ENUM or SET, or
  // characters of a string.
  unsigned length;
  unsigned scale; // digits after the point, also of seconds
  bool is_unsigned, has_encoding, says_null;
} MysqlType;

// A string longer than this is indexed by a prefix only.
enum { LONGEST_KEY = 48 };

typedef struct {
  unsigned uses; // a set of ColumnUse (tables.c)
  unsigned key;  // the latest key that it is in
} MysqlColumn;

typedef struct MysqlScope MysqlScope;

// What lasts for one statement.
typedef struct {
  bool tight; // "(" follows the word before it without a space
  MysqlType type;
  unsigned charset;
  unsigned bound; // the latest of a partition

  // The table being defined or altered.
  uint64_t table;
  bool table_is_old;
  const char *old_partitioning;
  size_t first_column; // where its definitions begin in the statement
  unsigned own_column;
  bool own_column_is_key;
  unsigned key;

  MysqlScope *scope;
  bool writes; // it is an INSERT, REPLACE, UPDATE or DELETE
  unsigned cte_count;
  unsigned targets[2], target_count, next_cell;
} MysqlStatement;

struct MysqlReifier {
  const Writer **writers; // by rule
  Random random;
  uint64_t name_count;
  MysqlScript script;
  MysqlStatement now;
  VECTOR(MysqlColumn) columns; // c1 is the first
  // Definitions that the table turned out to need, each followed by ", ".
  GString *needed;
};

void mysql_write_children(MysqlReifier *reifier, const Node *node);
// The same with no space before "(", as types and functions want it.
void mysql_write_call(MysqlReifier *reifier, const Node *node,
                      const Writer *row);
// Writes one of the words in the row's text.
void mysql_write_one_of(MysqlReifier *reifier, const Node *node,
                        const Writer *row);
// Appends a word to the statement, after a space if one is due.
[[gnu::format(printf, 2, 3)]]
void mysql_say(MysqlReifier *reifier, const char *format, ...);
// The same for one of the words in `choices`, which `|` separates.
void mysql_say_one_of(MysqlReifier *reifier, const char *choices);
// Puts the definitions that the table needed where they belong.
void mysql_finish_table(MysqlReifier *reifier);

// From `low` to `high`, both included.
static inline unsigned mysql_pick(MysqlReifier *reifier, unsigned low,
                                  unsigned high) {
  return low + random_below(&reifier->random, high - low + 1);
}

#endif
