// SQLite's allocator. It refuses to pass a gigabyte, so that a runaway
// statement fails instead of taking the process with it.

#ifndef HARNESS_SQL_ENGINE_HEAP_H
#define HARNESS_SQL_ENGINE_HEAP_H

#include <sqlite3.h>

extern const sqlite3_mem_methods heap_methods;

#endif
