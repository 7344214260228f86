#include "harness/sql/equiv/input/input.h"
#include "harness/core/files.h"
#include "harness/sql/equiv/input/draft.h"

static void skip(Batch *batch, size_t size) {
  for (; size; size--, batch->rest.size--)
    batch->line += *batch->rest.data++ == '\n';
}

Batch batch_open(const char *name, Text contents) {
  return (Batch){name, contents, 1};
}

bool batch_has_more(Batch *batch) {
  // Files that were joined may each have brought a byte order mark.
  while ((batch->rest = text_without_bom(batch->rest)).size &&
         g_ascii_isspace(*batch->rest.data))
    skip(batch, 1);
  return batch->rest.size;
}

// A broken object ends where a line starts the next one.
static size_t broken_size(Text rest) {
  const char *next = strchr("{[", *rest.data) ? "\n{" : "\n";
  const char *end = memmem(rest.data, rest.size, next, strlen(next));
  return end ? (size_t)(end - rest.data) : rest.size;
}

json_t *batch_take(Batch *batch, Trouble *trouble) {
  const size_t flags = JSON_DISABLE_EOF_CHECK | JSON_REJECT_DUPLICATES;
  json_error_t error;
  Text rest = batch->rest;
  json_t *json = json_loadb(rest.data, rest.size, flags, &error);
  size_t size = json ? (size_t)error.position : broken_size(rest);
  if (!json) {
    json_decref(json_loadb(rest.data, size, flags, &error));
    trouble_invalid(trouble, "%s:%zu:%d: broken JSON: %s", batch->name,
                    batch->line + (size_t)MAX(error.line, 1) - 1,
                    MAX(error.column, 1), error.text);
  }
  skip(batch, size);
  return json;
}

static const json_t *either(const json_t *object, const char *key,
                            const char *other) {
  const json_t *value = json_object_get(object, key);
  return value ? value : json_object_get(object, other);
}

static const char *part_of(Problem *problem, const char *part) {
  return arena_printf(&problem->arena, "%s: %s", problem->source, part).data;
}

static bool read_queries(Problem *problem, const json_t *queries,
                         Trouble *trouble) {
  if (!json_array_size(queries))
    return trouble_invalid(trouble, "%s needs a list of \"queries\"",
                           problem->source);
  for (size_t i = 0; i < json_array_size(queries); i++) {
    const char *query = json_string_value(json_array_get(queries, i));
    g_autofree char *source =
        g_strdup_printf("%s: query %zu", problem->source, i + 1);
    if (!query)
      return trouble_invalid(trouble, "%s must be a string", source);
    if (!problem_add_queries(problem, source, text_of(query), trouble))
      return false;
    if (problem->queries->len > i + 1)
      return trouble_invalid(trouble, "%s holds several statements", source);
  }
  return true;
}

static bool read_settings(Problem *problem, const json_t *json,
                          Trouble *trouble) {
  const char *dialect = nullptr, *condition = nullptr;
  json_int_t range = (json_int_t)problem->group_range;
  json_error_t error;
  if (json_unpack_ex((json_t *)json, &error, 0, "{s?s s?s s?I}", "dialect",
                     &dialect, "condition", &condition, "group_range", &range))
    return trouble_invalid(trouble,
                           "%s: a problem is an object, with strings as any "
                           "\"dialect\" and \"condition\" and an integer as "
                           "any \"group_range\": %s",
                           problem->source, error.text);
  if (dialect && !dialect_read(dialect, &problem->dialect))
    return trouble_unsupported(trouble, "%s: the dialect \"%s\"",
                               problem->source, dialect);
  if (condition)
    problem->condition = problem_passage(problem, part_of(problem, "condition"),
                                         text_of(condition));
  problem->group_range = (size_t)MAX(range, 0);
  return true;
}

static bool read_schema(Problem *problem, const json_t *json,
                        Trouble *trouble) {
  const json_t *schema = json_object_get(json, "schema");
  const json_t *constraints = either(json, "constraints", "constraint");
  if (json_is_string(schema)) {
    problem->schema = problem_passage(problem, part_of(problem, "schema"),
                                      text_of(json_string_value(schema)));
    return !constraints || json_is_null(constraints) ||
           (json_is_array(constraints) && !json_array_size(constraints)) ||
           trouble_unsupported(trouble,
                               "%s: \"constraints\" beside a schema in SQL",
                               problem->source);
  }
  SchemaDraft draft = {.problem = problem, .trouble = trouble};
  bool ok = draft_read_schema(&draft, schema) &&
            draft_read_constraints(&draft, constraints) &&
            draft_write_schema(&draft);
  draft_release(&draft);
  return ok;
}

bool problem_read_json(Problem *problem, const json_t *json, Trouble *trouble) {
  return read_settings(problem, json, trouble) &&
         read_schema(problem, json, trouble) &&
         read_queries(problem, either(json, "queries", "pair"), trouble);
}

bool problem_read_files(Problem *problem, char *const *names,
                        Trouble *trouble) {
  for (char *const *name = names; *name; name++) {
    Text contents;
    if (!files_read(*name, &contents, &trouble->error))
      return false;
    [[maybe_unused]] g_autofree char *owned = (char *)contents.data;
    if (name == names)
      problem->schema = problem_passage(problem, *name, contents);
    else if (!problem_add_queries(problem, *name, contents, trouble))
      return false;
  }
  return true;
}
