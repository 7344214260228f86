#include "grammar/lexer.h"

#include "grammar/automaton.h"
#include "grammar/vector.h"

enum {
  REPLACEMENT_CHARACTER = 0xfffd,
  // A rule may match nothing in order to change the mode, but not for ever.
  MAX_EMPTY_MATCHES = 64,
};

struct Lexer {
  Automaton *automaton;
  Text text;
  uint32_t offset;
  uint32_t empty_matches; // at that offset
  uint32_t mode;
  VECTOR(uint32_t) outer_modes;
};

Lexer *lexer_new(const Grammar *grammar) {
  Lexer *lexer = g_new0(Lexer, 1);
  lexer->automaton = automaton_new(grammar);
  return lexer;
}

void lexer_free(Lexer *lexer) {
  if (!lexer)
    return;
  automaton_free(lexer->automaton);
  g_free(lexer->outer_modes.items);
  g_free(lexer);
}

typedef struct {
  uint32_t code, size;
} Character;

static Character character_at(Text text, size_t offset) {
  const char *bytes = text.data + offset;
  if ((uint8_t)*bytes < AUTOMATON_ASCII)
    return (Character){(uint8_t)*bytes, 1};
  gunichar code =
      g_utf8_get_char_validated(bytes, (gssize)(text.size - offset));
  if (code >= AUTOMATON_EOF)
    return (Character){REPLACEMENT_CHARACTER, 1};
  return (Character){code, (uint32_t)(g_utf8_next_char(bytes) - bytes)};
}

static inline LexerMatch match_from(Automaton *automaton, AutomatonState *state,
                                    Text text) {
  LexerMatch match = {.lexeme = state->lexeme};
  for (size_t offset = 0; state->thread_count && offset < text.size;) {
    uint8_t byte = (uint8_t)text.data[offset];
    if (byte < AUTOMATON_ASCII && state->ascii[byte]) {
      state = state->ascii[byte];
      offset++;
    } else {
      Character character = character_at(text, offset);
      state = automaton_move(automaton, state, character.code);
      offset += character.size;
    }
    if (state->lexeme)
      match = (LexerMatch){state->lexeme, .size = offset};
  }
  if (state->awaits_eof) {
    const Lexeme *last =
        automaton_move(automaton, state, AUTOMATON_EOF)->lexeme;
    if (last)
      match = (LexerMatch){last, .size = text.size};
  }
  match.open = state->thread_count > 0;
  return match;
}

LexerMatch lexer_match(Lexer *lexer, uint32_t mode, Text text) {
  return match_from(lexer->automaton, automaton_start(lexer->automaton, mode),
                    text);
}

void lexer_start(Lexer *lexer, Text text) {
  lexer->text = text;
  lexer->offset = lexer->empty_matches = 0;
  lexer->mode = lexer->outer_modes.count = 0;
}

static void change_mode(Lexer *lexer, const Alternative *alternative) {
  for (uint32_t i = 0; i < alternative->command_count; i++) {
    LexerCommand command = alternative->commands[i];
    if (command.kind == COMMAND_PUSH_MODE)
      VECTOR_ADD(lexer->outer_modes) = lexer->mode;
    if (command.kind == COMMAND_PUSH_MODE || command.kind == COMMAND_MODE)
      lexer->mode = command.argument;
    if (command.kind == COMMAND_POP_MODE && lexer->outer_modes.count)
      lexer->mode = lexer->outer_modes.items[--lexer->outer_modes.count];
  }
}

// Moves past one match, or returns NULL.
static const Lexeme *advance(Lexer *lexer) {
  Text rest = {lexer->text.data + lexer->offset,
               lexer->text.size - lexer->offset};
  LexerMatch match = lexer_match(lexer, lexer->mode, rest);
  if (!match.lexeme)
    return nullptr;
  if (match.size)
    lexer->empty_matches = 0;
  else if (!match.lexeme->changes_mode ||
           ++lexer->empty_matches > MAX_EMPTY_MATCHES)
    return nullptr;
  if (match.lexeme->changes_mode)
    change_mode(lexer, match.lexeme->alternative);
  lexer->offset += (uint32_t)match.size;
  return match.lexeme;
}

Token lexer_next(Lexer *lexer) {
  uint32_t begin = lexer->offset;
  while (lexer->offset < lexer->text.size) {
    const Lexeme *lexeme = advance(lexer);
    if (!lexeme) {
      begin = lexer->offset;
      lexer->offset += character_at(lexer->text, begin).size;
      return (Token){GRAMMAR_NONE, begin, lexer->offset};
    }
    if (lexeme->more)
      continue;
    if (!lexeme->hidden)
      return (Token){lexeme->type, begin, lexer->offset};
    begin = lexer->offset;
  }
  // Text that `more` left over belongs to no token.
  return (Token){begin < lexer->offset ? GRAMMAR_NONE : TOKEN_EOF, begin,
                 lexer->offset};
}
