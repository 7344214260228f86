// Formulas that take real search, but never much: hardness grows with the
// variables that are tangled together, and each family keeps those few.

#include "harness/ipasir/author.h"

enum { WIDEST = 16 };

static bool has_variable(const int *literals, int count, int variable) {
  for (int i = 0; i < count; i++)
    if (abs(literals[i]) == variable)
      return true;
  return false;
}

// Fills the clause from `count` on with literals of other variables.
static void fill(Author *author, int *literals, int count, int width, int first,
                 int variables) {
  while (count < width) {
    int variable = first + author_below(author, variables);
    if (!has_variable(literals, count, variable))
      literals[count++] = author_signed(author, variable);
  }
}

// By width: clauses for each variable, in tenths, at which a random formula
// turns unsatisfiable; and the most variables that are still easy there.
static const struct {
  int ratio, variables;
} thresholds[] = {[2] = {10, 200},
                  [3] = {43, 70},
                  [4] = {99, 26},
                  [5] = {211, 16},
                  [6] = {434, 12}};

static int draw_width(Author *author) {
  static const int widths[] = {2, 3, 3, 3, 3, 3, 4, 4, 4, 5, 6};
  return widths[author_below(author, G_N_ELEMENTS(widths))];
}

// So many that the last clauses come a little before or after the threshold.
static int variables_for(Author *author, int clauses, int width) {
  int tightness = author_between(author, 70, 115);
  return MAX(1000 * clauses / (thresholds[width].ratio * tightness), width + 1);
}

void instance_threshold(Author *author, int clauses) {
  int width = draw_width(author), literals[WIDEST];
  int variables = variables_for(author, clauses, width);
  if (variables > thresholds[width].variables) {
    clauses = clauses * thresholds[width].variables / variables;
    variables = thresholds[width].variables;
  }
  while (clauses--) {
    fill(author, literals, 0, width, 1, variables);
    author_add(author, literals, width);
  }
}

// Most clauses stay within one group of variables, as in industrial formulas.
void instance_community(Author *author, int clauses) {
  int width = draw_width(author), literals[WIDEST];
  int variables = variables_for(author, clauses, width);
  int size = author_between(author, width + 2, 2 * width + 6);
  int groups = variables / size + 1;
  int within = author_between(
      author, variables > thresholds[width].variables ? 85 : 50, 98);
  while (clauses--) {
    if (author_below(author, 100) < within)
      fill(author, literals, 0, width, 1 + size * author_below(author, groups),
           size);
    else
      fill(author, literals, 0, width, 1, size * groups);
    author_add(author, literals, width);
  }
}

// Simplifiable formulas -------------------------------------------------------

#define ADD(author, ...)                                                       \
  author_add(author, (int[]){__VA_ARGS__},                                     \
             sizeof(int[]){__VA_ARGS__} / sizeof(int))

static int new_literal(Author *author) {
  return author_signed(author, ++author->highest_variable);
}

// Adds what implies the clause, in a way that some simplification undoes.
static void disguise(Author *author, const int *clause, int count, int depth) {
  if (!depth || count + 1 >= WIDEST) {
    author_add(author, clause, count);
    return;
  }
  int other[WIDEST];
  memcpy(other, clause, (size_t)count * sizeof *clause);
  int last = clause[count - 1], new = new_literal(author);
  other[count] = new;
  switch (author_below(author, 6)) {
  case 0: // subsumption
    author_add(author, other, count + 1);
    disguise(author, clause, count, depth - 1);
    break;
  case 1: // resolution
    disguise(author, other, count + 1, depth - 1);
    other[count] = -new;
    disguise(author, other, count + 1, depth - 1);
    break;
  case 2: // an equivalent literal
    ADD(author, new, -last);
    ADD(author, -new, last);
    other[count - 1] = new;
    disguise(author, other, count, depth - 1);
    break;
  case 3: // a failed literal
    last = new_literal(author);
    ADD(author, -new, last);
    ADD(author, -new, -last);
    disguise(author, other, count + 1, depth - 1);
    break;
  case 4: // a blocked clause
    ADD(author, new, -last);
    disguise(author, clause, count, depth - 1);
    break;
  default: // an OR gate
    ADD(author, new, -last);
    ADD(author, new, -clause[0]);
    if (count > 1)
      ADD(author, -new, last, clause[0]);
    else
      ADD(author, -new, last);
    other[0] = new;
    disguise(author, other, MAX(count - 1, 1), depth - 1);
  }
}

void instance_simplifiable(Author *author, int clauses) {
  int depth = author_between(author, 1, 5), literals[WIDEST];
  int variables = CLAMP(clauses / (8 * depth), 4, 40);
  author->highest_variable = MAX(author->highest_variable, variables);
  for (unsigned end = author->trace->calls->len + (unsigned)clauses;
       author->trace->calls->len < end;) {
    int width = author_below(author, 8) ? 3 : author_between(author, 2, 4);
    fill(author, literals, 0, width, 1, variables);
    disguise(author, literals, width, depth);
  }
}

// Circuits --------------------------------------------------------------------

// Gates over a few inputs, some with their output fixed.
void instance_circuit(Author *author, int clauses) {
  int first = author_between(author, 4, 12) + 1, in[WIDEST];
  for (int gate = first; gate < first + clauses / 4; gate++) {
    int reach = MIN(gate - 1, 16), out = author_signed(author, gate);
    fill(author, in, 0, 3, gate - reach, reach);
    int kind = author_below(author, 3);
    if (kind == 0) { // and
      ADD(author, -out, in[0]);
      ADD(author, -out, in[1]);
      ADD(author, out, -in[0], -in[1]);
    } else { // if-then-else, of which xor is a case
      int otherwise = kind == 1 ? in[2] : -in[1];
      ADD(author, -out, -in[0], in[1]);
      ADD(author, out, -in[0], -in[1]);
      ADD(author, -out, in[0], otherwise);
      ADD(author, out, in[0], -otherwise);
    }
    if (author_below(author, clauses / 16 + 1) == 0)
      ADD(author, out);
  }
}
