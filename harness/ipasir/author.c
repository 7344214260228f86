#include "harness/ipasir/author.h"

#include <math.h>

enum {
  FIRST_VARIABLES = 4,
  SYMBOLS = 254,
  // A path stops at this many literals, so that its run stays short.
  MOST_LITERALS = 12000,
  // And it stops solving here: each solve may visit all names up to the
  // highest.
  MOST_SWEPT_NAMES = 1 << 20,
};

typedef struct {
  Author author;
  const CrawlfuzzGrammar *grammar;
  const CrawlfuzzNode *node, *end; // what is left of the frame
} Reader;

// Literals --------------------------------------------------------------------

static int name_of(const Author *author, int literal) {
  int name = author->offset + author->stride * abs(literal);
  return literal < 0 ? -name : name;
}

static void author_push(Author *author, int literal) {
  author->highest_variable = MAX(author->highest_variable, abs(literal));
  trace_push(author->trace, name_of(author, literal));
}

static void end_call(Author *author, CallKind kind) {
  if (kind == CALL_SOLVE)
    author->swept_names += (size_t)name_of(author, author->highest_variable);
  if (kind != CALL_SOLVE || author->swept_names <= MOST_SWEPT_NAMES)
    trace_end(author->trace, (Call){.kind = kind});
}

static void make_havoc(Author *author, CallKind kind, uint64_t seed) {
  if (author->makes_havoc && (kind == CALL_HAVOC || !author->trace->calls->len))
    trace_end(author->trace, (Call){.kind = kind, .seed = seed});
}

static uint64_t draw_seed(Author *author) {
  uint64_t high = crawlfuzz_random(&author->random, UINT32_MAX);
  return high << 32 | crawlfuzz_random(&author->random, UINT32_MAX);
}

static void assume_at_random(Author *author, int count) {
  for (int i = 0; i < count; i++)
    author_push(
        author,
        author_signed(author, author_between(author, 1, author->variables)));
  end_call(author, CALL_ASSUME);
}

static bool happens(Author *author, uint32_t chance) {
  return crawlfuzz_random(&author->random, 1000) < chance;
}

void author_add(Author *author, const int *literals, int count) {
  for (int i = 0; i < count; i++)
    author_push(author, literals[i]);
  end_call(author, CALL_ADD);
  author->variables = author->highest_variable;
  if (happens(author, author->assumptions))
    assume_at_random(author, 1);
  if (happens(author, author->solves / 4))
    make_havoc(author, CALL_HAVOC, draw_seed(author));
  if (happens(author, author->solves))
    end_call(author, CALL_SOLVE);
}

static bool is_in_open_call(const Trace *trace, int name) {
  unsigned begin = trace->calls->len ? trace_past_calls(trace)[-1].end : 0;
  for (unsigned i = begin; i < trace->literals->len; i++)
    if (trace_name(trace, abs(g_array_index(trace->literals, int, i))) == name)
      return true;
  return false;
}

// Repeats are left to the terms that ask for them, so that a solver which
// stumbles over one still gets many traces with none.
static void push_plain(Author *author, uint32_t symbol) {
  int variable = (int)(symbol / 2) * author->variables / (SYMBOLS / 2) + 1;
  for (int tries = 0;
       is_in_open_call(author->trace, name_of(author, variable));)
    variable = ++tries < author->variables ? variable % author->variables + 1
                                           : ++author->highest_variable;
  author_push(author, symbol % 2 ? -variable : variable);
}

// Mostly the last literal, or one just before it.
static void push_recent(Author *author, uint32_t symbol, int sign) {
  const GArray *literals = author->trace->literals;
  if (!literals->len) {
    author_push(author, sign);
    return;
  }
  unsigned back = (symbol < SYMBOLS / 2 ? 0 : symbol % 8) % literals->len;
  int literal = g_array_index(literals, int, literals->len - 1 - back);
  trace_push(author->trace, sign * trace_name(author->trace, literal));
}

// Frames ----------------------------------------------------------------------

static bool is_rule(const Reader *reader, const CrawlfuzzNode *node,
                    const char *name) {
  return node->kind == CRAWLFUZZ_RULE &&
         g_str_equal(crawlfuzz_rule_name(reader->grammar, node->symbol), name);
}

static const CrawlfuzzNode *next_hole(Reader *reader) {
  static const CrawlfuzzNode zero;
  while (reader->node < reader->end)
    if (reader->node++->kind == CRAWLFUZZ_HOLE)
      return reader->node - 1;
  return &zero;
}

static uint32_t next_symbol(Reader *reader) {
  return next_hole(reader)->choice;
}

// What a hole spells, modulo 2^64; 0 if it spells no number.
static uint64_t spelled_number(const CrawlfuzzNode *hole) {
  char word[24] = "";
  if (hole->text.size)
    memcpy(word, hole->text.data, MIN(hole->text.size, sizeof word - 1));
  return strtoull(word, nullptr, 10);
}

static void read_term(Reader *reader, const CrawlfuzzNode *term) {
  Author *author = &reader->author;
  const char *kind =
      crawlfuzz_label(reader->grammar, term->symbol, term->choice);
  const CrawlfuzzNode *hole = next_hole(reader);
  int name = (int)((int64_t)spelled_number(hole) % SAT_HIGHEST_CHEAP_NAME);
  if (!g_strcmp0(kind, "Same"))
    push_recent(author, hole->choice, 1);
  else if (!g_strcmp0(kind, "Opposite"))
    push_recent(author, hole->choice, -1);
  else if (!g_strcmp0(kind, "New"))
    author_push(author,
                (hole->choice % 2 ? -1 : 1) *
                    (MAX(author->highest_variable, author->variables) + 1));
  else if (name)
    trace_push(author->trace, name);
  else
    push_plain(author, hole->choice);
}

static void read_terms(Reader *reader, CallKind kind) {
  while (reader->node < reader->end)
    if (is_rule(reader, reader->node++, "term"))
      read_term(reader, reader->node - 1);
  end_call(&reader->author, kind);
}

static void read_clause(Reader *reader) { read_terms(reader, CALL_ADD); }

static void read_assumption(Reader *reader) { read_terms(reader, CALL_ASSUME); }

static void read_query(Reader *reader) {
  read_assumption(reader);
  end_call(&reader->author, CALL_SOLVE);
}

static uint64_t read_seed(Reader *reader) {
  const CrawlfuzzNode *hole = next_hole(reader);
  reader->author.random += hole->choice;
  return hole->text.size ? spelled_number(hole) : draw_seed(&reader->author);
}

static void read_havoc(Reader *reader) {
  make_havoc(&reader->author, CALL_HAVOC, read_seed(reader));
}

static void read_havoc_init(Reader *reader) {
  make_havoc(&reader->author, CALL_HAVOC_INIT, read_seed(reader));
}

// Shorthands ------------------------------------------------------------------

// Each doubling of the size is about as likely as the next.
static int read_size(Reader *reader, int least, int most) {
  double fraction = next_symbol(reader) / (double)(SYMBOLS - 1);
  return (int)lround(least * pow((double)most / least, fraction));
}

static void seed_from_holes(Reader *reader) {
  Author *author = &reader->author;
  author->random = author->trace->literals->len;
  while (reader->node < reader->end)
    author->random = author->random * SYMBOLS + next_symbol(reader);
}

static void read_variables(Reader *reader) {
  reader->author.variables = read_size(reader, 2, 16);
}

// Names start just below a power of two. High ones are slow, and so are rare.
static void read_numbering(Reader *reader) {
  static const int powers[] = {0,   0,   0,   0,   32,  32,  64,   64,
                               128, 128, 256, 256, 256, 512, 1024, 4096};
  static const int strides[] = {1, 1, 1, 1, 2, 3, 8, 32};
  uint32_t size = next_symbol(reader), pick = next_symbol(reader);
  int power = size >= SYMBOLS - 4 ? 1 << (15 + size % 2)
                                  : powers[size % G_N_ELEMENTS(powers)];
  reader->author.offset = MAX(power - 2, 0);
  reader->author.stride = strides[pick % G_N_ELEMENTS(strides)];
}

static void read_copy(Reader *reader) {
  Trace *trace = reader->author.trace;
  uint32_t symbol = next_symbol(reader);
  if (!trace->calls->len)
    return;
  // It may as well be a copy of assumptions, as a clause.
  unsigned back = symbol < SYMBOLS / 2 ? symbol % 2 : symbol;
  Call call = trace_past_calls(trace)[-1 - (int)(back % trace->calls->len)];
  if (call.begin == call.end)
    return;
  for (unsigned i = call.begin; i < call.end; i++) {
    unsigned from = symbol % 3 ? i : call.begin + call.end - 1 - i;
    trace_push(trace,
               trace_name(trace, g_array_index(trace->literals, int, from)));
  }
  read_clause(reader);
}

// All of its literals but a few may be assumed false, so that those matter.
static void read_long_clause(Reader *reader) {
  Author *author = &reader->author;
  int count = read_size(reader, 5, 300);
  seed_from_holes(reader);
  int first = author_below(author, 2) ? 1 : author->highest_variable + 1;
  int free = author_below(author, 2) ? count - 1 : author_below(author, count);
  int signs = author_below(author, 3), sequel = author_below(author, 4);
  g_autofree int *literals = g_new(int, (size_t)count);
  for (int i = 0; i < count; i++) {
    literals[i] = signs == 2 ? author_signed(author, first + i)
                             : (signs ? -1 : 1) * (first + i);
    author_push(author, literals[i]);
  }
  end_call(author, CALL_ADD);
  for (int i = 0; sequel && i < count; i++) {
    if (i != free || sequel == 3)
      author_push(author, -literals[i]);
    if (i != free && sequel == 1)
      end_call(author, CALL_ADD);
  }
  end_call(author, CALL_ASSUME);
  end_call(author, CALL_SOLVE);
}

static void read_many_assumptions(Reader *reader) {
  Author *author = &reader->author;
  int count = read_size(reader, 4, 300);
  seed_from_holes(reader);
  // The variables that are in clauses come last, or first.
  bool descends = author_below(author, 2);
  for (int i = 0; i < count; i++)
    author_push(author, author_signed(author, descends ? count - i : i + 1));
  end_call(author, CALL_ASSUME);
  end_call(author, CALL_SOLVE);
}

static void read_many_solves(Reader *reader) {
  Author *author = &reader->author;
  int count = read_size(reader, 2, 300);
  seed_from_holes(reader);
  for (int most = author_below(author, 6); count--;) {
    assume_at_random(author, author_between(author, 0, most));
    end_call(author, CALL_SOLVE);
  }
}

static void read_instance(Reader *reader, void (*write)(Author *, int)) {
  Author *author = &reader->author;
  int clauses = read_size(reader, 30, 1200);
  seed_from_holes(reader);
  author->solves = (uint32_t)author_between(author, 20, 250);
  author->assumptions =
      author_below(author, 3)
          ? author->solves * (uint32_t)author_between(author, 1, 4)
          : 0;
  write(author, clauses);
}

static const struct {
  const char *rule;
  void (*read)(Reader *reader);
  void (*write_instance)(Author *author, int clauses);
} frames[] = {
    {"clause", .read = read_clause},
    {"query", .read = read_query},
    {"assumption", .read = read_assumption},
    {"empty_clause", .read = read_clause},
    {"havoc", .read = read_havoc},
    {"havoc_init", .read = read_havoc_init},
    {"variables", .read = read_variables},
    {"numbering", .read = read_numbering},
    {"copy", .read = read_copy},
    {"long_clause", .read = read_long_clause},
    {"many_assumptions", .read = read_many_assumptions},
    {"many_solves", .read = read_many_solves},
    {"community", .write_instance = instance_community},
    {"simplifiable", .write_instance = instance_simplifiable},
    {"threshold", .write_instance = instance_threshold},
    {"circuit", .write_instance = instance_circuit},
};

// The outermost rule that the table has decides what a frame does.
static void read_frame(Reader *reader) {
  for (; reader->node < reader->end; reader->node++)
    for (size_t i = 0; i < G_N_ELEMENTS(frames); i++) {
      if (!is_rule(reader, reader->node, frames[i].rule))
        continue;
      if (frames[i].read)
        frames[i].read(reader);
      else
        read_instance(reader, frames[i].write_instance);
      return;
    }
}

void author_write(Trace *trace, const CrawlfuzzGrammar *grammar,
                  CrawlfuzzRun *run, bool makes_havoc) {
  Reader reader = {.author = {.trace = trace,
                              .makes_havoc = makes_havoc,
                              .variables = FIRST_VARIABLES,
                              .stride = 1},
                   .grammar = grammar};
  while (trace->literals->len + trace->calls->len < MOST_LITERALS &&
         (reader.node = crawlfuzz_next_frame(run))) {
    reader.end = reader.node + reader.node->size;
    // Without its own start, a trace would get the options of the one before.
    if (!is_rule(&reader, reader.node + 1, "havoc_init"))
      make_havoc(&reader.author, CALL_HAVOC_INIT, 0);
    read_frame(&reader);
  }
}
