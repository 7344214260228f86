// Other releases of the library under test, on which each finding is tried.
// Findings that were fixed in different releases are different bugs.

#ifndef HARNESS_CLI_CAMPAIGN_RELEASES_H
#define HARNESS_CLI_CAMPAIGN_RELEASES_H

#include "harness/core/record.h"

#include <glib.h>

// A Session for each file that matches one of the shell `patterns` (which may
// be NULL), and for each of the session's libraries if it has several. They are
// sorted by version.
GPtrArray *releases_open(const Session *session, char **patterns,
                         CrawlfuzzError *error);

// A copy of the record, with details that say which releases have its fault.
Record *releases_annotate(GPtrArray *releases, const Record *record,
                          double timeout);
// The release from which on the fault is gone, words to the effect that there
// is none, or NULL if no newer release was tried.
const char *releases_fix(const Record *record);

#endif
