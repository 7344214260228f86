// Compares two whole views. Members are matched by key, since their order and
// the fate of duplicates are the parser's choice (section 4).

#include "harness/json/difference.h"

typedef struct {
  const JsonItem *expected, *actual;
} Pair;

typedef struct {
  const JsonComparison *comparison;
  const JsonView *expected, *actual;
  GArray *pairs; // still to compare
  GPtrArray *expected_keys, *actual_keys;
} Trees;

// Sorted keys that have one text.
typedef struct {
  const JsonItem *const *keys;
  size_t count;
} Group;

static void note(const Trees *trees, Verb verb, Topic topic,
                 const JsonItem *item) {
  json_note(trees->comparison, (JsonDifference){verb, topic, item});
}

static void compare_later(Trees *trees, const JsonItem *expected,
                          const JsonItem *actual) {
  g_array_append_vals(trees->pairs, &(Pair){expected, actual}, 1);
}

static bool same_item(const Trees *trees, const JsonItem *expected,
                      const JsonItem *actual) {
  return expected->kind == actual->kind && expected->size == actual->size &&
         json_same_scalar(trees->expected, expected, trees->actual, actual);
}

static bool same_tree(const Trees *trees, const JsonItem *expected,
                      const JsonItem *actual) {
  for (uint32_t i = 0; i < expected->size; i++)
    if (!same_item(trees, expected + i, actual + i))
      return false;
  return true;
}

static void compare_arrays(Trees *trees, Pair arrays) {
  unsigned mark = trees->pairs->len;
  const JsonItem *actual = arrays.actual + 1;
  const JsonItem *end = arrays.actual + arrays.actual->size;
  bool too_few = false;
  JSON_FOR_ELEMENTS(expected, arrays.expected) {
    if ((too_few = actual == end))
      break;
    compare_later(trees, expected, actual);
    actual += actual->size;
  }
  if (too_few || actual != end) {
    g_array_set_size(trees->pairs, mark);
    note(trees, VERB_CHANGES, TOPIC_ARRAY, arrays.expected);
  }
}

static Group take_group(const JsonView *view, const GPtrArray *keys,
                        size_t *next, CrawlfuzzText text) {
  Group group = {(const JsonItem *const *)keys->pdata + *next, 0};
  while (*next < keys->len &&
         !json_text_order(json_text(view, keys->pdata[*next]), text)) {
    ++*next;
    group.count++;
  }
  return group;
}

// No parser has a reason to change such a value.
static bool is_plain(const JsonItem *value) {
  return !(value->topics &
           ~(TOPIC_BIT(TOPIC_LITERAL) | TOPIC_BIT(TOPIC_INTEGER) |
             TOPIC_BIT(TOPIC_STRING)));
}

// No outcome is wrong here, so this only says which it was, if that shows.
static void note_duplicates(const Trees *trees, const JsonItem *object,
                            Group expected, Group actual) {
  const JsonItem *kept = actual.keys[0] + 1;
  bool first = same_tree(trees, expected.keys[0] + 1, kept);
  bool last = same_tree(trees, expected.keys[expected.count - 1] + 1, kept);
  if (actual.count == expected.count)
    note(trees, VERB_KEEPS_ALL, TOPIC_DUPLICATE_KEYS, object);
  else if (expected.count == 2 && first != last &&
           is_plain(expected.keys[0] + 1) && is_plain(expected.keys[1] + 1))
    note(trees, first ? VERB_KEEPS_FIRST : VERB_KEEPS_LAST,
         TOPIC_DUPLICATE_KEYS, object);
}

// Returns whether both objects have the same set of keys.
static bool match_members(Trees *trees, Pair objects) {
  GPtrArray *expected_keys = trees->expected_keys;
  json_sort_keys(trees->expected, objects.expected, expected_keys);
  json_sort_keys(trees->actual, objects.actual, trees->actual_keys);
  size_t e = 0, a = 0;
  while (e < expected_keys->len) {
    CrawlfuzzText text = json_text(trees->expected, expected_keys->pdata[e]);
    Group expected = take_group(trees->expected, expected_keys, &e, text);
    Group actual = take_group(trees->actual, trees->actual_keys, &a, text);
    if (!actual.count || actual.count > expected.count)
      return false;
    if (expected.count == 1)
      compare_later(trees, expected.keys[0] + 1, actual.keys[0] + 1);
    else
      note_duplicates(trees, objects.expected, expected, actual);
  }
  return a == trees->actual_keys->len;
}

// A changed key can collide with another, so each is tried alone.
static bool blame_keys(const Trees *trees, const JsonItem *object) {
  const JsonReading *reading = trees->comparison->reading;
  JsonParser *parser = trees->comparison->parser;
  const JsonView *view = &parser->probe.view;
  bool blamed = false;
  JSON_FOR_KEYS(key, object) {
    if (!json_probe_alone(parser, JSON_IS_KEY, json_source(reading, key)) ||
        view->count < 2 || view->items[1].kind != JSON_IS_KEY)
      continue;
    JsonDifference difference =
        json_compare_scalars(reading, key, view, &view->items[1]);
    json_note(trees->comparison, difference);
    blamed |= difference.topic != TOPIC_NONE;
  }
  return blamed;
}

// The objects must have as many members.
static bool same_order(const Trees *trees, Pair objects) {
  const JsonItem *actual = objects.actual + 1;
  JSON_FOR_KEYS(expected, objects.expected) {
    if (!same_item(trees, expected, actual))
      return false;
    actual += 1 + actual[1].size;
  }
  return true;
}

static void compare_objects(Trees *trees, Pair objects) {
  unsigned mark = trees->pairs->len;
  if (!match_members(trees, objects)) {
    g_array_set_size(trees->pairs, mark);
    if (!blame_keys(trees, objects.expected))
      note(trees, VERB_CHANGES, TOPIC_OBJECT, objects.expected);
  } else if (trees->expected_keys->len == trees->actual_keys->len &&
             !same_order(trees, objects)) {
    note(trees, VERB_REORDERS, TOPIC_MEMBERS, objects.expected);
  }
}

static void compare_pair(Trees *trees, Pair pair) {
  const JsonItem *expected = pair.expected;
  if (expected->kind != pair.actual->kind)
    note(trees, VERB_CHANGES, topics_first(expected->topics), expected);
  else if (expected->kind == JSON_IS_ARRAY)
    compare_arrays(trees, pair);
  else if (expected->kind == JSON_IS_OBJECT)
    compare_objects(trees, pair);
  else
    json_note(trees->comparison,
              json_compare_scalars(trees->comparison->reading, expected,
                                   trees->actual, pair.actual));
}

static void note_tolerance(const Trees *trees) {
  const JsonItem *items = trees->expected->items;
  if (trees->comparison->reading->topics & TOPIC_BIT(TOPIC_BYTE_ORDER_MARK))
    note(trees, VERB_ACCEPTS, TOPIC_BYTE_ORDER_MARK, items);
  for (const JsonItem *item = items; item < items + items->size; item++) {
    Topics topics = item->topics & JSON_TOLERATED;
    if (topics)
      note(trees, VERB_ACCEPTS, topics_first(topics), item);
  }
}

void json_compare_trees(const JsonComparison *comparison) {
  g_autoptr(GArray) pairs = g_array_new(false, false, sizeof(Pair));
  g_autoptr(GPtrArray) expected_keys = g_ptr_array_new();
  g_autoptr(GPtrArray) actual_keys = g_ptr_array_new();
  Trees trees = {comparison,
                 &comparison->reading->view,
                 &comparison->parser->answer.view,
                 pairs,
                 expected_keys,
                 actual_keys};
  if (!json_view_is_whole(trees.actual)) {
    note(&trees, VERB_CHANGES, TOPIC_DOCUMENT, trees.expected->items);
    return;
  }
  note_tolerance(&trees);
  compare_later(&trees, trees.expected->items, trees.actual->items);
  for (unsigned i = 0; i < pairs->len; i++)
    compare_pair(&trees, g_array_index(pairs, Pair, i));
}
