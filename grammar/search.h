// Finds the best way through a program for a list of tokens.

#ifndef GRAMMAR_SEARCH_H
#define GRAMMAR_SEARCH_H

#include "grammar/lexer.h"
#include "grammar/program.h"

typedef struct Event Event;
typedef struct Note Note;

typedef enum { SEARCH_FOUND, SEARCH_NO_WAY, SEARCH_TOO_AMBIGUOUS } SearchResult;

// Ready for use when zeroed.
typedef struct {
  // Once found: the choices of the steps whose menus had several options, as a
  // stack with the first on top. A call of a rule with operators begins with
  // its operators, outermost first, and then PROGRAM_EXIT.
  VECTOR(uint32_t) choices;
  uint32_t furthest; // otherwise: the token that no way got past

  VECTOR(Event) events;
  VECTOR(Note) notes;
  VECTOR(uint32_t) first_notes; // by token
  VECTOR(uint32_t) pending;     // events that wait while choices are listed
} Search;

// The last token is EOF, or one that no rule matches.
SearchResult search_run(Search *search, Program *program, const Token *tokens,
                        uint32_t token_count);
void search_clear(Search *search);

#endif
