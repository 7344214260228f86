// An answer as one line of JSON.

#include "harness/cli/equiv/reply.h"
#include "harness/cli/show.h"

#include <math.h>

static json_t *json_of_value(const Value *value) {
  if (value->type == SQLITE_NULL)
    return json_null();
  if (value->type == SQLITE_INTEGER)
    return json_integer(value->integer);
  if (value->type == SQLITE_FLOAT && isfinite(value->real))
    return json_real(value->real);
  if (value->type == SQLITE_TEXT)
    return show_string_json(value->bytes.data);
  g_autoptr(GString) spelling = g_string_new(nullptr);
  value_spell(spelling, value);
  return json_string(spelling->str);
}

static json_t *json_of_grid(const Grid *grid) {
  json_t *columns = json_array(), *rows = json_array();
  for (size_t i = 0; i < grid->width; i++)
    json_array_append_new(columns, show_string_json(grid->columns[i]));
  for (const Row *row = grid->rows->first; row; row = row->next) {
    json_t *values = json_array();
    for (size_t i = 0; i < grid->width; i++)
      json_array_append_new(values, json_of_value(&row->values[i]));
    json_array_append_new(rows, values);
  }
  return json_pack("{so so}", "columns", columns, "rows", rows);
}

static json_t *json_of_find(const Reply *reply) {
  const Solution *solution = reply->solution;
  json_t *tables = json_object(), *results = json_array();
  json_t *groups = json_array();
  for (size_t i = 0; i < solution->table_count; i++)
    json_object_set_new(tables, solution->tables[i].name,
                        json_of_grid(&solution->tables[i]));
  for (size_t i = 0; i < solution->group_count; i++)
    json_array_append_new(groups, json_array());
  for (size_t i = 0; i < reply->problem->queries->len; i++) {
    json_array_append_new(results, json_of_grid(&solution->results[i]));
    json_array_append_new(json_array_get(groups, solution->groups[i]),
                          json_integer((json_int_t)i));
  }
  return json_pack("{so sI so so so sb ss}", "sql",
                   show_string_json(solution->script), "rows",
                   (json_int_t)solution->row_count, "tables", tables, "results",
                   results, "groups", groups, "even", solution->is_even,
                   "found_by", solution->by_solver ? "z3" : "search");
}

void reply_print_json(const Reply *reply) {
  const Solution *solution = reply->solution;
  g_autofree char *summary = reply_summary(reply);
  json_auto_t *line = json_pack(
      "{sO? ss ss so sf sf}", "id", reply->id, "verdict", reply_verdict(reply),
      "dialect", dialect_name(reply->problem->dialect),
      solution || reply->trouble->is_unsupported ? "summary" : "error",
      show_string_json(summary), "seconds", reply->seconds, "cpu_seconds",
      reply->cpu_seconds);
  if (solution)
    json_object_set_new(line, "databases",
                        json_integer((json_int_t)solution->searched.compared));
  if (solution && solution->is_found)
    json_object_update_new(line, json_of_find(reply));
  json_dumpf(line, stdout, JSON_REAL_PRECISION(15));
  putchar('\n');
}
