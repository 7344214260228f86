// Follows a column's type as it is written, and gives values that suit it.

#include "harness/mysql/reifier.h"

#include <inttypes.h>

enum {
  LONGEST_CHAR = 255,
  MOST_BITS = 64,
  MOST_DIGITS = 65,
  MOST_SCALE = 30,
  MOST_FRACTION = 6,
  DEFAULT_DIGITS = 10,
};

static const struct {
  const char *name, *collations;
} charsets[] = {
    {"utf8mb4", "utf8mb4_0900_ai_ci|utf8mb4_0900_as_cs|utf8mb4_bin"},
    {"utf8mb3", "utf8mb3_general_ci|utf8mb3_unicode_ci"},
    {"latin1", "latin1_swedish_ci|latin1_german2_ci|latin1_bin"},
    {"ascii", "ascii_general_ci|ascii_bin"},
    {"cp1251", "cp1251_general_ci|cp1251_bin"},
    {"gbk", "gbk_chinese_ci|gbk_bin"},
};

static unsigned integer_bits(const Node *type) {
  static const char *const names[] = {" TINYINT INT1 ", " SMALLINT INT2 ",
                                      " MEDIUMINT MIDDLEINT INT3 ",
                                      " INT INTEGER INT4 "};
  while (type->kind != CRAWLFUZZ_TOKEN)
    type++;
  char word[16];
  g_snprintf(word, sizeof word, " %.*s ", TEXT_ARGUMENTS(type->text));
  for (unsigned i = 0; i < G_N_ELEMENTS(names); i++)
    if (strstr(names[i], word))
      return 8 * (i + 1);
  return MOST_BITS;
}

// The length of a type that states none.
static unsigned default_length(Family family, const Node *type) {
  switch (family) {
  case FAMILY_INTEGER:
    return integer_bits(type);
  case FAMILY_DECIMAL:
    return DEFAULT_DIGITS;
  case FAMILY_ENUM:
    return 0;
  default:
    return family >= FAMILY_TEXT ? LONGEST_CHAR : 1;
  }
}

static void write_type(MysqlReifier *reifier, const Node *node,
                       const Writer *row) {
  Family family = row->argument;
  reifier->now.type =
      (MysqlType){family, .length = default_length(family, node)};
  mysql_write_call(reifier, node, row);
}

typedef enum { MARK_UNSIGNED, MARK_ENCODING, MARK_NULL } Mark;

static void write_marked(MysqlReifier *reifier, const Node *node,
                         const Writer *row) {
  MysqlType *type = &reifier->now.type;
  type->is_unsigned |= row->argument == MARK_UNSIGNED;
  type->has_encoding |= row->argument == MARK_ENCODING;
  type->says_null |= row->argument == MARK_NULL;
  mysql_write_children(reifier, node);
}

// Sizes ----------------------------------------------------------------------

// The row gives the most; that and short lengths are the likeliest.
static void write_length(MysqlReifier *reifier, const Node *,
                         const Writer *row) {
  bool fits_key =
      reifier->now.own_column_is_key && row->argument == LONGEST_CHAR;
  unsigned length = !fits_key && random_one_in(&reifier->random, 8)
                        ? row->argument
                        : mysql_pick(reifier, 1, LONGEST_KEY);
  reifier->now.type.length = length;
  mysql_say(reifier, "%u", length);
}

static void write_scale(MysqlReifier *reifier, const Node *,
                        const Writer *row) {
  MysqlType *type = &reifier->now.type;
  unsigned most = row->argument;
  type->scale = mysql_pick(reifier, 0,
                           most == MOST_SCALE ? MIN(most, type->length) : most);
  mysql_say(reifier, "%u", type->scale);
}

static void write_same_scale(MysqlReifier *reifier, const Node *,
                             const Writer *) {
  if (reifier->now.type.scale)
    mysql_say(reifier, "%u", reifier->now.type.scale);
}

static void write_member(MysqlReifier *reifier, const Node *, const Writer *) {
  mysql_say(reifier, "'m%u'", ++reifier->now.type.length);
}

// A statement keeps to one character set, so every collation in it fits.
static void write_encoding(MysqlReifier *reifier, const Node *,
                           const Writer *row) {
  unsigned *number = &reifier->now.charset;
  if (!*number)
    *number = mysql_pick(reifier, 1, G_N_ELEMENTS(charsets));
  mysql_say_one_of(reifier, row->argument ? charsets[*number - 1].collations
                                          : charsets[*number - 1].name);
}

// Values ---------------------------------------------------------------------

static void say_integer(MysqlReifier *reifier, MysqlType type) {
  uint64_t most = UINT64_MAX >> (MOST_BITS - type.length + !type.is_unsigned);
  unsigned pick = mysql_pick(reifier, 0, 5);
  if (pick == 0)
    mysql_say(reifier, "%" PRIu64, most);
  else if (pick == 1 && !type.is_unsigned)
    mysql_say(reifier, "-%" PRIu64, most + 1);
  else
    mysql_say(reifier, "%u", mysql_pick(reifier, 0, INT8_MAX));
}

static void say_decimal(MysqlReifier *reifier, MysqlType type) {
  bool negative = !type.is_unsigned && random_one_in(&reifier->random, 4);
  unsigned whole = type.length - type.scale;
  mysql_say(reifier, type.scale ? "%s%u.5" : "%s%u", negative ? "-" : "",
            mysql_pick(reifier, 0, whole > 1 ? 99 : whole * 9));
}

// Up to `length` of the characters, in quotes.
static void say_string(MysqlReifier *reifier, const char *prefix,
                       const char *characters, unsigned length) {
  unsigned size = (unsigned)strlen(characters);
  length = mysql_pick(reifier, 1, MIN(length, size));
  mysql_say(reifier, "%s'%.*s'", prefix, (int)length,
            characters + mysql_pick(reifier, 0, size - length));
}

// A literal of the type in hand.
static void say_value(MysqlReifier *reifier) {
  static const char *const constants[] = {
      [FAMILY_BOOLEAN] = "TRUE|FALSE|0|1",
      [FAMILY_DATE] = "'1000-01-01'|'2024-02-29'|'9999-12-31'",
      [FAMILY_TIME] = "'00:00:00'|'12:34:56'|'-838:59:59'",
      [FAMILY_TIMESTAMP] = "'1999-12-31 23:59:59'|'2024-02-29 12:00:00'",
      [FAMILY_YEAR] = "1901|2024|2155",
      [FAMILY_JSON] = "'{}'|'[1, 2]'|'{\"k\": 3}'",
  };
  MysqlType type = reifier->now.type;
  if (constants[type.family])
    mysql_say_one_of(reifier, constants[type.family]);
  else if (type.family == FAMILY_INTEGER)
    say_integer(reifier, type);
  else if (type.family == FAMILY_DECIMAL)
    say_decimal(reifier, type);
  else if (type.family == FAMILY_ENUM)
    mysql_say(reifier, "'m%u'", mysql_pick(reifier, 1, type.length));
  else if (type.family == FAMILY_BIT)
    say_string(reifier, "b", "1011001110", type.length);
  else
    say_string(reifier, "", "applePear12", type.length);
}

static void write_value(MysqlReifier *reifier, const Node *, const Writer *) {
  say_value(reifier);
}

// A column that is stored apart takes its default only as an expression.
static void write_default(MysqlReifier *reifier, const Node *, const Writer *) {
  bool is_expression = reifier->now.type.family >= FAMILY_TEXT;
  if (is_expression)
    mysql_say(reifier, "(");
  say_value(reifier);
  if (is_expression)
    mysql_say(reifier, ")");
}

const Writer mysql_type_writers[] = {
    {"integer_type", write_type, .argument = FAMILY_INTEGER},
    {"boolean_type", write_type, .argument = FAMILY_BOOLEAN},
    {"decimal_type", write_type, .argument = FAMILY_DECIMAL},
    {"float_type", write_type, .argument = FAMILY_DECIMAL},
    {"bit_type", write_type, .argument = FAMILY_BIT},
    {"char_type", write_type, .argument = FAMILY_CHAR},
    {"national_type", write_type, .argument = FAMILY_CHAR},
    {"binary_type", write_type, .argument = FAMILY_BINARY},
    {"date_type", write_type, .argument = FAMILY_DATE},
    {"time_type", write_type, .argument = FAMILY_TIME},
    {"timestamp_type", write_type, .argument = FAMILY_TIMESTAMP},
    {"year_type", write_type, .argument = FAMILY_YEAR},
    {"enum_type", write_type, .argument = FAMILY_ENUM},
    {"set_type", write_type, .argument = FAMILY_ENUM},
    {"text_type", write_type, .argument = FAMILY_TEXT},
    {"blob_type", write_type, .argument = FAMILY_BLOB},
    {"json_type", write_type, .argument = FAMILY_JSON},
    {"unsigned", write_marked, .argument = MARK_UNSIGNED},
    {"encoding", write_marked, .argument = MARK_ENCODING},
    {"nullable", write_marked, .argument = MARK_NULL},

    {"length", write_length, .argument = LONGEST_CHAR},
    {"bit_length", write_length, .argument = MOST_BITS},
    {"precision", write_length, .argument = MOST_DIGITS},
    {"scale", write_scale, .argument = MOST_SCALE},
    {"fraction", write_scale, .argument = MOST_FRACTION},
    {"same_fraction", .write = write_same_scale},
    {"member", .write = write_member},
    {"charset", write_encoding, .argument = false},
    {"collation", write_encoding, .argument = true},
    {"value", .write = write_value},
    {"default_value", .write = write_default},
    {},
};
