// Polygon's and VeriEQL's constraints as SQL. What a table can declare goes
// into its CREATE statement, and the rest become rules.

#include "harness/sql/equiv/data/cell.h"
#include "harness/sql/equiv/input/draft.h"

typedef struct {
  DraftColumn *column; // or NULL, for a value
  const char *sql;
} Operand;

typedef struct {
  SchemaDraft *draft;
  const char *name;
  const json_t *body;
  bool is_certain; // and not one side of an "or"
  Operand *operands;
  size_t count;
} Constraint;

// Returns a condition on the whole database: "" if the schema now sees to it,
// and NULL after trouble.
typedef const char *Translate(Constraint *constraint, const char *detail);

#define FORMAT(...) draft_format(constraint->draft, __VA_ARGS__)

static const char *translate(SchemaDraft *draft, const json_t *json,
                             bool is_certain);

static const char *malformed(const Constraint *constraint, const char *needs) {
  trouble_invalid(constraint->draft->trouble, "%s: \"%s\" needs %s",
                  constraint->draft->place, constraint->name, needs);
  return nullptr;
}

// Operands --------------------------------------------------------------------

// The table whose name starts the text, before the separator.
static DraftColumn *find_column(const SchemaDraft *draft, const char *text,
                                bool *has_table) {
  const char *separator = draft->is_verieql ? "__" : ".";
  for (DraftTable *table = draft->tables; table; table = table->next) {
    size_t size = strlen(table->name);
    if (g_ascii_strncasecmp(text, table->name, size) ||
        !g_str_has_prefix(text + size, separator))
      continue;
    *has_table = true;
    DraftColumn *column = draft_column(table, text + size + strlen(separator));
    if (column)
      return column;
  }
  return nullptr;
}

static bool read_text(Constraint *constraint, const char *text, bool is_column,
                      Operand *operand) {
  SchemaDraft *draft = constraint->draft;
  operand->column = find_column(draft, text, &is_column);
  operand->sql =
      operand->column ? operand->column->quoted : draft_string(draft, text);
  return operand->column || !is_column ||
         trouble_invalid(draft->trouble, "%s: no such column: %s", draft->place,
                         text);
}

// Polygon writes columns and strings alike. A string never comes first.
static bool read_operand(Constraint *constraint, const json_t *json,
                         bool is_first, Operand *operand) {
  const json_t *column = json_object_get(json, "value");
  const json_t *literal = json_object_get(json, "literal");
  literal = literal ? literal : json_object_get(json, "date");
  json = column ? column : literal ? literal : json;
  *operand = (Operand){};
  if (json_is_string(json) && !literal)
    return read_text(constraint, json_string_value(json), column || is_first,
                     operand);
  if (json_is_string(json))
    operand->sql = draft_string(constraint->draft, json_string_value(json));
  else if (json_is_integer(json))
    operand->sql = FORMAT("%lld", json_integer_value(json));
  else if (json_is_real(json))
    operand->sql = FORMAT("%.15g", json_real_value(json));
  else if (json_is_boolean(json) || json_is_null(json))
    operand->sql = json_is_null(json) ? "NULL" : json_is_true(json) ? "1" : "0";
  return operand->sql || malformed(constraint, "columns or values");
}

static bool add_operands(Constraint *constraint, const json_t *json,
                         GArray *operands) {
  for (size_t i = 0; i < json_array_size(json); i++)
    if (!add_operands(constraint, json_array_get(json, i), operands))
      return false;
  if (json_is_array(json))
    return true;
  Operand operand;
  if (!read_operand(constraint, json, !operands->len, &operand))
    return false;
  g_array_append_val(operands, operand);
  return true;
}

static bool read_operands(Constraint *constraint, const json_t *json,
                          size_t least, size_t most) {
  g_autoptr(GArray) operands = g_array_new(false, false, sizeof(Operand));
  if (!add_operands(constraint, json, operands))
    return false;
  if (operands->len < least || operands->len > most)
    return malformed(constraint, FORMAT("%zu%s operand%s", least,
                                        most > least ? " or more" : "",
                                        most > 1 ? "s" : ""));
  size_t size = operands->len * sizeof(Operand);
  constraint->count = operands->len;
  constraint->operands =
      memcpy(arena_take(&constraint->draft->problem->arena, size),
             operands->data, size);
  for (size_t i = 0; i < constraint->count; i++)
    if (constraint->operands[i].column)
      return true;
  return malformed(constraint, "a column");
}

static bool read_columns(Constraint *constraint, size_t least, size_t most) {
  if (!read_operands(constraint, constraint->body, least, most))
    return false;
  for (size_t i = 0; i < constraint->count; i++)
    if (!constraint->operands[i].column)
      return trouble_invalid(constraint->draft->trouble,
                             "%s: no such column: %s", constraint->draft->place,
                             constraint->operands[i].sql);
  return true;
}

// Conditions on rows ----------------------------------------------------------

// Qualifies the columns, and returns the tables that they range over. Polygon
// reads a table's columns from one row, and VeriEQL from every pair of rows.
static const char *qualify(Constraint *constraint, bool *is_one_row) {
  const char *tables = "";
  size_t count = 0;
  Operand *operands = constraint->operands;
  for (size_t i = 0; i < constraint->count; i++) {
    if (!operands[i].column)
      continue;
    const DraftTable *table = operands[i].column->table;
    size_t first = constraint->draft->is_verieql ? i : 0;
    while (!operands[first].column || operands[first].column->table != table)
      first++;
    if (first == i)
      tables = FORMAT("%s%s%s AS r%zu", tables, count++ ? ", " : "",
                      table->quoted, i);
    operands[i].sql = FORMAT("r%zu.%s", first, operands[i].column->quoted);
  }
  *is_one_row = count == 1;
  return tables;
}

// `$` in the template is the next operand, and `*` a list of all the rest.
static const char *fill(Constraint *constraint, const char *template,
                        bool is_qualified) {
  g_autoptr(GString) out = g_string_new(nullptr);
  const Operand *next = constraint->operands, *end = next + constraint->count;
  for (const char *at = template; *at; at++) {
    const Operand *stop = *at == '*' ? end : next + (*at == '$');
    if (*at != '$' && *at != '*')
      g_string_append_c(out, *at);
    for (; next < stop; next++)
      g_string_append_printf(
          out, "%s%s",
          next->column && !is_qualified ? next->column->quoted : next->sql,
          next + 1 < stop ? ", " : "");
  }
  return FORMAT("%s", out->str);
}

static const char *for_every_row(Constraint *constraint, const char *template) {
  bool is_one_row, forbids_null = constraint->draft->is_verieql;
  const char *tables = qualify(constraint, &is_one_row);
  if (!is_one_row || !constraint->is_certain)
    return FORMAT("NOT EXISTS (SELECT 1 FROM %s WHERE NOT coalesce(%s, %d))",
                  tables, fill(constraint, template, true), !forbids_null);
  DraftColumn *column = nullptr;
  for (size_t i = 0; !column; i++)
    column = constraint->operands[i].column;
  column->is_required |= forbids_null;
  g_string_append_printf(column->table->constraints, ", CHECK (%s)",
                         fill(constraint, template, false));
  return "";
}

static const char *for_some_row(Constraint *constraint, const char *template) {
  bool is_one_row;
  const char *tables = qualify(constraint, &is_one_row);
  return FORMAT("EXISTS (SELECT 1 FROM %s WHERE %s)", tables,
                fill(constraint, template, true));
}

// The forms -------------------------------------------------------------------

static const char *not_null(Constraint *constraint, const char *) {
  if (!read_columns(constraint, 1, 1))
    return nullptr;
  if (!constraint->is_certain)
    return for_every_row(constraint, "$ IS NOT NULL");
  constraint->operands->column->is_required = true;
  return "";
}

static const char *foreign(Constraint *constraint, const char *) {
  if (!read_columns(constraint, 2, 2))
    return nullptr;
  DraftColumn *child = constraint->operands[0].column;
  const DraftColumn *parent = constraint->operands[1].column;
  if (!constraint->is_certain)
    return FORMAT("NOT EXISTS (SELECT %s FROM %s EXCEPT SELECT %s FROM %s%s)",
                  child->quoted, child->table->quoted, parent->quoted,
                  parent->table->quoted,
                  constraint->draft->is_verieql ? "" : " EXCEPT SELECT NULL");
  draft_add_reference(constraint->draft, child, parent);
  return "";
}

static const char *sign_before(const char *sign, const Operand *operand) {
  if (!g_str_equal(operand->sql, "NULL"))
    return sign;
  return g_str_equal(sign, "<>") ? "IS NOT" : *sign == '=' ? "IS" : sign;
}

static const char *compare(Constraint *constraint, const char *sign) {
  if (!read_operands(constraint, constraint->body, 2, 2))
    return nullptr;
  const Operand *operands = constraint->operands;
  if (g_str_equal(constraint->name, "eq") && !constraint->draft->is_verieql &&
      operands[0].column && operands[1].column)
    return foreign(constraint, nullptr);
  return for_every_row(constraint,
                       FORMAT("$ %s $", sign_before(sign, &operands[1])));
}

static const char *between(Constraint *constraint, const char *template) {
  return read_operands(constraint, constraint->body, 3, 3)
             ? for_every_row(constraint, template)
             : nullptr;
}

static const char *one_of(Constraint *constraint, const char *template) {
  if (!read_operands(constraint, constraint->body, 2, SIZE_MAX))
    return nullptr;
  // With NULL in its list, IN would never be false.
  size_t kept = 1;
  for (size_t i = 1; i < constraint->count; i++)
    if (!g_str_equal(constraint->operands[i].sql, "NULL"))
      constraint->operands[kept++] = constraint->operands[i];
  constraint->count = kept;
  return for_every_row(constraint, template);
}

// `nulls` is NULL if they are forbidden.
static const char *key(Constraint *constraint, const char *nulls) {
  if (!read_columns(constraint, 1, SIZE_MAX))
    return nullptr;
  DraftColumn **columns = ARENA_NEW(&constraint->draft->problem->arena,
                                    DraftColumn *, constraint->count + 1);
  const char *null_tests = "";
  bool takes_null = false;
  for (size_t i = 0; i < constraint->count; i++) {
    columns[i] = constraint->operands[i].column;
    if (columns[i]->table != columns[0]->table)
      return malformed(constraint, "columns of one table");
    takes_null |= nulls && !columns[i]->is_required;
    null_tests = FORMAT("%s OR %s IS NULL", null_tests, columns[i]->quoted);
  }
  if (constraint->is_certain)
    draft_add_key(columns, !takes_null);
  if (constraint->is_certain && !takes_null)
    return "";
  // Unlike in UNIQUE, two NULLs collide.
  return FORMAT(
      "NOT EXISTS (SELECT 1 FROM %s GROUP BY %s HAVING count(*) > 1%s)",
      columns[0]->table->quoted, fill(constraint, "*", false),
      nulls ? "" : null_tests);
}

// `step` is how a row compares with the one before.
static const char *sequence(Constraint *constraint, const char *step) {
  if (!read_columns(constraint, 1, 1))
    return nullptr;
  DraftColumn *column = constraint->operands->column;
  bool is_consecutive = !step || constraint->draft->is_verieql;
  Advice advice = {column->table->name, column->name,
                   .step = !step          ? 0
                           : *step == '>' ? 1
                                          : -1,
                   .is_consecutive = is_consecutive};
  if (constraint->is_certain) {
    g_array_append_val(constraint->draft->problem->advice, advice);
    column->is_required = true;
  }
  const char *a = FORMAT("a.%s", column->quoted);
  const char *b = FORMAT("b.%s", column->quoted);
  const char *test = step ? FORMAT("%s %s %s", b, step, a) : "1";
  bool is_date = column->type && domain_of_type(column->type).kind == KIND_DATE;
  if (is_consecutive)
    test = FORMAT(is_date ? "%s AND abs(julianday(%s) - julianday(%s)) = 1"
                          : "%s AND abs(%s - %s) = 1",
                  test, b, a);
  return FORMAT("NOT EXISTS (SELECT 1 FROM %s AS a JOIN %s AS b ON b._rowid_ = "
                "a._rowid_ + 1 WHERE NOT coalesce(%s, 0))",
                column->table->quoted, column->table->quoted, test);
}

// The value of the one key of a list's item.
static const json_t *item_value(const json_t *list, size_t index) {
  return json_object_iter_value(json_object_iter(json_array_get(list, index)));
}

static const char *some_value(Constraint *constraint, const char *template) {
  const char *any = nullptr;
  for (size_t i = 0; i < json_array_size(constraint->body); i++) {
    if (!read_operands(constraint, item_value(constraint->body, i), 2, 2))
      return nullptr;
    const char *one = for_some_row(constraint, template);
    any = any ? FORMAT("%s OR %s", any, one) : one;
  }
  return any ? any : malformed(constraint, "a list of values");
}

static const char *some_in_range(Constraint *constraint, const char *template) {
  const json_t *from = item_value(constraint->body, 0);
  json_auto_t *operands = json_pack(
      "[OO]", from, json_array_get(item_value(constraint->body, 1), 1));
  if (!operands)
    return malformed(constraint, "\"from\" and \"to\"");
  return read_operands(constraint, operands, 3, 3)
             ? for_some_row(constraint, template)
             : nullptr;
}

static const char *sign_named(const json_t *name);

static const char *implication(Constraint *constraint, const char *) {
  const json_t *body = constraint->body;
  const char *premise = sign_named(item_value(body, 1));
  const char *conclusion = sign_named(item_value(body, 4));
  json_auto_t *operands =
      json_pack("[OOOO]", item_value(body, 0), item_value(body, 2),
                item_value(body, 3), item_value(body, 5));
  if (!operands || !premise || !conclusion)
    return malformed(constraint, "two comparisons");
  if (!read_operands(constraint, operands, 4, 4))
    return nullptr;
  return for_every_row(
      constraint, FORMAT("NOT ($ %s $) OR $ %s $",
                         sign_before(premise, &constraint->operands[1]),
                         sign_before(conclusion, &constraint->operands[3])));
}

static const char *connect(Constraint *constraint, const char *word) {
  bool is_certain = constraint->is_certain && g_str_equal(word, "AND");
  const char *all = "";
  if (!json_array_size(constraint->body))
    return malformed(constraint, "a list of constraints");
  for (size_t i = 0; i < json_array_size(constraint->body); i++) {
    const char *part = translate(
        constraint->draft, json_array_get(constraint->body, i), is_certain);
    if (!part)
      return nullptr;
    if (*part || !is_certain)
      all = FORMAT("%s %s (%s)", all, *all ? word : "", *part ? part : "1");
  }
  return all;
}

// The column's type has said it, or it only allows what is allowed anyway.
static const char *implied(Constraint *constraint, const char *type) {
  if (!read_columns(constraint, 1, 1))
    return nullptr;
  const char *declared = constraint->operands->column->type;
  Domain own = domain_of_type(declared ? declared : "int");
  if (type && own.kind != domain_of_type(type).kind &&
      !(declared && strcasestr(declared, "enum")))
    return malformed(constraint, FORMAT("a column of type %s", type));
  if (g_strcmp0(type, "boolean") || own.most == 1)
    return "";
  return for_every_row(constraint, "$ IN (0, 1)");
}

static const struct {
  const char *name;
  Translate *translate;
  const char *detail;
} FORMS[] = {
    {"primary", key, nullptr},
    {"distinct", key, "collide"},
    {"not_null", not_null, nullptr},
    {"foreign", foreign, nullptr},
    {"eq", compare, "="},
    {"equal", compare, "="},
    {"neq", compare, "<>"},
    {"gt", compare, ">"},
    {"gte", compare, ">="},
    {"lt", compare, "<"},
    {"lte", compare, "<="},
    {"domain", between, "$ BETWEEN $ AND $"},
    {"between", between, "$ BETWEEN $ AND $"},
    {"enum", one_of, "$ IN (*)"},
    {"in", one_of, "$ IN (*)"},
    {"inclusion1", some_value, "$ IS $"},
    {"inclusion", some_in_range, "$ BETWEEN $ AND $"},
    {"inc", sequence, ">"},
    {"dec", sequence, "<"},
    {"consec", sequence, nullptr},
    {"if", implication, nullptr},
    {"and", connect, "AND"},
    {"or", connect, "OR"},
    {"override", implied, nullptr},
    {"int", implied, "int"},
    {"boolean", implied, "boolean"},
    {"varchar", implied, "varchar"},
    {"date", implied, "date"},
};

static const char *sign_named(const json_t *name) {
  for (size_t i = 0; i < G_N_ELEMENTS(FORMS); i++)
    if (FORMS[i].translate == compare &&
        !g_strcmp0(FORMS[i].name, json_string_value(name)))
      return FORMS[i].detail;
  return nullptr;
}

static const char *translate(SchemaDraft *draft, const json_t *json,
                             bool is_certain) {
  if (json_object_size(json) != 1) {
    trouble_invalid(draft->trouble, "%s must be an object with one key",
                    draft->place);
    return nullptr;
  }
  void *entry = json_object_iter((json_t *)json);
  Constraint constraint = {.draft = draft,
                           .name = json_object_iter_key(entry),
                           .body = json_object_iter_value(entry),
                           .is_certain = is_certain};
  for (size_t i = 0; i < G_N_ELEMENTS(FORMS); i++)
    if (g_str_equal(FORMS[i].name, constraint.name))
      return FORMS[i].translate(&constraint, FORMS[i].detail);
  trouble_unsupported(draft->trouble, "%s: the constraint \"%s\"", draft->place,
                      constraint.name);
  return nullptr;
}

bool draft_read_constraints(SchemaDraft *draft, const json_t *constraints) {
  Problem *problem = draft->problem;
  if (constraints && !json_is_null(constraints) && !json_is_array(constraints))
    return trouble_invalid(draft->trouble, "%s: the constraints must be a list",
                           problem->source);
  for (size_t i = 0; i < json_array_size(constraints); i++) {
    draft->place =
        draft_format(draft, "%s: constraint %zu", problem->source, i + 1);
    const char *holds = translate(draft, json_array_get(constraints, i), true);
    if (!holds)
      return false;
    if (!*holds)
      continue;
    Passage rule = problem_passage(
        problem, draft->place,
        arena_printf(&problem->arena, "SELECT 1 WHERE NOT (%s)", holds));
    g_array_append_val(problem->rules, rule);
  }
  return true;
}
