// The SQL target: paths become statements, which run on SQLite under oracles.

#ifndef HARNESS_SQL_TARGET_H
#define HARNESS_SQL_TARGET_H

#include "crawlfuzz.h"

extern const CrawlfuzzTarget crawlfuzz_sql_target;

#endif
