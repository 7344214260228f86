// USING and NATURAL: joins on the columns that both sides name alike.

#include "harness/sql/bind/binder.h"

typedef struct {
  Source *source;
  size_t position;
  size_t candidates;
} Side;

// Among the sources from `first` up to `end`.
static Side find_side(Source *first, const Source *end, Text name) {
  Side side = {};
  for (Source *source = first; source != end; source = source->next) {
    const Column *column = table_column(source->table, name);
    size_t position = column ? (size_t)(column - source->table->columns) : 0;
    if (!column || (source->sharing && source->sharing[position].is_hidden))
      continue;
    if (!side.candidates++)
      side = (Side){source, position, 1};
  }
  return side;
}

static Sharing *sharing_at(Arena *arena, Side side) {
  if (!side.source->sharing)
    side.source->sharing =
        ARENA_NEW(arena, Sharing, side.source->table->column_count);
  return &side.source->sharing[side.position];
}

static void share(Binder *binder, Sql *join, Side left, Side right) {
  Arena *arena = binder->arena;
  Sharing *sharing = sharing_at(arena, left);
  const Column *own = &left.source->table->columns[left.position];
  const Column *other = &right.source->table->columns[right.position];
  Sql *test =
      sql_make(arena, SQL_EQUALITY, "$ = $",
               scope_reference(arena, left.source, own, !sharing->merged),
               scope_reference(arena, right.source, other, true));
  join->referent =
      join->referent ? sql_make(arena, SQL_AND, "$ AND $", join->referent, test)
                     : test;
  sharing_at(arena, right)->is_hidden = true;
  if (!join_keeps_right(join))
    return;
  Column *merged = ARENA_NEW(arena, Column, 1);
  *merged = *(sharing->merged ? sharing->merged : own);
  merged->typing = typing_union(merged->typing, other->typing);
  sharing->merged = merged;
}

// The names that both sides have. NULL if one of them is ambiguous.
static Sql *common_names(Binder *binder, Source *left, Source *right) {
  Sql *names = sql_new_list(binder->arena);
  for (const Source *source = right; source; source = source->next)
    for (size_t i = 0; i < source->table->column_count; i++) {
      Text name = source->table->columns[i].name;
      size_t candidates = find_side(left, right, name).candidates;
      if (binder->repairs && candidates && (candidates > 1 || right->next))
        return nullptr;
      if (candidates)
        sql_append(binder->arena, names, sql_name(binder->arena, name));
    }
  return names;
}

static Sql *natural_word(const Sql *join) {
  SQL_EACH(word, sql_first(join)) {
    if (sql_is_word(word, "NATURAL"))
      return word;
  }
  return nullptr;
}

static void repair_using(Binder *binder, Sql *join, Source *left,
                         Source *right) {
  Sql *using = sql_child(join, SQL_USING), *natural = natural_word(join);
  Sql *common = common_names(binder, left, right);
  bool is_possible = common && common->count && !left->is_nested;
  if (natural && is_possible)
    join->count = 2;
  else
    sql_remove(sql_first(join), natural);
  if (!using || join->count == 2)
    return;
  if (!is_possible) {
    // Each draws a number, and compilers differ in the order of arguments.
    Sql *first = fresh_column(binder);
    *using = *sql_make(binder->arena, SQL_ON, "ON $",
                       sql_make(binder->arena, SQL_EQUALITY, "$ = $", first,
                                fresh_column(binder)));
    return;
  }
  Sql *names = sql_list(sql_last(using));
  names->count = MIN(names->count, common->count);
  SQL_EACH(name, names) {
    Sql *chosen = common->children[choice_of(name) % common->count];
    SQL_EACH(candidate, common) {
      chosen = name_equal(candidate->text, name->text) ? candidate : chosen;
    }
    name->text = chosen->text;
    sql_remove(common, chosen);
  }
}

void bind_using(Binder *binder, Sql *join, Source *left, Source *right) {
  if (!natural_word(join) && !sql_child(join, SQL_USING))
    return;
  if (binder->repairs)
    repair_using(binder, join, left, right);
  const Sql *names =
      natural_word(join)
          ? common_names(binder, left, right)
          : sql_list(sql_child(sql_child(join, SQL_USING), SQL_COLUMNS));
  if (names)
    SQL_EACH(name, names) {
      Side own = find_side(left, right, name->text);
      Side other = find_side(right, nullptr, name->text);
      if (own.source && other.source)
        share(binder, join, own, other);
    }
}
