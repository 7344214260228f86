#include "grammar/spell.h"

#include "grammar/budget.h"

enum {
  ATTEMPTS = 96,
  TOKEN_BUDGET = 48,
  // Hidden or `more` rules that may be crossed on the way to a token's mode.
  MAX_BRIDGES = 3,
  // Matches of no text in a row, which may change modes in a circle.
  MAX_EMPTY_MATCHES = 16,
  SMALL_SET = 64,
  // One character of a large set in this many is not ASCII.
  WIDE_ODDS = 32,
};

struct Speller {
  const Grammar *grammar;
  Lexer *lexer;
  GArray *lexemes;
  // Lists of lexemes: by the token they yield, and by the mode that hides them
  // or lets them begin a token.
  GSList **yielding, **passing;
  Arena arena;
};

// One try at a text.
typedef struct {
  Speller *speller;
  Arena *arena;
  Budget budget;
  GString *out;
  bool wary; // of rules whose action may change what they yield
} Draft;

GArray *spell_lexemes(const Grammar *grammar) {
  GArray *lexemes =
      g_array_sized_new(false, false, sizeof(Lexeme), grammar->rule_count);
  for (uint32_t r = grammar->parser_rule_count; r < grammar->rule_count; r++) {
    const Rule *rule = &grammar->rules[r];
    const Block *body = &grammar->blocks[r];
    for (uint32_t i = 0; i < body->alternative_count; i++) {
      const Alternative *alternative = &body->alternatives[i];
      Lexeme lexeme = grammar_lexeme(rule, alternative);
      if (rule->kind == RULE_LEXER && alternative->cost < COST_NEVER)
        g_array_append_val(lexemes, lexeme);
    }
  }
  return lexemes;
}

Speller *speller_new(const Grammar *grammar) {
  Speller *speller = g_new(Speller, 1);
  *speller = (Speller){.grammar = grammar,
                       .lexer = lexer_new(grammar),
                       .lexemes = spell_lexemes(grammar),
                       .yielding = g_new0(GSList *, grammar->token_count),
                       .passing = g_new0(GSList *, grammar->mode_count)};
  for (guint i = speller->lexemes->len; i--;) {
    Lexeme *lexeme = &g_array_index(speller->lexemes, Lexeme, i);
    GSList **list = lexeme->hidden || lexeme->more
                        ? &speller->passing[lexeme->rule->mode]
                        : &speller->yielding[lexeme->type];
    *list = g_slist_prepend(*list, lexeme);
  }
  return speller;
}

static void free_lists(GSList **lists, uint32_t count) {
  for (uint32_t i = 0; i < count; i++)
    g_slist_free(lists[i]);
  g_free(lists);
}

void speller_free(Speller *speller) {
  if (!speller)
    return;
  free_lists(speller->yielding, speller->grammar->token_count);
  free_lists(speller->passing, speller->grammar->mode_count);
  g_array_unref(speller->lexemes);
  lexer_free(speller->lexer);
  arena_free(&speller->arena);
  g_free(speller);
}

Lexer *speller_lexer(Speller *speller) { return speller->lexer; }

// Reading --------------------------------------------------------------------

// NULL if it pops the last mode.
static const Modes *modes_after(Arena *arena, const Modes *modes,
                                const Alternative *alternative) {
  for (uint32_t i = 0; modes && i < alternative->command_count; i++) {
    LexerCommand command = alternative->commands[i];
    if (command.kind == COMMAND_POP_MODE) {
      modes = modes->below;
    } else if (command.kind == COMMAND_MODE ||
               command.kind == COMMAND_PUSH_MODE) {
      Modes *next = ARENA_NEW(arena, Modes, 1);
      *next = (Modes){command.argument,
                      command.kind == COMMAND_MODE ? modes->below : modes};
      modes = next;
    }
  }
  return modes;
}

uint32_t speller_read(Speller *speller, Arena *arena, Text text,
                      Reading *reading) {
  for (int empty = 0; empty < MAX_EMPTY_MATCHES;) {
    Text rest = {text.data + reading->offset, text.size - reading->offset};
    LexerMatch match =
        lexer_match(speller->lexer, reading->modes->current, rest);
    const Lexeme *lexeme = match.lexeme;
    if (lexeme && lexeme->changes_mode)
      reading->modes = modes_after(arena, reading->modes, lexeme->alternative);
    if (!lexeme || !reading->modes)
      break;
    reading->offset += match.size;
    reading->open |= match.open;
    if (!lexeme->hidden && !lexeme->more)
      return lexeme->type;
    empty = match.size ? 0 : empty + 1;
  }
  return GRAMMAR_NONE;
}

static bool reads_as(Speller *speller, Arena *arena, const Modes *modes,
                     uint32_t type, Text text) {
  Reading reading = {.modes = modes};
  return speller_read(speller, arena, text, &reading) == type &&
         reading.offset == text.size;
}

// Characters -----------------------------------------------------------------

// Picks among the set's members within `window`, or gives GRAMMAR_NONE.
static uint32_t pick_within(Random *random, const CharSet *set,
                            CharRange window) {
  const CharRange *first = set->ranges, *end = first + set->range_count;
  while (first < end && first->last < window.first)
    first++;
  uint32_t count = 0;
  for (const CharRange *it = first; it < end && it->first <= window.last; it++)
    count += MIN(it->last, window.last) - MAX(it->first, window.first) + 1;
  uint32_t index = random_below(random, count);
  for (const CharRange *it = first; count; it++) {
    uint32_t start = MAX(it->first, window.first);
    if (index <= it->last - start)
      return start + index;
    index -= it->last - start + 1;
  }
  return GRAMMAR_NONE;
}

// Large sets mostly give printable ASCII, so that people can read the result.
static uint32_t pick_character(Random *random, const CharSet *set) {
  static const CharRange printable = {' ', '~'}, all = {0, 0x10FFFF};
  static const CharRange wide[] = {
      {0xA1, 0x52F}, {0x3041, 0x9FFF}, {0xA1, 0xFFFD}, {0x10000, 0x1FAFF}};
  uint32_t character = set->written;
  if (character == GRAMMAR_NONE && set->size > SMALL_SET) {
    if (random_one_in(random, WIDE_ODDS))
      character = pick_within(random, set,
                              wide[random_below(random, G_N_ELEMENTS(wide))]);
    if (character == GRAMMAR_NONE)
      character = pick_within(random, set, printable);
  }
  return character == GRAMMAR_NONE ? pick_within(random, set, all) : character;
}

// Rules ----------------------------------------------------------------------

static void write_alternative(Draft *draft, const Alternative *alternative);

static void write_block(Draft *draft, const Block *block) {
  write_alternative(
      draft,
      &block->alternatives[budget_choose(&draft->budget, block, nullptr)]);
}

static void write_repeat(Draft *draft, const Block *block) {
  if (!block->optional)
    write_block(draft, block);
  while (budget_repeat(&draft->budget, block, block->chance)) {
    write_block(draft, block);
    if (!block->loops)
      break;
  }
}

static void write_alternative(Draft *draft, const Alternative *alternative) {
  const Grammar *grammar = draft->speller->grammar;
  for (uint32_t i = 0; i < alternative->element_count; i++) {
    Element element = alternative->elements[i];
    if (element.kind == ELEMENT_CHARS)
      g_string_append_unichar(
          draft->out,
          pick_character(draft->budget.random, &grammar->sets[element.index]));
    else if (element.kind == ELEMENT_REPEAT)
      write_repeat(draft, &grammar->blocks[element.index]);
    else if (element.kind != ELEMENT_TOKEN)
      write_block(draft, &grammar->blocks[element.index]);
  }
}

// Routes through the modes ---------------------------------------------------

typedef bool LexemeTest(const Lexeme *lexeme, uint32_t mode);

static bool is_in_mode(const Lexeme *lexeme, uint32_t mode) {
  return lexeme->rule->mode == mode;
}

static bool continues_token(const Lexeme *lexeme, uint32_t mode) {
  return is_in_mode(lexeme, mode) && lexeme->more && !lexeme->changes_mode;
}

static const Lexeme *pick_lexeme(Draft *draft, const GSList *lexemes,
                                 LexemeTest *test, uint32_t mode) {
  const Lexeme *picked = nullptr;
  float total = 0;
  for (; lexemes; lexemes = lexemes->next) {
    const Lexeme *lexeme = lexemes->data;
    float weight = test(lexeme, mode) ? lexeme->alternative->weight : 0;
    if (draft->wary && lexeme->rule->has_action)
      weight *= 1e-6F;
    total += weight;
    if (weight > 0 && budget_fraction(&draft->budget) * total <= weight)
      picked = lexeme;
  }
  return picked;
}

static void write_continuations(Draft *draft, uint32_t mode) {
  while (!random_one_in(draft->budget.random, 4)) {
    const Lexeme *lexeme = pick_lexeme(draft, draft->speller->passing[mode],
                                       continues_token, mode);
    if (!lexeme || !budget_spend(&draft->budget, lexeme->alternative->cost))
      return;
    write_alternative(draft, lexeme->alternative);
  }
}

// Writes exactly `bridges` changes of mode and then the token, or nothing.
static bool write_route(Draft *draft, const Modes *modes, uint32_t type,
                        int bridges) {
  const Speller *speller = draft->speller;
  size_t start = draft->out->len;
  if (!bridges) {
    const Lexeme *lexeme =
        pick_lexeme(draft, speller->yielding[type], is_in_mode, modes->current);
    if (lexeme)
      write_alternative(draft, lexeme->alternative);
    return lexeme;
  }
  GSList *lexemes = speller->passing[modes->current];
  guint count = g_slist_length(lexemes);
  const GSList *it =
      g_slist_nth(lexemes, random_below(draft->budget.random, count));
  for (; count--; it = it->next ? it->next : lexemes) {
    const Lexeme *lexeme = it->data;
    const Modes *next = modes_after(draft->arena, modes, lexeme->alternative);
    if (!next || next == modes)
      continue;
    write_alternative(draft, lexeme->alternative);
    if (lexeme->more)
      write_continuations(draft, next->current);
    if (write_route(draft, next, type, bridges - 1))
      return true;
    g_string_truncate(draft->out, start);
  }
  return false;
}

// Each failure widens the budget: the short texts may all be keywords.
static bool spell(Draft *draft, const Modes *modes, uint32_t type,
                  uint32_t budget) {
  GString *out = draft->out;
  size_t start = out->len;
  for (uint32_t attempt = 0; attempt < ATTEMPTS; attempt++) {
    draft->budget.total = draft->budget.left = budget + attempt / 4 * 2;
    draft->wary = attempt < ATTEMPTS / 2;
    int bridges = 0;
    while (!write_route(draft, modes, type, bridges))
      if (++bridges > MAX_BRIDGES)
        return false;
    if (reads_as(draft->speller, draft->arena, modes, type,
                 (Text){out->str + start, out->len - start}))
      return true;
    g_string_truncate(out, start);
  }
  return false;
}

bool speller_spell_from(Speller *speller, Arena *arena, const Modes *modes,
                        uint32_t type, Random *random, GString *out) {
  Draft draft = {speller, arena, {.random = random}, out, true};
  return spell(&draft, modes, type, TOKEN_BUDGET);
}

// Out of context, a mode stands on the default mode, so that it can be popped.
static const Modes default_mode = {};

static bool spell_anywhere(Speller *speller, uint32_t type, Random *random,
                           uint32_t budget, GString *out) {
  arena_reset(&speller->arena);
  Draft draft = {speller,
                 &speller->arena,
                 {.random = random},
                 g_string_truncate(out, 0),
                 true};
  for (uint32_t mode = 0; mode < speller->grammar->mode_count; mode++)
    if (spell(&draft, &(Modes){mode, &default_mode}, type, budget))
      return true;
  return false;
}

bool speller_spell(Speller *speller, uint32_t type, Random *random,
                   GString *out) {
  return spell_anywhere(speller, type, random, TOKEN_BUDGET, out);
}

bool speller_sample(Speller *speller, uint32_t type, uint32_t number,
                    GString *out) {
  return spell_anywhere(speller, type, &(Random){number},
                        number ? TOKEN_BUDGET : 0, out);
}

bool speller_accepts(Speller *speller, uint32_t type, Text text) {
  arena_reset(&speller->arena);
  for (uint32_t mode = 0; mode < speller->grammar->mode_count; mode++)
    if (reads_as(speller, &speller->arena, &(Modes){mode, &default_mode}, type,
                 text))
      return true;
  return false;
}

bool speller_hide(Speller *speller, uint32_t mode, uint32_t nth, GString *out) {
  Draft draft = {speller, nullptr, {.random = &(Random){nth}}, out, true};
  for (const GSList *it = speller->passing[mode]; it; it = it->next) {
    const Lexeme *lexeme = it->data;
    if (!lexeme->more && !lexeme->changes_mode && !nth--) {
      write_alternative(&draft, lexeme->alternative);
      return true;
    }
  }
  return false;
}
