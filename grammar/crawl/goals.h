// What a coverage crawl has yet to use, and how far each block is from it.

#ifndef GRAMMAR_CRAWL_GOALS_H
#define GRAMMAR_CRAWL_GOALS_H

#include "grammar/grammar.h"

// A pair is an alternative and one of a rule that it names.
typedef enum { GOAL_TOKENS, GOAL_ALTERNATIVES, GOAL_PAIRS, GOAL_NONE } GoalKind;

typedef struct Goals Goals;

Goals *goals_new(const Grammar *grammar);
void goals_free(Goals *goals);

// Starts a derivation: keeps what the last one met, and measures the way to the
// open goals of this kind. False if there are none.
bool goals_start(Goals *goals, GoalKind kind);
// Reopens what this derivation met, but for goals that keep failing.
void goals_undo(Goals *goals);

// `parent` is the alternative that holds the block; NULL at the root.

// Closes the goals that this choice meets. True if one was of the current kind.
bool goals_meet(Goals *goals, const Alternative *parent, const Block *block,
                uint32_t choice);
// 0 if the choice meets a goal, else the number of blocks to pass on the way to
// one, or GRAMMAR_NONE.
uint32_t goals_distance(Goals *goals, const Alternative *parent,
                        const Block *block, uint32_t choice);

#endif
