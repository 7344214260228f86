// Cuts users' files into statements: SQL scripts, dumps and sqllogictest files.

#ifndef HARNESS_SQL_TREE_SCRIPT_H
#define HARNESS_SQL_TREE_SCRIPT_H

#include "grammar/arena.h"
#include "grammar/text.h"

#include <stdio.h>

// Takes the next statement off `rest`, without its semicolon or the comments
// around it. A dot command is a statement too. NULL data means the end.
Text script_next_statement(Text *rest);

// The statement without comments, on one line, with a NUL after it. A line
// break in a string becomes a call of char().
Text script_flatten(Arena *arena, Text statement);

// If `file` is in sqllogictest's format, writes the statements that it has for
// SQLite as a script, each on the line where it was.
void script_convert_sqllogictest(Text file, FILE *script);

#endif
