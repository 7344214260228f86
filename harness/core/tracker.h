// Tells the leads which frame took each edge. Their features are the slots of
// feature.h, and then the edges.

#ifndef HARNESS_CORE_TRACKER_H
#define HARNESS_CORE_TRACKER_H

#include "mutators/leads.h"

typedef struct Tracker Tracker;

// `edges` are the engine's counters, which it clears before each input.
Tracker *tracker_new(const uint8_t *edges, size_t edge_count);
Leads *tracker_leads(const Tracker *tracker);

void tracker_start(Tracker *tracker, Text path);
// The edges of a frame that failed lead only to more errors.
void tracker_end_frame(Tracker *tracker, bool succeeded);

#endif
