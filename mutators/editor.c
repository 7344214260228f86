#include "mutators/editor.h"

#include "grammar/encode.h"
#include "mutators/nodes.h"

// Nodes that an edit tries, and edits that a frame is offered.
enum { PROBES = 12, ATTEMPTS = 6 };

Editor *editor_new(const Grammar *grammar, bool keeps_kinds) {
  Editor *editor = g_new(Editor, 1);
  *editor = (Editor){.grammar = grammar,
                     .keeps_kinds = keeps_kinds,
                     .walker = walker_new(grammar),
                     .swarm = swarm_new(grammar),
                     .tape = g_string_new(nullptr),
                     .head = g_ptr_array_new(),
                     .tail = g_ptr_array_new(),
                     .other = g_ptr_array_new()};
  return editor;
}

void editor_free(Editor *editor) {
  walker_free(editor->walker);
  swarm_free(&editor->swarm);
  g_string_free(editor->tape, true);
  arena_free(&editor->arena);
  g_ptr_array_unref(editor->head);
  g_ptr_array_unref(editor->tail);
  g_ptr_array_unref(editor->other);
  g_free(editor);
}

void editor_start(Editor *editor, uint64_t seed) {
  arena_reset(&editor->arena);
  g_ptr_array_set_size(editor->head, 0);
  g_ptr_array_set_size(editor->tail, 0);
  g_ptr_array_set_size(editor->other, 0);
  editor->random = (Random){seed};
  editor->generation = (Generation){.random = &editor->random};
  if (editor_chance(editor, tuning.swarm)) {
    swarm_draw(&editor->swarm, &editor->random);
    editor->generation.weights = editor->swarm.weights;
    editor->generation.chances = editor->swarm.chances;
  }
}

uint32_t editor_draw(Editor *editor, const uint32_t *weights, uint32_t count) {
  uint32_t total = 0, index = 0;
  for (uint32_t i = 0; i < count; i++)
    total += weights[i];
  uint32_t draw = random_below(&editor->random, total);
  while (draw >= weights[index])
    draw -= weights[index++];
  return index;
}

// Frames ----------------------------------------------------------------------

Frame *editor_frame(Editor *editor, Text bytes) {
  Frame *frame = ARENA_NEW(&editor->arena, Frame, 1);
  frame->bytes = bytes;
  return frame;
}

static Frame *frame_of_tape(Editor *editor) {
  return editor_frame(
      editor, arena_copy(&editor->arena, editor->tape->str, editor->tape->len));
}

static const Node *walk(Editor *editor, uint32_t rule, Text bytes) {
  return walk_element(editor->walker, &editor->arena,
                      (Element){ELEMENT_RULE, rule}, bytes);
}

static const Node *tree_of(Editor *editor, Frame *frame) {
  if (!frame->tree)
    frame->tree = walk(editor, editor->grammar->frame_rule, frame->bytes);
  return frame->tree;
}

uint32_t editor_kind(Editor *editor, const Frame *frame) {
  const size_t longest_choice = 4;
  Text start = {frame->bytes.data, MIN(frame->bytes.size, longest_choice)};
  return walk(editor, editor->grammar->frame_rule, start)->choice;
}

static const Generation *within(Editor *editor, uint32_t budget) {
  editor->generation.budget = budget;
  return &editor->generation;
}

// Mostly small, since a small change is likelier to keep what the parent did.
static const Generation *within_subtree_budget(Editor *editor) {
  return within(editor,
                tuning.subtree_budget >> random_below(&editor->random, 3));
}

Frame *editor_generate(Editor *editor, uint32_t kind) {
  const Generation *how = within(editor, tuning.frame_budget);
  GString *tape = g_string_truncate(editor->tape, 0);
  if (kind == GRAMMAR_NONE) {
    generate_tape(editor->walker,
                  (Element){ELEMENT_RULE, editor->grammar->frame_rule}, how,
                  tape);
  } else {
    const Block *block = &editor->grammar->blocks[editor->grammar->frame_rule];
    const Alternative *alternative = &block->alternatives[kind];
    encode_choice(block, kind, tape);
    for (uint32_t i = 0; i < alternative->element_count; i++)
      generate_tape(editor->walker, alternative->elements[i], how, tape);
  }
  return frame_of_tape(editor);
}

// Edits -----------------------------------------------------------------------
//
// Each appends the bytes that are to replace the node, or declines.

typedef struct {
  Editor *editor;
  Frame *frame, *donor;
  const Node *node;
} Site;

// A random node from `first` up to `end` that can stand for the site's.
static const Node *pick_alike(const Site *site, const Node *first,
                              const Node *end) {
  const Node *picked = nullptr;
  uint32_t seen = 0;
  for (const Node *node = first; node < end; node++)
    if (nodes_alike(node, site->node) && node != site->node &&
        random_one_in(&site->editor->random, ++seen))
      picked = node;
  return picked;
}

static bool regenerate(const Site *site, GString *tape) {
  generate_tape(site->editor->walker, grammar_element_of(site->node),
                within_subtree_budget(site->editor), tape);
  return true;
}

static bool change_leaf(const Site *site, GString *tape) {
  CrawlfuzzNodeKind kind = site->node->kind;
  return (kind == CRAWLFUZZ_HOLE || kind == CRAWLFUZZ_TOKEN) &&
         regenerate(site, tape);
}

static bool take_from(const Site *site, const Node *tree, GString *tape) {
  const Node *alike = pick_alike(site, tree, tree + tree->size);
  if (alike)
    encode_tree(site->editor->grammar, alike, tape);
  return alike;
}

static bool graft(const Site *site, GString *tape) {
  return take_from(site, tree_of(site->editor, site->donor), tape);
}

static bool hoist(const Site *site, GString *tape) {
  return take_from(site, site->node, tape);
}

static bool wrap(const Site *site, GString *tape) {
  Editor *editor = site->editor;
  size_t start = tape->len;
  if (site->node->kind != CRAWLFUZZ_RULE || !regenerate(site, tape))
    return false;
  Text outer = arena_copy(&editor->arena, tape->str + start, tape->len - start);
  const Node *tree = walk(editor, site->node->symbol, outer);
  const Node *inner = pick_alike(site, tree + 1, tree + tree->size);
  if (!inner)
    return false;
  g_string_truncate(tape, start + inner->begin);
  encode_tree(editor->grammar, site->node, tape);
  nodes_append(tape, (Text){outer.data + inner->end, outer.size - inner->end});
  return true;
}

static bool add_round(const Site *site, GString *tape) {
  Editor *editor = site->editor;
  const Node *repeat = site->node;
  uint32_t rounds = repeat->choice;
  if (repeat->kind != CRAWLFUZZ_REPEAT)
    return false;
  const Block *block = &editor->grammar->blocks[repeat->symbol];
  if ((rounds && !block->loops) || block->chance <= 0 ||
      block->cost >= COST_OFF)
    return false;
  RoundChange change = {.at = random_below(&editor->random, rounds + 1)};
  if (rounds && random_one_in(&editor->random, 3))
    change.added = nodes_child(repeat, random_below(&editor->random, rounds));
  else
    change.added =
        generate_tree(editor->walker, (Element){ELEMENT_BLOCK, repeat->symbol},
                      within_subtree_budget(editor));
  nodes_encode_repeat(editor->grammar, repeat, change, tape);
  return true;
}

static bool delete_round(const Site *site, GString *tape) {
  Editor *editor = site->editor;
  const Node *repeat = site->node;
  if (repeat->kind != CRAWLFUZZ_REPEAT ||
      repeat->choice <= !editor->grammar->blocks[repeat->symbol].optional)
    return false;
  RoundChange change = {.at = random_below(&editor->random, repeat->choice),
                        .removed = 1};
  nodes_encode_repeat(editor->grammar, repeat, change, tape);
  return true;
}

static bool (*const edits[EDIT_COUNT])(const Site *site, GString *tape) = {
    [EDIT_REGENERATE] = regenerate,
    [EDIT_LEAF] = change_leaf,
    [EDIT_COPY] = graft,
    [EDIT_SPLICE] = graft,
    [EDIT_HOIST] = hoist,
    [EDIT_WRAP] = wrap,
    [EDIT_ADD_ROUND] = add_round,
    [EDIT_DELETE_ROUND] = delete_round,
};

// The head gives as much as the longer tail: a question that repeats a piece
// of the set-up (an index's expression) takes paths that others cannot.
static Frame *pick_donor(Editor *editor, Frame *frame, Edit edit) {
  Frame *donor = nullptr;
  if (edit == EDIT_SPLICE)
    donor = editor_pick(editor, editor->other);
  if (!donor && !random_one_in(&editor->random, 3))
    donor = editor_pick(editor, editor_chance(editor, 50) ? editor->head
                                                          : editor->tail);
  return donor ? donor : frame;
}

static bool edit_site(const Site *site, Edit edit) {
  Editor *editor = site->editor;
  const Node *node = site->node;
  Text bytes = site->frame->bytes;
  // A round's span includes its flag, so it is changed through its repeat.
  if (node->begin == node->end || node->kind == CRAWLFUZZ_ITEM)
    return false;
  GString *tape = g_string_truncate(editor->tape, 0);
  nodes_append(tape, (Text){bytes.data, node->begin});
  if (!edits[edit](site, tape))
    return false;
  bytes.size = site->frame->tree->end;
  nodes_append(tape, (Text){bytes.data + node->end, bytes.size - node->end});
  if (editor->keeps_kinds && tape->len > MAX(bytes.size, tuning.frame_bytes))
    return false;
  return !text_equal(nodes_text(tape), bytes);
}

Frame *editor_edit(Editor *editor, Frame *frame, Edit edit) {
  const Node *tree = tree_of(editor, frame);
  uint32_t spared = editor->keeps_kinds && tree->size > 1;
  Site site = {editor, frame, pick_donor(editor, frame, edit), nullptr};
  for (int i = 0; i < PROBES; i++) {
    site.node =
        tree + spared + random_below(&editor->random, tree->size - spared);
    if (edit_site(&site, edit))
      return frame_of_tape(editor);
  }
  return nullptr;
}

static Frame *edit_once(Editor *editor, Frame *frame) {
  for (int i = 0; i < ATTEMPTS; i++) {
    Edit edit = editor_draw(editor, tuning.edits, EDIT_COUNT);
    Frame *edited = editor_edit(editor, frame, edit);
    if (edited)
      return edited;
  }
  return editor_generate(editor, editor->keeps_kinds ? frame->tree->choice
                                                     : GRAMMAR_NONE);
}

Frame *editor_vary(Editor *editor, Frame *frame) {
  do
    frame = edit_once(editor, frame);
  while (editor_chance(editor, tuning.edit_again));
  return frame;
}
