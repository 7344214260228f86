// Reads the catalog from the database, after changes that are hard to follow.

#ifndef HARNESS_SQL_CATALOG_LOAD_H
#define HARNESS_SQL_CATALOG_LOAD_H

#include "harness/sql/bind/bind.h"

void catalog_load(Language *language, Database *database,
                  const Surroundings *surroundings);

#endif
