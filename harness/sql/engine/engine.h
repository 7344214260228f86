// SQLite as a table of function pointers, filled from the linked copy or from
// any shared library with its ABI.

#ifndef HARNESS_SQL_ENGINE_ENGINE_H
#define HARNESS_SQL_ENGINE_ENGINE_H

#include "crawlfuzz.h"

#include <sqlite3.h>

// clang-format off
#define ENGINE_CALLS(X)                                                        \
  X(libversion) X(config) X(randomness) X(test_control)                        \
  X(vfs_find) X(vfs_register) X(vfs_unregister)                                \
  X(open_v2) X(close) X(db_config) X(limit) X(progress_handler) X(errmsg)      \
  X(prepare_v2) X(step) X(reset) X(finalize) X(stmt_status) X(exec)            \
  X(get_autocommit) X(column_count) X(column_value)                            \
  X(value_type) X(value_int64) X(value_double) X(value_text) X(value_blob)     \
  X(value_bytes) X(create_function) X(result_int64)                            \
  X(backup_init) X(backup_step) X(backup_finish)
// clang-format on

typedef struct {
#define ENGINE_POINTER(name) typeof(sqlite3_##name) *(name);
  ENGINE_CALLS(ENGINE_POINTER)
#undef ENGINE_POINTER
  // The embedder's start-up hook, called on each new connection, or NULL.
  int (*hook)(sqlite3 *connection);
} Engine;

// A NULL `library` is the linked SQLite. The engine is sandboxed (sandbox.h),
// and stays loaded until the process ends.
bool engine_load(Engine *engine, const char *library, CrawlfuzzError *error);

// Makes an extension's entry point run on each new connection.
bool engine_add_extension(const char *library, const char *extension,
                          CrawlfuzzError *error);

#endif
