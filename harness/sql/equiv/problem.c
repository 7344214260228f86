#include "harness/sql/equiv/problem.h"
#include "harness/sql/tree/script.h"

#include <sqlite3.h>

static const char *const DIALECT_NAMES[DIALECT_COUNT] = {"sqlite", "mysql"};

void problem_init(Problem *problem, const char *source, Dialect dialect) {
  *problem = (Problem){.dialect = dialect,
                       .rules = g_array_new(false, false, sizeof(Passage)),
                       .advice = g_array_new(false, false, sizeof(Advice)),
                       .queries = g_array_new(false, false, sizeof(Passage))};
  problem->source = arena_printf(&problem->arena, "%s", source).data;
}

void problem_clear(Problem *problem) {
  g_array_unref(problem->rules);
  g_array_unref(problem->advice);
  g_array_unref(problem->queries);
  arena_free(&problem->arena);
}

Passage problem_passage(Problem *problem, const char *source, Text text) {
  Text copy = arena_copy(&problem->arena, text.data, text.size);
  return (Passage){arena_printf(&problem->arena, "%s", source).data, copy.data,
                   copy};
}

bool problem_add_queries(Problem *problem, const char *source, Text text,
                         Trouble *trouble) {
  Passage query = problem_passage(problem, source, text);
  guint before = problem->queries->len;
  for (Text rest = query.text;
       (query.text = script_next_statement(&rest)).data;)
    g_array_append_val(problem->queries, query);
  return problem->queries->len > before ||
         trouble_invalid(trouble, "%s: there is no query", source);
}

const char *passage_place(Arena *arena, const Passage *passage,
                          const char *at) {
  TextPosition position = text_position((TextPosition){passage->start, 1, 1},
                                        at ? at : passage->text.data);
  return arena_printf(arena, "%s:%zu:%zu", passage->source, position.line,
                      position.column)
      .data;
}

const char *dialect_name(Dialect dialect) { return DIALECT_NAMES[dialect]; }

bool dialect_read(const char *name, Dialect *dialect) {
  for (Dialect known = 0; known < DIALECT_COUNT; known++)
    if (!g_ascii_strcasecmp(name, DIALECT_NAMES[known])) {
      *dialect = known;
      return true;
    }
  return false;
}

static bool is_plain_name(const char *name) {
  for (const char *letter = name; *letter; letter++)
    if (!g_ascii_isalnum(*letter) && *letter != '_')
      return false;
  return *name && !g_ascii_isdigit(*name) &&
         !sqlite3_keyword_check(name, (int)strlen(name)) &&
         g_ascii_strcasecmp(name, "true") && g_ascii_strcasecmp(name, "false");
}

Text text_quoted(Arena *arena, const char *quote, const char *content) {
  g_autoptr(GString) inner = g_string_new(content);
  g_string_replace(inner, quote, (char[]){*quote, *quote, '\0'}, 0);
  return arena_printf(arena, "%s%s%s", quote, inner->str, quote);
}

const char *dialect_quote(Dialect dialect, Arena *arena, const char *name) {
  // MySQL has keywords of its own, and SQLite reads its quotes too.
  if (dialect == DIALECT_SQLITE && is_plain_name(name))
    return arena_printf(arena, "%s", name).data;
  return text_quoted(arena, dialect == DIALECT_MYSQL ? "`" : "\"", name).data;
}
