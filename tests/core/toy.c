// A target that does as it is told, a line at a time, in order to test the
// core.

#include "crawlfuzz.h"

#undef NDEBUG
#include <assert.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

static const char grammar[] =
    "grammar Toy;\n"
    "options { frame = line; }\n"
    "line : 'pass' | 'error' | 'say' word word | 'arm' | 'fire'\n"
    "     | {0}? ('wrong' | 'segv' | 'assert' | 'exit' | 'spin' | 'recurse');\n"
    "word : 'a' | 'b' | 'c' | 'd' | 'e' | 'f' | 'g' | 'h';\n"
    "SPACE : [ \\t\\r\\n]+ -> skip;\n";

typedef struct {
  bool fixed; // the setting `fixed`, or a library with that word in its name
  bool armed;
} Toy;

static const CrawlfuzzOracle *oracle(size_t index) {
  static const CrawlfuzzOracle oracles[] = {{"told", "fails when told to"},
                                            {"order", "fails at arm, fire"}};
  return index < 2 ? &oracles[index] : nullptr;
}

static void *open_toy(const CrawlfuzzOptions *options, CrawlfuzzError *error) {
  (void)error;
  Toy *toy = calloc(1, sizeof *toy);
  toy->fixed = crawlfuzz_setting(options, "fixed") ||
               (options->library_count && strstr(*options->libraries, "fixed"));
  return toy;
}

static void fail(CrawlfuzzRun *run, size_t index, const char *input) {
  CrawlfuzzText text = {input, strlen(input)};
  if (crawlfuzz_uses_oracle(run, index))
    crawlfuzz_report(run,
                     &(CrawlfuzzFinding){.severity = CRAWLFUZZ_WRONG_RESULT,
                                         .oracle = oracle(index)->name,
                                         .summary = "the toy is wrong",
                                         .signature = "toy",
                                         .input = text,
                                         .reproducer = text,
                                         .expected = {"1\n2\n", 4},
                                         .actual = {"1\n", 2}});
}

[[gnu::noinline]] static int recurse(volatile int *depth) {
  volatile int deeper = *depth + 1;
  return deeper ? recurse(&deeper) + deeper : 0;
}

static bool is(CrawlfuzzText line, const char *word) {
  return line.size >= strlen(word) && !memcmp(line.data, word, strlen(word));
}

[[gnu::noinline]] static void misbehave(Toy *toy, CrawlfuzzRun *run,
                                        CrawlfuzzText line) {
  if (is(line, "fire") && toy->armed)
    fail(run, 1, "arm\nfire\n");
  if (is(line, "wrong"))
    fail(run, 0, "wrong\n");
  if (is(line, "segv"))
    raise(SIGSEGV);
  assert(!is(line, "assert"));
  if (is(line, "exit"))
    exit(3);
  if (is(line, "recurse"))
    recurse(&(volatile int){});
  for (volatile bool spins = is(line, "spin"); spins;)
    continue;
}

static void obey(Toy *toy, CrawlfuzzRun *run, CrawlfuzzText line,
                 size_t number) {
  crawlfuzz_echo(run, line);
  crawlfuzz_counts(run)->statements++;
  if (is(line, "error")) {
    crawlfuzz_note(run, number, 1, "told to err");
    return;
  }
  uint64_t hash = 0;
  for (size_t i = 0; i < line.size; i++)
    hash = hash * 31 + (uint8_t)line.data[i];
  crawlfuzz_counts(run)->statements_ok++;
  crawlfuzz_feature(run, hash);
  crawlfuzz_checked(run, 0, hash);
  toy->armed |= is(line, "arm");
  if (!toy->fixed)
    misbehave(toy, run, line);
}

static void run_path(void *self, CrawlfuzzRun *run) {
  ((Toy *)self)->armed = false;
  for (const CrawlfuzzNode *tree; (tree = crawlfuzz_next_frame(run));) {
    enum { ROOM = 16 };
    char *line = crawlfuzz_alloc(run, ROOM);
    size_t size = 0;
    for (const CrawlfuzzNode *node = tree; node < tree + tree->size; node++)
      if (node->kind == CRAWLFUZZ_TOKEN)
        size += (size_t)snprintf(line + size, ROOM - size, "%s%.*s",
                                 size ? " " : "", (int)node->text.size,
                                 node->text.data);
    obey(self, run, (CrawlfuzzText){line, size}, 0);
  }
}

static CrawlfuzzText split(CrawlfuzzText *rest) {
  if (!rest->size)
    return (CrawlfuzzText){};
  const char *end = memchr(rest->data, '\n', rest->size);
  CrawlfuzzText line = {rest->data,
                        end ? (size_t)(end - rest->data) : rest->size};
  size_t used = line.size + (end != nullptr);
  *rest = (CrawlfuzzText){rest->data + used, rest->size - used};
  return line;
}

static void check(void *self, CrawlfuzzRun *run, CrawlfuzzText text) {
  ((Toy *)self)->armed = false;
  size_t number = 0;
  for (CrawlfuzzText line; (line = split(&text)).data;)
    obey(self, run, line, ++number);
}

const CrawlfuzzTarget toy_target = {
    .name = "toy",
    .grammar = grammar,
    .reproducer_extension = "toy",
    .oracle = oracle,
    .open = open_toy,
    .close = free,
    .run = run_path,
    .check = check,
    .split = split,
    .extensions = "toy",
};
