#include "harness/mysql/client.h"

#include "grammar/arena.h"
#include "grammar/vector.h"

#include <dlfcn.h>

enum {
  CONNECT_SECONDS = 10,
  READ_SECONDS = 120,
  MOST_RESULT_BYTES = 1 << 20,
};

// The library's ABI is stated here because the packages of MariaDB's and
// MySQL's headers exclude each other, and the user may need the other one.

constexpr char LIBRARY[] = "libmariadb.so.3";

enum {
  OPTION_CONNECT_TIMEOUT = 0,
  OPTION_LOCAL_INFILE = 8,
  OPTION_PROTOCOL = 9,
  OPTION_READ_TIMEOUT = 11,
  PROTOCOL_TCP = 1,
  PROTOCOL_SOCKET = 2,
  ERROR_UNPREPARABLE = 1295,
  FIRST_CLIENT_ERROR = 2000,
  LAST_CLIENT_ERROR = 2999,
};

typedef struct {
  char *names[7];
  unsigned long widths[2];
  unsigned name_sizes[7], flags, decimals, charset, type;
} Field;

#define FUNCTIONS(X)                                                           \
  X(void *, init, void *)                                                      \
  X(int, options, void *, int, const void *)                                   \
  X(void *, real_connect, void *, const char *, const char *, const char *,    \
    const char *, unsigned, const char *, unsigned long)                       \
  X(void, close, void *)                                                       \
  X(int, real_query, void *, const char *, unsigned long)                      \
  X(unsigned, errno, void *)                                                   \
  X(const char *, error, void *)                                               \
  X(void *, use_result, void *)                                                \
  X(const Field *, fetch_field, void *)                                        \
  X(char **, fetch_row, void *)                                                \
  X(unsigned long *, fetch_lengths, void *)                                    \
  X(void, free_result, void *)                                                 \
  X(void *, stmt_init, void *)                                                 \
  X(int, stmt_prepare, void *, const char *, unsigned long)                    \
  X(unsigned, stmt_errno, void *)                                              \
  X(const char *, stmt_error, void *)                                          \
  X(char, stmt_close, void *)

struct MysqlClient {
#define DECLARE(Result, name, ...) Result (*mysql_##name)(__VA_ARGS__);
  FUNCTIONS(DECLARE)
  void *connection;
  Arena arena;
  VECTOR(Text) values;
};

static MysqlClient *client_new(CrawlfuzzError *error) {
  void *library = dlopen(LIBRARY, RTLD_NOW | RTLD_LOCAL);
  if (!library) {
    crawlfuzz_fail(error, "MySQL needs a client library (libmariadb3): %s",
                   dlerror());
    return nullptr;
  }
  MysqlClient *client = g_new0(MysqlClient, 1);
#define LOAD(Result, name, ...)                                                \
  client->mysql_##name = dlsym(library, "mysql_" #name);
  FUNCTIONS(LOAD)
  client->connection = client->mysql_init(nullptr);
  return client;
}

static void set_option(MysqlClient *client, int option, unsigned value) {
  client->mysql_options(client->connection, option, &value);
}

// No message repeats the address, which may hold a password.
static bool connect_to(MysqlClient *client, const char *address,
                       CrawlfuzzError *error) {
  g_autoptr(GUri) uri = g_uri_parse(address, G_URI_FLAGS_HAS_PASSWORD, nullptr);
  const char *host = uri ? g_uri_get_host(uri) : nullptr;
  const char *path = uri ? g_uri_get_path(uri) : nullptr;
  if (!host || !*host == (strlen(path) <= 1) || g_uri_get_query(uri))
    return crawlfuzz_fail(error,
                          "name a MySQL server as mysql://USER@HOST:PORT "
                          "or mysql://USER@/PATH/OF/SOCKET");
  set_option(client, OPTION_PROTOCOL, *host ? PROTOCOL_TCP : PROTOCOL_SOCKET);
  set_option(client, OPTION_CONNECT_TIMEOUT, CONNECT_SECONDS);
  set_option(client, OPTION_READ_TIMEOUT, READ_SECONDS);
  set_option(client, OPTION_LOCAL_INFILE, false);
  const char *password = g_uri_get_password(uri);
  return client->mysql_real_connect(
             client->connection, *host ? host : nullptr, g_uri_get_user(uri),
             password ? password : g_getenv("MYSQL_PWD"), nullptr,
             (unsigned)MAX(g_uri_get_port(uri), 0), *host ? nullptr : path,
             0) ||
         crawlfuzz_fail(error, "cannot connect to MySQL: %s",
                        client->mysql_error(client->connection));
}

MysqlClient *mysql_client_open(const char *address, CrawlfuzzError *error) {
  MysqlClient *client = client_new(error);
  if (!client || connect_to(client, address, error))
    return client;
  mysql_client_close(client);
  return nullptr;
}

void mysql_client_close(MysqlClient *client) {
  client->mysql_close(client->connection);
  arena_free(&client->arena);
  g_free(client->values.items);
  g_free(client);
}

static char type_letter(unsigned type) {
  enum { TINY = 1, SHORT, LONG, FLOAT, DOUBLE, LONGLONG = 8, INT24 };
  enum { DECIMAL = 246 };
  if ((type >= TINY && type <= LONG) || type == LONGLONG || type == INT24)
    return 'I';
  return type == FLOAT || type == DOUBLE || type == DECIMAL ? 'R' : 'T';
}

// Reads every row even of a result that is too large: an error may follow.
static void read_rows(MysqlClient *client, void *result, MysqlAnswer *answer) {
  g_autoptr(GString) types = g_string_new(nullptr);
  for (const Field *field; (field = client->mysql_fetch_field(result));)
    g_string_append_c(types, type_letter(field->type));
  size_t bytes = 0;
  client->values.count = 0;
  for (char **row; (row = client->mysql_fetch_row(result));) {
    const unsigned long *sizes = client->mysql_fetch_lengths(result);
    for (size_t i = 0; i < types->len; i++)
      if ((bytes += sizes[i] + 1) <= MOST_RESULT_BYTES)
        VECTOR_ADD(client->values) =
            row[i] ? arena_copy(&client->arena, row[i], sizes[i]) : (Text){};
  }
  if (bytes > MOST_RESULT_BYTES)
    return;
  answer->types = arena_copy(&client->arena, types->str, types->len).data;
  answer->values = client->values.items;
  answer->value_count = client->values.count;
}

MysqlAnswer mysql_client_run(MysqlClient *client, Text statement) {
  arena_reset(&client->arena);
  MysqlAnswer answer = {.types = ""};
  void *connection = client->connection;
  void *result =
      client->mysql_real_query(connection, statement.data, statement.size)
          ? nullptr
          : client->mysql_use_result(connection);
  if (result) {
    read_rows(client, result, &answer);
    client->mysql_free_result(result);
  }
  answer.error = client->mysql_errno(connection);
  answer.message = client->mysql_error(connection);
  return answer;
}

MysqlAnswer mysql_client_prepare(MysqlClient *client, Text statement) {
  arena_reset(&client->arena);
  void *prepared = client->mysql_stmt_init(client->connection);
  client->mysql_stmt_prepare(prepared, statement.data, statement.size);
  unsigned error = client->mysql_stmt_errno(prepared);
  Text message =
      arena_printf(&client->arena, "%s", client->mysql_stmt_error(prepared));
  client->mysql_stmt_close(prepared);
  // The server says that it cannot prepare a kind only once it has parsed it.
  return (MysqlAnswer){.error = error == ERROR_UNPREPARABLE ? 0 : error,
                       .message = message.data,
                       .types = ""};
}

bool mysql_answer_is_lost(MysqlAnswer answer) {
  return answer.error >= FIRST_CLIENT_ERROR &&
         answer.error <= LAST_CLIENT_ERROR;
}
