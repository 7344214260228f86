// Literals and character sets, from their spelling to ranges of code points.
// A set under construction is a GArray of CharRange in any order.

#ifndef GRAMMAR_G4_CHARS_H
#define GRAMMAR_G4_CHARS_H

#include "grammar/grammar.h"

#include <glib.h>

enum { LAST_CODE_POINT = 0x10FFFF };

// Moves past one character or escape. GRAMMAR_NONE if it is malformed.
uint32_t chars_decode(const char **cursor);

// With `fold`, adds the other letter case too.
void chars_add_range(GArray *ranges, CharRange range, bool fold);
// Adds a set such as [a-z\p{Greek}].
bool chars_add_set(GArray *ranges, const char *set, bool fold,
                   CrawlfuzzError *error);
// Adds a Unicode property, by any name that may stand in \p{...}.
bool chars_add_property(GArray *ranges, const char *name,
                        CrawlfuzzError *error);
void chars_negate(GArray *ranges);
CharSet chars_finish(Arena *arena, GArray *ranges);

#endif
