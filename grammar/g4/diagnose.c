// Says why a rule derives no text.

#include "grammar/g4/analyse.h"
#include "grammar/g4/scan.h"

#include <glib.h>

typedef struct {
  const Grammar *grammar;
  CrawlfuzzError *error;
  bool *ends; // by block: it would end if every token and predicate let it
} Diagnosis;

static bool is_leaf(const Grammar *grammar, Element element) {
  return !grammar_descends(grammar, element) ||
         (element.kind == ELEMENT_RULE &&
          grammar->rules[element.index].skipped);
}

static const Element *endless_element(const Diagnosis *diagnosis,
                                      const Alternative *alternative) {
  const Grammar *grammar = diagnosis->grammar;
  for (uint32_t i = 0; i < alternative->element_count; i++) {
    const Element *element = &alternative->elements[i];
    if (!is_leaf(grammar, *element) && !diagnosis->ends[element->index] &&
        !grammar->blocks[element->index].optional)
      return element;
  }
  return nullptr;
}

static void find_ends(Diagnosis *diagnosis) {
  const Grammar *grammar = diagnosis->grammar;
  for (uint32_t i = 0; i < grammar->block_count; i++)
    diagnosis->ends[i] = grammar->blocks[i].cost < COST_NEVER ||
                         !grammar->blocks[i].alternative_count;
  for (bool changed = true; changed;) {
    changed = false;
    for (uint32_t i = grammar->block_count; i--;) {
      const Block *block = &grammar->blocks[i];
      for (uint32_t j = 0; !diagnosis->ends[i] && j < block->alternative_count;
           j++)
        if (!endless_element(diagnosis, &block->alternatives[j]))
          changed = diagnosis->ends[i] = true;
    }
  }
}

// Going from one endless block to the next must lead into the guilty cycle.
static bool blame_cycle(const Diagnosis *diagnosis, uint32_t block) {
  const Grammar *grammar = diagnosis->grammar;
  for (uint32_t step = 0; step < grammar->block_count; step++)
    block =
        endless_element(diagnosis, grammar->blocks[block].alternatives)->index;
  uint32_t rule = grammar->blocks[block].rule;
  return g4_fail(diagnosis->error, grammar->rules[rule].file,
                 grammar->blocks[rule].line,
                 "rule `%s` can never end: every alternative recurses; add one "
                 "that does not",
                 grammar->rules[rule].name);
}

typedef bool Visit(Diagnosis *diagnosis, const Block *owner, Element element);

// Visits what the frame rule reaches, nearest first, until `visit` fails. With
// `only_blocked`, it follows only what has no derivation.
static bool search(Diagnosis *diagnosis, bool only_blocked, Visit *visit) {
  const Grammar *grammar = diagnosis->grammar;
  g_autofree bool *seen = g_new0(bool, grammar->block_count);
  g_autofree uint32_t *queue = g_new(uint32_t, grammar->block_count);
  uint32_t count = 0;
  seen[queue[count++] = grammar->frame_rule] = true;
  for (uint32_t next = 0; next < count; next++) {
    const Block *block = &grammar->blocks[queue[next]];
    for (uint32_t i = 0; i < block->alternative_count; i++) {
      for (uint32_t j = 0; j < block->alternatives[i].element_count; j++) {
        Element element = block->alternatives[i].elements[j];
        if (only_blocked && grammar_cost(grammar, element) < COST_OFF)
          continue;
        if (!visit(diagnosis, block, element))
          return false;
        if (!is_leaf(grammar, element) && !seen[element.index])
          seen[queue[count++] = element.index] = true;
      }
    }
  }
  return true;
}

static bool check_ends(Diagnosis *diagnosis, const Block *, Element element) {
  const Grammar *grammar = diagnosis->grammar;
  if (element.kind == ELEMENT_TOKEN &&
      !grammar->tokens[element.index].reaches_parser)
    element = (Element){
        ELEMENT_BLOCK,
        grammar_find_rule(grammar, grammar->tokens[element.index].name)};
  return element.index == GRAMMAR_NONE || is_leaf(grammar, element) ||
         diagnosis->ends[element.index] ||
         blame_cycle(diagnosis, element.index);
}

static bool blame_leaf(Diagnosis *diagnosis, const Block *owner,
                       Element element) {
  const Grammar *grammar = diagnosis->grammar;
  if (!is_leaf(grammar, element))
    return true;
  const char *file = grammar->rules[owner->rule].file;
  const char *frame = grammar->rules[grammar->frame_rule].name;
  if (element.kind == ELEMENT_RULE)
    return g4_fail(diagnosis->error, file, owner->line,
                   "rule `%s` derives no text without the skipped rule `%s`",
                   frame, grammar->rules[element.index].name);
  const char *name = grammar->tokens[element.index].name;
  return g4_fail(diagnosis->error, file, owner->line,
                 "rule `%s` derives no text without the token %s, which %s; "
                 "define it, or give its text with --token %s=TEXT",
                 frame, name,
                 grammar_find_rule(grammar, name) == GRAMMAR_NONE
                     ? "is undefined"
                     : "is skipped, hidden, retyped or never lexed as itself",
                 name);
}

bool analyse_frame(const Grammar *grammar, CrawlfuzzError *error) {
  g_autofree bool *ends = g_new(bool, grammar->block_count);
  Diagnosis diagnosis = {.grammar = grammar, .error = error, .ends = ends};
  find_ends(&diagnosis);
  if (!search(&diagnosis, false, check_ends))
    return false;
  uint32_t frame = grammar->frame_rule;
  if (grammar_cost(grammar, grammar_frame(grammar)) < COST_OFF)
    return true;
  return search(&diagnosis, true, blame_leaf) &&
         g4_fail(error, grammar->rules[frame].file, grammar->blocks[frame].line,
                 "rule `%s` derives no text: every way is skipped, has weight "
                 "0 or a false predicate, or takes millions of nodes",
                 grammar->rules[frame].name);
}
