// What is under test: one SQLite or several, and the SQL that the first speaks.

#ifndef HARNESS_SQL_SUBJECT_H
#define HARNESS_SQL_SUBJECT_H

#include "harness/sql/language/language.h"

enum { MOST_ENGINES = 32 };

typedef struct {
  Engine engines[MOST_ENGINES];
  size_t engine_count;
  Language *language;
  char *name;
} Subject;

bool subject_open(Subject *subject, const CrawlfuzzOptions *options,
                  CrawlfuzzError *error);
void subject_close(Subject *subject);

#endif
