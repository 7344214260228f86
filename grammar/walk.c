#include "grammar/walk.h"

#include "grammar/spell.h"
#include "grammar/tape.h"

enum { FIRST_CAPACITY = 256 };

struct Walker {
  const Grammar *grammar;
  Node *nodes;
  uint32_t count, capacity;

  // Choices come from the guide if there is one, else from the tape.
  Guide *guide;
  uint32_t guided_depth;
  const uint8_t *tape;
  uint32_t offset, size;
  bool clipped;
  Arena *texts; // for the tree's own

  // Made when a token of several spellings is first met.
  Speller *speller;
  Text **samples; // by token type and symbol
  GString *spelling;
  Arena sample_texts, guided_texts;
};

Walker *walker_new(const Grammar *grammar) {
  Walker *walker = g_new0(Walker, 1);
  walker->grammar = grammar;
  walker->spelling = g_string_new(nullptr);
  return walker;
}

void walker_free(Walker *walker) {
  if (!walker)
    return;
  speller_free(walker->speller);
  g_string_free(walker->spelling, true);
  arena_free(&walker->sample_texts);
  arena_free(&walker->guided_texts);
  g_free(walker->nodes);
  g_free(walker);
}

const Grammar *walker_grammar(const Walker *walker) { return walker->grammar; }

bool walker_clipped(const Walker *walker) { return walker->clipped; }

// Tokens of several spellings ------------------------------------------------

static Speller *speller_of(Walker *walker) {
  if (!walker->speller) {
    walker->speller = speller_new(walker->grammar);
    walker->samples =
        ARENA_NEW(&walker->sample_texts, Text *, walker->grammar->token_count);
  }
  return walker->speller;
}

static Text sample_of(Walker *walker, uint32_t type, uint32_t symbol) {
  Speller *speller = speller_of(walker);
  Arena *arena = &walker->sample_texts;
  if (!walker->samples[type])
    walker->samples[type] = ARENA_NEW(arena, Text, TAPE_VALUES);
  Text *sample = &walker->samples[type][symbol];
  GString *text = walker->spelling;
  if (!sample->data)
    *sample = speller_sample(speller, type, symbol, text) || !symbol
                  ? arena_copy(arena, text->str, text->len)
                  : sample_of(walker, type, 0);
  return *sample;
}

Text walker_spell(Walker *walker, uint32_t type, Random *random) {
  GString *text = walker->spelling;
  return speller_spell(speller_of(walker), type, random, text)
             ? arena_copy(walker->texts, text->str, text->len)
             : (Text){};
}

// The tape -------------------------------------------------------------------

static uint32_t read_byte(Walker *walker) {
  return walker->offset < walker->size ? walker->tape[walker->offset++] : 0;
}

// After a TAPE_MARK: whether TAPE_KEY follows, which is then read.
static bool read_key(Walker *walker) {
  bool found =
      walker->offset < walker->size && walker->tape[walker->offset] == TAPE_KEY;
  walker->offset += found;
  return found;
}

static uint32_t read_forced(Walker *walker) {
  uint32_t high = read_byte(walker);
  return high * TAPE_VALUES + read_byte(walker);
}

static bool over_budget(Walker *walker, uint32_t depth) {
  if (depth < WALK_MAX_DEPTH && walker->count < WALK_MAX_NODES)
    return false;
  walker->clipped = true;
  return true;
}

static uint32_t read_choice(Walker *walker, const Block *block,
                            uint32_t depth) {
  uint32_t slot = read_byte(walker);
  if (!slot || over_budget(walker, depth))
    return block->shortest;
  if (slot >= TAPE_VALUES) {
    if (read_key(walker)) {
      uint32_t forced = read_forced(walker);
      return forced < block->alternative_count &&
                     block->alternatives[forced].cost < COST_NEVER
                 ? forced
                 : block->shortest;
    }
    slot = TAPE_ROW;
  }
  if (block->slot_rows > 1)
    slot += read_byte(walker) % block->slot_rows * TAPE_ROW;
  return block->slots[slot];
}

static bool read_flag(Walker *walker, const Block *block, uint32_t depth) {
  uint32_t byte = read_byte(walker);
  if (!byte || over_budget(walker, depth))
    return false;
  if (byte == TAPE_MARK && read_key(walker))
    return read_forced(walker) == 1 && block->cost < COST_NEVER;
  return byte <= block->odds;
}

static Text unescape(Arena *arena, const uint8_t *bytes, size_t size) {
  char *text = arena_take(arena, size);
  size_t length = 0;
  for (size_t i = 0; i < size; i++) {
    bool escaped = bytes[i] == TAPE_ESCAPE && i + 1 < size;
    text[length++] = (char)(escaped ? TAPE_ESCAPE + bytes[++i] : bytes[i]);
  }
  return (Text){text, length};
}

static Text read_spelled(Walker *walker) {
  const uint8_t *start = walker->tape + walker->offset;
  uint32_t left = walker->size - walker->offset;
  const uint8_t *mark = memchr(start, TAPE_MARK, left);
  uint32_t size = mark ? (uint32_t)(mark - start) : left;
  walker->offset += size + (mark != nullptr);
  return memchr(start, TAPE_ESCAPE, size) ? unescape(walker->texts, start, size)
                                          : (Text){(const char *)start, size};
}

static void read_leaf(Walker *walker, Node *leaf) {
  uint32_t byte = read_byte(walker);
  if (byte == TAPE_MARK && read_key(walker))
    leaf->text = read_spelled(walker);
  else
    leaf->choice = MIN(byte, (uint32_t)TAPE_VALUES - 1);
}

// The tree -------------------------------------------------------------------

[[gnu::noinline]] static void grow(Walker *walker) {
  walker->capacity = MAX(2 * walker->capacity, (uint32_t)FIRST_CAPACITY);
  walker->nodes = g_renew(Node, walker->nodes, walker->capacity);
}

static Node *open_node(Walker *walker, CrawlfuzzNodeKind kind,
                       uint32_t symbol) {
  if (walker->count == walker->capacity)
    grow(walker);
  Node *node = &walker->nodes[walker->count++];
  *node = (Node){.kind = kind,
                 .symbol = symbol,
                 .size = 1,
                 .begin = walker->offset,
                 .end = walker->offset};
  return node;
}

static Node *close_node(Walker *walker, uint32_t index, uint32_t choice) {
  Node *node = &walker->nodes[index];
  node->choice = choice;
  node->size = walker->count - index;
  node->end = walker->offset;
  return node;
}

static void fill_leaf(Walker *walker, Node *leaf) {
  if (walker->guide)
    walker->guide->fill(walker->guide, leaf);
  else
    read_leaf(walker, leaf);
  leaf->end = walker->offset;
}

static void fill_token(Walker *walker, Node *token) {
  fill_leaf(walker, token);
  if (!token->text.data ||
      (!walker->guide &&
       !speller_accepts(speller_of(walker), token->symbol, token->text)))
    token->text = sample_of(walker, token->symbol, token->choice++);
}

static void walk_block(Walker *walker, CrawlfuzzNodeKind kind, uint32_t symbol,
                       uint32_t depth);

static bool takes_round(Walker *walker, const Block *block, uint32_t rounds,
                        uint32_t depth) {
  if (rounds ? !block->loops : !block->optional)
    return !rounds;
  Guide *guide = walker->guide;
  if (!guide)
    return read_flag(walker, block, depth);
  return depth <= walker->guided_depth && guide->repeat(guide, block, rounds);
}

static void walk_repeat(Walker *walker, uint32_t symbol, uint32_t depth) {
  const Block *block = &walker->grammar->blocks[symbol];
  uint32_t index = walker->count, rounds = 0;
  open_node(walker, CRAWLFUZZ_REPEAT, symbol);
  for (uint32_t flag = walker->offset;
       takes_round(walker, block, rounds, depth); flag = walker->offset) {
    uint32_t item = walker->count;
    walk_block(walker, CRAWLFUZZ_ITEM, symbol, depth + !walker->guide);
    walker->nodes[item].begin = flag;
    rounds++;
  }
  close_node(walker, index, rounds);
}

[[gnu::always_inline]] static inline void walk(Walker *walker, Element element,
                                               uint32_t depth) {
  const Grammar *grammar = walker->grammar;
  if (element.kind == ELEMENT_TOKEN) {
    Node *token = open_node(walker, CRAWLFUZZ_TOKEN, element.index);
    token->text = grammar->tokens[element.index].literal;
    if (!token->text.data)
      fill_token(walker, token);
  } else if (element.kind == ELEMENT_REPEAT) {
    walk_repeat(walker, element.index, depth);
  } else if (element.kind == ELEMENT_BLOCK) {
    walk_block(walker, CRAWLFUZZ_BLOCK, element.index, depth);
  } else if (grammar->rules[element.index].hole) {
    fill_leaf(walker, open_node(walker, CRAWLFUZZ_HOLE, element.index));
  } else {
    walk_block(walker, CRAWLFUZZ_RULE, element.index, depth);
  }
}

static void walk_block(Walker *walker, CrawlfuzzNodeKind kind, uint32_t symbol,
                       uint32_t depth) {
  const Block *block = &walker->grammar->blocks[symbol];
  Guide *guide = walker->guide;
  uint32_t index = walker->count, choice = 0;
  open_node(walker, kind, symbol);
  // A guided walk counts its depth in rules, a walk of the tape in nodes.
  depth += !guide || kind == CRAWLFUZZ_RULE;
  if (guide) {
    if (depth > walker->guided_depth)
      guide = nullptr;
    choice = guide ? guide->choose(guide, block) : block->shortest;
  } else if (block->slots) {
    choice = read_choice(walker, block, depth);
  }
  const Alternative *alternative = &block->alternatives[choice];
  const Element *end = alternative->elements + alternative->element_count;
  for (const Element *element = alternative->elements; element < end; element++)
    walk(walker, *element, depth);
  close_node(walker, index, choice);
  if (guide && guide->leave)
    guide->leave(guide, block);
}

static void start(Walker *walker, Guide *guide, Text tape, Arena *texts) {
  walker->count = walker->offset = 0;
  walker->clipped = false;
  walker->guide = guide;
  walker->tape = (const uint8_t *)tape.data;
  walker->size = (uint32_t)MIN(tape.size, UINT32_MAX);
  walker->texts = texts;
}

Node *walk_element(Walker *walker, Arena *arena, Element element, Text tape) {
  start(walker, nullptr, tape, arena);
  walk(walker, element, 0);
  size_t size = walker->count * sizeof(Node);
  return memcpy(arena_take(arena, size), walker->nodes, size);
}

Node *walk_frame(Walker *walker, Arena *arena, Text frame) {
  return walk_element(walker, arena, grammar_frame(walker->grammar), frame);
}

Node *walk_guided(Walker *walker, Element element, Guide *guide) {
  arena_reset(&walker->guided_texts);
  start(walker, guide, (Text){}, &walker->guided_texts);
  walker->guided_depth = guide->max_depth
                             ? MIN(guide->max_depth, (uint32_t)WALK_MAX_DEPTH)
                             : WALK_MAX_DEPTH;
  walk(walker, element, 0);
  return walker->nodes;
}
