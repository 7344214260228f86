#include "grammar/g4/analyse.h"
#include "grammar/spell.h"

// These bound the search for a token's one spelling.
enum { MAX_LITERAL_DEPTH = 16, MAX_LITERAL_STEPS = 4096 };

typedef struct {
  const Grammar *grammar;
  GString *text;
  uint32_t steps;
  bool either_case; // some letter came from a choice such as [sS]
} Literal;

static bool append_character(Literal *literal, const CharSet *set) {
  uint32_t character = set->written;
  if (character == GRAMMAR_NONE && set->size) {
    character = set->ranges[0].first;
    bool pair = set->size == 2 && set->range_count == 2 &&
                g_unichar_tolower(character) == set->ranges[1].first;
    if (set->size > 1 && !pair)
      return false;
    literal->either_case |= pair;
  }
  g_string_append_unichar(literal->text, character);
  return true;
}

static bool append_block(Literal *literal, const Block *block, int depth);

static bool append_alternative(Literal *literal, const Alternative *alternative,
                               int depth) {
  const Grammar *grammar = literal->grammar;
  for (uint32_t i = 0; i < alternative->element_count; i++) {
    Element element = alternative->elements[i];
    if (element.kind == ELEMENT_TOKEN || element.kind == ELEMENT_REPEAT ||
        depth > MAX_LITERAL_DEPTH || ++literal->steps > MAX_LITERAL_STEPS)
      return false;
    if (!(element.kind == ELEMENT_CHARS
              ? append_character(literal, &grammar->sets[element.index])
              : append_block(literal, &grammar->blocks[element.index],
                             depth + 1)))
      return false;
  }
  return true;
}

static bool same_but_for_case(Text a, Text b) {
  for (size_t i = 0; a.size == b.size && i < a.size; i++)
    if (g_ascii_tolower(a.data[i]) != g_ascii_tolower(b.data[i]))
      return false;
  return a.size == b.size;
}

static bool append_block(Literal *literal, const Block *block, int depth) {
  GString *text = literal->text;
  size_t start = text->len, end = start;
  for (uint32_t i = 0; i < block->alternative_count; i++) {
    if (block->alternatives[i].cost >= COST_NEVER ||
        !append_alternative(literal, &block->alternatives[i], depth))
      return false;
    if (i == 0)
      end = text->len;
    else if (!same_but_for_case((Text){text->str + start, end - start},
                                (Text){text->str + end, text->len - end}))
      return false;
    literal->either_case |= i > 0;
    g_string_truncate(text, end);
  }
  return true;
}

// A lone [xX] is a choice of two letters, not a keyword.
static Text only_spelling(const Grammar *grammar,
                          const Alternative *alternative, GString *scratch) {
  Literal literal = {.grammar = grammar, .text = g_string_truncate(scratch, 0)};
  if (!append_alternative(&literal, alternative, 0) ||
      (literal.either_case && scratch->len < 2))
    return (Text){};
  return text_in(scratch);
}

// A token that a `more` rule begins has more text than its own rule shows.
static void mark_continued(const Rule *rule, const Alternative *alternative,
                           bool *continued) {
  uint32_t mode = rule->mode;
  for (uint32_t i = 0; i < alternative->command_count; i++) {
    LexerCommand command = alternative->commands[i];
    if (command.kind == COMMAND_POP_MODE)
      return;
    if (command.kind == COMMAND_MODE || command.kind == COMMAND_PUSH_MODE)
      mode = command.argument;
  }
  continued[mode] = true;
}

static void add_spelling(Arena *arena, TokenType *token, Text text) {
  if (!token->reaches_parser && text.data)
    token->literal = arena_copy(arena, text.data, text.size);
  else if (!text.data || !text_equal(text, token->literal))
    token->literal = (Text){};
  token->reaches_parser = true;
}

void analyse_tokens(Grammar *grammar) {
  g_autofree bool *continued = g_new0(bool, grammar->mode_count);
  g_autoptr(GString) scratch = g_string_new(nullptr);
  g_autoptr(GArray) lexemes = spell_lexemes(grammar);
  const Lexeme *first = (const Lexeme *)lexemes->data,
               *end = first + lexemes->len;
  for (const Lexeme *lexeme = first; lexeme < end; lexeme++)
    if (lexeme->more)
      mark_continued(lexeme->rule, lexeme->alternative, continued);
  for (const Lexeme *lexeme = first; lexeme < end; lexeme++)
    if (!lexeme->more && !lexeme->hidden && lexeme->type != TOKEN_EOF)
      add_spelling(&grammar->arena, (TokenType *)&grammar->tokens[lexeme->type],
                   continued[lexeme->rule->mode]
                       ? (Text){}
                       : only_spelling(grammar, lexeme->alternative, scratch));
}

void analyse_spellings(Grammar *grammar) {
  Speller *speller = speller_new(grammar);
  g_autoptr(GString) text = g_string_new(nullptr);
  for (uint32_t type = TOKEN_EOF + 1; type < grammar->token_count; type++) {
    TokenType *token = (TokenType *)&grammar->tokens[type];
    if (token->reaches_parser)
      token->reaches_parser = speller_sample(speller, type, 0, text);
  }
  speller_free(speller);
}
