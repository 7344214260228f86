// A whole target. It tests compare_versions against the C library.

#define _GNU_SOURCE
#include <crawlfuzz.h>
#include <stdlib.h>
#include <string.h>

// The code under test. Its difference does not always fit an int.
static int compare_versions(char *a, char *b) {
  for (; *a && *b; a += *a == '.', b += *b == '.') {
    int difference = (int)(strtoul(a, &a, 10) - strtoul(b, &b, 10));
    if (difference)
      return difference;
  }
  return *a - *b;
}

static const char grammar[] = "grammar versions;\n"
                              "options { frame = pair; }\n"
                              "pair    : version ' ' version ;\n"
                              "version : number ('.' number)* ;\n"
                              "number  : '0' | {4}? FIRST ({0.8}? digit)* ;\n"
                              "digit   : '0' | {9}? FIRST ;\n"
                              "FIRST   : [1-9] ;\n";

static const CrawlfuzzOracle *oracle(size_t index) {
  static const CrawlfuzzOracle order = {"order", "agrees with strverscmp"};
  return index == 0 ? &order : nullptr;
}

static CrawlfuzzText relation(int order) {
  return (CrawlfuzzText){order < 0 ? "<" : order > 0 ? ">" : "=", 1};
}

static void check_pair(CrawlfuzzRun *run, CrawlfuzzText pair) {
  crawlfuzz_echo(run, pair);
  char *a = memcpy(crawlfuzz_alloc(run, pair.size + 1), pair.data, pair.size);
  char *b = strchr(a, ' ');
  *b++ = '\0';
  CrawlfuzzText expected = relation(strverscmp(a, b));
  CrawlfuzzText actual = relation(compare_versions(a, b));

  crawlfuzz_counts(run)->statements++;
  crawlfuzz_counts(run)->statements_ok++;
  crawlfuzz_checked(
      run, 0, strtoul(a, nullptr, 10) * 1000003 + strtoul(b, nullptr, 10));
  if (*expected.data != *actual.data)
    crawlfuzz_report(run, &(CrawlfuzzFinding){
                              .severity = CRAWLFUZZ_WRONG_RESULT,
                              .oracle = "order",
                              .summary = "two versions are in the wrong order",
                              .input = pair,
                              .reproducer = pair,
                              .expected = expected,
                              .actual = actual,
                          });
}

static void run_path(void *self, CrawlfuzzRun *run) {
  (void)self;
  for (const CrawlfuzzNode *tree; (tree = crawlfuzz_next_frame(run));) {
    char *text = crawlfuzz_alloc(run, tree->size), *end = text;
    for (const CrawlfuzzNode *node = tree; node < tree + tree->size; node++)
      if (node->kind == CRAWLFUZZ_TOKEN)
        *end++ = *node->text.data;
    check_pair(run, (CrawlfuzzText){text, (size_t)(end - text)});
  }
}

static void *open_target(const CrawlfuzzOptions *options,
                         CrawlfuzzError *error) {
  (void)options, (void)error;
  return "any state but NULL";
}

const CrawlfuzzTarget versions_target = {
    .name = "versions",
    .grammar = grammar,
    .reproducer_extension = "txt",
    .oracle = oracle,
    .open = open_target,
    .run = run_path,
};
