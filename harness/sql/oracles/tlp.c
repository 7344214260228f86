// A condition is true, false or NULL, so the three parts of a query together
// give the whole (ternary logic partitioning).

#include "harness/sql/oracles/conditions.h"
#include "harness/sql/oracles/rewrite.h"

// The parts joined by `sign`. `slot` is the condition of `clauses` to vary.
static Sql *parts(Arena *arena, Clauses *clauses, Sql **slot, Sql *condition,
                  const char *sign) {
  static const char *const cases[] = {"$", "NOT #", "# IS NULL"};
  Sql *compound = nullptr;
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    *slot = sql_text(arena, cases[i], condition);
    Sql *part = clauses_join(arena, *clauses);
    compound =
        compound ? sql_text(arena, "$$$", compound, sql_word(arena, sign), part)
                 : part;
  }
  *slot = nullptr;
  return compound;
}

static void check_parts(Check *check, Clauses *clauses, Sql **slot,
                        Sql *condition, const char *sign) {
  Sql *right = parts(check->arena, clauses, slot, condition, sign);
  check_queries(check, clauses_join(check->arena, *clauses), right);
}

static void check_groups(Check *check, const Sql *core, Clauses clauses,
                         Sql *condition) {
  Sql *keys = sql_new_list(check->arena), *numbers = sql_new_list(check->arena);
  SQL_EACH(key, clauses.keys) {
    sql_append(check->arena, keys, scope_term(check->arena, core->scope, key));
    sql_append(check->arena, numbers, sql_integer(check->arena, keys->count));
  }
  clauses = (Clauses){.results = keys, .from = clauses.from, .keys = numbers};
  check_parts(check, &clauses, &clauses.where, condition, "UNION");
}

static const char *combining_function(const Sql *call) {
  if (call->kind != SQL_CALL || !call->function ||
      call->function->kind != FUNCTION_AGGREGATE ||
      sql_child(call, SQL_DISTINCT))
    return nullptr;
  const char *name = call->function->name;
  if (g_str_equal(name, "count"))
    return "sum";
  return g_strv_contains(
             (const char *[]){"min", "max", "sum", "total", nullptr}, name)
             ? name
             : nullptr;
}

static void check_aggregate(Check *check, Sql *call, Sql *from,
                            Sql *condition) {
  Arena *arena = check->arena;
  Sql *part = sql_word(arena, "part");
  if (call->function->traits & TRAIT_COLLATES)
    part = sql_text(arena, "$ COLLATE $", part,
                    sql_name(arena, typing_collation(
                                        typing_of(sql_first(sql_list(call))))));
  Clauses clauses = {.results = sql_text(arena, "$ AS part", call),
                     .from = from};
  Sql *whole = sql_text(arena, "SELECT $$", call, from);
  Sql *name = sql_name(arena, text_of(combining_function(call)));
  check_queries(
      check, whole,
      sql_text(arena, "SELECT $($) FROM ($)", name, part,
               parts(arena, &clauses, &clauses.where, condition, "UNION ALL")));
}

static unsigned variants(const Sql *site) {
  if (!is_outer_core(site) || site->scope->has_windows)
    return 0;
  return conditions_count(site) + (sql_child(site, SQL_HAVING) != nullptr);
}

static void check_core(Check *check, Sql *core, unsigned variant) {
  Arena *arena = check->arena;
  Clauses clauses = clauses_of(core);
  if (clauses.having && !variant) {
    clauses.distinct = nullptr;
    check_parts(check, &clauses, &clauses.having, clauses.having, "UNION ALL");
    return;
  }
  Sql *condition =
      conditions_at(arena, core, variant - (clauses.having != nullptr));
  if (clauses.keys)
    check_groups(check, core, clauses, condition);
  else if (!core->scope->is_aggregate)
    check_parts(check, &clauses, &clauses.where, condition,
                clauses.distinct ? "UNION" : "UNION ALL");
  else if (combining_function(sql_last(core->scope->outputs)))
    check_aggregate(check, sql_last(core->scope->outputs), clauses.from,
                    condition);
}

const Oracle oracle_tlp = {
    .about = {"tlp", "the rows where a condition is true, false and NULL make "
                     "up the whole"},
    .odds = 12,
    .variants = variants,
    .check = check_core,
};
