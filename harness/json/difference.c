#include "harness/json/difference.h"

static bool is_new(const JsonComparison *comparison,
                   JsonDifference difference) {
  return difference.topic && !(comparison->parser->seen[difference.verb] &
                               TOPIC_BIT(difference.topic));
}

void json_note(const JsonComparison *comparison, JsonDifference difference) {
  if (!is_new(comparison, difference))
    return;
  comparison->parser->seen[difference.verb] |= TOPIC_BIT(difference.topic);
  g_array_append_val(comparison->found, difference);
}

// The common case in one pass: the same shape, and no new kind of difference.
static bool holds_no_news(const JsonComparison *comparison) {
  const JsonReading *reading = comparison->reading;
  const JsonView *view = &comparison->parser->answer.view;
  if (view->count != reading->view.count || view->open != NO_ITEM ||
      view->overended ||
      (reading->topics & JSON_TOLERATED &
       ~comparison->parser->seen[VERB_ACCEPTS]))
    return false;
  for (uint32_t i = 0; i < view->count; i++) {
    const JsonItem *expected = &reading->view.items[i];
    const JsonItem *actual = &view->items[i];
    if (expected->kind != actual->kind || expected->size != actual->size)
      return false;
    if (!json_same_scalar(&reading->view, expected, view, actual) &&
        (expected->kind == JSON_IS_KEY ||
         is_new(comparison,
                json_compare_scalars(reading, expected, view, actual))))
      return false;
  }
  return true;
}

void json_compare(const JsonComparison *comparison) {
  const JsonReading *reading = comparison->reading;
  const JsonItem *items = reading->view.items;
  if (comparison->parser->answer.error) {
    if (!reading->flaw)
      json_explain_refusal(comparison);
  } else if (reading->flaw) {
    json_note(comparison, (JsonDifference){VERB_ACCEPTS, reading->flaw,
                                           &items[reading->flawed]});
  } else if (comparison->thorough || !holds_no_news(comparison)) {
    json_compare_trees(comparison);
  }
}
