// Every number that steers mutation.
//
// A path's head sets up a state, and its tail asks questions of it. A question
// that its parent asked of the same state is wasted, so each operator gives
// a tail that is fresh or varied throughout.

#ifndef MUTATORS_TUNING_H
#define MUTATORS_TUNING_H

#include <stdint.h>

// On a path.
typedef enum {
  OPERATOR_FRESH_PATH,
  OPERATOR_FRESH_HEAD,
  OPERATOR_FRESH_TAIL,
  OPERATOR_VARY_TAIL,  // edits each of its frames
  OPERATOR_FOCUS_TAIL, // a fresh one, with variants of one old frame
  OPERATOR_EDIT_HEAD,
  OPERATOR_INSERT_FRAME, // a fresh one, or a variant of one in either path
  OPERATOR_DELETE_FRAME,
  OPERATOR_SWAP_FRAMES,
  OPERATOR_CROSS, // goes on as the other path does
  OPERATOR_COUNT,
} Operator;

// On a frame's tree.
typedef enum {
  EDIT_REGENERATE,
  EDIT_LEAF,   // a new symbol for a hole or token, even one that was spelled
  EDIT_COPY,   // a subtree of this path
  EDIT_SPLICE, // a subtree of the other path
  EDIT_HOIST,
  EDIT_WRAP,
  EDIT_ADD_ROUND, // of a ?, * or +: a fresh one, or a repeat of one it has
  EDIT_DELETE_ROUND,
  EDIT_COUNT,
} Edit;

static const struct {
  uint32_t operators[OPERATOR_COUNT], edits[EDIT_COUNT];
  // Chances in 100.
  uint32_t start_afresh;   // where the harness gives leads
  uint32_t follow_lead;    // there, if not
  uint32_t edit_lead_head; // as well as its frame
  uint32_t fresh_tail_too; // after a change to the head; else it is varied
  uint32_t focus_share;    // that a frame of a focused tail is a variant
  uint32_t edit_single;    // a path of one frame, before any operator is drawn
  uint32_t edit_again;     // in the same frame
  uint32_t swarm;          // that a mutation generates from part of the grammar
  uint32_t swarm_masks;    // at most, that it lacks a choice of ordinary weight
  uint32_t swarm_boosts;   // that it makes a rare choice or part common
  // A lead is the rarest of so many features, which then counts so many more
  // hits.
  uint32_t lead_rivals, lead_wear;
  // A feature is common after so many hits, if one frame in so many has it.
  uint32_t common_hits, common_one_in;
  // The work of a path that is never passed over, in 100 of the median.
  uint32_t fair_work;
  // Variants of a lead that go into a head.
  uint32_t lead_copies;
  // Nodes beyond the shortest derivation.
  uint32_t frame_budget, subtree_budget;
  // In a grammar with a blueprint, edits do not grow a frame past this.
  uint32_t frame_bytes;
  // In one without, insertions stop here.
  uint32_t frames;
} tuning = {
    .operators =
        {
            [OPERATOR_FRESH_PATH] = 25,
            [OPERATOR_FRESH_HEAD] = 4,
            [OPERATOR_FRESH_TAIL] = 25,
            [OPERATOR_VARY_TAIL] = 6,
            [OPERATOR_FOCUS_TAIL] = 8,
            [OPERATOR_EDIT_HEAD] = 22,
            [OPERATOR_INSERT_FRAME] = 10,
            [OPERATOR_DELETE_FRAME] = 4,
            [OPERATOR_SWAP_FRAMES] = 2,
            [OPERATOR_CROSS] = 5,
        },
    .edits =
        {
            [EDIT_REGENERATE] = 26,
            [EDIT_LEAF] = 14,
            [EDIT_COPY] = 14,
            [EDIT_SPLICE] = 10,
            [EDIT_HOIST] = 9,
            [EDIT_WRAP] = 9,
            [EDIT_ADD_ROUND] = 10,
            [EDIT_DELETE_ROUND] = 8,
        },
    .start_afresh = 65,
    .follow_lead = 65,
    .edit_lead_head = 60,
    .fresh_tail_too = 80,
    .focus_share = 25,
    .edit_single = 85,
    .edit_again = 25,
    .swarm = 75,
    .swarm_masks = 70,
    .swarm_boosts = 10,
    .lead_rivals = 8,
    .lead_wear = 4,
    .common_hits = 500,
    .common_one_in = 100,
    .fair_work = 130,
    .lead_copies = 6,
    .frame_budget = 220,
    .subtree_budget = 60,
    .frame_bytes = 250,
    .frames = 32,
};

#endif
