#include "harness/cli/campaign/html.h"

void html(GString *page, const char *format, ...) {
  va_list values;
  va_start(values, format);
  g_autofree char *markup = g_markup_vprintf_escaped(format, values);
  va_end(values);
  g_string_append(page, markup);
}

static void html_text(GString *page, const json_t *text) {
  const char *string = json_string_value(text);
  for (size_t i = 0; i < json_string_length(text); i += strlen(string + i) + 1)
    html(page, "%s%s", string + i,
         i + strlen(string + i) < json_string_length(text) ? "\u2400" : "");
}

void html_between(GString *page, const char *open, const json_t *text,
                  const char *close) {
  g_string_append(page, open);
  html_text(page, text);
  g_string_append(page, close);
}
