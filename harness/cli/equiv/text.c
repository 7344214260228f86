// An answer for people. It is an SQL script: all but the statements is comment.

#include "harness/cli/equiv/reply.h"
#include "harness/core/words.h"

#include <inttypes.h>

enum { MOST_SHOWN_ROWS = 40 };

const char *reply_verdict(const Reply *reply) {
  return !reply->solution            ? "unsupported"
         : reply->solution->is_found ? "refuted"
                                     : "not-refuted";
}

static void summarize_search(GString *out, const Reply *reply) {
  const Searched *searched = &reply->solution->searched;
  g_string_append_printf(
      out, "%s on %" PRIu64 " database%s of up to %zu row%s a table",
      reply->goal == GOAL_WITNESS ? "no witness" : "no difference",
      searched->compared, WORDS_PLURAL(searched->compared), searched->most_rows,
      WORDS_PLURAL(searched->most_rows));
  if (searched->solver_rows)
    g_string_append_printf(out, ", nor by Z3 with up to %zu",
                           searched->solver_rows);
  g_string_append(out, "; this is not a proof");
  if (searched->lacked_solver)
    g_string_append(out, "; to ask Z3 too, install libz3-dev and build again");
  if (searched->set_aside)
    g_string_append_printf(out,
                           "; %" PRIu64 " did not count because SQL leaves "
                           "their results open: %s",
                           searched->set_aside, searched->hazard);
  if (searched->failure)
    g_string_append_printf(out, "; on most others a query failed: %s",
                           searched->failure);
}

char *reply_summary(const Reply *reply) {
  const Solution *solution = reply->solution;
  if (!solution)
    return g_strdup(reply->trouble->error.message);
  GString *out = g_string_new(nullptr);
  if (!solution->is_found) {
    summarize_search(out, reply);
    return g_string_free(out, false);
  }
  if (reply->goal == GOAL_WITNESS)
    g_string_append(out, "the condition holds");
  else if (reply->goal == GOAL_DIFFERENCE)
    g_string_append(out, solution->as_lists ? "the results differ in order"
                                            : "the results differ");
  else
    g_string_append_printf(out, "%sthe queries fall into %zu %sgroups",
                           reply->goal == GOAL_EVEN_SPLIT && !solution->is_even
                               ? "found no even split, but "
                               : "",
                           solution->group_count,
                           solution->is_even ? "even " : "");
  g_string_append_printf(out, " on a database of %zu row%s",
                         solution->row_count,
                         WORDS_PLURAL(solution->row_count));
  return g_string_free(out, false);
}

// A line break in a user's name must not end the comment.
static void print_comment(const char *text) {
  g_autofree char *line = g_strchomp(g_strdelimit(g_strdup(text), "\r\n", ' '));
  printf("--%s%s\n", *line ? " " : "", line);
}

// The column names, and then the values row by row.
static GPtrArray *spell_grid(const Grid *grid) {
  GPtrArray *cells = g_ptr_array_new_with_free_func(g_free);
  for (size_t i = 0; i < grid->width; i++)
    g_ptr_array_add(cells, g_strdup(grid->columns[i]));
  size_t shown = 0;
  for (const Row *row = grid->rows->first; row && shown++ < MOST_SHOWN_ROWS;
       row = row->next)
    for (size_t i = 0; i < grid->width; i++) {
      GString *value = g_string_new(nullptr);
      value_spell(value, &row->values[i]);
      g_ptr_array_add(cells, g_string_free(value, false));
    }
  return cells;
}

static void print_grid(const char *title, const Grid *grid) {
  size_t count = grid->rows->count;
  g_autoptr(GString) line = g_string_new(nullptr);
  g_string_printf(line, "%s: %zu row%s", title, count, WORDS_PLURAL(count));
  print_comment("");
  print_comment(line->str);
  if (!count)
    return;
  g_autoptr(GPtrArray) cells = spell_grid(grid);
  g_autofree int *widths = g_new0(int, grid->width);
  for (guint i = 0; i < cells->len; i++)
    widths[i % grid->width] =
        MAX(widths[i % grid->width], (int)g_utf8_strlen(cells->pdata[i], -1));
  for (guint i = 0; i < cells->len; i++) {
    size_t column = i % grid->width;
    int padding = widths[column] - (int)g_utf8_strlen(cells->pdata[i], -1);
    if (!column)
      g_string_truncate(line, 0);
    g_string_append_printf(line, "  %s%*s", (char *)cells->pdata[i], padding,
                           "");
    if (column + 1 == grid->width)
      print_comment(line->str);
  }
  if (count > MOST_SHOWN_ROWS)
    print_comment("  ...");
}

static void print_group(const Reply *reply, size_t group) {
  const Solution *solution = reply->solution;
  g_autoptr(GString) numbers = g_string_new(nullptr);
  size_t members = 0, last = 0;
  for (size_t i = 0; i < reply->problem->queries->len; i++)
    if (solution->groups[i] == group) {
      g_string_append_printf(numbers, "%s%zu", members++ ? ", " : "", i + 1);
      last = i;
    }
  g_string_prepend(numbers, members == 1 ? "query " : "queries ");
  print_grid(numbers->str, &solution->results[last]);
}

void reply_print_text(const Reply *reply) {
  const Solution *solution = reply->solution;
  g_autofree char *summary = reply_summary(reply);
  g_autofree char *id = json_is_string(reply->id)
                            ? g_strdup(json_string_value(reply->id))
                            : json_dumps(reply->id, JSON_ENCODE_ANY);
  const char *verdict = reply->goal != GOAL_WITNESS || !solution
                            ? reply_verdict(reply)
                        : solution->is_found ? "found"
                                             : "not found";
  g_autofree char *heading =
      g_strdup_printf("%s%s%s (%s): %s", id ? id : "", id ? ": " : "", verdict,
                      dialect_name(reply->problem->dialect), summary);
  print_comment(heading);
  if (!solution || !solution->is_found)
    return;
  for (size_t i = 0; i < solution->table_count; i++)
    print_grid(solution->tables[i].name, &solution->tables[i]);
  for (size_t group = 0; group < solution->group_count; group++)
    print_group(reply, group);
  printf("\n%s", solution->script);
}
