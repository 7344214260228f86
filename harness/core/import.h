// Turns the target's own text into a path.

#ifndef HARNESS_CORE_IMPORT_H
#define HARNESS_CORE_IMPORT_H

#include "harness/core/run.h"

#include <glib.h>

// Returns a path with its header and a frame for each piece that the target's
// `split` cuts. A piece that cannot be parsed or encoded is left out, with a
// Note appended to `notes`; g_free their reasons.
GByteArray *import_text(const Session *session, CrawlfuzzText text,
                        GArray *notes);

#endif
