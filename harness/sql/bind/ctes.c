// WITH: common table expressions, recursive ones included.

#include "harness/sql/bind/binder.h"

static Sql *depth_column(Arena *arena, Text cte) {
  return sql_make(arena, SQL_COLUMN, "$.$", sql_leaf(arena, SQL_QUALIFIER, cte),
                  sql_name(arena, text_of("depth")));
}

static void drop_stars(Binder *binder, Sql *results, size_t width) {
  resize_list(binder, results, width, fresh_column);
  SQL_EACH(result, results) {
    if (result->kind != SQL_RESULT)
      *result = *fresh_result(binder);
  }
}

// Makes the second arm read the CTE, and counts its rounds so that they end.
static void make_recursive(Binder *binder, Sql *select, Text name) {
  Arena *arena = binder->arena;
  Sql *start = sql_first(select), *step = select->children[2];
  size_t width = sql_list(start)->count;
  drop_stars(binder, sql_list(start), width);
  drop_stars(binder, sql_list(step), width);
  Sql *alias =
      sql_make(arena, SQL_ALIAS, "AS $", sql_name(arena, text_of("depth")));
  sql_append(arena, sql_list(start),
             sql_make(arena, SQL_RESULT, "$$", sql_integer(arena, 0), alias));
  Sql *next = sql_make(arena, SQL_SUM, "$ + $", depth_column(arena, name),
                       sql_integer(arena, 1));
  sql_append(arena, sql_list(step), sql_make(arena, SQL_RESULT, "$", next));

  sql_last(sql_child(step, SQL_FROM))->children[0] =
      sql_make(arena, SQL_TABLE_SOURCE, "$", sql_name(arena, name));
  Sql *bound = sql_make(arena, SQL_ORDERING, "$ < $", depth_column(arena, name),
                        sql_integer(arena, 2));
  Sql *where = sql_child(step, SQL_WHERE);
  if (where)
    sql_wrap(arena, sql_operand(where), SQL_AND, "$ AND $", bound);
  else
    sql_append(arena, step, sql_make(arena, SQL_WHERE, "WHERE $", bound));
}

static void bind_cte(Binder *binder, Sql *node) {
  Table *table = (Table *)node->table;
  Sql *select = sql_child(sql_last(node), SQL_SELECT);
  if (node->kind == SQL_RECURSIVE_CTE)
    make_recursive(binder, select, table->name);
  node->kind = SQL_CTE;
  const Sql *names = sql_child(node, SQL_COLUMNS);
  table->kind = bind_select(binder, select,
                            (Shape){.width = names ? sql_list(names)->count : 0,
                                    .needs_names = true,
                                    .recursive = table,
                                    .names = names})
                    ->kind;
  for (Cte *cte = binder->ctes; cte; cte = cte->next)
    cte->is_ready |= cte->table == table;
}

void bind_with(Binder *binder, Sql *with) {
  if (!with)
    return;
  // Each can name the others, even later ones.
  SQL_EACH(node, sql_list(with)) {
    Sql *name = sql_first(node);
    if (!name->spelled)
      name->text = choose_alias(binder, "q");
    Cte *cte = ARENA_NEW(binder->arena, Cte, 1);
    *cte =
        (Cte){binder->ctes, table_new(binder->arena, TABLE_UNKNOWN, 0), false};
    cte->table->name = name->text;
    cte->table->definition = node;
    node->table = cte->table;
    binder->ctes = cte;
  }
  // SQLite looks up their outer columns where they are used, not here.
  Place place = binder->place;
  binder->place = (Place){};
  SQL_EACH(node, sql_list(with)) { bind_cte(binder, node); }
  binder->place = place;
}
