// Writes HTML in which every argument stays text.

#ifndef HARNESS_CLI_CAMPAIGN_HTML_H
#define HARNESS_CLI_CAMPAIGN_HTML_H

#include <glib.h>
#include <jansson.h>

// The format is markup; what it formats is escaped.
[[gnu::format(printf, 2, 3)]]
void html(GString *page, const char *format, ...);
// A JSON string between two pieces of markup. Its NULs show as a symbol.
void html_between(GString *page, const char *open, const json_t *text,
                  const char *close);

#endif
