// A grammar's parser rules as steps for a backtracking machine (search.h).
// Left recursion becomes precedence climbing: an operand, then operators.

#ifndef GRAMMAR_PROGRAM_H
#define GRAMMAR_PROGRAM_H

#include "grammar/grammar.h"
#include "grammar/vector.h"

// The choice that takes no alternative: it leaves a repeat or an operator loop.
constexpr uint32_t PROGRAM_EXIT = GRAMMAR_NONE;

typedef enum {
  // These stand for an element, and are followed by the next element's step.
  STEP_TOKEN,  // index: the token type
  STEP_CALL,   // index: the rule; link: its STEP_OPERATORS, else its STEP_BODY
  STEP_BLOCK,  // index: the block
  STEP_REPEAT, // index: the block; link: the step for the later rounds
  // These end an alternative.
  STEP_JUMP,    // link: where to
  STEP_RETURN,  // from a rule without operators
  STEP_OPERAND, // goes on to the STEP_OPERATORS of the call in progress
  STEP_ACCEPT,
  // These choose among the alternatives of the rule `index`.
  STEP_BODY,      // the ones that do not begin with the rule itself
  STEP_OPERATORS, // the ones that do
} StepKind;

typedef struct {
  uint32_t choice; // an alternative, or PROGRAM_EXIT
  uint32_t step;
} Option;

// What a choosing step may do before a given token, best first.
typedef struct {
  uint32_t count;
  bool may_spin; // a round of this loop may read no token
  Option options[];
} Menu;

typedef struct {
  StepKind kind;
  uint32_t index, link;
  // The rest is for steps that choose.
  uint32_t branches; // where its alternatives begin in Program.branches
  uint32_t exit;     // the step that PROGRAM_EXIT goes to, or GRAMMAR_NONE
  // STEP_OPERATORS takes levels below `limit`; if `lenient`, also the others,
  // as a last resort.
  uint32_t limit : 31, lenient : 1;
  // STEP_BODY: the rule was found to reach itself without reading a token, and
  // not as an operator's first operand. Each such cycle has one of these.
  bool cyclic;
  const Menu **menus; // by token type, filled on demand
} Step;

typedef struct {
  uint32_t step;    // of its first element; an operator's second
  uint32_t level;   // lower binds tighter
  bool is_operator; // it begins with its own rule
} Branch;

typedef struct {
  const Grammar *grammar;
  // steps[r] is the STEP_BODY of rule r, and its link is that of a plain call.
  VECTOR(Step) steps;
  VECTOR(Branch) branches;
  uint32_t start; // the call of the start rule
  // The grammar's token types, and one more for text that is no token.
  uint32_t type_count;
  uint8_t *openings; // by token type and rule, filled on demand
  // While a menu is built: what has happened to the openings.
  bool met_cycle, opening_grew;
  Arena arena;
} Program;

void program_init(Program *program, const Grammar *grammar);
void program_clear(Program *program);
void program_start_at(Program *program, uint32_t rule);

const Menu *program_build_menu(Program *program, Step *step, uint32_t type);

static inline const Menu *program_menu(Program *program, Step *step,
                                       uint32_t type) {
  return step->menus && step->menus[type]
             ? step->menus[type]
             : program_build_menu(program, step, type);
}

static inline const Branch *program_branch(const Program *program,
                                           const Step *step, uint32_t choice) {
  return &program->branches.items[step->branches + choice];
}

static inline bool program_has_operators(const Program *program,
                                         uint32_t rule) {
  return program->steps.items[rule].link != rule;
}

static inline bool step_is_element(const Step *step) {
  return step->kind <= STEP_REPEAT;
}

#endif
