// Finds what a parser refuses in a valid document by offering it each part
// alone. That tells a limit, which section 9 permits, from a fault beside one.

#include "harness/json/difference.h"

static const CrawlfuzzText nothing = {"", 0};

static bool blame(const JsonComparison *comparison, Topic topic,
                  const JsonItem *item) {
  json_note(comparison, (JsonDifference){VERB_REFUSES, topic, item});
  return true;
}

static bool has(const JsonComparison *comparison, Topic topic) {
  return comparison->reading->topics & TOPIC_BIT(topic);
}

static bool blame_characters(const JsonComparison *comparison,
                             const JsonItem *item) {
  bool in_key = item->kind == JSON_IS_KEY, blamed = false;
  JsonCursor cursor = json_characters(comparison->reading->text, item);
  while (cursor.at < cursor.end) {
    const char *start = cursor.at;
    JsonCharacter character;
    json_read_character(&cursor, item->kind, &character);
    CrawlfuzzText text = {start, (size_t)(cursor.at - start)};
    if (!json_parser_probe(comparison->parser, in_key ? "{\"" : "[\"", text,
                           in_key ? "\":0}" : "\"]"))
      blamed = blame(comparison, character.topic, item);
  }
  return blamed;
}

static bool blame_scalar(const JsonComparison *comparison,
                         const JsonItem *item) {
  if (json_probe_alone(comparison->parser, item->kind,
                       json_source(comparison->reading, item)))
    return false;
  if (json_has_text(item) && blame_characters(comparison, item))
    return true;
  Topics open = item->topics & OPEN_TOPICS;
  return blame(comparison, topics_first(open ? open : item->topics), item);
}

static bool has_duplicates(const JsonView *view, const JsonItem *object) {
  g_autoptr(GPtrArray) keys = g_ptr_array_new();
  json_sort_keys(view, object, keys);
  for (unsigned i = 1; i < keys->len; i++)
    if (json_same_scalar(view, keys->pdata[i - 1], view, keys->pdata[i]))
      return true;
  return false;
}

static bool blame_items(const JsonComparison *comparison) {
  const JsonView *view = &comparison->reading->view;
  bool takes_duplicates =
      json_parser_probe(comparison->parser, "{\"a\":0,\"a\":1}", nothing, "");
  bool blamed = false;
  for (const JsonItem *item = view->items; item < view->items + view->count;
       item++)
    if (!json_is_container(item))
      blamed |= blame_scalar(comparison, item);
    else if (!takes_duplicates && item->kind == JSON_IS_OBJECT &&
             has_duplicates(view, item))
      blamed = blame(comparison, TOPIC_DUPLICATE_KEYS, item);
  return blamed;
}

static bool takes_nesting(const JsonComparison *comparison, const char *opener,
                          char closer) {
  uint32_t depth = comparison->reading->depth;
  g_autoptr(GString) openers = g_string_new("");
  for (uint32_t i = 0; i < depth; i++)
    g_string_append(openers, opener);
  g_autofree char *closers = g_strnfill(depth, closer);
  return json_parser_probe(comparison->parser, openers->str,
                           (CrawlfuzzText){"0", 1}, closers);
}

static bool blame_whole(const JsonComparison *comparison) {
  JsonParser *parser = comparison->parser;
  const JsonItem *root = comparison->reading->view.items;
  bool blamed = false;
  if (has(comparison, TOPIC_BYTE_ORDER_MARK) &&
      !json_parser_probe(parser, JSON_BYTE_ORDER_MARK, nothing, "[0]"))
    blamed = blame(comparison, TOPIC_BYTE_ORDER_MARK, root);
  if (has(comparison, TOPIC_DEEP_NESTING) &&
      !(takes_nesting(comparison, "[", ']') &&
        takes_nesting(comparison, "{\"a\":", '}')))
    blamed = blame(comparison, TOPIC_DEEP_NESTING, root);
  return blamed;
}

void json_explain_refusal(const JsonComparison *comparison) {
  // A document's mutants mostly share its reason, and probing is slow.
  const JsonReading *reading = comparison->reading;
  if (comparison->parser->seen[VERB_REFUSES] &
      (reading->topics | TOPIC_BIT(TOPIC_DOCUMENT)))
    return;

  bool blamed = blame_whole(comparison);
  if (blame_items(comparison) || blamed)
    return;
  Topic topic = has(comparison, TOPIC_LARGE_DOCUMENT) ? TOPIC_LARGE_DOCUMENT
                : has(comparison, TOPIC_SCALAR_ROOT)  ? TOPIC_SCALAR_ROOT
                                                      : TOPIC_DOCUMENT;
  blame(comparison, topic, reading->view.items);
}
