// Window definitions and their frames.

#include "harness/sql/bind/binder.h"
#include "harness/sql/tree/frame.h"

static void repair_bounds(Binder *binder, Sql *frame) {
  Sql *start = sql_child(frame, SQL_BOUND);
  Sql *current = sql_make(binder->arena, SQL_BOUND, "$ $",
                          sql_word(binder->arena, "CURRENT"),
                          sql_word(binder->arena, "ROW"));
  if (!sql_has_word(frame, "BETWEEN")) {
    if (bound_side(start) > BOUND_CURRENT)
      sql_last(start)->text = text_of("PRECEDING");
    return;
  }
  Sql *end = frame->children[4];
  if (bound_side(start) > bound_side(end)) {
    frame->children[2] = end;
    frame->children[4] = start;
  }
  if (bound_side(frame->children[2]) == BOUND_LAST)
    frame->children[2] = current;
  else if (bound_side(frame->children[4]) == BOUND_FIRST)
    frame->children[4] = current;
}

static void repair_frame(Binder *binder, Sql *window, Sql *frame) {
  repair_bounds(binder, frame);
  if (!sql_has_word(frame, "RANGE") || !frame_has_offset(frame))
    return;
  // An offset is measured on exactly one key.
  Sql *order = sql_child(window, SQL_ORDER_BY);
  if (order)
    sql_list(order)->count = 1;
  else
    sql_first(frame)->text = text_of("ROWS");
}

static Sql *find_window(Binder *binder, Sql *name) {
  const Scope *scope = binder->place.scope;
  const Sql *named =
      scope ? sql_list(sql_child(scope->node, SQL_WINDOW_CLAUSE)) : nullptr;
  if (!named)
    return nullptr;
  SQL_EACH(definition, named) {
    if (name_equal(sql_first(definition)->text, name->text))
      return sql_last(definition);
  }
  if (!binder->repairs)
    return nullptr;
  const Sql *chosen = named->children[choice_of(name) % named->count];
  name->text = sql_first(chosen)->text;
  return sql_last(chosen);
}

static void bind_window(Binder *binder, Sql *window) {
  Sql *base = sql_child(window, SQL_NAME);
  Sql *frame = sql_child(window, SQL_FRAME);
  if (binder->repairs) {
    sql_remove(window, base);
    if (frame)
      repair_frame(binder, window, frame);
  } else if (base) {
    window->referent = find_window(binder, base);
  }
  Place place = binder->place;
  binder->place.is_local = true;
  binder->place.takes_windows = false;
  bind_clause(binder, window);
  binder->place = place;
}

void bind_over(Binder *binder, Sql *over) {
  Sql *last = sql_last(over);
  if (last->kind == SQL_WINDOW)
    bind_window(binder, over->referent = last);
  else if (!(over->referent = find_window(binder, last)) && binder->repairs)
    *(over->referent = last) = *sql_make(binder->arena, SQL_WINDOW, "()");
}

void bind_window_clause(Binder *binder, Sql *clause) {
  if (clause)
    SQL_EACH(definition, sql_list(clause)) {
      if (!sql_first(definition)->spelled)
        sql_first(definition)->text = choose_alias(binder, "w");
      bind_window(binder, sql_last(definition));
    }
}
