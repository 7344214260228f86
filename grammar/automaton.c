// The subset construction, run on the grammar model itself. As in ANTLR, the
// threads of a state are ordered and carry a stack, which is what non-greedy
// loops and recursive rules need.

#include "grammar/automaton.h"

#include "grammar/vector.h"

#include <xxhash.h>

// A token that nests blocks and rules more deeply than this is not matched.
enum { MAX_NESTING = 2000 };

// All that remains to be matched: an alternative from `element` on, and then
// `outer`. Equal places are one object.
typedef struct Place {
  struct Place *outer;            // NULL when the match is complete
  const Alternative *alternative; // NULL likewise
  uint32_t element;
  bool repeated; // the element is a loop that has had a round

  const Lexeme *lexeme;
  uint32_t depth;
  uint64_t visit[2]; // the last `Automaton.visit` here, by `Thread.lazy`
} Place;

struct Thread {
  Place *place;   // at a character or at EOF
  uintptr_t lazy; // it passed a non-greedy loop; wide, so that nothing pads
};

typedef struct {
  CharRange range;
  AutomatonState *target;
} WideMove;

struct Automaton {
  const Grammar *grammar;
  Arena arena;
  GHashTable *places, *states;
  AutomatonState **starts; // by mode

  // The state that is being built.
  uint64_t visit;
  VECTOR(Thread) threads;
  const Lexeme *lexeme;
  const Rule *matched_rule; // the latest
};

// Places ---------------------------------------------------------------------

static guint place_hash(gconstpointer key) {
  const Place *place = key;
  return g_direct_hash(place->outer) * 31 + g_direct_hash(place->alternative) +
         place->element * 2 + place->repeated;
}

static gboolean place_equal(gconstpointer first, gconstpointer second) {
  const Place *a = first, *b = second;
  return a->outer == b->outer && a->alternative == b->alternative &&
         a->element == b->element && a->repeated == b->repeated;
}

static Place *place_at(Automaton *automaton, Place *outer,
                       const Alternative *alternative, uint32_t element,
                       bool repeated) {
  if (element == alternative->element_count)
    return outer;
  Place key = {outer,    alternative,   element,
               repeated, outer->lexeme, .depth = outer->depth + 1};
  Place *place = g_hash_table_lookup(automaton->places, &key);
  if (!place) {
    place = ARENA_NEW(&automaton->arena, Place, 1);
    *place = key;
    g_hash_table_add(automaton->places, place);
  }
  return place;
}

static Place *place_after(Automaton *automaton, const Place *place) {
  return place_at(automaton, place->outer, place->alternative,
                  place->element + 1, false);
}

static Element element_at(const Place *place) {
  return place->alternative->elements[place->element];
}

// Closure --------------------------------------------------------------------

// The blocks entered since the last character, innermost first.
typedef struct Entry {
  const struct Entry *outer;
  uint32_t block;
  const Place *exit;
} Entry;

static void follow(Automaton *automaton, Thread thread, const Entry *entries);

// Entering a block that is still open would be left recursion, without end.
static bool is_open(const Entry *entries, uint32_t block, const Place *exit) {
  for (; entries; entries = entries->outer) {
    if (entries->block != block)
      continue;
    while (exit->depth > entries->exit->depth)
      exit = exit->outer;
    return exit == entries->exit;
  }
  return false;
}

static void enter(Automaton *automaton, uint32_t index, Thread exit,
                  const Entry *entries) {
  if (exit.place->depth > MAX_NESTING || is_open(entries, index, exit.place))
    return;
  const Block *block = &automaton->grammar->blocks[index];
  Entry entry = {entries, index, exit.place};
  for (uint32_t i = 0; i < block->alternative_count; i++) {
    const Alternative *alternative = &block->alternatives[i];
    if (alternative->disabled)
      continue;
    Place *first = place_at(automaton, exit.place, alternative, 0, false);
    follow(automaton, (Thread){first, exit.lazy}, &entry);
  }
}

static void follow_repeat(Automaton *automaton, Thread thread,
                          const Entry *entries) {
  Place *place = thread.place;
  uint32_t index = element_at(place).index;
  const Block *block = &automaton->grammar->blocks[index];
  bool may_skip = block->optional || place->repeated;
  Thread skip = {place_after(automaton, place),
                 thread.lazy || (may_skip && block->lazy)};
  Thread round = skip;
  if (block->loops)
    round.place = place_at(automaton, place->outer, place->alternative,
                           place->element, true);
  if (may_skip && block->lazy)
    follow(automaton, skip, entries);
  enter(automaton, index, round, entries);
  if (may_skip && !block->lazy)
    follow(automaton, skip, entries);
}

// Adds the threads that this one becomes without reading a character.
static void follow(Automaton *automaton, Thread thread, const Entry *entries) {
  Place *place = thread.place;
  if (place->visit[thread.lazy] == automaton->visit)
    return;
  place->visit[thread.lazy] = automaton->visit;
  // Once a rule has matched, its non-greedy loops take no more.
  if (thread.lazy && place->lexeme->rule == automaton->matched_rule)
    return;
  if (!place->outer) {
    automaton->matched_rule = place->lexeme->rule;
    if (!automaton->lexeme)
      automaton->lexeme = place->lexeme;
    return;
  }
  Element element = element_at(place);
  if (element.kind == ELEMENT_REPEAT) {
    follow_repeat(automaton, thread, entries);
  } else if (element.kind == ELEMENT_RULE || element.kind == ELEMENT_BLOCK) {
    thread.place = place_after(automaton, place);
    enter(automaton, element.index, thread, entries);
  } else {
    VECTOR_ADD(automaton->threads) = thread;
  }
}

// States ---------------------------------------------------------------------

static Text threads_as_bytes(const AutomatonState *state) {
  return (Text){(const char *)state->threads,
                state->thread_count * sizeof(Thread)};
}

static guint state_hash(gconstpointer key) {
  const AutomatonState *state = key;
  Text bytes = threads_as_bytes(state);
  return (guint)XXH3_64bits(bytes.data, bytes.size) ^
         g_direct_hash(state->lexeme);
}

static gboolean state_equal(gconstpointer first, gconstpointer second) {
  const AutomatonState *a = first, *b = second;
  return a->lexeme == b->lexeme &&
         text_equal(threads_as_bytes(a), threads_as_bytes(b));
}

static void state_release(gpointer key) {
  AutomatonState *state = key;
  g_clear_pointer(&state->wide, g_array_unref);
}

static void state_begin(Automaton *automaton) {
  automaton->visit++;
  automaton->threads.count = 0;
  automaton->lexeme = nullptr;
  automaton->matched_rule = nullptr;
}

static AutomatonState *state_finish(Automaton *automaton) {
  AutomatonState key = {.lexeme = automaton->lexeme,
                        .threads = automaton->threads.items,
                        .thread_count = automaton->threads.count};
  AutomatonState *state = g_hash_table_lookup(automaton->states, &key);
  if (state)
    return state;
  state = ARENA_NEW(&automaton->arena, AutomatonState, 1);
  *state = key;
  Text bytes = threads_as_bytes(&key);
  state->threads =
      (const void *)arena_copy(&automaton->arena, bytes.data, bytes.size).data;
  for (uint32_t i = 0; i < state->thread_count; i++)
    if (element_at(state->threads[i].place).kind == ELEMENT_TOKEN)
      state->awaits_eof = true;
  g_hash_table_add(automaton->states, state);
  return state;
}

static void start_rule(Automaton *automaton, uint32_t rule) {
  const Block *body = &automaton->grammar->blocks[rule];
  for (uint32_t i = 0; i < body->alternative_count; i++) {
    const Alternative *alternative = &body->alternatives[i];
    if (alternative->disabled)
      continue;
    Lexeme *lexeme = ARENA_NEW(&automaton->arena, Lexeme, 1);
    *lexeme = grammar_lexeme(&automaton->grammar->rules[rule], alternative);
    Place *end = ARENA_NEW(&automaton->arena, Place, 1);
    end->lexeme = lexeme;
    Place *first = place_at(automaton, end, alternative, 0, false);
    follow(automaton, (Thread){first, false}, nullptr);
  }
}

AutomatonState *automaton_start(Automaton *automaton, uint32_t mode) {
  if (automaton->starts[mode])
    return automaton->starts[mode];
  const Grammar *grammar = automaton->grammar;
  state_begin(automaton);
  for (uint32_t i = grammar->parser_rule_count; i < grammar->rule_count; i++)
    if (grammar->rules[i].kind == RULE_LEXER && grammar->rules[i].mode == mode)
      start_rule(automaton, i);
  return automaton->starts[mode] = state_finish(automaton);
}

// Moves ----------------------------------------------------------------------

// The first of `count` sorted items, each beginning with a CharRange, that does
// not end before the character.
static uint32_t find_range(const void *items, size_t item_size, uint32_t count,
                           uint32_t character) {
  uint32_t low = 0, high = count;
  while (low < high) {
    uint32_t middle = (low + high) / 2;
    const CharRange *range =
        (const void *)((const char *)items + middle * item_size);
    if (range->last < character)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

// Also narrows `alike` to the neighbours for which the answer is the same.
static bool reads(const Grammar *grammar, Element element, uint32_t character,
                  CharRange *alike) {
  static const CharRange eof = {AUTOMATON_EOF, AUTOMATON_EOF};
  CharSet set = element.kind == ELEMENT_CHARS
                    ? grammar->sets[element.index]
                    : (CharSet){.ranges = &eof, .range_count = 1};
  uint32_t i =
      find_range(set.ranges, sizeof(CharRange), set.range_count, character);
  bool inside = i < set.range_count && set.ranges[i].first <= character;
  CharRange run =
      inside ? set.ranges[i]
             : (CharRange){i ? set.ranges[i - 1].last + 1 : 0,
                           i < set.range_count ? set.ranges[i].first - 1
                                               : AUTOMATON_EOF};
  alike->first = MAX(alike->first, run.first);
  alike->last = MIN(alike->last, run.last);
  return inside;
}

static WideMove build_move(Automaton *automaton, const AutomatonState *state,
                           uint32_t character) {
  CharRange alike = {0, AUTOMATON_EOF};
  state_begin(automaton);
  for (uint32_t i = 0; i < state->thread_count; i++) {
    Thread thread = state->threads[i];
    if (!reads(automaton->grammar, element_at(thread.place), character, &alike))
      continue;
    thread.place = place_after(automaton, thread.place);
    follow(automaton, thread, nullptr);
  }
  return (WideMove){alike, state_finish(automaton)};
}

static AutomatonState *move_wide(Automaton *automaton, AutomatonState *state,
                                 uint32_t character) {
  if (!state->wide)
    state->wide = g_array_new(false, false, sizeof(WideMove));
  GArray *moves = state->wide;
  uint32_t i = find_range(moves->data, sizeof(WideMove), moves->len, character);
  if (i == moves->len ||
      g_array_index(moves, WideMove, i).range.first > character) {
    WideMove move = build_move(automaton, state, character);
    g_array_insert_val(moves, i, move);
  }
  return g_array_index(moves, WideMove, i).target;
}

AutomatonState *automaton_move(Automaton *automaton, AutomatonState *state,
                               uint32_t character) {
  if (character >= AUTOMATON_ASCII)
    return move_wide(automaton, state, character);
  if (!state->ascii[character]) {
    WideMove move = build_move(automaton, state, character);
    uint32_t last = MIN(move.range.last, AUTOMATON_ASCII - 1);
    for (uint32_t i = move.range.first; i <= last; i++)
      state->ascii[i] = move.target;
  }
  return state->ascii[character];
}

Automaton *automaton_new(const Grammar *grammar) {
  Automaton *automaton = g_new0(Automaton, 1);
  automaton->grammar = grammar;
  automaton->places = g_hash_table_new(place_hash, place_equal);
  automaton->states =
      g_hash_table_new_full(state_hash, state_equal, state_release, nullptr);
  automaton->starts =
      ARENA_NEW(&automaton->arena, AutomatonState *, grammar->mode_count);
  return automaton;
}

void automaton_free(Automaton *automaton) {
  g_hash_table_unref(automaton->places);
  g_hash_table_unref(automaton->states);
  g_free(automaton->threads.items);
  arena_free(&automaton->arena);
  g_free(automaton);
}
