// One spooled failure, dealt with in a child so that the campaign goes on.

#ifndef HARNESS_CLI_CAMPAIGN_EXAMINE_H
#define HARNESS_CLI_CAMPAIGN_EXAMINE_H

#include "harness/cli/campaign/process.h"
#include "harness/cli/campaign/spool.h"

typedef struct {
  pid_t pid;
  int answer; // a file in memory, for the reduced record or an error
  Spooled spooled;
} Examiner;

// A record is reduced, for about `seconds` at most, and tried on the other
// releases. A path is only run, and what it shows is spooled.
bool examine_start(Examiner *examiner, const Campaign *campaign,
                   const Spooled *spooled, double seconds,
                   CrawlfuzzError *error);
// Publishes the answer, and only then takes the failure off the spool.
bool examine_finish(const Examiner *examiner, Campaign *campaign, Ending ending,
                    CrawlfuzzError *error);
void examine_clear(Examiner *examiner);

#endif
