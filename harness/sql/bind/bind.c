#include "harness/sql/bind/binder.h"

void bind_statement(Binder *binder, Sql *statement) {
  switch (statement->kind) {
  case SQL_SELECT:
    bind_select(binder, statement, (Shape){});
    break;
  case SQL_INSERT:
    bind_insert(binder, statement);
    break;
  case SQL_UPDATE:
  case SQL_DELETE:
    bind_update(binder, statement);
    break;
  case SQL_CREATE_TABLE:
    bind_create_table(binder, statement);
    break;
  case SQL_CREATE_VIRTUAL_TABLE:
    bind_virtual_table(binder, statement);
    break;
  case SQL_CREATE_INDEX:
    bind_create_index(binder, statement);
    break;
  case SQL_CREATE_VIEW:
  case SQL_CREATE_TABLE_AS:
    bind_create_view(binder, statement);
    break;
  case SQL_CREATE_TRIGGER:
    bind_create_trigger(binder, statement);
    break;
  case SQL_REFILL:
    if (binder->repairs)
      repair_refill(binder, statement);
    break;
  default:
    if (binder->repairs)
      repair_upkeep(binder, statement);
  }
}

static Binder binder_in(const Surroundings *surroundings) {
  return (Binder){.surroundings = surroundings,
                  .language = surroundings->language,
                  .catalog = surroundings->catalog,
                  .arena = surroundings->arena};
}

bool bind_written(const Surroundings *surroundings, Sql *statement) {
  Binder binder = binder_in(surroundings);
  bind_statement(&binder, statement);
  return !binder.met_unknown_table;
}

bool bind_generated(const Surroundings *surroundings, Sql *statement,
                    uint64_t seed) {
  Binder binder = binder_in(surroundings);
  binder.repairs = true;
  binder.random.state = seed;
  bind_statement(&binder, statement);
  return !binder.is_useless;
}
