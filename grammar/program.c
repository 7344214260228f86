// Compiles parser rules to steps. Their menus come later, from lookahead.c.

#include "grammar/program.h"

#include <glib.h>

// Where an alternative stands in its rule.
typedef struct {
  uint32_t rule;
  // How an operand is read there, if the rule calls itself.
  uint32_t limit;
  bool in_operator;
} Context;

static Step *step_at(Program *program, uint32_t step) {
  return &program->steps.items[step];
}

static uint32_t add_step(Program *program, Step step) {
  VECTOR_ADD(program->steps) = step;
  return program->steps.count - 1;
}

static uint32_t add_branches(Program *program, const Block *block) {
  uint32_t first = program->branches.count;
  for (uint32_t i = 0; i < block->alternative_count; i++)
    VECTOR_ADD(program->branches) = (Branch){};
  return first;
}

static bool calls(Element element, uint32_t rule) {
  return element.kind == ELEMENT_RULE && element.index == rule;
}

// The link of a call that reads an operand of the context's alternative.
static uint32_t add_operand(Program *program, Context context, bool lenient) {
  Step operators = *step_at(program, step_at(program, context.rule)->link);
  operators.limit = context.limit & INT32_MAX;
  operators.lenient = lenient;
  return add_step(program, operators);
}

static uint32_t compile_alternative(Program *program, Alternative alternative,
                                    Step end, Context context);

// A block's alternatives end by jumping to `after`.
static uint32_t compile_block(Program *program, const Block *block,
                              uint32_t after, Context context) {
  uint32_t branches = add_branches(program, block);
  for (uint32_t i = 0; i < block->alternative_count; i++) {
    uint32_t first =
        compile_alternative(program, block->alternatives[i],
                            (Step){STEP_JUMP, .link = after}, context);
    program->branches.items[branches + i].step = first;
  }
  return branches;
}

static Step compile_repeat(Program *program, uint32_t index, uint32_t at,
                           Context context) {
  const Block *block = &program->grammar->blocks[index];
  uint32_t again = block->optional ? at : add_step(program, (Step){});
  Step step = {STEP_REPEAT, index, again, .exit = at + 1};
  step.branches =
      compile_block(program, block, block->loops ? again : at + 1, context);
  if (!block->optional) {
    *step_at(program, again) = step;
    step.exit = GRAMMAR_NONE;
  }
  return step;
}

static Step compile_element(Program *program, Element element, uint32_t at,
                            Context context) {
  uint32_t index = element.index;
  switch (element.kind) {
  case ELEMENT_RULE:
    return (Step){STEP_CALL, index,
                  .link = context.in_operator && index == context.rule
                              ? add_operand(program, context, true)
                              : step_at(program, index)->link};
  case ELEMENT_BLOCK:
    return (Step){STEP_BLOCK, index, .exit = GRAMMAR_NONE,
                  .branches =
                      compile_block(program, &program->grammar->blocks[index],
                                    at + 1, context)};
  case ELEMENT_REPEAT:
    return compile_repeat(program, index, at, context);
  default:
    return (Step){STEP_TOKEN, .index = index};
  }
}

static uint32_t compile_alternative(Program *program, Alternative alternative,
                                    Step end, Context context) {
  uint32_t first = program->steps.count, count = alternative.element_count;
  for (uint32_t i = 0; i <= count; i++)
    add_step(program, end);
  for (uint32_t i = 0; i < count; i++) {
    Element element = alternative.elements[i];
    bool is_last_operand = end.kind == STEP_OPERAND && i + 1 == count &&
                           calls(element, context.rule);
    Step step = is_last_operand
                    ? (Step){STEP_CALL, context.rule,
                             .link = add_operand(program, context, false)}
                    : compile_element(program, element, first + i, context);
    *step_at(program, first + i) = step;
  }
  return first;
}

// Finds the rule's operators and their levels, which its callers need.
static void declare_rule(Program *program, uint32_t rule, uint32_t exit) {
  const Block *body = &program->grammar->blocks[rule];
  Step step = {STEP_BODY, rule, rule, add_branches(program, body),
               .exit = GRAMMAR_NONE};
  bool has_operators = false;
  for (uint32_t i = 0, level = 0; i < body->alternative_count; i++) {
    const Alternative *alternative = &body->alternatives[i];
    Branch *branch = &program->branches.items[step.branches + i];
    branch->level = level = alternative->same_level ? level : i;
    branch->is_operator =
        alternative->element_count && calls(alternative->elements[0], rule);
    has_operators |= branch->is_operator;
  }
  if (has_operators)
    step.link = add_step(program,
                         (Step){STEP_OPERATORS, rule, .exit = exit,
                                .branches = step.branches, .limit = INT32_MAX});
  *step_at(program, rule) = step;
}

static void compile_rule(Program *program, uint32_t rule) {
  const Block *body = &program->grammar->blocks[rule];
  uint32_t branches = step_at(program, rule)->branches;
  Step end = {.kind = program_has_operators(program, rule) ? STEP_OPERAND
                                                           : STEP_RETURN};
  for (uint32_t i = 0; i < body->alternative_count; i++) {
    Alternative rest = body->alternatives[i];
    Branch branch = program->branches.items[branches + i];
    if (branch.is_operator) {
      rest.elements++;
      rest.element_count--;
    }
    bool takes_own_level = rest.right_associative || !branch.is_operator;
    Context context = {rule, branch.level + takes_own_level,
                       branch.is_operator};
    branch.step = compile_alternative(program, rest, end, context);
    program->branches.items[branches + i] = branch;
  }
}

void program_init(Program *program, const Grammar *grammar) {
  uint32_t rule_count = grammar->parser_rule_count;
  *program =
      (Program){.grammar = grammar, .type_count = grammar->token_count + 1};
  program->openings = g_malloc0_n(rule_count, program->type_count);
  for (uint32_t rule = 0; rule < rule_count; rule++)
    add_step(program, (Step){});
  program->start = add_step(program, (Step){.kind = STEP_CALL});
  add_step(program, (Step){.kind = STEP_ACCEPT});
  uint32_t exit = add_step(program, (Step){.kind = STEP_RETURN});
  for (uint32_t rule = 0; rule < rule_count; rule++)
    declare_rule(program, rule, exit);
  for (uint32_t rule = 0; rule < rule_count; rule++)
    compile_rule(program, rule);
}

void program_clear(Program *program) {
  g_free(program->steps.items);
  g_free(program->branches.items);
  g_free(program->openings);
  arena_free(&program->arena);
}

void program_start_at(Program *program, uint32_t rule) {
  *step_at(program, program->start) =
      (Step){STEP_CALL, rule, .link = step_at(program, rule)->link};
}
