// What the steps of translation share.

#ifndef HARNESS_SQL_EQUIV_MYSQL_TRANSLATOR_H
#define HARNESS_SQL_EQUIV_MYSQL_TRANSLATOR_H

#include "harness/sql/equiv/data/cell.h"
#include "harness/sql/equiv/data/lineage.h"

typedef struct {
  Arena *arena;
  const char *construct; // the first that it has refused, or NULL
  Lineage lineage;
  GHashTable *kinds;       // by expression, once known
  GHashTable *conversions; // a template by expression
} Translator;

// Names what cannot be translated, with a node's text after it. Returns `node`.
Sql *translator_refuse(Translator *translator, const char *what, Sql *node);
// The name of a subquery's first column, which it adds if need be; or NULL.
Sql *translator_name_column(Translator *translator, Sql *subquery);

// Spellings that SQLite cannot parse, as ones that it can. It edits in place.
void mysql_respell(Translator *translator, Sql *node);

// A format of DATE_FORMAT as GLib's, for g_free; NULL if we lack a part of it.
char *mysql_glib_format(const char *format);

// The rest takes bound trees.

typedef struct {
  const char *name;
  int least, most; // arguments
  // In sql_make's form; NULL keeps the call. With `most` above three, its one
  // `$` is the list of arguments.
  const char *template;
  // Unknown means that of its arguments, from `first_typed` on.
  Kind kind;
  int first_typed;
} MysqlFunction;

// NULL if we do not know the function with that many arguments.
const MysqlFunction *mysql_function(const Sql *call);
// MySQL's type of an expression.
Kind mysql_kind(Translator *translator, const Sql *node);
// Records the conversions that MySQL makes of a node's operands.
void mysql_convert_operands(Translator *translator, Sql *node);

#endif
