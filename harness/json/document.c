#include "harness/json/document.h"
#include "harness/json/describe.h"

#include <xxhash.h>

enum { LONGEST_PROSE = 2048 };

// Options --------------------------------------------------------------------

static uint32_t find_rule(const CrawlfuzzGrammar *grammar, const char *name) {
  uint32_t rule = 0;
  while (rule < crawlfuzz_rule_count(grammar) &&
         strcmp(crawlfuzz_rule_name(grammar, rule), name))
    rule++;
  return rule;
}

static bool check_file(const JsonRecipe *recipe, CrawlfuzzError *error) {
  if (recipe->file->len > JSON_MAX_SIZE)
    return crawlfuzz_fail(error, "%s is over %d MiB; give --file a smaller one",
                          recipe->file_name, JSON_MAX_SIZE >> 20);
  g_autoptr(GString) scratch = g_string_new("");
  JsonReading reading = {.view = json_view_new(scratch)};
  json_read(&reading, json_text_of(recipe->file));
  if (reading.flaw) {
    JsonPosition position = json_position(reading.text, reading.flaw_at);
    crawlfuzz_fail(error, "%s:%zu:%zu: %s; --file needs valid JSON to damage",
                   recipe->file_name, position.line, position.column,
                   topic_words(reading.flaw));
  }
  json_view_free(&reading.view);
  return !reading.flaw;
}

static bool load_file(JsonRecipe *recipe, CrawlfuzzError *error) {
  g_autoptr(GError) failure = nullptr;
  g_autofree char *contents = nullptr;
  size_t size;
  if (!g_file_get_contents(recipe->file_name, &contents, &size, &failure))
    return crawlfuzz_fail(error, "--file: %s", failure->message);
  // An editor's mark would have some parsers refuse every mutant unread.
  size_t mark = g_str_has_prefix(contents, JSON_BYTE_ORDER_MARK) ? 3 : 0;
  recipe->file = g_string_new_len(contents + mark, (gssize)(size - mark));
  return check_file(recipe, error);
}

bool json_recipe_init(JsonRecipe *recipe, const CrawlfuzzOptions *options,
                      CrawlfuzzError *error) {
  *recipe = (JsonRecipe){
      .string = find_rule(options->grammar, "string"),
      .damage = find_rule(options->grammar, "damage"),
      .nesting = find_rule(options->grammar, "nesting"),
      .file_name = g_strdup(crawlfuzz_setting(options, "file")),
  };
  if (!crawlfuzz_number_setting(options, "size", 2, JSON_MAX_SIZE,
                                &recipe->size, error))
    return false;
  if (recipe->size && recipe->file_name)
    return crawlfuzz_fail(error, "give --size or --file, not both");
  return !recipe->file_name || load_file(recipe, error);
}

void json_recipe_clear(JsonRecipe *recipe) {
  g_free(recipe->file_name);
  if (recipe->file)
    g_string_free(recipe->file, true);
}

// Documents ------------------------------------------------------------------

typedef struct {
  const JsonRecipe *recipe;
  GPtrArray *values; // the frames that are not damage or nesting
  const CrawlfuzzNode *nesting;
  size_t frame_count;
} Parts;

// Says what is in each string `stretch` times.
static void spell(const Parts *parts, const CrawlfuzzNode *tree, size_t stretch,
                  GString *out) {
  for (const CrawlfuzzNode *node = tree; node < tree + tree->size; node++) {
    if (node->text.size)
      g_string_append_len(out, node->text.data, (gssize)node->text.size);
    if (stretch == 1 || node->kind != CRAWLFUZZ_RULE ||
        node->symbol != parts->recipe->string)
      continue;
    size_t start = out->len;
    spell(parts, node, 1, out);
    size_t size = out->len - start - 2;
    for (size_t i = 1; i < stretch; i++)
      g_string_insert_len(out, (gssize)out->len - 1, out->str + start + 1,
                          (gssize)size);
    node += node->size - 1;
  }
}

// Appends each value that fits within `limit`. Returns whether any did.
static bool add_elements(const Parts *parts, size_t stretch, size_t limit,
                         GString *out) {
  size_t start = out->len;
  for (unsigned i = 0; i < parts->values->len; i++) {
    size_t mark = out->len;
    if (mark > 1)
      g_string_append_c(out, ',');
    spell(parts, parts->values->pdata[i], stretch, out);
    if (out->len > limit)
      g_string_truncate(out, mark);
  }
  return out->len > start;
}

static void add_prose(size_t length, size_t limit, GString *out) {
  static const char prose[] = "na\xC3\xAFve text, 0 [or] {more}: ";
  enum { PIECE = sizeof prose - 1 };
  size_t room = limit - MIN(limit, out->len + 3);
  size_t pieces = MIN(length, room) / PIECE;
  if (!pieces)
    return;
  g_string_append(out, out->len > 1 ? ",\"" : "\"");
  while (pieces--)
    g_string_append_len(out, prose, PIECE);
  g_string_append_c(out, '"');
}

// The values come round again with ever longer strings, in and between them,
// and white space fills the rest. So each meets the parsers' buffers and blocks
// at many offsets, without being parsed thousands of times over.
static void fill_array(const Parts *parts, size_t size, GString *out) {
  for (size_t round = 1; add_elements(parts, round, size - 1, out); round++)
    add_prose(MIN(round * round * round, LONGEST_PROSE), size - 1, out);
  add_prose(size, size - 1, out);
  while (out->len < size - 1)
    g_string_append_c(out, " \n\t\r"[out->len % 4]);
}

// Symbols reach a depth of 4096, evenly by its logarithm.
static void nest(uint32_t symbol, GString *text) {
  bool in_objects = symbol % 2;
  uint32_t depth = (1U << symbol / 2 % 12) * (11 + symbol / 24) / 11;
  g_autoptr(GString) openers = g_string_new("");
  for (uint32_t i = 0; i < depth; i++) {
    g_string_append(openers, in_objects ? "{\"\":" : "[");
    g_string_append_c(text, in_objects ? '}' : ']');
  }
  g_string_prepend(text, openers->str);
}

static void read_parts(Parts *parts, CrawlfuzzRun *run,
                       JsonDocument *document) {
  const JsonRecipe *recipe = parts->recipe;
  for (const CrawlfuzzNode *frame; (frame = crawlfuzz_next_frame(run));) {
    const CrawlfuzzNode *part = frame + (frame->size > 1);
    bool is_hole = part->kind == CRAWLFUZZ_HOLE;
    parts->frame_count++;
    if (is_hole && part->symbol == recipe->damage) {
      document->wants_damage = true;
      document->seed = XXH3_64bits_withSeed(part->text.data, part->text.size,
                                            document->seed + part->choice);
    } else if (is_hole && part->symbol == recipe->nesting) {
      parts->nesting = part;
    } else {
      g_ptr_array_add(parts->values, (void *)frame);
    }
  }
}

void json_document_make(const JsonRecipe *recipe, CrawlfuzzRun *run,
                        JsonDocument *document) {
  GString *text = g_string_truncate(document->text, 0);
  *document = (JsonDocument){.text = text, .origin = "the grammar"};
  g_autoptr(GPtrArray) values = g_ptr_array_new();
  Parts parts = {.recipe = recipe, .values = values};
  read_parts(&parts, run, document);

  // A lone value is left as it is, so that any text has a path under any
  // options.
  bool is_shaped = (recipe->size || recipe->file) && parts.frame_count != 1;
  if (values->len == 1 && !is_shaped) {
    spell(&parts, values->pdata[0], 1, text);
  } else {
    g_string_append_c(text, '[');
    if (recipe->size)
      fill_array(&parts, recipe->size, text);
    else
      add_elements(&parts, 1, JSON_MAX_SIZE - 1, text);
    g_string_append_c(text, ']');
  }
  document->seed = XXH3_64bits_withSeed(text->str, text->len, document->seed);

  if (is_shaped && recipe->file) {
    g_string_append_len(g_string_truncate(text, 0), recipe->file->str,
                        (gssize)recipe->file->len);
    document->origin = recipe->file_name;
    document->wants_damage = true;
  } else if (parts.nesting && !recipe->size) {
    nest(parts.nesting->choice, text);
    document->wants_damage = false; // it would nearly all hit brackets
  }
}
