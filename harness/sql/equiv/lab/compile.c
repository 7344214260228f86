#include "harness/sql/equiv/lab/compile.h"
#include "harness/sql/equiv/mysql/mysql.h"
#include "harness/sql/language/convert.h"
#include "harness/sql/tree/render.h"
#include "harness/sql/tree/script.h"
#include "harness/sql/tree/tokens.h"

enum { DEEPEST_TREE = 1000 }; // as in SQLite

static const char *place_of(Lab *lab, const Passage *passage, const char *at) {
  return passage_place(&lab->workspace.arena, passage, at);
}

static bool refuse(Lab *lab, const Passage *passage, const char *construct) {
  return trouble_unsupported(lab->trouble, "%s: %s",
                             place_of(lab, passage, nullptr), construct);
}

// The first use of the name that one of SQLite's messages ends with, or NULL.
static const char *find_culprit(const Passage *passage, const char *message) {
  // A condition's own text starts after what we put before it.
  const char *start = MAX(passage->start, passage->text.data);
  Text text = {start,
               passage->text.size - (size_t)(start - passage->text.data)};
  const char *last = strrchr(message, ' ');
  last = last ? last + 1 : message;
  const char *dot = strrchr(last, '.');
  Text name = text_of(dot ? dot + 1 : last);
  Text qualifier = {last, dot ? (size_t)(dot - last) : 0};
  for (Text before = {"", 0}, previous = before; text.size;) {
    Text token = sql_next_token(&text).text;
    if (name_equal(token, name) && (!dot || name_equal(before, qualifier)))
      return dot ? before.data : token.data;
    before = previous;
    previous = token;
  }
  return nullptr;
}

// Blames the passage for SQLite's latest error.
static bool blame(Lab *lab, const Passage *passage, const char *at) {
  const char *message = sqlite3_errmsg(lab_connection(lab));
  const char *place =
      place_of(lab, passage, at ? at : find_culprit(passage, message));
  if (g_str_has_prefix(message, "no such function"))
    return trouble_unsupported(lab->trouble, "%s: %s", place, message);
  return trouble_invalid(lab->trouble, "%s: %s", place, message);
}

sqlite3_stmt *compile_text(Lab *lab, Text sql) {
  sqlite3_stmt *statement = nullptr;
  sqlite3_prepare_v3(lab_connection(lab), sql.data, (int)sql.size,
                     SQLITE_PREPARE_PERSISTENT, &statement, nullptr);
  return statement;
}

static bool compiles(Lab *lab, Text sql) {
  sqlite3_stmt *statement = compile_text(lab, sql);
  sqlite3_finalize(statement);
  return statement;
}

static bool is_shallow(const Sql *node, size_t depth) {
  SQL_EACH(child, node) {
    if (!depth || !is_shallow(child, depth - 1))
      return false;
  }
  return true;
}

static Sql *parse(Lab *lab, const Passage *passage, Dialect dialect) {
  Workspace *workspace = &lab->workspace;
  ParseError error = {};
  Sql *tree = convert_text(workspace->language, &workspace->arena,
                           passage->text, &error);
  if (tree && is_shallow(tree, DEEPEST_TREE))
    return tree;
  if (tree)
    refuse(lab, passage, "SQL that nests more than 1000 deep");
  else if (dialect == DIALECT_SQLITE && !compiles(lab, passage->text))
    blame(lab, passage, error.token.data);
  else
    trouble_unsupported(lab->trouble, "%s: %s",
                        place_of(lab, passage, error.token.data),
                        error.cause.message);
  return nullptr;
}

// Binds the tree, and gives the same in SQLite's dialect. `sql` is its text.
static Sql *bind(Lab *lab, const Passage *passage, Dialect dialect, Sql *tree,
                 Text *sql) {
  Workspace *workspace = &lab->workspace;
  *sql = arena_copy(&workspace->arena, passage->text.data, passage->text.size);
  const char *construct = nullptr;
  if (dialect == DIALECT_MYSQL &&
      !(tree = mysql_translate(workspace, tree, sql, &construct))) {
    refuse(lab, passage, construct);
    return nullptr;
  }
  workspace_bind(workspace, tree);
  return tree;
}

// What makes a query depend on more than the database, or NULL.
static const char *outside_influence(Arena *arena, const Sql *node) {
  if (node->kind == SQL_PARAMETER)
    return arena_printf(arena, "the parameter %.*s", TEXT_ARGUMENTS(node->text))
        .data;
  if (node->kind == SQL_CALL && !node->function)
    return arena_printf(arena, "%.*s(), which is not deterministic",
                        TEXT_ARGUMENTS(sql_first(node)->text))
        .data;
  const char *found = nullptr;
  SQL_EACH(child, node) {
    found = found ? found : outside_influence(arena, child);
  }
  return found;
}

bool compile_query(Lab *lab, const Passage *passage, Dialect dialect,
                   Prepared *query) {
  *query = (Prepared){.passage = passage};
  Sql *tree = parse(lab, passage, dialect);
  if (!tree)
    return false;
  if (tree->kind != SQL_SELECT)
    return trouble_invalid(
        lab->trouble, "%s: %s", place_of(lab, passage, nullptr),
        sql_is_write(tree) ? "this statement writes; a query may only read"
                           : "this is not a query; a query may only read");
  Text sql;
  if (!(query->tree = bind(lab, passage, dialect, tree, &sql)))
    return false;
  if (!(query->plain = compile_text(lab, sql)))
    return blame(lab, passage, nullptr);
  const char *influence = outside_influence(&lab->workspace.arena, query->tree);
  return !influence || refuse(lab, passage, influence);
}

bool compile_condition(Lab *lab, Prepared *condition) {
  Arena *arena = &lab->workspace.arena;
  const Passage *own = &lab->problem->condition;
  g_autoptr(GString) sql = g_string_new("WITH ");
  for (size_t i = 0; i < lab->query_count; i++)
    g_string_append_printf(sql, "%sq%zu AS (%s)", i ? ", " : "", i + 1,
                           sqlite3_sql(lab_query(lab, i)->plain));
  g_string_append(sql, " SELECT 1 WHERE (");
  size_t start = sql->len;
  Text rest = own->text, text = script_next_statement(&rest);
  if (!text.data || script_next_statement(&rest).data)
    return trouble_invalid(lab->trouble, "%s must be one SQL expression",
                           own->source);
  g_string_append_printf(sql, "%.*s)", TEXT_ARGUMENTS(text));
  Passage *whole = ARENA_NEW(arena, Passage, 1);
  whole->source = own->source;
  whole->text = arena_copy(arena, sql->str, sql->len);
  whole->start = whole->text.data + start;
  return compile_query(lab, whole, DIALECT_SQLITE, condition);
}

// A dump has rows and settings too, which say nothing of the schema.
static bool is_beside_schema(Text statement) {
  static const char *const verbs[] = {"INSERT", "PRAGMA",  "BEGIN",  "COMMIT",
                                      "END",    "ANALYZE", "DELETE", "."};
  Text verb = sql_next_token(&statement).text;
  for (size_t i = 0; i < G_N_ELEMENTS(verbs); i++)
    if (name_is(verb, verbs[i]))
      return true;
  return false;
}

static bool define(Lab *lab, const Passage *passage) {
  Dialect dialect = lab->problem->dialect;
  Sql *tree = parse(lab, passage, dialect);
  if (!tree)
    return false;
  if (tree->kind >= SQL_CREATE_TRIGGER && tree->kind <= SQL_CREATE_TABLE_AS)
    return refuse(lab, passage,
                  tree->kind == SQL_CREATE_TRIGGER    ? "a trigger"
                  : tree->kind == SQL_CREATE_TABLE_AS ? "CREATE TABLE ... AS"
                                                      : "a virtual table");
  if (sql_child(tree, SQL_TEMPORARY))
    return refuse(lab, passage, "a temporary table or view");
  if (tree->kind < SQL_CREATE_TABLE || tree->kind > SQL_DROP)
    return trouble_invalid(lab->trouble,
                           "%s: a schema holds CREATE statements, not this",
                           place_of(lab, passage, nullptr));
  const Sql *name = sql_child(sql_child(tree, SQL_DECLARED), SQL_NAME);
  if (name && name_is(name->text, "sqlite_sequence"))
    return true;
  Text sql;
  if (!(tree = bind(lab, passage, dialect, tree, &sql)))
    return false;
  g_string_append_printf(lab->definitions, "%.*s;\n",
                         TEXT_ARGUMENTS(passage->text));
  return workspace_apply(&lab->workspace, tree, sql).ok ||
         blame(lab, passage, nullptr);
}

bool compile_schema(Lab *lab) {
  Passage passage = lab->problem->schema;
  for (Text rest = passage.text;
       (passage.text = script_next_statement(&rest)).data;)
    if (!is_beside_schema(passage.text) && !define(lab, &passage))
      return false;
  return true;
}
