#include "grammar/crawl/goals.h"

#include "grammar/crawl/tally.h"
#include "grammar/vector.h"

#include <glib.h>

// A goal is given up after this many derivations that came to nothing.
enum { ATTEMPTS = 12 };

typedef struct {
  bool open;
  uint8_t failures;
} Goal;

typedef struct {
  Goal *goal;
  uint32_t *open_pairs; // of the parent, if the goal is a pair
} Meeting;

typedef struct {
  GSList *users;      // the blocks that can lead straight to this one
  uint32_t distance;  // to `source`, or GRAMMAR_NONE
  uint32_t source;    // the nearest block that had a lead at the start
  uint32_t next_lead; // no earlier alternative is a lead
} Place;

struct Goals {
  const Grammar *grammar;
  Tally reach;
  GoalKind kind;
  Goal *tokens, *alternatives; // by type and id
  // By id. An alternative's pairs follow its elements, then their alternatives.
  Goal **pairs;
  uint32_t *open_pairs;
  Place *places;
  VECTOR(uint32_t) reachable; // blocks
  VECTOR(uint32_t) queue;
  VECTOR(Meeting) meetings;
  Arena arena;
};

static bool leads_in(const Goals *goals, Element element) {
  return grammar_descends(goals->grammar, element) &&
         goals->reach.blocks[element.index].reachable;
}

// How many pairs the element adds to its alternative. Only its first mention of
// a rule adds any.
static uint32_t pair_count(const Goals *goals, const Alternative *alternative,
                           const Element *element) {
  if (element->kind != ELEMENT_RULE || !leads_in(goals, *element))
    return 0;
  for (const Element *it = alternative->elements; it < element; it++)
    if (it->kind == ELEMENT_RULE && it->index == element->index)
      return 0;
  return goals->grammar->blocks[element->index].alternative_count;
}

static void open_alternative(Goals *goals, uint32_t owner, uint32_t id) {
  const Grammar *grammar = goals->grammar;
  const Alternative *alternative = &grammar->alternatives[id];
  const Element *end = alternative->elements + alternative->element_count;
  goals->alternatives[id].open = true;
  uint32_t total = 0;
  for (const Element *it = alternative->elements; it < end; it++)
    total += pair_count(goals, alternative, it);
  Goal *pair = goals->pairs[id] = ARENA_NEW(&goals->arena, Goal, total);
  for (const Element *it = alternative->elements; it < end; it++) {
    for (uint32_t i = 0, n = pair_count(goals, alternative, it); i < n; i++)
      goals->open_pairs[id] += pair++->open =
          grammar->blocks[it->index].alternatives[i].weight > 0;
    if (leads_in(goals, *it)) {
      GSList *user = ARENA_NEW(&goals->arena, GSList, 1);
      *user = (GSList){GUINT_TO_POINTER(owner), goals->places[it->index].users};
      goals->places[it->index].users = user;
    }
  }
}

Goals *goals_new(const Grammar *grammar) {
  Goals *goals = g_new0(Goals, 1);
  Arena *arena = &goals->arena;
  goals->grammar = grammar;
  goals->reach = tally_new(grammar);
  goals->tokens = ARENA_NEW(arena, Goal, grammar->token_count);
  goals->alternatives = ARENA_NEW(arena, Goal, grammar->alternative_count);
  goals->pairs = ARENA_NEW(arena, Goal *, grammar->alternative_count);
  goals->open_pairs = ARENA_NEW(arena, uint32_t, grammar->alternative_count);
  goals->places = ARENA_NEW(arena, Place, grammar->block_count);
  for (uint32_t type = 0; type < grammar->token_count; type++)
    goals->tokens[type].open = goals->reach.tokens[type].reachable;
  for (uint32_t index = 0; index < grammar->block_count; index++) {
    const Block *block = &grammar->blocks[index];
    if (!goals->reach.blocks[index].reachable ||
        grammar->rules[block->rule].hole)
      continue;
    VECTOR_ADD(goals->reachable) = index;
    uint32_t first = grammar_alternative_id(grammar, block->alternatives);
    for (uint32_t id = first; id < first + block->alternative_count; id++)
      if (goals->reach.alternatives[id].reachable)
        open_alternative(goals, index, id);
  }
  return goals;
}

void goals_free(Goals *goals) {
  tally_free(&goals->reach);
  g_free(goals->reachable.items);
  g_free(goals->queue.items);
  g_free(goals->meetings.items);
  arena_free(&goals->arena);
  g_free(goals);
}

// A lead is an alternative that meets a goal, or whose children will.
static bool is_lead(const Goals *goals, const Alternative *alternative) {
  uint32_t id = grammar_alternative_id(goals->grammar, alternative);
  if (goals->kind != GOAL_TOKENS)
    return goals->kind == GOAL_PAIRS ? goals->open_pairs[id]
                                     : goals->alternatives[id].open;
  for (uint32_t i = 0; i < alternative->element_count; i++)
    if (alternative->elements[i].kind == ELEMENT_TOKEN &&
        goals->tokens[alternative->elements[i].index].open)
      return alternative->weight > 0;
  return false;
}

static bool has_lead(Goals *goals, uint32_t index) {
  const Block *block = &goals->grammar->blocks[index];
  uint32_t *next = &goals->places[index].next_lead;
  while (*next < block->alternative_count &&
         !is_lead(goals, &block->alternatives[*next]))
    ++*next;
  return *next < block->alternative_count;
}

static void enqueue(Goals *goals, uint32_t index, uint32_t distance,
                    uint32_t source) {
  goals->places[index].distance = distance;
  goals->places[index].source = source;
  VECTOR_ADD(goals->queue) = index;
}

static void rewind_leads(Goals *goals) {
  for (uint32_t i = 0; i < goals->reachable.count; i++)
    goals->places[goals->reachable.items[i]].next_lead = 0;
}

bool goals_start(Goals *goals, GoalKind kind) {
  if (kind != goals->kind)
    rewind_leads(goals);
  goals->kind = kind;
  goals->meetings.count = goals->queue.count = 0;
  for (uint32_t i = 0; i < goals->reachable.count; i++) {
    uint32_t index = goals->reachable.items[i];
    goals->places[index].distance = GRAMMAR_NONE;
    if (has_lead(goals, index))
      enqueue(goals, index, 0, index);
  }
  for (uint32_t i = 0; i < goals->queue.count; i++) {
    const Place *place = &goals->places[goals->queue.items[i]];
    for (const GSList *user = place->users; user; user = user->next)
      if (goals->places[GPOINTER_TO_UINT(user->data)].distance == GRAMMAR_NONE)
        enqueue(goals, GPOINTER_TO_UINT(user->data), place->distance + 1,
                place->source);
  }
  return goals->queue.count;
}

void goals_undo(Goals *goals) {
  for (uint32_t i = 0; i < goals->meetings.count; i++) {
    Meeting meeting = goals->meetings.items[i];
    meeting.goal->open = ++meeting.goal->failures < ATTEMPTS;
    if (meeting.open_pairs)
      *meeting.open_pairs += meeting.goal->open;
  }
  goals->meetings.count = 0;
  rewind_leads(goals);
}

static Goal *find_pair(const Goals *goals, const Alternative *parent,
                       const Block *block, uint32_t choice) {
  const Grammar *grammar = goals->grammar;
  if (!parent || block != &grammar->blocks[block->rule])
    return nullptr;
  Goal *pairs = goals->pairs[grammar_alternative_id(grammar, parent)];
  for (const Element *it = parent->elements;
       it->kind != ELEMENT_RULE || it->index != block->rule; it++)
    pairs += pair_count(goals, parent, it);
  return pairs + choice;
}

static bool close_goal(Goals *goals, Goal *goal, uint32_t *open_pairs) {
  if (!goal->open)
    return false;
  goal->open = false;
  if (open_pairs)
    --*open_pairs;
  VECTOR_ADD(goals->meetings) = (Meeting){goal, open_pairs};
  return true;
}

bool goals_meet(Goals *goals, const Alternative *parent, const Block *block,
                uint32_t choice) {
  const Grammar *grammar = goals->grammar;
  const Alternative *alternative = &block->alternatives[choice];
  bool met[GOAL_NONE] = {};
  for (uint32_t i = 0; i < alternative->element_count; i++)
    if (alternative->elements[i].kind == ELEMENT_TOKEN)
      met[GOAL_TOKENS] |= close_goal(
          goals, &goals->tokens[alternative->elements[i].index], nullptr);
  met[GOAL_ALTERNATIVES] = close_goal(
      goals, &goals->alternatives[grammar_alternative_id(grammar, alternative)],
      nullptr);
  Goal *pair = find_pair(goals, parent, block, choice);
  met[GOAL_PAIRS] =
      pair &&
      close_goal(goals, pair,
                 &goals->open_pairs[grammar_alternative_id(grammar, parent)]);
  return met[goals->kind];
}

uint32_t goals_distance(Goals *goals, const Alternative *parent,
                        const Block *block, uint32_t choice) {
  const Alternative *alternative = &block->alternatives[choice];
  if (alternative->weight == 0)
    return GRAMMAR_NONE;
  bool pairing = goals->kind == GOAL_PAIRS;
  const Goal *pair =
      pairing ? find_pair(goals, parent, block, choice) : nullptr;
  if (pair && pair->open)
    return 0;
  if (is_lead(goals, alternative))
    return pairing;
  uint32_t least = GRAMMAR_NONE;
  for (uint32_t i = 0; i < alternative->element_count; i++) {
    if (!leads_in(goals, alternative->elements[i]))
      continue;
    const Place *place = &goals->places[alternative->elements[i].index];
    if (place->distance != GRAMMAR_NONE && has_lead(goals, place->source))
      least = MIN(least, place->distance + 1 + pairing);
  }
  return least;
}
