#include "grammar/crawl/tally.h"

#include <glib.h>

static void reach(Tally *tally, Element element, GQueue *queue) {
  const Grammar *grammar = tally->grammar;
  if (element.kind == ELEMENT_TOKEN) {
    tally->tokens[element.index].reachable = element.index != TOKEN_EOF;
    return;
  }
  const Block *block = &grammar->blocks[element.index];
  Usage *usage = &tally->blocks[element.index];
  if (usage->reachable || (block->optional && block->chance == 0))
    return;
  usage->reachable = true;
  if (grammar_descends(grammar, element))
    g_queue_push_tail(queue, (Block *)block);
}

Tally tally_new(const Grammar *grammar) {
  Tally tally = {grammar, g_new0(Usage, grammar->token_count),
                 g_new0(Usage, grammar->block_count),
                 g_new0(Usage, grammar->alternative_count)};
  GQueue queue = G_QUEUE_INIT;
  reach(&tally, grammar_frame(grammar), &queue);
  for (const Block *block; (block = g_queue_pop_head(&queue));) {
    for (uint32_t i = 0; i < block->alternative_count; i++) {
      const Alternative *alternative = &block->alternatives[i];
      if (alternative->weight == 0)
        continue;
      tally.alternatives[grammar_alternative_id(grammar, alternative)]
          .reachable = true;
      for (uint32_t j = 0; j < alternative->element_count; j++)
        reach(&tally, alternative->elements[j], &queue);
    }
  }
  return tally;
}

void tally_free(Tally *tally) {
  g_free(tally->tokens);
  g_free(tally->blocks);
  g_free(tally->alternatives);
}

void tally_add(Tally *tally, const Node *tree) {
  const Grammar *grammar = tally->grammar;
  for (const Node *node = tree; node < tree + tree->size; node++) {
    if (node->kind == CRAWLFUZZ_TOKEN) {
      tally->tokens[node->symbol].uses++;
    } else if (node->kind != CRAWLFUZZ_REPEAT) {
      tally->blocks[node->symbol].uses++;
      if (node->kind != CRAWLFUZZ_HOLE)
        tally
            ->alternatives[grammar_alternative_id(
                grammar, grammar_alternative_of(grammar, node))]
            .uses++;
    }
  }
}
