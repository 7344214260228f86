#include "mutators/inputs.h"

#include "grammar/random.h"
#include "mutators/codec.h"
#include "mutators/mutator.h"
#include "mutators/tuning.h"

#include <stdlib.h>

// A mutant's text may be too long, or lex as other tokens than it was made of.
enum { ATTEMPTS = 16 };

struct CrawlfuzzMutator {
  Grammar *own_grammar;
  Mutator *paths;
  Leads *leads; // or NULL
  Codec *codec; // NULL if the inputs are paths
  bool blind;   // a baseline: each path is new, so feedback steers nothing
};

CrawlfuzzMutator *inputs_of_paths(const Grammar *grammar, Leads *leads) {
  CrawlfuzzMutator *mutator = g_new0(CrawlfuzzMutator, 1);
  mutator->paths = mutator_new(grammar);
  mutator->leads = leads;
  mutator->blind = !g_strcmp0(getenv("CRAWLFUZZ_MUTATION"), "blind");
  return mutator;
}

static Grammar *load(const char *names, const char *rule,
                     CrawlfuzzError *error) {
  g_auto(GStrv) files = g_strsplit(names, ":", -1);
  if (*files)
    return grammar_open_files(files, rule, error);
  crawlfuzz_fail(error, "name a .g4 file");
  return nullptr;
}

// Takes the grammar.
static CrawlfuzzMutator *inputs_of_text(Grammar *grammar) {
  CrawlfuzzMutator *mutator = g_new(CrawlfuzzMutator, 1);
  *mutator = (CrawlfuzzMutator){.own_grammar = grammar,
                                .paths = mutator_new_single(grammar),
                                .codec = codec_new(grammar)};
  return mutator;
}

CrawlfuzzMutator *crawlfuzz_mutator_open(const char *grammars, const char *rule,
                                         CrawlfuzzError *error) {
  Grammar *grammar = load(grammars, rule, error);
  return grammar ? inputs_of_text(grammar) : nullptr;
}

void crawlfuzz_mutator_close(CrawlfuzzMutator *mutator) {
  mutator_free(mutator->paths);
  g_clear_pointer(&mutator->codec, codec_free);
  g_clear_pointer(&mutator->own_grammar, grammar_free);
  g_free(mutator);
}

static const char *variable(const char *name) {
  const char *value = getenv(name);
  return value && *value ? value : nullptr;
}

static Grammar *load_target_grammar(const char *target, CrawlfuzzError *error) {
  // A campaign gives this, so that a user's own target gets the mutator too.
  const char *file = variable("CRAWLFUZZ_TARGET_GRAMMAR");
  g_autofree char *source = nullptr;
  if (file && g_file_get_contents(file, &source, nullptr, nullptr))
    return grammar_from_text(source, error);
  const char *name = !target || g_str_equal(target, "sql") ? "sqlite" : target;
  if (grammar_builtin(name))
    return grammar_open(name, error);
  crawlfuzz_fail(error,
                 "CRAWLFUZZ_TARGET=%s is not sql, json or ipasir; name its "
                 "grammar in CRAWLFUZZ_GRAMMAR",
                 target);
  return nullptr;
}

static CrawlfuzzMutator *open_from_environment(CrawlfuzzError *error) {
  const char *target = variable("CRAWLFUZZ_TARGET");
  const char *names = variable("CRAWLFUZZ_GRAMMAR");
  const char *rule = variable("CRAWLFUZZ_RULE");
  Grammar *grammar =
      names ? load(names, rule, error) : load_target_grammar(target, error);
  if (!grammar)
    return nullptr;
  // A file with a blueprint is a variant of the default target's grammar.
  if (names && !target &&
      (rule || grammar_builtin(names) || grammar->script_rule == GRAMMAR_NONE))
    return inputs_of_text(grammar);
  CrawlfuzzMutator *mutator = inputs_of_paths(grammar, nullptr);
  mutator->own_grammar = grammar;
  return mutator;
}

CrawlfuzzMutator *inputs_from_environment(void) {
  CrawlfuzzError error;
  CrawlfuzzMutator *mutator = open_from_environment(&error);
  if (!mutator) {
    fprintf(stderr, "crawlfuzz: %s\n", error.message);
    _Exit(2); // libFuzzer would take `exit` for a crash of the target
  }
  return mutator;
}

static Text steer(CrawlfuzzMutator *mutator, Text path, Text other,
                  size_t max_size, Random *random) {
  if (random_below(random, 100) < tuning.start_afresh)
    return mutator_fresh(mutator->paths, max_size, random_next(random));
  Lead lead, other_lead;
  bool follows = random_below(random, 100) < tuning.follow_lead &&
                 leads_pick(mutator->leads, random, &lead) &&
                 leads_pick(mutator->leads, random, &other_lead);
  uint64_t seed = random_next(random);
  if (!leads_afford(mutator->leads, follows ? lead.path : path, random))
    return mutator_fresh(mutator->paths, max_size, seed);
  return follows
             ? mutator_follow(mutator->paths, lead, other_lead, max_size, seed)
             : mutator_mutate(mutator->paths, path, other, max_size, seed);
}

CrawlfuzzText crawlfuzz_mutate(CrawlfuzzMutator *mutator, CrawlfuzzText text,
                               CrawlfuzzText other, size_t max_size,
                               uint64_t seed) {
  if (mutator->blind)
    return mutator_fresh(mutator->paths, max_size, seed);
  Random random = {seed};
  if (mutator->leads)
    return steer(mutator, text, other, max_size, &random);
  if (!mutator->codec)
    return mutator_mutate(mutator->paths, text, other, max_size,
                          random_next(&random));
  Text path = codec_path(mutator->codec, text);
  Text other_path = codec_path(mutator->codec, other);
  for (int i = 0; i < ATTEMPTS; i++) {
    Text mutant = codec_text(mutator->codec,
                             mutator_mutate(mutator->paths, path, other_path,
                                            SIZE_MAX, random_next(&random)));
    if (mutant.size && mutant.size <= max_size && !text_equal(mutant, text))
      return mutant;
  }
  return text_of("");
}

Text inputs_trim(CrawlfuzzMutator *mutator, Text input, uint64_t seed) {
  if (!mutator->codec)
    return mutator_trim(mutator->paths, input, seed);
  Text path =
      mutator_trim(mutator->paths, codec_path(mutator->codec, input), seed);
  Text text = path.size ? codec_text(mutator->codec, path) : path;
  return text.size < input.size ? text : text_of("");
}
