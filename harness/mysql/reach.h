// Tells whether a statement could touch anything but the current database.
//
// It looks at words wherever they stand, in strings and comments too, so no way
// of quoting can hide one. It errs only towards saying yes.

#ifndef HARNESS_MYSQL_REACH_H
#define HARNESS_MYSQL_REACH_H

#include "grammar/text.h"

typedef struct MysqlReach MysqlReach;

MysqlReach *mysql_reach_new(void);
void mysql_reach_free(MysqlReach *reach);

// What the server has: another database, or a function that a plugin added.
void mysql_reach_add_database(MysqlReach *reach, const char *name);
void mysql_reach_add_function(MysqlReach *reach, const char *name);

bool mysql_reaches_out(const MysqlReach *reach, Text statement);

#endif
