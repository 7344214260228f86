// Turns a user's file into the target's own text, and that into a path.

#ifndef HARNESS_CORE_IMPORT_H
#define HARNESS_CORE_IMPORT_H

#include "harness/core/run.h"

#include <glib.h>

// The file less its BOM, as UTF-8 if it was UTF-16, and converted by the
// target. NULL if the target refuses it.
GString *import_file(const Session *session, const char *name,
                     CrawlfuzzText file, CrawlfuzzError *error);

// Returns a path with its header and a frame for each piece that the target's
// `split` cuts. A piece that cannot be parsed or encoded is left out, with a
// Note appended to `notes`.
GString *import_text(const Session *session, CrawlfuzzText text, GArray *notes);

// An empty array of notes that frees their reasons itself.
GArray *import_notes_new(void);

#endif
