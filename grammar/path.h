// A path is an optional header, then frames between TAPE_DELIMITER bytes.

#ifndef GRAMMAR_PATH_H
#define GRAMMAR_PATH_H

#include "grammar/grammar.h"

#include <glib.h>

// A magic number, the grammar's fingerprint and a checksum of that.
enum { PATH_HEADER_SIZE = 16 };

void path_append_header(GString *path, const Grammar *grammar);
// Writes an empty frame as a single 0, which means the same.
void path_append_frame(GString *path, Text frame);

// The frames of any bytes: what follows the header, if they start with its
// magic number. Neither fingerprint nor checksum matters here.
Text path_body(Text path);
// Moves `body` past its next frame. Empty frames do not count.
bool path_next_frame(Text *body, Text *frame);

// False if the header is missing or damaged.
bool path_fingerprint(Text path, uint64_t *fingerprint);
// Fails only for an intact header of another grammar. `name` is for the error.
bool path_check(Text path, const Grammar *grammar, const char *name,
                CrawlfuzzError *error);

#endif
