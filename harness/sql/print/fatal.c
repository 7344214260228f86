// Of all that the database ran, a reproducer needs the input's own statements
// and those of the check that was under way.

#include "harness/sql/print/fatal.h"
#include "harness/sql/check/check.h"
#include "harness/sql/tree/script.h"
#include "harness/sql/tree/tokens.h"

typedef struct {
  Arena arena;
  GHashTable *own; // the input's statements that have not run yet
  GPtrArray *lines;
  guint before_changes;
} Trail;

static bool only_reads(Text sql) {
  Text verb = sql_next_token(&sql).text;
  return name_is(verb, "SELECT") || name_is(verb, "VALUES") ||
         name_is(verb, "WITH") || name_is(verb, "EXPLAIN") ||
         (name_is(verb, "PRAGMA") && !memchr(sql.data, '=', sql.size));
}

static void drop_masks(GPtrArray *lines) {
  while (lines->len &&
         g_str_has_prefix(lines->pdata[lines->len - 1], DATABASE_MASK_COMMAND))
    g_ptr_array_remove_index(lines, lines->len - 1);
}

static void add_step(Trail *trail, Text step, bool is_last) {
  Text line = script_flatten(&trail->arena, step);
  bool is_own = g_hash_table_remove(trail->own, line.data);
  if (g_str_equal(line.data, CHECK_BEGIN_CHANGES))
    trail->before_changes = trail->lines->len;
  if (g_str_has_prefix(line.data, DATABASE_MASK_COMMAND))
    drop_masks(trail->lines);
  if (g_str_equal(line.data, CHECK_END_CHANGES) && !is_own && !is_last)
    g_ptr_array_set_size(trail->lines,
                         (gint)MIN(trail->before_changes, trail->lines->len));
  else if (is_own || is_last ||
           !(only_reads(line) ||
             g_str_equal(line.data, DATABASE_MASK_COMMAND "0")))
    g_ptr_array_add(trail->lines, (char *)line.data);
}

static Text join_lines(CrawlfuzzRun *run, const GPtrArray *lines) {
  g_autoptr(GString) script = g_string_new(nullptr);
  for (guint i = 0; i < lines->len; i++) {
    const char *line = lines->pdata[i];
    g_string_append_printf(script, *line == '.' ? "%s\n" : "%s;\n", line);
  }
  char *copy = crawlfuzz_alloc(run, script->len + 1);
  return (Text){memcpy(copy, script->str, script->len), script->len};
}

void sql_amend_fatal(void *, CrawlfuzzRun *run, CrawlfuzzFinding *finding) {
  Text steps = crawlfuzz_steps(run);
  if (!steps.size)
    return;
  g_autoptr(GHashTable) own = g_hash_table_new(g_str_hash, g_str_equal);
  g_autoptr(GPtrArray) lines = g_ptr_array_new();
  Trail trail = {.own = own, .lines = lines};
  for (Text rest = finding->input, sql;
       (sql = script_next_statement(&rest)).data;)
    g_hash_table_add(own, (char *)script_flatten(&trail.arena, sql).data);

  for (const char *at = steps.data, *end = at + steps.size; at < end;) {
    Text step = text_of(at);
    at += step.size + 1;
    add_step(&trail, step, at >= end);
  }
  finding->reproducer = join_lines(run, lines);
  arena_free(&trail.arena);
}
