// MySQL's meaning on SQLite: queries are rewritten to call functions of ours
// wherever the two would differ. Whatever is not known to agree is refused.

#ifndef HARNESS_SQL_EQUIV_MYSQL_MYSQL_H
#define HARNESS_SQL_EQUIV_MYSQL_MYSQL_H

#include "harness/sql/workspace.h"

extern const char mysql_spellings[]; // the grammar

void mysql_register(sqlite3 *connection);

// The unbound tree of a parsed statement in SQLite's dialect, with its text in
// `sql`. On NULL, `construct` names what it cannot translate.
Sql *mysql_translate(Workspace *workspace, Sql *tree, Text *sql,
                     const char **construct);

#endif
