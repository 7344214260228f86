// Each choice heads for the nearest open goal while the size allows. The way to
// a derivation's first goal is taken at any cost, so every walk makes progress.

#include "grammar/budget.h"
#include "grammar/crawl/goals.h"
#include "grammar/crawl/strategy.h"
#include "grammar/vector.h"

// Nodes for choices at random, so that a rejected goal comes in a new setting.
enum { RETRY_PADDING = 24 };

typedef struct {
  Guide guide;
  Walker *walker;
  const Grammar *grammar;
  Goals *goals;
  Random random;
  VECTOR(const Alternative *) parents;
  uint32_t *inside; // by block: how often the walk is inside it

  // For one derivation.
  int64_t room;
  Budget padding;
  uint32_t nearest; // the least distance yet pursued
  bool met;
} Steering;

typedef struct {
  Strategy strategy;
  Steering steering;
  GoalKind kind;
  uint32_t size;
  bool retrying;
} CoverageCrawl;

typedef struct {
  uint32_t choice, distance;
} Course;

// Of equally near goals, takes one at random.
static Course nearest_course(Steering *steering, const Block *block) {
  Course best = {block->shortest, GRAMMAR_NONE};
  uint32_t ties = 0;
  for (uint32_t choice = 0; choice < block->alternative_count; choice++) {
    uint32_t distance = goals_distance(
        steering->goals, VECTOR_LAST(steering->parents), block, choice);
    if (distance == GRAMMAR_NONE || distance > best.distance)
      continue;
    ties = distance < best.distance ? 1 : ties + 1;
    if (random_one_in(&steering->random, ties))
      best = (Course){choice, distance};
  }
  return best;
}

static bool may_pursue(const Steering *steering, const Block *block,
                       Course course) {
  if (course.distance == GRAMMAR_NONE)
    return false;
  if (!steering->met && course.distance < steering->nearest)
    return true;
  // A goal further in is already being pursued by the outer walk of this block.
  return steering->room > 0 &&
         (!course.distance ||
          !steering->inside[block - steering->grammar->blocks]);
}

static uint32_t choose(Guide *guide, const Block *block) {
  Steering *steering = (Steering *)guide;
  Course course = nearest_course(steering, block);
  if (may_pursue(steering, block, course))
    steering->nearest = MIN(steering->nearest, course.distance);
  else
    course.choice = budget_choose(&steering->padding, block, nullptr);
  const Alternative *alternative = &block->alternatives[course.choice];
  steering->room -= (int64_t)(alternative->cost - block->cost);
  steering->met |= goals_meet(steering->goals, VECTOR_LAST(steering->parents),
                              block, course.choice);
  VECTOR_ADD(steering->parents) = alternative;
  steering->inside[block - steering->grammar->blocks]++;
  return course.choice;
}

static void leave(Guide *guide, const Block *block) {
  Steering *steering = (Steering *)guide;
  steering->parents.count--;
  steering->inside[block - steering->grammar->blocks]--;
}

static bool repeat(Guide *guide, const Block *block, uint32_t) {
  Steering *steering = (Steering *)guide;
  if (block->chance == 0 ||
      !(may_pursue(steering, block, nearest_course(steering, block)) ||
        budget_repeat(&steering->padding, block, block->chance)))
    return false;
  steering->room -= (int64_t)block->cost;
  return true;
}

static void fill(Guide *guide, Node *leaf) {
  Steering *steering = (Steering *)guide;
  generate_leaf(steering->walker, leaf,
                &(Generation){.random = &steering->random});
}

// A retry pursues a single goal, so that one bad goal cannot sink the others.
static const Node *steer(CoverageCrawl *crawl) {
  Steering *steering = &crawl->steering;
  uint32_t padding = crawl->retrying ? RETRY_PADDING : 0;
  steering->room = crawl->retrying ? 0 : crawl->size;
  steering->padding = (Budget){&steering->random, padding, padding};
  steering->nearest = GRAMMAR_NONE;
  steering->met = crawl->retrying = false;
  return walk_guided(steering->walker, grammar_frame(steering->grammar),
                     &steering->guide);
}

static const Node *next(Strategy *strategy) {
  CoverageCrawl *crawl = (CoverageCrawl *)strategy;
  // A walk meets no goal only when the depth bound hides the nearest.
  for (; crawl->kind != GOAL_NONE; crawl->kind++) {
    if (!goals_start(crawl->steering.goals, crawl->kind))
      continue;
    const Node *tree = steer(crawl);
    if (crawl->steering.met)
      return tree;
  }
  return nullptr;
}

static void reject(Strategy *strategy) {
  CoverageCrawl *crawl = (CoverageCrawl *)strategy;
  goals_undo(crawl->steering.goals);
  crawl->retrying = true;
}

static void release(Strategy *strategy) {
  Steering *steering = &((CoverageCrawl *)strategy)->steering;
  goals_free(steering->goals);
  g_free(steering->parents.items);
  g_free(steering->inside);
  g_free(strategy);
}

Strategy *strategy_coverage(Walker *walker, const CrawlBounds *bounds) {
  const Grammar *grammar = walker_grammar(walker);
  CoverageCrawl *crawl = g_new(CoverageCrawl, 1);
  *crawl = (CoverageCrawl){
      .strategy = {next, reject, release, .endless = false},
      .steering = {.guide = {choose, repeat, fill, leave, bounds->depth},
                   .walker = walker,
                   .grammar = grammar,
                   .goals = goals_new(grammar),
                   .random = {bounds->seed},
                   .inside = g_new0(uint32_t, grammar->block_count)},
      .size = strategy_size(grammar, bounds)};
  VECTOR_ADD(crawl->steering.parents) = nullptr;
  return &crawl->strategy;
}
