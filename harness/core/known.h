// The signatures that a bare harness steps over: CRAWLFUZZ_KNOWN.

#ifndef HARNESS_CORE_KNOWN_H
#define HARNESS_CORE_KNOWN_H

#include "crawlfuzz.h"

#include <glib.h>

// Adds tokens (signature.h) to a set that owns its strings. Commas or colons
// separate the items of `list`. Each is a token, a text file of tokens, a
// finding.pb, or the folder of a finding or a campaign.
bool known_add(GHashTable *tokens, const char *list, CrawlfuzzError *error);

#endif
