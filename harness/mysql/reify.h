// Turns trees of grammar/languages/mysql.g4 into statements that MySQL runs.

#ifndef HARNESS_MYSQL_REIFY_H
#define HARNESS_MYSQL_REIFY_H

#include "grammar/grammar.h"

#include <glib.h>

typedef struct MysqlReifier MysqlReifier;

// No statement depends on another: each leaves the database as it found it.
typedef struct {
  GString *statement;
  GString *setup, *cleanup; // a statement a line
  bool uses_shared;         // it needs `mysql_shared_setup` to have run
} MysqlScript;

// The lines that make the tables which queries and writes share.
extern const char mysql_shared_setup[];

MysqlReifier *mysql_reifier_new(const Grammar *grammar, uint64_t seed);
void mysql_reifier_free(MysqlReifier *reifier);

// The script lives until the next call.
const MysqlScript *mysql_reify(MysqlReifier *reifier, const Node *tree);

#endif
