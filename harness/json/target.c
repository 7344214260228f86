// The json target: each parser against an exact reading of the same document.

#include "harness/json/damage.h"
#include "harness/json/describe.h"
#include "harness/json/document.h"
#include "harness/json/judge.h"
#include "harness/json/roster.h"

#include <xxhash.h>

enum {
  DEFAULT_MUTATIONS = 256,
  MAX_MUTATIONS = 1000000000,
  // Of all the mutants in a run, so that no run is long enough to seem a hang.
  MUTANT_BYTES = 1 << 22,
};

// A document and the reference's reading of it.
typedef struct {
  GString *text;
  JsonReading reading;
} Specimen;

typedef struct {
  JsonRecipe recipe;
  JsonJudge judge;
  size_t max_mutations;
  GString *subject;
  GString *strings; // of both specimens
  Specimen original, mutant;
} Json;

static void close_target(void *opaque) {
  Json *self = opaque;
  json_recipe_clear(&self->recipe);
  g_clear_pointer(&self->judge.parsers, g_ptr_array_unref);
  g_array_unref(self->judge.found);
  g_string_free(self->judge.kind, true);
  g_free(self->judge.id);
  g_string_free(self->subject, true);
  g_string_free(self->strings, true);
  g_string_free(self->original.text, true);
  g_string_free(self->mutant.text, true);
  json_view_free(&self->original.reading.view);
  json_view_free(&self->mutant.reading.view);
  g_free(self);
}

static bool check_id(const char *id, CrawlfuzzError *error) {
  return !id || g_regex_match_simple("^[\\w-]{1,64}\\z", id, 0, 0) ||
         crawlfuzz_fail(error,
                        "--id starts the names of files, so give it letters, "
                        "digits, '-' and '_', not '%s'",
                        id);
}

static void *open_target(const CrawlfuzzOptions *options,
                         CrawlfuzzError *error) {
  GString *strings = g_string_new("");
  Json *self = g_new(Json, 1);
  *self = (Json){
      .judge = {.id = g_strdup(crawlfuzz_setting(options, "id")),
                .found = g_array_new(false, false, sizeof(JsonDifference)),
                .kind = g_string_new("")},
      .max_mutations = DEFAULT_MUTATIONS,
      .subject = g_string_new(""),
      .strings = strings,
      .original = {g_string_new(""), {.view = json_view_new(strings)}},
      .mutant = {g_string_new(""), {.view = json_view_new(strings)}},
  };
  if (!json_recipe_init(&self->recipe, options, error) ||
      !check_id(self->judge.id, error) ||
      !crawlfuzz_number_setting(options, "max-mutations", 0, MAX_MUTATIONS,
                                &self->max_mutations, error) ||
      !(self->judge.parsers = json_roster_open(options, error))) {
    close_target(self);
    return nullptr;
  }
  for (unsigned i = 0; i < self->judge.parsers->len; i++) {
    const JsonParser *parser = self->judge.parsers->pdata[i];
    g_string_append_printf(self->subject, "%s%s %s", i ? ", " : "",
                           parser->name, parser->adapter->version);
  }
  return self;
}

static const char *name_subject(void *self) {
  return ((Json *)self)->subject->str;
}

static const JsonReading *begin_run(Json *self, CrawlfuzzText text) {
  json_judge_forget(&self->judge);
  g_string_truncate(self->strings, 0);
  json_read(&self->original.reading, text);
  return &self->original.reading;
}

// Stock parsers give the engine no coverage, so it steers by what is in the
// documents: each topic, by its length and by the kind of item before it.
static void tell_features(CrawlfuzzRun *run, const JsonReading *reading) {
  const JsonView *view = &reading->view;
  crawlfuzz_feature(run, g_bit_storage(reading->depth));
  for (uint32_t i = 0; i < view->count && !reading->flaw; i++) {
    const JsonItem *item = &view->items[i];
    uint64_t context =
        g_bit_storage(item->end - item->begin) << 3 | (item - !!i)->kind;
    for (Topics left = item->topics; left; left &= left - 1)
      crawlfuzz_feature(run, context << 6 | topics_first(left));
  }
}

// As in FuzzyJson, a mutation that everyone accepts stays, and the next builds
// on it. Under --size it must also keep the size.
static void try_mutants(Json *self, CrawlfuzzRun *run,
                        const JsonDocument *document) {
  Specimen *original = &self->original, *mutant = &self->mutant;
  JsonCase given = {&mutant->reading, document->origin, .mutation = 1};
  size_t bytes = 0;
  for (; given.mutation <= self->max_mutations && bytes < MUTANT_BYTES;
       given.mutation++) {
    uint64_t bits = XXH3_64bits_withSeed(&given.mutation, sizeof given.mutation,
                                         document->seed);
    size_t mark = self->strings->len;
    given.edit = json_damage(&original->reading, bits, mutant->text);
    json_reread(&mutant->reading, json_text_of(mutant->text),
                &original->reading, given.edit);
    bytes += mutant->text->len + 64; // a call costs as much as some bytes

    if (json_judge(&self->judge, run, &given) && !mutant->reading.flaw &&
        (!self->recipe.size || given.edit.inserted == given.edit.removed)) {
      Specimen kept = *mutant;
      *mutant = *original;
      *original = kept;
      given.kept++;
    } else {
      self->strings->len = mark;
    }
  }
}

static void run_path(void *opaque, CrawlfuzzRun *run) {
  Json *self = opaque;
  JsonDocument document = {.text = self->original.text};
  json_document_make(&self->recipe, run, &document);
  const JsonReading *reading = begin_run(self, json_text_of(document.text));
  tell_features(run, reading);
  json_judge(&self->judge, run,
             &(JsonCase){.reading = reading, .origin = document.origin});
  if (document.wants_damage && !reading->flaw)
    try_mutants(self, run, &document);
}

static void check_text(void *opaque, CrawlfuzzRun *run, CrawlfuzzText text) {
  Json *self = opaque;
  const JsonReading *reading = begin_run(self, text);
  if (reading->flaw) {
    JsonPosition position = json_position(text, reading->flaw_at);
    g_autofree char *reason =
        g_strdup_printf("not JSON: %s", topic_words(reading->flaw));
    crawlfuzz_note(run, position.line, position.column, reason);
  }
  json_judge(&self->judge, run, &(JsonCase){.reading = reading});
}

// Nothing needs converting, but this is where a file can be refused.
static bool check_size(void *, const char *name, CrawlfuzzText file, FILE *,
                       CrawlfuzzError *error) {
  return file.size <= JSON_MAX_SIZE ||
         crawlfuzz_fail(error, "%s is over %d MiB; check it in parts", name,
                        JSON_MAX_SIZE >> 20);
}

extern const char json_grammar[];

const CrawlfuzzTarget crawlfuzz_json_target = {
    .name = "json",
    .grammar = json_grammar,
    .reproducer_extension = "json",
    .oracle = json_oracle,
    .open = open_target,
    .close = close_target,
    .run = run_path,
    .subject = name_subject,
    .check = check_text,
    .extensions = "json",
    .convert = check_size,
    .exact_text = true,
    .path_settings = "size file max-mutations",
};
