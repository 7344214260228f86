// Which options of a step can work before a given token. It looks no further
// than the end of the step's rule, so the answer holds for every caller.

#include "grammar/program.h"

#include <glib.h>

// How a piece of grammar can begin before the token.
typedef enum {
  OPENS_WITH_TOKEN = 1,
  OPENS_EMPTY = 2,
  // In Program.openings.
  OPENING_KNOWN = 4,
  OPENING_PENDING = 8,
} Opening;

static unsigned rule_opening(Program *program, uint32_t rule, uint32_t type);
static unsigned sequence_opening(Program *program, const Step **step,
                                 uint32_t type);

static const Block *block_of(const Program *program, const Step *step) {
  return &program->grammar->blocks[step->index];
}

static bool offers(const Program *program, const Step *step, uint32_t choice) {
  return !block_of(program, step)->alternatives[choice].disabled &&
         program_branch(program, step, choice)->is_operator ==
             (step->kind == STEP_OPERATORS);
}

static unsigned choice_opening(Program *program, const Step *step,
                               uint32_t type) {
  unsigned opening = 0;
  for (uint32_t i = 0; i < block_of(program, step)->alternative_count; i++) {
    const Step *first =
        &program->steps.items[program_branch(program, step, i)->step];
    if (offers(program, step, i))
      opening |= sequence_opening(program, &first, type);
  }
  return opening;
}

static unsigned element_opening(Program *program, const Step *step,
                                uint32_t type) {
  switch (step->kind) {
  case STEP_TOKEN:
    if (step->index != type)
      return 0;
    // Matching EOF does not use it up.
    return type == TOKEN_EOF ? OPENS_EMPTY : OPENS_WITH_TOKEN;
  case STEP_CALL:
    return rule_opening(program, step->index, type);
  default:
    return choice_opening(program, step, type) |
           (step->exit == GRAMMAR_NONE ? 0 : OPENS_EMPTY);
  }
}

// Of the rest of an alternative. If that can be empty, `step` moves to its end.
static unsigned sequence_opening(Program *program, const Step **step,
                                 uint32_t type) {
  unsigned opening = OPENS_EMPTY;
  for (; opening & OPENS_EMPTY && step_is_element(*step); ++*step)
    opening =
        (opening & OPENS_WITH_TOKEN) | element_opening(program, *step, type);
  return opening;
}

static uint8_t *openings_for(const Program *program, uint32_t type) {
  return &program->openings[(size_t)type * program->grammar->parser_rule_count];
}

// On a cycle, it gives what is known so far.
static unsigned rule_opening(Program *program, uint32_t rule, uint32_t type) {
  uint8_t *known = &openings_for(program, type)[rule];
  Step *body = &program->steps.items[rule];
  if (*known & OPENING_PENDING) {
    program->met_cycle = body->cyclic = true;
  } else if (!(*known & OPENING_KNOWN)) {
    unsigned before = *known;
    *known |= OPENING_PENDING;
    unsigned opening = choice_opening(program, body, type);
    if (opening & OPENS_EMPTY && program_has_operators(program, rule))
      opening |=
          choice_opening(program, &program->steps.items[body->link], type);
    program->opening_grew |= opening != before;
    *known = (uint8_t)(opening | OPENING_KNOWN);
  }
  return *known & (OPENS_WITH_TOKEN | OPENS_EMPTY);
}

// If a cycle may have left openings incomplete, has them worked out again.
static bool reconsider_openings(Program *program, uint32_t type) {
  bool incomplete = program->met_cycle && program->opening_grew;
  program->met_cycle = program->opening_grew = false;
  if (incomplete)
    for (uint32_t rule = 0; rule < program->grammar->parser_rule_count; rule++)
      openings_for(program, type)[rule] &= OPENS_WITH_TOKEN | OPENS_EMPTY;
  return incomplete;
}

// Whether going on from this step can take the token or leave the rule.
static bool is_viable(Program *program, uint32_t from, uint32_t type) {
  const Step *step = &program->steps.items[from];
  for (;;) {
    // The step for the later rounds of x+ is not followed by the next element.
    if (step->kind == STEP_REPEAT && step->exit != GRAMMAR_NONE) {
      if (choice_opening(program, step, type) & OPENS_WITH_TOKEN)
        return true;
      step = &program->steps.items[step->exit];
      continue;
    }
    unsigned opening = sequence_opening(program, &step, type);
    if (opening != OPENS_EMPTY)
      return opening;
    if (step->kind != STEP_JUMP)
      return true;
    step = &program->steps.items[step->link];
  }
}

// Adds the alternatives that the step prefers to its exit, or else the others.
static void add_alternatives(Program *program, Menu *menu, const Step *step,
                             uint32_t type, bool preferred) {
  const Block *block = block_of(program, step);
  for (uint32_t i = 0; i < block->alternative_count; i++) {
    const Branch *branch = program_branch(program, step, i);
    bool before_exit = step->kind == STEP_OPERATORS
                           ? branch->level < step->limit
                           : !block->lazy;
    if (before_exit == preferred && offers(program, step, i) &&
        is_viable(program, branch->step, type))
      menu->options[menu->count++] = (Option){i, branch->step};
  }
}

static size_t menu_size(size_t count) {
  return sizeof(Menu) + count * sizeof(Option);
}

static void fill_menu(Program *program, Menu *menu, const Step *step,
                      uint32_t type) {
  // This finds any cycle through the rule before the search can enter it.
  if (step->kind == STEP_BODY)
    rule_opening(program, step->index, type);
  menu->count = 0;
  menu->may_spin = step->exit != GRAMMAR_NONE &&
                   choice_opening(program, step, type) & OPENS_EMPTY;
  add_alternatives(program, menu, step, type, true);
  // The search sees a spin only where it had a choice.
  if (menu->may_spin ||
      (step->exit != GRAMMAR_NONE && is_viable(program, step->exit, type)))
    menu->options[menu->count++] = (Option){PROGRAM_EXIT, step->exit};
  if (step->kind != STEP_OPERATORS || step->lenient)
    add_alternatives(program, menu, step, type, false);
}

const Menu *program_build_menu(Program *program, Step *step, uint32_t type) {
  Menu *menu =
      g_malloc0(menu_size(block_of(program, step)->alternative_count + 1));
  do
    fill_menu(program, menu, step, type);
  while (reconsider_openings(program, type));

  if (!step->menus)
    step->menus = ARENA_NEW(&program->arena, const Menu *, program->type_count);
  step->menus[type] =
      (const void *)arena_copy(&program->arena, menu, menu_size(menu->count))
          .data;
  g_free(menu);
  return step->menus[type];
}
