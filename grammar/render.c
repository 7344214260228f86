// The tokens are first written with the usual spaces, and lexed once. Only if
// that gives other tokens are they placed one by one, trying other gaps and
// other spellings.

#include "grammar/render.h"

#include "grammar/generate.h"
#include "grammar/spell.h"

#include <xxhash.h>

enum {
  HOLE_BUDGET = 8,
  MAX_HOLE_DEPTH = 16,
  RESPELLINGS = 8,
  // How many tokens back a new one can still change a match.
  MAX_REACH = 16,
  ASCII_SIZE = 128,
};

typedef struct {
  uint32_t type; // GRAMMAR_NONE for text that is taken on trust
  Text text;
  size_t end;   // in the output
  Reading read; // just before it and its gap
} Piece;

typedef enum { UNKNOWN, ENDS, UNSURE } Ending;

struct Renderer {
  const Grammar *grammar;
  Speller *speller;
  Walker *walker; // derives the holes
  Piece *pieces;
  size_t count, capacity;
  bool sound;  // no token follows EOF, and every hole has a derivation
  bool ended;  // EOF has been met
  bool spaced; // the default mode hides a space
  // An Ending by literal token and next byte, in the default mode. The row of
  // TOKEN_EOF stands for a space.
  uint8_t (*endings)[ASCII_SIZE];
  GString *spelling;
  Arena arena;
};

static const Modes default_mode = {};

static bool hides(Renderer *renderer, uint32_t mode, const char *text) {
  const Lexeme *lexeme =
      lexer_match(speller_lexer(renderer->speller), mode, text_of(text)).lexeme;
  return lexeme && lexeme->hidden && !lexeme->more && !lexeme->changes_mode;
}

Renderer *renderer_new(const Grammar *grammar) {
  Renderer *renderer = g_new(Renderer, 1);
  *renderer =
      (Renderer){.grammar = grammar,
                 .speller = speller_new(grammar),
                 .walker = walker_new(grammar),
                 .endings = g_malloc0_n(grammar->token_count, ASCII_SIZE),
                 .spelling = g_string_new(nullptr)};
  renderer->spaced = hides(renderer, 0, " ");
  return renderer;
}

void renderer_free(Renderer *renderer) {
  if (!renderer)
    return;
  speller_free(renderer->speller);
  walker_free(renderer->walker);
  g_string_free(renderer->spelling, true);
  arena_free(&renderer->arena);
  g_free(renderer->endings);
  g_free(renderer->pieces);
  g_free(renderer);
}

// Pieces ---------------------------------------------------------------------

static void add_piece(Renderer *renderer, uint32_t type, Text text) {
  if (renderer->count == renderer->capacity) {
    renderer->capacity = 2 * renderer->capacity + 64;
    renderer->pieces = g_renew(Piece, renderer->pieces, renderer->capacity);
  }
  Piece *piece = &renderer->pieces[renderer->count++];
  piece->type = type;
  piece->text = text;
  renderer->sound &= !renderer->ended;
}

static void collect(Renderer *renderer, const Node *tree, int depth);

static void derive_hole(Renderer *renderer, const Node *hole, int depth) {
  if (depth == MAX_HOLE_DEPTH ||
      renderer->grammar->blocks[hole->symbol].cost >= COST_NEVER) {
    renderer->sound = false;
    return;
  }
  // Being thrifty, it leaves few texts in the walker to be copied.
  Generation how = {.random = &(Random){hole->choice},
                    .budget = hole->choice && !depth ? HOLE_BUDGET : 0,
                    .thrifty = true};
  const Node *walked = generate_tree(
      renderer->walker, (Element){ELEMENT_BLOCK, hole->symbol}, &how);
  Node *body = ARENA_NEW(&renderer->arena, Node, walked->size);
  for (uint32_t i = 0; i < walked->size; i++) {
    body[i] = walked[i];
    if (body[i].text.data)
      body[i].text =
          arena_copy(&renderer->arena, body[i].text.data, body[i].text.size);
  }
  collect(renderer, body, depth + 1);
}

static void collect(Renderer *renderer, const Node *tree, int depth) {
  const TokenType *tokens = renderer->grammar->tokens;
  for (const Node *node = tree, *end = tree + tree->size; node < end; node++) {
    if (node->kind == CRAWLFUZZ_TOKEN && node->symbol == TOKEN_EOF)
      renderer->ended = true;
    else if (node->kind == CRAWLFUZZ_TOKEN)
      add_piece(renderer,
                tokens[node->symbol].given ? GRAMMAR_NONE : node->symbol,
                node->text);
    else if (node->kind == CRAWLFUZZ_HOLE && node->text.data)
      add_piece(renderer, GRAMMAR_NONE, node->text);
    else if (node->kind == CRAWLFUZZ_HOLE)
      derive_hole(renderer, node, depth);
  }
}

// Spacing is only for the eye here; the lexer has the last word.
static bool wants_space(Text left, Text right) {
  enum { HUGS_NEXT = 1, HUGS_PREVIOUS = 2, BOTH = 3 };
  static const uint8_t hugs[UINT8_MAX + 1] = {
      ['('] = HUGS_NEXT,     ['['] = HUGS_NEXT,     [')'] = HUGS_PREVIOUS,
      [']'] = HUGS_PREVIOUS, [','] = HUGS_PREVIOUS, [';'] = HUGS_PREVIOUS,
      [' '] = BOTH,          ['\t'] = BOTH,         ['\n'] = BOTH,
      ['\r'] = BOTH};
  if (!left.size || !right.size)
    return false;
  uint8_t last = (uint8_t)left.data[left.size - 1], next = (uint8_t)*right.data;
  // Beside a digit, a dot that hugged would often become part of a number.
  if (last == '.' && left.size == 1)
    return g_ascii_isdigit(next);
  if (next == '.' && right.size == 1)
    return g_ascii_isdigit(last);
  return !((hugs[last] & HUGS_NEXT) | (hugs[next] & HUGS_PREVIOUS));
}

static void write_plainly(Renderer *renderer, GString *out) {
  Piece *first = renderer->pieces, *end = first + renderer->count;
  size_t size = out->len, most = size + renderer->count;
  for (const Piece *piece = first; piece < end; piece++)
    most += piece->text.size;
  char *text = g_string_set_size(out, most)->str;
  for (Piece *piece = first; piece < end; piece++) {
    text[size] = ' ';
    size += renderer->spaced && piece > first &&
            wants_space(piece[-1].text, piece->text);
    memcpy(text + size, piece->text.data, piece->text.size);
    piece->end = size += piece->text.size;
  }
  g_string_truncate(out, size);
}

// Checking -------------------------------------------------------------------

// Whether the next byte ends this literal, or space, whatever may follow it.
static bool surely_ends(Renderer *renderer, uint32_t row, const char *text,
                        size_t size) {
  uint8_t next = (uint8_t)text[size];
  if (!next || next >= ASCII_SIZE)
    return false;
  uint8_t *ending = &renderer->endings[row][next];
  if (*ending == UNKNOWN) {
    LexerMatch match = lexer_match(speller_lexer(renderer->speller), 0,
                                   (Text){text, size + 1});
    const Lexeme *lexeme = match.lexeme;
    bool ends = lexeme && match.size == size && !match.open && !lexeme->more &&
                !lexeme->changes_mode &&
                (row == TOKEN_EOF ? lexeme->hidden
                                  : !lexeme->hidden && lexeme->type == row);
    *ending = ends ? ENDS : UNSURE;
  }
  return *ending == ENDS;
}

// Reads the piece and its gap, and says whether the lexer agrees with it.
static bool read_piece(Renderer *renderer, const Piece *piece,
                       const GString *out, Reading *reading) {
  if (piece->type == GRAMMAR_NONE) {
    reading->offset = piece->end;
    return true;
  }
  if (!reading->modes->current) {
    const char *at = out->str + reading->offset;
    Text text = piece->text;
    if (*at == ' ' && reading->offset + 1 + text.size == piece->end &&
        surely_ends(renderer, TOKEN_EOF, at, 1))
      at = out->str + ++reading->offset;
    if (text.data == renderer->grammar->tokens[piece->type].literal.data &&
        reading->offset + text.size == piece->end &&
        surely_ends(renderer, piece->type, at, text.size)) {
      reading->offset = piece->end;
      return true;
    }
  }
  return speller_read(renderer->speller, &renderer->arena, text_in(out),
                      reading) == piece->type &&
         reading->offset == piece->end;
}

static bool reads_back(Renderer *renderer, const GString *out, size_t start) {
  Reading reading = {.modes = &default_mode, .offset = start};
  for (size_t i = 0; i < renderer->count; i++)
    if (!read_piece(renderer, &renderer->pieces[i], out, &reading))
      return false;
  return true;
}

// Placing one by one ---------------------------------------------------------

typedef struct {
  Renderer *renderer;
  GString *out;
  Piece *piece;     // being placed
  Piece *unsettled; // the first whose match more text could change
  Reading read;     // up to `piece`
  Random random;
} Placing;

// Tries the piece after the gap that has just been written.
static bool fits(Placing *placing) {
  Piece *last = placing->piece, *unsettled = nullptr;
  text_append(placing->out, last->text);
  last->end = placing->out->len;
  Reading reading = placing->unsettled->read;
  for (Piece *piece = placing->unsettled; piece <= last; piece++) {
    reading.open = false;
    if (!read_piece(placing->renderer, piece, placing->out, &reading)) {
      g_string_truncate(placing->out, placing->read.offset);
      return false;
    }
    if (!unsettled && reading.open && last - piece < MAX_REACH)
      unsettled = piece;
  }
  placing->unsettled = unsettled ? unsettled : last;
  placing->read = reading;
  return true;
}

static bool fits_after(Placing *placing, const char *gap) {
  if (*gap && !hides(placing->renderer, placing->read.modes->current, gap))
    return false;
  g_string_append(placing->out, gap);
  return fits(placing);
}

static bool fits_somehow(Placing *placing) {
  Renderer *renderer = placing->renderer;
  const Piece *piece = placing->piece;
  bool spaced =
      piece > renderer->pieces && wants_space(piece[-1].text, piece->text);
  if (fits_after(placing, spaced ? " " : "") ||
      fits_after(placing, spaced ? "" : " ") || fits_after(placing, "\n") ||
      fits_after(placing, "\t"))
    return true;
  for (uint32_t nth = 0; speller_hide(
           renderer->speller, placing->read.modes->current, nth, placing->out);
       nth++)
    if (fits(placing))
      return true;
  return false;
}

static bool respell(Placing *placing) {
  Renderer *renderer = placing->renderer;
  Piece *piece = placing->piece;
  GString *text = g_string_truncate(renderer->spelling, 0);
  // Seeded by the old spelling, so that one tree always gives one text.
  placing->random.state += XXH3_64bits(piece->text.data, piece->text.size);
  if (piece->type == GRAMMAR_NONE ||
      !speller_spell_from(renderer->speller, &renderer->arena,
                          placing->read.modes, piece->type, &placing->random,
                          text))
    return false;
  piece->text = arena_copy(&renderer->arena, text->str, text->len);
  return true;
}

static bool place(Placing *placing) {
  placing->piece->read = placing->read;
  for (int tries = 0; !fits_somehow(placing); tries++)
    if (tries == RESPELLINGS || !respell(placing))
      return false;
  placing->piece++;
  return true;
}

// An earlier token may swallow whatever follows, as "a\" does.
static bool step_back(Placing *placing) {
  if (placing->unsettled == placing->piece)
    return false;
  placing->piece = placing->unsettled;
  placing->read = placing->piece->read;
  g_string_truncate(placing->out, placing->read.offset);
  return respell(placing);
}

static bool write_carefully(Renderer *renderer, GString *out) {
  Placing placing = {.renderer = renderer,
                     .out = out,
                     .piece = renderer->pieces,
                     .unsettled = renderer->pieces,
                     .read = {.modes = &default_mode, .offset = out->len}};
  const Piece *furthest = placing.piece;
  for (int steps = 0; placing.piece < renderer->pieces + renderer->count;) {
    if (placing.piece > furthest) {
      furthest = placing.piece;
      steps = 0;
    }
    if (!place(&placing) && (++steps > RESPELLINGS || !step_back(&placing)))
      return false;
  }
  return true;
}

bool render_text(Renderer *renderer, const Node *tree, GString *out) {
  arena_reset(&renderer->arena);
  renderer->count = 0;
  renderer->sound = true;
  renderer->ended = false;
  collect(renderer, tree, 0);
  if (!renderer->count)
    return renderer->sound;
  size_t start = out->len;
  write_plainly(renderer, out);
  if (!renderer->sound || reads_back(renderer, out, start))
    return renderer->sound;
  if (write_carefully(renderer, g_string_truncate(out, start)) &&
      reads_back(renderer, out, start))
    return true;
  write_plainly(renderer, g_string_truncate(out, start));
  return false;
}
