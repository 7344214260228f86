#include "harness/sql/equiv/search/describe.h"
#include "harness/sql/equiv/lab/compile.h"

enum { ENOUGH_TRIES = 500 }; // to blame the constraints

static void write_inserts(GString *out, Arena *arena, const Data *data,
                          const Relation *relation) {
  Dialect dialect = data->schema->dialect;
  g_string_append_printf(out, "INSERT INTO %s ",
                         dialect_quote(dialect, arena, relation->name));
  for (size_t i = 0; relation->has_generated && i < relation->width; i++)
    g_string_append_printf(
        out, "%s%s%s", i ? ", " : "(",
        dialect_quote(dialect, arena, relation->attributes[i].name),
        i + 1 < relation->width ? "" : ") ");
  for (uint32_t row = 0; row < data_count(data, relation); row++) {
    g_string_append(out, row ? "), (" : "VALUES (");
    RELATION_EACH(attribute, relation) {
      char spelling[CELL_SPELLING_SIZE];
      Value value = cell_value(data_cell(data, attribute, row),
                               attribute->domain.kind, spelling);
      g_string_append(out, attribute->position ? ", " : "");
      value_spell(out, &value);
    }
  }
  g_string_append(out, ");\n");
}

static Grid grid_of(Lab *lab, Arena *arena, const char *name,
                    const Prepared *query) {
  Grid grid = {.name = name,
               .width = (size_t)sqlite3_column_count(query->plain),
               .rows = lab_rows(lab, query, arena)};
  grid.rows = grid.rows ? grid.rows : rows_new(arena);
  grid.columns = ARENA_NEW(arena, const char *, grid.width);
  for (size_t i = 0; i < grid.width; i++)
    grid.columns[i] =
        arena_printf(arena, "%s", sqlite3_column_name(query->plain, (int)i))
            .data;
  return grid;
}

typedef struct {
  Search *search;
  Solution *solution;
  GString *script;
  bool *is_written; // by relation
} Writer;

// Parents come first, so that the script runs with foreign keys enforced.
static void write_table(Writer *writer, const Relation *relation) {
  Lab *lab = writer->search->lab;
  Solution *solution = writer->solution;
  Arena *arena = &solution->arena;
  if (writer->is_written[relation->index] || !relation->is_used)
    return;
  writer->is_written[relation->index] = true;
  LINK_EACH(link, &lab->schema) {
    if (link->child[0]->relation == relation)
      write_table(writer, link->parent[0]->relation);
  }
  if (data_count(writer->search->best, relation))
    write_inserts(writer->script, arena, writer->search->best, relation);
  Prepared all = {.plain = compile_text(
                      lab, arena_printf(arena, "SELECT * FROM %s",
                                        dialect_quote(DIALECT_SQLITE, arena,
                                                      relation->name)))};
  solution->tables[solution->table_count++] =
      grid_of(lab, arena, arena_printf(arena, "%s", relation->name).data, &all);
  sqlite3_finalize(all.plain);
}

void describe_best(Search *search, Solution *solution) {
  Lab *lab = search->lab;
  Judge *judge = &search->judge;
  Arena *arena = &solution->arena;
  lab_store(lab, search->best);
  judge_confirm(judge);
  solution->is_found = true;
  solution->row_count = data_size(search->best);
  solution->group_count = judge->group_count;
  solution->is_even = judge_is_even(judge);
  solution->as_lists = judge->as_lists;
  solution->groups = ARENA_NEW(arena, size_t, lab->query_count);
  solution->results = ARENA_NEW(arena, Grid, lab->query_count);
  for (size_t i = 0; i < lab->query_count; i++) {
    solution->groups[i] = judge->groups[i];
    solution->results[i] =
        grid_of(lab, arena, arena_printf(arena, "query %zu", i + 1).data,
                lab_query(lab, i));
  }
  g_autoptr(GString) script = g_string_new(lab->definitions->str);
  size_t count = lab->schema.relation_count;
  Writer writer = {search, solution, script, ARENA_NEW(arena, bool, count)};
  solution->tables = ARENA_NEW(arena, Grid, count);
  SCHEMA_EACH(relation, &lab->schema) { write_table(&writer, relation); }
  solution->script = arena_copy(arena, script->str, script->len).data;
}

static bool can_hold_value(Schema *schema, const Attribute *attribute) {
  const Domain *domain = &attribute->domain;
  if (!attribute->choices)
    return !plain_cell(schema, attribute, 0).is_null;
  for (guint i = 0; i < attribute->choices->len; i++) {
    const Cell *choice = &g_array_index(attribute->choices, Cell, i);
    if (choice->text ||
        (choice->number >= domain->least && choice->number <= domain->most))
      return true;
  }
  return false;
}

static bool check_table(Search *search, const Relation *relation,
                        Trouble *trouble) {
  Lab *lab = search->lab;
  const char *source = lab->problem->schema.source;
  RELATION_EACH(attribute, relation) {
    if (!can_hold_value(&lab->schema, attribute))
      return trouble_invalid(trouble,
                             "%s: the constraints on %s.%s contradict each "
                             "other: no value meets them all",
                             source, relation->name, attribute->name);
  }
  if (lab->stores[relation->index].has_held_row ||
      search->searched.tried < ENOUGH_TRIES)
    return true;
  g_autoptr(Data) data = data_new(&lab->schema);
  draw_row(&search->drawer, data, relation);
  const char *refusal = lab_refusal(lab, data, relation);
  return trouble_invalid(trouble,
                         "%s: found no row of %s that meets its constraints, "
                         "which may contradict each other: %s",
                         source, relation->name,
                         refusal ? refusal : "a foreign key has no parent");
}

bool describe_contradiction(Search *search, Trouble *trouble) {
  SCHEMA_EACH(relation, &search->lab->schema) {
    if (relation->is_used && !check_table(search, relation, trouble))
      return false;
  }
  const Prepared *rule = search->broken;
  if (!rule || !rule->passage || search->searched.tried < ENOUGH_TRIES ||
      search->searched.most_rows || (search->has_valid && search->stalls))
    return true;
  return trouble_invalid(trouble,
                         "%s: found no rows that meet this constraint, which "
                         "may contradict the others",
                         rule->passage->source);
}
