#include "grammar/encode.h"

#include "grammar/tape.h"

static void put(GString *tape, uint32_t byte) {
  g_string_append_c(tape, (char)byte);
}

static void encode_forced(uint32_t value, GString *tape) {
  put(tape, TAPE_MARK);
  put(tape, TAPE_KEY);
  put(tape, value / TAPE_VALUES);
  put(tape, value % TAPE_VALUES);
}

void encode_choice(const Block *block, uint32_t alternative, GString *tape) {
  if (!block->slots)
    return;
  uint32_t code = block->alternatives[alternative].code;
  if (code == GRAMMAR_NONE) {
    encode_forced(alternative, tape);
  } else if (code && block->slot_rows > 1) {
    put(tape, 1 + (code - 1) % TAPE_ROW);
    put(tape, (code - 1) / TAPE_ROW);
  } else {
    put(tape, code);
  }
}

void encode_flag(const Block *block, bool again, GString *tape) {
  if (again && !block->odds)
    encode_forced(1, tape);
  else
    put(tape, again);
}

void encode_symbol(uint32_t symbol, GString *tape) {
  put(tape, symbol % TAPE_VALUES);
}

void encode_spelled(Text text, GString *tape) {
  put(tape, TAPE_MARK);
  put(tape, TAPE_KEY);
  for (size_t i = 0; i < text.size; i++) {
    uint32_t byte = (uint8_t)text.data[i];
    if (byte >= TAPE_ESCAPE) {
      put(tape, TAPE_ESCAPE);
      byte -= TAPE_ESCAPE;
    }
    put(tape, byte);
  }
  put(tape, TAPE_MARK);
}

static void encode_repeat(const Grammar *grammar, const Node *repeat,
                          GString *tape) {
  const Block *block = &grammar->blocks[repeat->symbol];
  const Node *first = repeat + 1, *end = repeat + repeat->size;
  for (const Node *item = first; item < end; item += item->size) {
    if (item > first || block->optional)
      encode_flag(block, true, tape);
    encode_tree(grammar, item, tape);
  }
  if (block->loops || first == end)
    encode_flag(block, false, tape);
}

static void encode_token(const Grammar *grammar, const Node *token,
                         GString *tape) {
  if (grammar->tokens[token->symbol].literal.data)
    return;
  if (token->choice)
    encode_symbol(token->choice - 1, tape);
  else
    encode_spelled(token->text, tape);
}

// Only repeats write anything after their children, so only they recurse.
void encode_tree(const Grammar *grammar, const Node *tree, GString *tape) {
  for (const Node *node = tree; node < tree + tree->size; node++) {
    if (node->kind == CRAWLFUZZ_REPEAT) {
      encode_repeat(grammar, node, tape);
      node += node->size - 1;
    } else if (node->kind == CRAWLFUZZ_TOKEN) {
      encode_token(grammar, node, tape);
    } else if (node->kind != CRAWLFUZZ_HOLE) {
      encode_choice(&grammar->blocks[node->symbol], node->choice, tape);
    } else if (node->text.data) {
      encode_spelled(node->text, tape);
    } else {
      encode_symbol(node->choice, tape);
    }
  }
}
