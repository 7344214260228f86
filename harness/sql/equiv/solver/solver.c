// The tables as variables under their constraints, and models as candidates.

#include "harness/sql/equiv/solver/solver.h"
#include "harness/sql/equiv/solver/encoder.h"

#include <dlfcn.h>
#include <inttypes.h>
#include <math.h>

enum { MOST_SOLVED_ROWS = 4 };

typedef struct {
  Encoder encoder;
  Z3_solver solver;
  Z3_ast **unknowns; // by relation, then cell: what its value is read from
} Formula;

static bool load(Z3Library *z3) {
  void *library = dlopen(Z3_LIBRARY, RTLD_LAZY | RTLD_LOCAL);
  bool is_whole = library;
#define LOOK_UP(name)                                                          \
  is_whole = is_whole && (z3->name = dlsym(library, "Z3_" #name));
  Z3_CALLS(LOOK_UP)
  return is_whole;
}

// What cannot be encoded of a constraint is left for SQLite to enforce.
static void require(Formula *formula, Z3_ast condition) {
  Encoder *encoder = &formula->encoder;
  if (!encoder->has_failed)
    Z3(solver_assert, formula->solver, condition);
  encoder->has_failed = false;
}

static void require_if(Formula *formula, Z3_ast premise, Z3_ast condition) {
  Encoder *encoder = &formula->encoder;
  require(formula, Z3_PAIR(mk_or, Z3(mk_not, premise), condition));
}

static long double units_of(const Domain *domain) {
  return powl(10, domain->scale);
}

static void require_range(Formula *formula, Z3_ast value, long double least,
                          long double most) {
  // Far from overflow, which Z3's integers do not have.
  const long double limit = 1e15L;
  Encoder *encoder = &formula->encoder;
  Term low = term_integer(encoder, llroundl(CLAMP(least, -limit, limit)));
  Term high = term_integer(encoder, llroundl(CLAMP(most, -limit, limit)));
  require(formula, Z3_PAIR(mk_and, Z3(mk_le, low.value, value),
                           Z3(mk_le, value, high.value)));
}

static Term new_cell(Formula *formula, const Attribute *attribute,
                     Z3_ast *unknown) {
  Encoder *encoder = &formula->encoder;
  const Domain *domain = &attribute->domain;
  bool is_text = domain->kind == KIND_TEXT;
  *unknown = Z3(mk_fresh_const, "cell",
                is_text ? Z3(mk_string_sort) : Z3(mk_int_sort));
  Term term = term_of(encoder, is_text ? SORT_TEXT : SORT_INTEGER, *unknown);
  if (!is_text)
    require_range(formula, *unknown, domain->least * units_of(domain),
                  domain->most * units_of(domain));
  if (domain->scale)
    term = encode_operation(
        encoder, text_of("*"),
        (Term[]){term, term_real(encoder, (double)(1 / units_of(domain)))}, 2);
  term.kind = domain->kind >= KIND_DATE ? domain->kind : KIND_UNKNOWN;
  term.is_null = attribute->is_required
                     ? Z3(mk_false)
                     : Z3(mk_fresh_const, "null", Z3(mk_bool_sort));
  return term;
}

static void add_table(Formula *formula, const Relation *relation, size_t rows) {
  Encoder *encoder = &formula->encoder;
  Bag *bag = &encoder->tables[relation->index];
  Z3_ast *unknown = formula->unknowns[relation->index] =
      ARENA_NEW(&encoder->arena, Z3_ast, rows * relation->width);
  bag->width = relation->width;
  while (relation->is_used && rows--) {
    Term *terms = ARENA_NEW(&encoder->arena, Term, relation->width);
    RELATION_EACH(attribute, relation) {
      terms[attribute->position] = new_cell(formula, attribute, unknown++);
    }
    Z3_ast is_present = Z3(mk_fresh_const, "row", Z3(mk_bool_sort));
    if (bag->last) // the rows that are there come first
      require_if(formula, is_present, bag->last->is_present);
    bag_add(encoder, bag, is_present, terms);
  }
}

static void require_checks(Formula *formula, Site site, const Tuple *row,
                           const Sql *node) {
  Encoder *encoder = &formula->encoder;
  SQL_EACH(child, node) { require_checks(formula, site, row, child); }
  if (node->kind == SQL_CHECK) {
    Term check = encode_expression(encoder, site, sql_operand(node));
    require_if(formula, row->is_present,
               Z3(mk_not, term_is_false(encoder, check)));
  }
}

static Z3_ast collide(Encoder *encoder, const Relation *relation,
                      const Key *key, const Tuple *a, const Tuple *b) {
  Z3_ast all = Z3(mk_true);
  SQL_EACH(term, key->terms) {
    const Sql *name = sql_stripped(sql_operand(term));
    const Attribute *part = relation_attribute(
        relation, name->kind == SQL_COLUMN ? sql_last(name)->text : name->text);
    if (!part)
      return Z3(mk_false);
    Term pair[] = {a->terms[part->position], b->terms[part->position]};
    Term equal = encode_operation(encoder, text_of("="), pair, 2);
    all = Z3_PAIR(mk_and, all, term_is_true(encoder, equal));
  }
  return all;
}

static void require_declared(Formula *formula, const Object *object) {
  Encoder *encoder = &formula->encoder;
  const Table *table = object->table;
  const Relation *relation =
      schema_relation(&encoder->lab->schema, object->name);
  if (!relation || relation->has_generated)
    return;
  for (const Tuple *row = encoder->tables[relation->index].first; row;
       row = row->next) {
    Cursor cursor = {.table = table, .terms = row->terms};
    require_checks(formula, (Site){&cursor, nullptr}, row, object->definition);
    for (const Key *key = table->keys; key; key = key->next)
      for (const Tuple *later = row->next; later && !key->where;
           later = later->next)
        require_if(formula, later->is_present,
                   Z3(mk_not, collide(encoder, relation, key, row, later)));
  }
}

static Z3_ast has_parent(Encoder *encoder, const Link *link, const Tuple *row) {
  Z3_ast any = Z3(mk_false);
  for (size_t i = 0; i < link->width && !link->null_needs_parent; i++)
    any = Z3_PAIR(mk_or, any, row->terms[link->child[i]->position].is_null);
  for (const Tuple *parent =
           encoder->tables[link->parent[0]->relation->index].first;
       parent; parent = parent->next) {
    Z3_ast all = parent->is_present;
    for (size_t i = 0; i < link->width; i++)
      all =
          Z3_PAIR(mk_and, all,
                  terms_are_same(encoder, &row->terms[link->child[i]->position],
                                 &parent->terms[link->parent[i]->position], 1));
    any = Z3_PAIR(mk_or, any, all);
  }
  return any;
}

static Bag result_of(Encoder *encoder, const Prepared *query) {
  return encode_select(encoder, nullptr, query->tree);
}

static void require_constraints(Formula *formula) {
  Encoder *encoder = &formula->encoder;
  Lab *lab = encoder->lab;
  CATALOG_EACH(table, &lab->workspace.catalog, SQL_CREATE_TABLE) {
    require_declared(formula, table);
  }
  LINK_EACH(link, &lab->schema) {
    for (const Tuple *row =
             encoder->tables[link->child[0]->relation->index].first;
         row; row = row->next)
      require_if(formula, row->is_present, has_parent(encoder, link, row));
  }
  for (guint i = 0; i < lab->rules->len; i++) {
    const Prepared *rule = &g_array_index(lab->rules, Prepared, i);
    if (rule->tree)
      require(formula,
              Z3(mk_not, bag_has_row(encoder, result_of(encoder, rule))));
  }
}

// Returns false if the queries are beyond the encoding.
static bool require_goal(Formula *formula, Goal goal) {
  Encoder *encoder = &formula->encoder;
  const Lab *lab = encoder->lab;
  Z3_ast met = Z3(mk_true);
  if (goal != GOAL_WITNESS)
    met = bags_differ(encoder, result_of(encoder, lab_query(lab, 0)),
                      result_of(encoder, lab_query(lab, 1)));
  else
    for (size_t i = lab->queries->len > lab->query_count ? lab->query_count : 0;
         i < lab->queries->len; i++)
      met =
          Z3_PAIR(mk_and, met,
                  bag_has_row(encoder, result_of(encoder, lab_query(lab, i))));
  bool is_encoded = !encoder->has_failed;
  require(formula, met);
  return is_encoded;
}

static Z3_ast value_in(Encoder *encoder, Z3_model model, Z3_ast term) {
  Z3_ast value = term;
  Z3(model_eval, model, term, true, &value);
  return value;
}

static bool is_true_in(Encoder *encoder, Z3_model model, Z3_ast term) {
  return Z3(get_bool_value, value_in(encoder, model, term)) == Z3_L_TRUE;
}

static Cell read_cell(Encoder *encoder, const Attribute *attribute,
                      Z3_ast value) {
  Schema *schema = &encoder->lab->schema;
  int64_t number = 0;
  if (attribute->domain.kind != KIND_TEXT) {
    Z3(get_numeral_int64, value, &number);
    return (Cell){.number = number / units_of(&attribute->domain)};
  }
  unsigned size = 0;
  const char *bytes = Z3(get_lstring, value, &size);
  char *text = (char *)arena_copy(&encoder->arena, bytes, size).data;
  // Where any letter will do, Z3 picks control characters.
  bool is_utf8 = g_utf8_validate(text, size, nullptr);
  for (unsigned i = 0; i < size; i++)
    if (text[i] & 0x80 ? !is_utf8 : g_ascii_iscntrl(text[i]) || text[i] == '\\')
      text[i] = (char)('a' + (uint8_t)text[i] % 26);
  return attribute_fit(schema, attribute, schema_text(schema, text));
}

static void read_model(Formula *formula, Data *data) {
  Encoder *encoder = &formula->encoder;
  Z3_model model = Z3(solver_get_model, formula->solver);
  Z3(model_inc_ref, model);
  data_clear(data);
  SCHEMA_EACH(relation, data->schema) {
    const Z3_ast *unknown = formula->unknowns[relation->index];
    for (const Tuple *tuple = encoder->tables[relation->index].first;
         tuple && is_true_in(encoder, model, tuple->is_present);
         tuple = tuple->next, unknown += relation->width) {
      uint32_t row = data_add_row(data, relation);
      for (size_t i = 0; i < relation->width; i++)
        if (!is_true_in(encoder, model, tuple->terms[i].is_null))
          data_row(data, relation, row)[i] =
              read_cell(encoder, &relation->attributes[i],
                        value_in(encoder, model, unknown[i]));
    }
  }
  Z3(model_dec_ref, model);
}

static Z3_lbool solve(Formula *formula, Search *search, size_t rows) {
  Encoder *encoder = &formula->encoder;
  Schema *schema = &search->lab->schema;
  encoder->tables = ARENA_NEW(&encoder->arena, Bag, schema->relation_count);
  formula->unknowns =
      ARENA_NEW(&encoder->arena, Z3_ast *, schema->relation_count);
  SCHEMA_EACH(relation, schema) { add_table(formula, relation, rows); }
  if (!require_goal(formula, search->judge.request->goal))
    return Z3_L_UNDEF;
  require_constraints(formula);
  int64_t milliseconds =
      (search->lab->deadline - g_get_monotonic_time()) / 1000;
  Z3(update_param_value, "timeout",
     arena_printf(&encoder->arena, "%" PRId64,
                  CLAMP(milliseconds, 1, INT32_MAX))
         .data);
  Z3_lbool answer = Z3(solver_check, formula->solver);
  if (answer == Z3_L_TRUE) {
    read_model(formula, search->candidate);
    search_consider(search);
  }
  return answer;
}

bool solver_try(Search *search) {
  const Request *request = search->judge.request;
  if (request->condition ||
      (request->goal != GOAL_WITNESS && search->lab->query_count != 2))
    return false;
  Z3Library z3;
  if (!load(&z3)) {
    search->searched.lacked_solver = true;
    return false;
  }
  Formula formula = {.encoder = {.z3 = &z3,
                                 .context = z3.mk_context(nullptr),
                                 .lab = search->lab}};
  Encoder *encoder = &formula.encoder;
  Z3(set_error_handler, nullptr);
  Z3_lbool answer = Z3_L_FALSE;
  for (size_t rows = 1; rows <= MOST_SOLVED_ROWS && answer != Z3_L_UNDEF &&
                        !search_is_done(search);
       rows++) {
    formula.solver = Z3(mk_simple_solver);
    Z3(solver_inc_ref, formula.solver);
    encoder->work = 0;
    if ((answer = solve(&formula, search, rows)) == Z3_L_FALSE)
      search->searched.solver_rows = rows;
    Z3(solver_dec_ref, formula.solver);
  }
  Z3(del_context);
  arena_free(&encoder->arena);
  return search_is_done(search);
}
