// The report's data as a page of HTML.

#ifndef HARNESS_CLI_CAMPAIGN_PAGE_H
#define HARNESS_CLI_CAMPAIGN_PAGE_H

#include <glib.h>
#include <jansson.h>

GString *page_render(const json_t *data);

#endif
