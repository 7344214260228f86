// Trees to bytes (tape.h): the inverse of the walk.

#ifndef GRAMMAR_ENCODE_H
#define GRAMMAR_ENCODE_H

#include "grammar/grammar.h"

#include <glib.h>

// Appends the bytes that walk to this tree or subtree, walked or parsed. They
// are complete, so they mean the same wherever they are spliced in, and hold
// no delimiter. An ITEM on its own is written without its flag.
void encode_tree(const Grammar *grammar, const Node *tree, GString *tape);

// The pieces, for those who edit tapes or write them without a tree.

void encode_choice(const Block *block, uint32_t alternative, GString *tape);
// Whether a repeat takes a round that is not compulsory.
void encode_flag(const Block *block, bool again, GString *tape);
// For a hole or a token of several spellings. A symbol is below TAPE_VALUES;
// text may hold any bytes.
void encode_symbol(uint32_t symbol, GString *tape);
void encode_spelled(Text text, GString *tape);

#endif
