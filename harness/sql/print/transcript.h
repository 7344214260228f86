// A script together with what it should give, ready to be written as a test.

#ifndef HARNESS_SQL_PRINT_TRANSCRIPT_H
#define HARNESS_SQL_PRINT_TRANSCRIPT_H

#include "harness/sql/subject.h"
#include "harness/sql/workspace.h"

typedef enum {
  ENTRY_RUNS,
  ENTRY_FAILS,
  ENTRY_GIVES_ROWS, // a query whose answer SQL fixes
  ENTRY_PAIRED,     // one of the two queries of a finding
  ENTRY_MASK,       // switches optimisations off
  ENTRY_LEFT_OUT,   // it never ends, or is no SQL
} EntryKind;

typedef struct {
  EntryKind kind;
  Text sql; // without its semicolon
  const Rows *rows;
  uint32_t mask;
} Entry;

typedef struct {
  GArray *entries;
  // Every library at hand has the bug, so the pair's rows may be wrong. Both
  // then have those of the second query.
  bool is_unsettled;
  Workspace workspace; // owns the texts and rows, and stays open
  Engine linked;
} Transcript;

// Of the finding's reproducer, or else of the input.
Transcript *transcript_new(const Subject *subject,
                           const CrawlfuzzPrint *request);
void transcript_free(Transcript *transcript);

#define TRANSCRIPT_EACH(entry, transcript)                                     \
  for (Entry * (entry) = (Entry *)(transcript)->entries->data;                 \
       (entry) && (entry) < &g_array_index((transcript)->entries, Entry,       \
                                           (transcript)->entries->len);        \
       (entry)++)

#endif
