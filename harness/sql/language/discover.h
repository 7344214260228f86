// Finds out what a library has by trying it.

#ifndef HARNESS_SQL_LANGUAGE_DISCOVER_H
#define HARNESS_SQL_LANGUAGE_DISCOVER_H

#include "harness/sql/language/language.h"

// Marks the rules that it lacks, and lists its functions, collations and
// modules.
void discover(Language *language, Database *database);
// The quick part of that, which is enough to read SQL that the library accepts.
void discover_functions(Language *language, Database *database);

// Stops generating what has this name. Returns false if nothing has.
bool discover_leave_out(Language *language, const char *name);

#endif
