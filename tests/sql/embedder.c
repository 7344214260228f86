// An extension as an embedder might write it, with a function that claims to be
// deterministic and is not, and a collation.

#include <sqlite3ext.h>
#include <string.h>

SQLITE_EXTENSION_INIT1

static void ticket(sqlite3_context *context, int count,
                   sqlite3_value **values) {
  static int issued;
  (void)count, (void)values;
  sqlite3_result_int(context, issued++ % 3);
}

static int by_length(void *unused, int size, const void *text, int other_size,
                     const void *other) {
  (void)unused;
  return size != other_size ? size - other_size
                            : memcmp(text, other, (size_t)size);
}

int sqlite3_extension_init(sqlite3 *connection, char **error,
                           const sqlite3_api_routines *api) {
  (void)error;
  SQLITE_EXTENSION_INIT2(api);
  sqlite3_create_collation(connection, "by_length", SQLITE_UTF8, nullptr,
                           by_length);
  return sqlite3_create_function(connection, "ticket", 1,
                                 SQLITE_UTF8 | SQLITE_DETERMINISTIC, nullptr,
                                 ticket, nullptr, nullptr);
}
