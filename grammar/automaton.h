// The deterministic automaton of a grammar's lexer rules. A state or a move is
// built when it is first needed, so a new automaton costs next to nothing.

#ifndef GRAMMAR_AUTOMATON_H
#define GRAMMAR_AUTOMATON_H

#include "grammar/lexer.h"

#include <glib.h>

enum {
  AUTOMATON_ASCII = 128,
  AUTOMATON_EOF = 0x110000, // the character after the last of a text
};

typedef struct Automaton Automaton;
typedef struct Thread Thread;

typedef struct AutomatonState {
  const Lexeme *lexeme; // what the text read so far is, or NULL
  // The ways in which a match may go on, best first.
  const Thread *threads;
  uint32_t thread_count;
  bool awaits_eof;
  // The moves built so far.
  struct AutomatonState *ascii[AUTOMATON_ASCII];
  GArray *wide;
} AutomatonState;

Automaton *automaton_new(const Grammar *grammar);
void automaton_free(Automaton *automaton);

AutomatonState *automaton_start(Automaton *automaton, uint32_t mode);
// Never NULL: a dead end is a state with no lexeme and no threads.
AutomatonState *automaton_move(Automaton *automaton, AutomatonState *state,
                               uint32_t character);

#endif
