#include "mutators/mutator.h"

#include "grammar/path.h"
#include "mutators/blueprint.h"
#include "mutators/editor.h"
#include "mutators/nodes.h"

struct Mutator {
  Editor *editor;
  Blueprint blueprint;
  uint32_t longest_head;
  bool is_single;
  // The mutant. The editor has the frames that it started from.
  GPtrArray *head, *tail;
  GString *path;
};

static Mutator *create(const Grammar *grammar, uint32_t script) {
  Mutator *mutator = g_new(Mutator, 1);
  *mutator = (Mutator){.editor = editor_new(grammar, script != GRAMMAR_NONE),
                       .blueprint = blueprint_new(grammar, script),
                       .head = g_ptr_array_new(),
                       .tail = g_ptr_array_new(),
                       .path = g_string_new(nullptr)};
  mutator->longest_head = mutator->blueprint.longest_head;
  return mutator;
}

Mutator *mutator_new(const Grammar *grammar) {
  Mutator *mutator = create(grammar, grammar->script_rule);
  if (grammar->script_rule == GRAMMAR_NONE)
    mutator->longest_head = tuning.frames;
  return mutator;
}

Mutator *mutator_new_single(const Grammar *grammar) {
  Mutator *mutator = create(grammar, GRAMMAR_NONE);
  mutator->is_single = true;
  return mutator;
}

void mutator_free(Mutator *mutator) {
  editor_free(mutator->editor);
  blueprint_free(&mutator->blueprint);
  g_ptr_array_unref(mutator->head);
  g_ptr_array_unref(mutator->tail);
  g_string_free(mutator->path, true);
  g_free(mutator);
}

static uint32_t below(Mutator *mutator, uint32_t bound) {
  return random_below(&mutator->editor->random, bound);
}

static void set_frames(GPtrArray *frames, const GPtrArray *source,
                       uint32_t begin, uint32_t end) {
  g_ptr_array_set_size(frames, 0);
  for (uint32_t i = begin; i < end; i++)
    g_ptr_array_add(frames, source->pdata[i]);
}

// Reading and writing ---------------------------------------------------------

static void read_frames(Editor *editor, Text path, GPtrArray *frames) {
  Text body = path_body(path), bytes;
  while (path_next_frame(&body, &bytes))
    g_ptr_array_add(frames, editor_frame(editor, bytes));
}

static uint32_t head_length(Mutator *mutator, const GPtrArray *frames) {
  uint32_t length = frames->len;
  if (mutator->blueprint.script != GRAMMAR_NONE)
    while (length && mutator->blueprint.tail_kinds[editor_kind(
                         mutator->editor, frames->pdata[length - 1])])
      length--;
  return length;
}

static void start(Mutator *mutator, Text path, uint64_t seed) {
  Editor *editor = mutator->editor;
  editor_start(editor, seed);
  read_frames(editor, path, editor->head);
  uint32_t head = head_length(mutator, editor->head);
  set_frames(editor->tail, editor->head, head, editor->head->len);
  g_ptr_array_set_size(editor->head, (int)head);
  set_frames(mutator->head, editor->head, 0, head);
  set_frames(mutator->tail, editor->tail, 0, editor->tail->len);
}

// Frames that do not fit are left out, but a path is never left without any.
static Text finish(Mutator *mutator, size_t max_size) {
  GString *path = g_string_truncate(mutator->path, 0);
  path_append_header(path, mutator->editor->grammar);
  g_ptr_array_extend(mutator->head, mutator->tail, nullptr, nullptr);
  for (uint32_t i = 0; i < mutator->head->len; i++) {
    size_t before = path->len;
    path_append_frame(path, ((Frame *)mutator->head->pdata[i])->bytes);
    if (path->len > max_size) {
      g_string_truncate(path, i ? before : max_size);
      break;
    }
  }
  return (Text){path->str, MIN(path->len, max_size)};
}

// Operators -------------------------------------------------------------------
//
// Each returns false, having changed nothing, if it does not apply.

static const Blueprint *new_plan(Mutator *mutator) {
  blueprint_plan(&mutator->blueprint, &mutator->editor->random);
  return &mutator->blueprint;
}

static bool follow_plan(Mutator *mutator, GPtrArray *frames, uint32_t begin,
                        uint32_t end) {
  if (begin < end)
    g_ptr_array_set_size(frames, 0);
  for (uint32_t i = begin; i < end; i++)
    g_ptr_array_add(frames,
                    editor_generate(mutator->editor,
                                    blueprint_kind(&mutator->blueprint, i)));
  return begin < end;
}

static bool fresh_head(Mutator *mutator) {
  return follow_plan(mutator, mutator->head, 0, new_plan(mutator)->head);
}

static bool fresh_tail(Mutator *mutator) {
  const Blueprint *plan = new_plan(mutator);
  return follow_plan(mutator, mutator->tail, plan->head, plan->kinds->len);
}

static bool fresh_path(Mutator *mutator) {
  const Blueprint *plan = new_plan(mutator);
  g_ptr_array_set_size(mutator->head, 0);
  g_ptr_array_set_size(mutator->tail, 0);
  follow_plan(mutator, mutator->head, 0, plan->head);
  follow_plan(mutator, mutator->tail, plan->head, plan->kinds->len);
  return true;
}

static bool vary_tail(Mutator *mutator) {
  GPtrArray *tail = mutator->tail;
  for (uint32_t i = 0; i < tail->len; i++)
    tail->pdata[i] = editor_vary(mutator->editor, tail->pdata[i]);
  return tail->len;
}

// Variants of one frame have most of their faults in common, so the rest of the
// tail is fresh.
static bool focus_on(Mutator *mutator, Frame *focus) {
  Editor *editor = mutator->editor;
  GPtrArray *tail = mutator->tail;
  uint32_t kind = editor_kind(editor, focus);
  const Blueprint *plan = new_plan(mutator);
  g_ptr_array_set_size(tail, 0);
  for (uint32_t i = plan->head; i < plan->kinds->len; i++) {
    uint32_t planned = blueprint_kind(plan, i);
    bool is_variant = (planned == kind || planned == ANY_KIND) &&
                      editor_chance(editor, tuning.focus_share);
    g_ptr_array_add(tail, is_variant
                              ? editor_vary(editor, editor_vary(editor, focus))
                              : editor_generate(editor, planned));
  }
  return true;
}

static bool focus_tail(Mutator *mutator) {
  Frame *focus = editor_pick(mutator->editor, mutator->tail);
  return focus && focus_on(mutator, focus);
}

static bool edit_head(Mutator *mutator) {
  GPtrArray *head = mutator->head;
  if (!head->len)
    return false;
  do {
    uint32_t at = below(mutator, head->len);
    head->pdata[at] = editor_vary(mutator->editor, head->pdata[at]);
  } while (editor_chance(mutator->editor, tuning.edit_again));
  return true;
}

// The frame goes about as far into the head as it stood where it came from.
static bool insert_frame(Mutator *mutator) {
  Editor *editor = mutator->editor;
  GPtrArray *head = mutator->head;
  if (head->len >= mutator->longest_head)
    return false;
  uint32_t source = below(mutator, 4);
  GPtrArray *frames = source == 0   ? head
                      : source == 1 ? editor->other
                                    : nullptr;
  uint32_t length = !frames          ? new_plan(mutator)->head
                    : frames == head ? head->len
                                     : head_length(mutator, frames);
  if (!length)
    return false;
  uint32_t from = below(mutator, length);
  Frame *frame =
      frames
          ? editor_vary(editor, frames->pdata[from])
          : editor_generate(editor, blueprint_kind(&mutator->blueprint, from));
  uint32_t at = (uint32_t)((uint64_t)from * head->len / length);
  g_ptr_array_insert(head, (int)(at + below(mutator, head->len - at + 1)),
                     frame);
  return true;
}

static bool delete_frame(Mutator *mutator) {
  GPtrArray *head = mutator->head;
  return head->len > 1 &&
         g_ptr_array_remove_index(head, below(mutator, head->len));
}

static bool swap_frames(Mutator *mutator) {
  GPtrArray *head = mutator->head;
  if (head->len < 2)
    return false;
  uint32_t first = below(mutator, head->len - 1);
  uint32_t second = first + 1 + below(mutator, head->len - first - 1);
  Frame *frame = head->pdata[first];
  head->pdata[first] = head->pdata[second];
  head->pdata[second] = frame;
  return true;
}

// The start of this path's head, then the rest of the other path.
static bool cross(Mutator *mutator) {
  const GPtrArray *other = mutator->editor->other;
  GPtrArray *head = mutator->head;
  if (!head->len || other->len < 2)
    return false;
  uint32_t other_head = head_length(mutator, other);
  uint32_t kept = 1 + below(mutator, head->len);
  g_ptr_array_set_size(head, (int)kept);
  for (uint32_t i = kept; i < other_head; i++)
    g_ptr_array_add(head, other->pdata[i]);
  set_frames(mutator->tail, other, other_head, other->len);
  return true;
}

static const struct {
  bool (*apply)(Mutator *mutator);
  bool keeps_tail;
} operators[OPERATOR_COUNT] = {
    [OPERATOR_FRESH_PATH] = {fresh_path, false},
    [OPERATOR_FRESH_HEAD] = {fresh_head, true},
    [OPERATOR_FRESH_TAIL] = {fresh_tail, false},
    [OPERATOR_VARY_TAIL] = {vary_tail, false},
    [OPERATOR_FOCUS_TAIL] = {focus_tail, false},
    [OPERATOR_EDIT_HEAD] = {edit_head, true},
    [OPERATOR_INSERT_FRAME] = {insert_frame, true},
    [OPERATOR_DELETE_FRAME] = {delete_frame, true},
    [OPERATOR_SWAP_FRAMES] = {swap_frames, true},
    [OPERATOR_CROSS] = {cross, true},
};

// A short tail does not repay its head, and a long one dwells on one state.
static void fit_tail(Mutator *mutator) {
  Editor *editor = mutator->editor;
  GPtrArray *tail = mutator->tail;
  uint32_t own = tail->len, usual = mutator->blueprint.usual_tail;
  if (own > mutator->blueprint.longest_tail) {
    g_ptr_array_remove_range(tail, below(mutator, usual + 1), own - usual);
  } else if (own < (usual + 1) / 2) {
    if (!own)
      fresh_tail(mutator);
    while (own && tail->len < usual)
      g_ptr_array_add(tail,
                      editor_vary(editor, tail->pdata[below(mutator, own)]));
  }
}

Text mutator_fresh(Mutator *mutator, size_t max_size, uint64_t seed) {
  editor_start(mutator->editor, seed);
  fresh_path(mutator);
  return finish(mutator, max_size);
}

Text mutator_mutate(Mutator *mutator, Text path, Text other, size_t max_size,
                    uint64_t seed) {
  Editor *editor = mutator->editor;
  start(mutator, path, seed);
  read_frames(editor, other, editor->other);
  if (!mutator->head->len)
    fresh_head(mutator);
  Operator drawn;
  do
    drawn = mutator->is_single && editor_chance(editor, tuning.edit_single)
                ? OPERATOR_EDIT_HEAD
                : editor_draw(editor, tuning.operators, OPERATOR_COUNT);
  while (!operators[drawn].apply(mutator));
  if (operators[drawn].keeps_tail)
    (editor_chance(editor, tuning.fresh_tail_too) ? fresh_tail
                                                  : vary_tail)(mutator);
  if (drawn != OPERATOR_FRESH_PATH && drawn != OPERATOR_FRESH_TAIL)
    fit_tail(mutator);
  return finish(mutator, max_size);
}

static void add_variants(Mutator *mutator, uint32_t at) {
  GPtrArray *head = mutator->head;
  Frame *frame = head->pdata[at];
  head->pdata[at] = editor_vary(mutator->editor, frame);
  for (uint32_t count = below(mutator, tuning.lead_copies);
       count && head->len < mutator->longest_head; count--)
    g_ptr_array_insert(head, (int)at + 1, editor_vary(mutator->editor, frame));
}

Text mutator_follow(Mutator *mutator, Lead lead, Lead other, size_t max_size,
                    uint64_t seed) {
  Editor *editor = mutator->editor;
  start(mutator, lead.path, seed);
  // Splices then bring two rare things together.
  read_frames(editor, other.path, editor->other);
  editor->other->pdata[0] = editor->other->pdata[other.frame];
  g_ptr_array_set_size(editor->other, 1);
  uint32_t head = mutator->head->len;
  if (lead.frame < head) {
    add_variants(mutator, lead.frame);
    fresh_tail(mutator);
  } else {
    Frame *focus = mutator->tail->pdata[lead.frame - head];
    if (editor_chance(editor, tuning.edit_lead_head))
      (editor_chance(editor, 50) ? edit_head : insert_frame)(mutator);
    focus_on(mutator, focus);
  }
  return finish(mutator, max_size);
}

Text mutator_trim(Mutator *mutator, Text path, uint64_t seed) {
  Editor *editor = mutator->editor;
  start(mutator, path, seed);
  uint32_t count = mutator->head->len + mutator->tail->len;
  if (!count)
    return (Text){"", 0};
  GPtrArray *frames = below(mutator, count) < mutator->head->len
                          ? mutator->head
                          : mutator->tail;
  uint32_t at = below(mutator, frames->len);
  if (count > 1 && editor_chance(editor, 50)) {
    g_ptr_array_remove_index(frames, at);
  } else {
    Frame *smaller = editor_edit(editor, frames->pdata[at], EDIT_HOIST);
    if (!smaller || editor_chance(editor, 50))
      smaller = editor_edit(editor, frames->pdata[at], EDIT_DELETE_ROUND);
    if (smaller)
      frames->pdata[at] = smaller;
  }
  Text trimmed = finish(mutator, SIZE_MAX);
  return trimmed.size < path.size ? trimmed : (Text){"", 0};
}
