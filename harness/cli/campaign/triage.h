// Decides which spooled failure is reduced next, and when.
//
// Signatures take turns: none gets a second failure reduced while another waits
// for its first, and within a turn the rarest goes first. One that
// leads to a new bug returns to the second turn. While workers run, a
// reduction starts only if triage has had less than its share of the CPU.

#ifndef HARNESS_CLI_CAMPAIGN_TRIAGE_H
#define HARNESS_CLI_CAMPAIGN_TRIAGE_H

#include "harness/cli/campaign/campaign.h"
#include "harness/cli/campaign/process.h"

typedef struct Triage Triage;

Triage *triage_new(Campaign *campaign);
// Stops the reductions under way, whose failures stay spooled.
void triage_free(Triage *triage);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Triage, triage_free)

// Beside running workers: starts what the share allows.
bool triage_tend(Triage *triage, CrawlfuzzError *error);
// Does nothing if the process was not a reducer.
bool triage_ended(Triage *triage, Ending ending, CrawlfuzzError *error);
// After the workers: gives each signature its first turn, within `seconds`.
bool triage_wind_up(Triage *triage, double seconds, CrawlfuzzError *error);

// Without workers: reduces the whole spool, as far as --time allows.
bool triage_all(Campaign *campaign, CrawlfuzzError *error);

#endif
