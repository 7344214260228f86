#include "harness/json/describe.h"

#include <float.h>
#include <inttypes.h>

enum { MAX_SHOWN = 200 }; // characters of a value

void json_describe_kind(const JsonParser *parser, JsonDifference difference,
                        GString *out) {
  g_string_append_c(g_string_append(out, parser->name), ' ');
  g_string_append_c(g_string_append(out, verb_words(difference.verb)), ' ');
  g_string_append(out, topic_words(difference.topic));
}

// Values ---------------------------------------------------------------------

// Returns how many bytes it took.
static size_t append_character(CrawlfuzzText text, GString *out) {
  unsigned char byte = (unsigned char)*text.data;
  gunichar code = byte < 0x80
                      ? byte
                      : g_utf8_get_char_validated(text.data, (gssize)text.size);
  if (!g_unichar_validate(code)) {
    g_string_append_printf(out, "\\x%02x", byte);
    return 1;
  }
  if (code == '"' || code == '\\')
    g_string_append_printf(out, "\\%c", byte);
  else if (g_ascii_isprint(byte))
    g_string_append_c(out, *text.data);
  else if (code < 0x10000)
    g_string_append_printf(out, "\\u%04x", code);
  else
    g_string_append_printf(out, "\\u%04x\\u%04x", 0xD7C0 + (code >> 10),
                           0xDC00 + (code & 0x3FF));
  return (size_t)g_unichar_to_utf8(code, nullptr);
}

void json_describe_text(CrawlfuzzText text, GString *out) {
  size_t limit = out->len + MAX_SHOWN;
  g_string_append_c(out, '"');
  while (text.size && out->len < limit) {
    size_t size = append_character(text, out);
    text = (CrawlfuzzText){text.data + size, text.size - size};
  }
  g_string_append(out, text.size ? "\"..." : "\"");
}

static void append_number(JsonNumber number, GString *out) {
  if (number.magnitude) {
    g_string_append_printf(out, "%s%" PRIu64, number.real < 0 ? "-" : "",
                           number.magnitude);
    return;
  }
  // The fewest digits that tell it from its neighbours.
  char digits[G_ASCII_DTOSTR_BUF_SIZE];
  static const char *const formats[] = {"%.15g", "%.16g", "%.17g"};
  for (size_t i = 0; i < G_N_ELEMENTS(formats); i++)
    if (g_ascii_strtod(
            g_ascii_formatd(digits, sizeof digits, formats[i], number.real),
            nullptr) == number.real)
      break;
  g_string_append(out, digits);
}

static void append_value(const JsonView *view, const JsonItem *item,
                         size_t limit, GString *out) {
  static const char *const literals[] = {[JSON_IS_NULL] = "null",
                                         [JSON_IS_FALSE] = "false",
                                         [JSON_IS_TRUE] = "true"};
  if (item->kind < JSON_IS_NUMBER) {
    g_string_append(out, literals[item->kind]);
  } else if (item->kind == JSON_IS_NUMBER) {
    append_number(item->number, out);
  } else if (json_has_text(item)) {
    json_describe_text(json_text(view, item), out);
  } else {
    const char *brackets = item->kind == JSON_IS_ARRAY ? "[]" : "{}";
    g_string_append_c(out, brackets[0]);
    JSON_FOR_ELEMENTS(child, item) {
      if (child > item + 1)
        g_string_append_c(out, child[-1].kind == JSON_IS_KEY ? ':' : ',');
      if (out->len >= limit) {
        g_string_append(out, "...");
        break;
      }
      append_value(view, child, limit, out);
    }
    g_string_append_c(out, brackets[1]);
  }
}

// Places ---------------------------------------------------------------------

// One step of a pointer.
typedef struct {
  const JsonItem *value;
  const JsonItem *key; // NULL in an array
  size_t index;
} Step;

// Moves towards `target`. False once at it, or at the object whose key it is.
static bool step_towards(Step *step, const JsonItem *target) {
  const JsonItem *parent = step->value;
  size_t index = 0;
  JSON_FOR_ELEMENTS(child, parent) {
    if (target >= child && target < child + child->size &&
        child->kind != JSON_IS_KEY) {
      bool is_member = parent->kind == JSON_IS_OBJECT;
      *step = (Step){child, is_member ? child - 1 : nullptr, index};
      return true;
    }
    index++;
  }
  return false;
}

// The same step in a parser's view, or NULL. Of duplicates it takes the last.
static const JsonItem *follow(const JsonReading *reading, Step step,
                              const JsonView *view, const JsonItem *parent) {
  if (parent->kind != (step.key ? JSON_IS_OBJECT : JSON_IS_ARRAY))
    return nullptr;
  const JsonItem *found = nullptr;
  size_t index = 0;
  JSON_FOR_ELEMENTS(child, parent) {
    if (!step.key && index++ == step.index)
      return child;
    if (child->kind == JSON_IS_KEY &&
        json_same_scalar(&reading->view, step.key, view, child))
      found = child + 1;
  }
  return found;
}

void json_describe_pointer(const JsonReading *reading, const JsonItem *item,
                           GString *out) {
  for (Step step = {.value = reading->view.items}; step_towards(&step, item);) {
    g_string_append_c(out, '/');
    if (!step.key) {
      g_string_append_printf(out, "%zu", step.index);
      continue;
    }
    CrawlfuzzText key = json_text(&reading->view, step.key);
    for (const char *at = key.data; at < key.data + key.size; at++)
      if (*at == '~' || *at == '/')
        g_string_append(out, *at == '~' ? "~0" : "~1");
      else
        g_string_append_c(out, *at);
  }
}

JsonPosition json_position(CrawlfuzzText text, size_t offset) {
  JsonPosition position = {1, 1};
  for (const char *at = text.data; at < text.data + offset; at++)
    if (*at == '\n')
      position = (JsonPosition){position.line + 1, 1};
    else
      position.column += (*at & 0xC0) != 0x80;
  return position;
}

void json_describe_expected(const JsonReading *reading, const JsonItem *item,
                            GString *out) {
  if (reading->flaw) {
    g_string_append_printf(out, "an error: %s", topic_words(reading->flaw));
    return;
  }
  Step step = {.value = reading->view.items};
  while (step_towards(&step, item))
    continue;
  // A double would hide the digits in question.
  CrawlfuzzText source = json_source(reading, item);
  if (item->kind == JSON_IS_NUMBER && (item->topics & OPEN_TOPICS) &&
      source.size <= MAX_SHOWN)
    g_string_append_len(out, source.data, (gssize)source.size);
  else
    append_value(&reading->view, step.value, out->len + MAX_SHOWN, out);
}

void json_describe_answer(const JsonReading *reading, const JsonItem *item,
                          const JsonAnswer *answer, GString *out) {
  if (answer->error) {
    g_autofree char *message = g_utf8_make_valid(answer->error, -1);
    g_string_append_printf(out, "an error: %s", g_strchomp(message));
    return;
  }
  const JsonView *view = &answer->view;
  if (!json_view_is_whole(view)) {
    g_string_append(out, "events that make no single value");
    return;
  }
  // Where it has no such place, the nearest value around it shows why.
  const JsonItem *value = view->items, *next;
  for (Step step = {.value = reading->view.items};
       step_towards(&step, item) &&
       (next = follow(reading, step, view, value));)
    value = next;
  append_value(view, value, out->len + MAX_SHOWN, out);
}
