// USING and NATURAL join the rows that the equalities they stand for do.

#include "harness/sql/oracles/rewrite.h"

static unsigned variants(const Sql *site) {
  if (site->kind != SQL_JOIN || !site->referent ||
      site->parent->parent->kind != SQL_FROM)
    return 0;
  // Another such join would find two columns of the name.
  SQL_EACH(join, site->parent) {
    if (join != site && join->kind == SQL_JOIN &&
        (join->referent || is_join_of(join, "NATURAL")))
      return 0;
  }
  const Sql *core = site->parent->parent->parent;
  return can_spell_results(core) && !reads_merged(core->parent) &&
         !reads_merged(core->scope->outputs);
}

static void check_with_on(Check *check, Sql *join, unsigned) {
  Arena *arena = check->arena;
  Sql *sign = sql_text(arena, "");
  SQL_EACH(word, sql_first(join)) {
    if (!sql_is_word(word, "NATURAL"))
      sql_append(arena, sign, word);
  }
  Sql *from = join->parent->parent, *core = from->parent;
  Clauses clauses = clauses_of(core);
  clauses.results = spelled_results(arena, core);
  clauses.from = sql_replace(
      arena, from, join,
      sql_text(arena, "$$ ON $", sign, join->children[1], join->referent));
  check_replacing(check, core, clauses_join(arena, clauses));
}

const Oracle oracle_using = {
    .about = {"using", "USING joins the rows that ON would"},
    .odds = 30,
    .variants = variants,
    .check = check_with_on,
};
