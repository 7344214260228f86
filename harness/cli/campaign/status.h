// Progress, on standard error: one line that a terminal redraws, or else a
// plain line now and then.

#ifndef HARNESS_CLI_CAMPAIGN_STATUS_H
#define HARNESS_CLI_CAMPAIGN_STATUS_H

#include "harness/cli/campaign/campaign.h"
#include "harness/cli/campaign/groups.h"

// Ready for use when zeroed.
typedef struct {
  double shown_at, checks;
} StatusLine;

// These two do nothing until the line is due, so call them freely.
void status_show_fuzzing(StatusLine *line, const Campaign *campaign);
void status_show_triage(StatusLine *line, Campaign *campaign);
void status_erase(void);

void status_announce(const Campaign *campaign, const Group *group);
// The totals, at the end.
void status_summarise(const json_t *stats, FILE *out);

#endif
