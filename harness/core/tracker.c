#include "harness/core/tracker.h"
#include "harness/core/feature.h"

#include <glib.h>

struct Tracker {
  Leads *leads;
  const uint8_t *edges;
  uint64_t *before; // the counters as the last frame left them
  size_t words;
};

Tracker *tracker_new(const uint8_t *edges, size_t edge_count) {
  Tracker *tracker = g_new(Tracker, 1);
  size_t words = edge_count / sizeof(uint64_t);
  *tracker = (Tracker){leads_new(FEATURE_SLOTS + edge_count), edges,
                       g_new0(uint64_t, words + 1), words};
  return tracker;
}

Leads *tracker_leads(const Tracker *tracker) { return tracker->leads; }

void tracker_start(Tracker *tracker, Text path) {
  memset(tracker->before, 0, tracker->words * sizeof(uint64_t));
  leads_start(tracker->leads, path);
}

void tracker_note(Tracker *tracker, uint32_t slot) {
  leads_note(tracker->leads, slot);
}

void tracker_end_frame(Tracker *tracker, bool succeeded) {
  for (size_t i = 0; i < tracker->words; i++) {
    uint64_t now;
    memcpy(&now, tracker->edges + i * sizeof now, sizeof now);
    size_t edge = i * sizeof now;
    for (uint64_t changed = GUINT64_FROM_LE(now ^ tracker->before[i]); changed;
         changed >>= CHAR_BIT, edge++)
      if ((uint8_t)changed && succeeded)
        leads_note(tracker->leads, FEATURE_SLOTS + edge);
    tracker->before[i] = now;
  }
  leads_end_frame(tracker->leads);
}
