// stats.json. Its counters add up over all the runs of a campaign.

#ifndef HARNESS_CLI_CAMPAIGN_STATS_H
#define HARNESS_CLI_CAMPAIGN_STATS_H

#include "harness/cli/campaign/campaign.h"

json_t *stats_load(const Folder *folder, CrawlfuzzError *error);
// Fails if the folder belongs to another target than the session's.
bool stats_expect_target(const json_t *stats, const Folder *folder,
                         const Session *session, CrawlfuzzError *error);
bool stats_save(const json_t *stats, const char *file, CrawlfuzzError *error);

// What is missing reads as 0, "" or 0.
double stats_number(const json_t *stats, const char *name);
const char *stats_text(const json_t *stats, const char *name);
double stats_ratio(const json_t *stats, const char *part, const char *whole);
// The failures that await reduction and may have a new cause.
double stats_unexplained(const json_t *stats);

void stats_set(json_t *stats, const char *name, uint64_t value);
void stats_count(json_t *stats, const char *name, uint64_t more);
void stats_count_seconds(json_t *stats, const char *name, double more);
// Counts a reduced failure of the group, and notes when its first came.
void stats_count_member(Campaign *campaign, const char *id);
// Adds what the campaign called `name` has counted since it was last merged.
void stats_merge(json_t *stats, const json_t *other, const char *name);

void stats_begin(Campaign *campaign);
// Takes in the board's counters and the clocks. It is cheap.
void stats_update(Campaign *campaign);
// Also the sizes of folders, the commonest errors and the rules not reached.
void stats_survey(Campaign *campaign);

#endif
