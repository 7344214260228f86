#include "mutators/nodes.h"

#include "grammar/encode.h"

static void encode_round(const Grammar *grammar, const Node *round,
                         uint32_t position, GString *tape) {
  const Block *block = &grammar->blocks[round->symbol];
  if (position || block->optional)
    encode_flag(block, true, tape);
  encode_tree(grammar, round, tape);
}

void nodes_encode_repeat(const Grammar *grammar, const Node *repeat,
                         RoundChange change, GString *tape) {
  uint32_t written = 0;
  const Node *round = repeat + 1;
  for (uint32_t i = 0;; i++, round += round->size) {
    if (i == change.at && change.added)
      encode_round(grammar, change.added, written++, tape);
    if (i == repeat->choice)
      break;
    if (i < change.at || i >= change.at + change.removed)
      encode_round(grammar, round, written++, tape);
  }
  const Block *block = &grammar->blocks[repeat->symbol];
  if (block->loops || !written)
    encode_flag(block, false, tape);
}
