// SQLite: json_valid() gives the verdict, and json_tree() the values.

#include <crawlfuzz_json.h>
#include <glib.h>
#include <sqlite3.h>

enum { COLUMN_ID, COLUMN_PARENT, COLUMN_KEY, COLUMN_TYPE, COLUMN_ATOM };

typedef struct {
  sqlite3 *database;
  sqlite3_stmt *valid, *tree;
  GArray *open; // the ids of the arrays and objects around the current row
} Sqlite;

static void *open_database(void) {
  Sqlite *self = g_new0(Sqlite, 1);
  self->open = g_array_new(false, false, sizeof(int));
  sqlite3_open(":memory:", &self->database);
  sqlite3_prepare_v2(self->database, "SELECT json_valid(?)", -1, &self->valid,
                     nullptr);
  sqlite3_prepare_v2(self->database,
                     "SELECT id, parent, key, type, atom FROM json_tree(?)", -1,
                     &self->tree, nullptr);
  return self;
}

static void close_database(void *opaque) {
  Sqlite *self = opaque;
  sqlite3_finalize(self->valid);
  sqlite3_finalize(self->tree);
  sqlite3_close(self->database);
  g_array_unref(self->open);
  g_free(self);
}

static void emit_text(sqlite3_stmt *row, int column, CrawlfuzzJsonSink *sink) {
  const char *data = (const char *)sqlite3_column_text(row, column);
  size_t size = (size_t)sqlite3_column_bytes(row, column);
  (column == COLUMN_KEY ? sink->key : sink->string)(sink, data, size);
}

static void emit_row(Sqlite *self, CrawlfuzzJsonSink *sink) {
  sqlite3_stmt *row = self->tree;
  if (sqlite3_column_type(row, COLUMN_KEY) == SQLITE_TEXT)
    emit_text(row, COLUMN_KEY, sink);

  const char *type = (const char *)sqlite3_column_text(row, COLUMN_TYPE);
  if (!strcmp(type, "array") || !strcmp(type, "object")) {
    int id = sqlite3_column_int(row, COLUMN_ID);
    g_array_append_val(self->open, id);
    (*type == 'a' ? sink->array : sink->object)(sink);
  } else if (!strcmp(type, "true") || !strcmp(type, "false")) {
    sink->boolean(sink, *type == 't');
  } else if (!strcmp(type, "text")) {
    emit_text(row, COLUMN_ATOM, sink);
  } else if (sqlite3_column_type(row, COLUMN_ATOM) == SQLITE_INTEGER) {
    sink->int64(sink, sqlite3_column_int64(row, COLUMN_ATOM));
  } else if (sqlite3_column_type(row, COLUMN_ATOM) == SQLITE_FLOAT) {
    sink->real(sink, sqlite3_column_double(row, COLUMN_ATOM));
  } else {
    sink->null(sink);
  }
}

static void end_until(GArray *open, int parent, CrawlfuzzJsonSink *sink) {
  while (open->len && g_array_index(open, int, open->len - 1) != parent) {
    g_array_set_size(open, open->len - 1);
    sink->end(sink);
  }
}

static const char *parse(void *opaque, const char *text, size_t size,
                         CrawlfuzzJsonSink *sink) {
  Sqlite *self = opaque;
  sqlite3_bind_text(self->valid, 1, text, (int)size, SQLITE_TRANSIENT);
  sqlite3_step(self->valid);
  bool valid = sqlite3_column_int(self->valid, 0);
  sqlite3_reset(self->valid);
  if (!valid)
    return "json_valid() is 0";

  sqlite3_bind_text(self->tree, 1, text, (int)size, SQLITE_TRANSIENT);
  while (sqlite3_step(self->tree) == SQLITE_ROW) {
    end_until(self->open, sqlite3_column_int(self->tree, COLUMN_PARENT), sink);
    emit_row(self, sink);
  }
  end_until(self->open, -1, sink);
  return sqlite3_reset(self->tree) ? sqlite3_errmsg(self->database) : nullptr;
}

const CrawlfuzzJsonParser crawlfuzz_json_parser = {
    "sqlite", SQLITE_VERSION, parse, open_database, close_database};
