// A connection to a MySQL server. The client library is loaded when the first
// one opens, so nothing else needs it.

#ifndef HARNESS_MYSQL_CLIENT_H
#define HARNESS_MYSQL_CLIENT_H

#include "grammar/text.h"

#include <glib.h>

typedef struct MysqlClient MysqlClient;

typedef struct {
  unsigned error; // MySQL's number for it, or 0
  const char *message;
  // A letter for each column: I for integers, R for other numbers, T for the
  // rest. Empty if the statement is no query, or its result is too large.
  const char *types;
  // Row by row. NULL data is SQL's NULL.
  const Text *values;
  size_t value_count;
} MysqlAnswer;

// `address` is mysql://USER:PASSWORD@HOST:PORT or
// mysql://USER:PASSWORD@/SOCKET. Only the host or the socket is required.
MysqlClient *mysql_client_open(const char *address, CrawlfuzzError *error);
void mysql_client_close(MysqlClient *client);

// Each takes one statement. The answer lives until the next call.
MysqlAnswer mysql_client_run(MysqlClient *client, Text statement);
MysqlAnswer mysql_client_prepare(MysqlClient *client, Text statement);

// Whether the error is the connection's rather than the statement's.
bool mysql_answer_is_lost(MysqlAnswer answer);

#endif
