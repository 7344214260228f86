// Users' SQL as bound trees and prepared statements, or a clear refusal.

#ifndef HARNESS_SQL_EQUIV_LAB_COMPILE_H
#define HARNESS_SQL_EQUIV_LAB_COMPILE_H

#include "harness/sql/equiv/lab/lab.h"

// Runs the problem's CREATE statements.
bool compile_schema(Lab *lab);
// `dialect` is the passage's own: rules are always SQLite's.
bool compile_query(Lab *lab, const Passage *passage, Dialect dialect,
                   Prepared *query);
// The problem's condition over the results of the compiled queries.
bool compile_condition(Lab *lab, Prepared *condition);
// SQL that we wrote; NULL if SQLite refuses it.
sqlite3_stmt *compile_text(Lab *lab, Text sql);

#endif
