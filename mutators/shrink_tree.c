// Prunes one piece's tree from the root down, so that a large subtree goes in
// one step. Nodes are held by index, since each success brings a new tree.

#include "mutators/shrinker.h"

#include "grammar/encode.h"
#include "grammar/tape.h"

enum {
  DEEP_HOISTS = 16, // past the nearest descendants, when being thorough
  LEAP_NODES = 256, // from this size on, a hoist tries to skip many levels
  SIBLINGS = 2,
};

static Text span(const Shrinker *shrinker, const Node *node) {
  return nodes_span(shrinker->piece, node);
}

static bool replace(Shrinker *shrinker, const Node *node, Text with) {
  return shrinker_precedes(with, span(shrinker, node)) &&
         shrinker_splice(shrinker, &(Splice){node->begin, node->end, with}, 1);
}

// Repeats ---------------------------------------------------------------------

// The splice that takes rounds out of a repeat.
static Splice without_rounds(Shrinker *shrinker, const Node *repeat,
                             uint32_t at, uint32_t run) {
  if (!shrinker->is_path)
    return (Splice){nodes_child(repeat, at)->begin,
                    nodes_child(repeat, at + run - 1)->end, text_of("")};
  GString *tape = g_string_truncate(shrinker->scratch, 0);
  nodes_encode_repeat(shrinker->grammar, repeat,
                      (RoundChange){.at = at, .removed = run}, tape);
  return (Splice){repeat->begin, repeat->end, text_in(tape)};
}

static const Node *node_at(const Shrinker *shrinker, uint32_t index) {
  return shrinker->tree && index < shrinker->tree->size ? shrinker->tree + index
                                                        : nullptr;
}

static bool can_lose(const Shrinker *shrinker, const Node *repeat, uint32_t at,
                     uint32_t run) {
  return repeat && repeat->kind == CRAWLFUZZ_REPEAT &&
         at + run <= repeat->choice &&
         (run < repeat->choice ||
          shrinker->grammar->blocks[repeat->symbol].optional);
}

static bool drop_rounds(Shrinker *shrinker, void *index, uint32_t at,
                        uint32_t run) {
  const Node *repeat = node_at(shrinker, *(uint32_t *)index);
  if (!can_lose(shrinker, repeat, at, run))
    return false;
  Splice splice = without_rounds(shrinker, repeat, at, run);
  return shrinker_splice(shrinker, &splice, 1);
}

// In `x (',' x)*`, the first x goes by giving its place to the second.
static bool drop_list_head(Shrinker *shrinker, const Node *head,
                           const Node *repeat) {
  if (!can_lose(shrinker, repeat, 0, 1) || head->begin == head->end)
    return false;
  const Node *round = repeat + 1;
  for (const Node *part = round + 1; part < round + round->size; part++) {
    if (nodes_alike(part, head) && part->kind != CRAWLFUZZ_TOKEN) {
      Splice splices[] = {{head->begin, head->end, span(shrinker, part)},
                          without_rounds(shrinker, repeat, 0, 1)};
      return shrinker_splice(shrinker, splices, 2);
    }
  }
  return false;
}

static bool drop_any_list_head(Shrinker *shrinker, const Node *node) {
  const Node *end = node + node->size;
  for (const Node *head = node + 1; head < end && head + head->size < end;
       head += head->size)
    if (drop_list_head(shrinker, head, head + head->size))
      return true;
  return false;
}

// Subtrees --------------------------------------------------------------------

static bool has_hole(const Node *tree) {
  for (const Node *node = tree; node < tree + tree->size; node++)
    if (node->kind == CRAWLFUZZ_HOLE)
      return true;
  return false;
}

static bool use_shortest(Shrinker *shrinker, const Node *node) {
  Element element = grammar_element_of(node);
  if (grammar_cost(shrinker->grammar, element) >= COST_OFF)
    return false;
  arena_reset(&shrinker->arena);
  const Node *shortest =
      walk_element(shrinker->walker, &shrinker->arena, element, text_of(""));
  GString *bytes = g_string_truncate(shrinker->scratch, 0);
  if (shrinker->is_path)
    encode_tree(shrinker->grammar, shortest, bytes);
  else if ((shrinker->target->simplify && has_hole(shortest)) ||
           !render_text(shrinker->renderer, shortest, bytes))
    return false;
  return replace(shrinker, node, text_in(bytes));
}

// Sheds a half of a large subtree, else a quarter, and so on.
static bool hoist_far(Shrinker *shrinker, const Node *node) {
  for (uint32_t shed = node->size / 2; shed >= LEAP_NODES / 16; shed /= 2) {
    const Node *largest = nullptr;
    for (const Node *inner = node + 1; inner < node + node->size; inner++)
      if (nodes_alike(inner, node) && inner->size <= node->size - shed &&
          (!largest || inner->size > largest->size))
        largest = inner;
    if (largest && largest->size > node->size / 4 &&
        replace(shrinker, node, span(shrinker, largest)))
      return true;
  }
  return false;
}

static bool hoist(Shrinker *shrinker, const Node *node) {
  if (node->size >= LEAP_NODES && hoist_far(shrinker, node))
    return true;
  uint32_t deep = shrinker->thorough ? DEEP_HOISTS : 0;
  const Node *nearest_end = node;
  for (const Node *inner = node + 1; inner < node + node->size; inner++) {
    if (!nodes_alike(inner, node))
      continue;
    if (inner >= nearest_end)
      nearest_end = inner + inner->size;
    else if (deep)
      deep--;
    else
      continue;
    if (replace(shrinker, node, span(shrinker, inner)))
      return true;
  }
  return false;
}

// Tries the smallest subtrees that the piece has for this place.
static bool use_sibling(Shrinker *shrinker, const Node *node) {
  const Node *tree = shrinker->tree;
  Text tried = {};
  for (int i = 0; i < SIBLINGS; i++) {
    Text next = span(shrinker, node);
    for (const Node *other = tree; other < tree + tree->size; other++)
      if (nodes_alike(other, node) &&
          shrinker_precedes(tried, span(shrinker, other)) &&
          shrinker_precedes(span(shrinker, other), next))
        next = span(shrinker, other);
    if (replace(shrinker, node, next))
      return true;
    tried = next;
  }
  return false;
}

// Leaves ----------------------------------------------------------------------

static bool use_lower_symbol(Shrinker *shrinker, const Node *leaf) {
  uint32_t symbol = leaf->text.data ? TAPE_VALUES : leaf->choice;
  for (uint32_t lower = 1; lower < symbol; lower *= 2) {
    encode_symbol(lower, g_string_truncate(shrinker->scratch, 0));
    if (replace(shrinker, leaf, text_in(shrinker->scratch)))
      return true;
  }
  return false;
}

static bool is_leaf(const Node *node) {
  return node->kind == CRAWLFUZZ_HOLE || node->kind == CRAWLFUZZ_TOKEN;
}

// Returns whether the node has been replaced, and so deserves another look.
static bool shrink_node(Shrinker *shrinker, uint32_t index) {
  const Node *node = shrinker->tree + index;
  if (node->begin == node->end ||
      (node->kind == CRAWLFUZZ_TOKEN &&
       shrinker->grammar->tokens[node->symbol].literal.data))
    return false;
  if (node->kind == CRAWLFUZZ_REPEAT) {
    shrinker_delta(shrinker, node->choice, drop_rounds, &index);
    return false;
  }
  // In a path, a round's span includes its flag.
  if (node->kind == CRAWLFUZZ_ITEM && shrinker->is_path)
    return drop_any_list_head(shrinker, node);
  if (use_shortest(shrinker, node) || hoist(shrinker, node) ||
      drop_any_list_head(shrinker, node))
    return true;
  if (!shrinker->thorough)
    return false;
  if (use_sibling(shrinker, node))
    return true;
  if (is_leaf(node) && shrinker->is_path)
    return use_lower_symbol(shrinker, node);
  if (is_leaf(node) && !shrinker->target->simplify)
    shrink_bytes(shrinker, node->begin, node->end);
  return false;
}

void shrink_tree(Shrinker *shrinker) {
  for (uint32_t index = 0;
       node_at(shrinker, index) && !crawlfuzz_exhausted(shrinker);)
    index += !shrink_node(shrinker, index);
}
