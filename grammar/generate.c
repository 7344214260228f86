#include "grammar/generate.h"

#include "grammar/budget.h"
#include "grammar/encode.h"
#include "grammar/tape.h"

// One token in this many is spelled afresh even when thrifty.
enum { FRESH_ODDS = 32 };

typedef struct {
  Guide guide;
  Walker *walker;
  const Grammar *grammar;
  const Generation *how;
  Budget budget;
} Generator;

static uint32_t choose(Guide *guide, const Block *block) {
  Generator *generator = (Generator *)guide;
  const float *factors = generator->how->weights;
  if (factors)
    factors += grammar_alternative_id(generator->grammar, block->alternatives);
  return budget_choose(&generator->budget, block, factors);
}

static bool repeat(Guide *guide, const Block *block, uint32_t) {
  Generator *generator = (Generator *)guide;
  const float *factors = generator->how->chances;
  float factor = factors ? factors[block - generator->grammar->blocks] : 1;
  return budget_repeat(&generator->budget, block, block->chance * factor);
}

void generate_leaf(Walker *walker, Node *leaf, const Generation *how) {
  if (leaf->kind == CRAWLFUZZ_TOKEN &&
      (!how->thrifty || random_one_in(how->random, FRESH_ODDS)))
    leaf->text = walker_spell(walker, leaf->symbol, how->random);
  else
    leaf->choice = random_below(how->random, TAPE_VALUES);
}

static void fill(Guide *guide, Node *leaf) {
  const Generator *generator = (Generator *)guide;
  generate_leaf(generator->walker, leaf, generator->how);
}

Node *generate_tree(Walker *walker, Element element, const Generation *how) {
  Generator generator = {.guide = {.choose = choose,
                                   .repeat = repeat,
                                   .fill = fill,
                                   .max_depth = how->depth},
                         .walker = walker,
                         .grammar = walker_grammar(walker),
                         .how = how,
                         .budget = {how->random, how->budget, how->budget}};
  return walk_guided(walker, element, &generator.guide);
}

void generate_tape(Walker *walker, Element element, const Generation *how,
                   GString *tape) {
  encode_tree(walker_grammar(walker), generate_tree(walker, element, how),
              tape);
}
