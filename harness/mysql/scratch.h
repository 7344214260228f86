// A database of our own on a user's server, which lasts until it is closed.

#ifndef HARNESS_MYSQL_SCRATCH_H
#define HARNESS_MYSQL_SCRATCH_H

#include "harness/mysql/client.h"
#include "harness/mysql/reach.h"

typedef struct {
  MysqlClient *client; // with this database as its current one
  MysqlReach *reach;   // knows the rest of the server
  char name[32];
} MysqlScratch;

bool mysql_scratch_open(MysqlScratch *scratch, const char *address,
                        CrawlfuzzError *error);
void mysql_scratch_close(MysqlScratch *scratch);

#endif
