#include "harness/core/tracker.h"
#include "harness/core/feature.h"

#include <glib.h>

typedef struct {
  uint64_t before; // as the last frame left them
  uint64_t common; // all ones in the bytes that are no longer watched
} Counters;

struct Tracker {
  Leads *leads;
  const uint8_t *edges;
  Counters *words;
  size_t word_count;
};

Tracker *tracker_new(const uint8_t *edges, size_t edge_count) {
  Tracker *tracker = g_new(Tracker, 1);
  size_t count = edge_count / sizeof(uint64_t);
  *tracker = (Tracker){leads_new(FEATURE_SLOTS + edge_count), edges,
                       g_new0(Counters, count), count};
  return tracker;
}

Leads *tracker_leads(const Tracker *tracker) { return tracker->leads; }

void tracker_start(Tracker *tracker, Text path) {
  for (size_t i = 0; i < tracker->word_count; i++)
    tracker->words[i].before = 0;
  leads_start(tracker->leads, path);
}

static void note_edges(Tracker *tracker, size_t word, uint64_t changed) {
  size_t feature = FEATURE_SLOTS + word * sizeof changed;
  for (uint64_t byte = UINT8_MAX; byte; byte <<= CHAR_BIT, feature++)
    if ((changed & byte) && !leads_note(tracker->leads, feature))
      tracker->words[word].common |= byte;
}

void tracker_end_frame(Tracker *tracker, bool succeeded) {
  Counters *words = tracker->words;
  const uint8_t *edges = tracker->edges;
  for (size_t i = 0, count = tracker->word_count; i < count; i++) {
    uint64_t now;
    memcpy(&now, edges + i * sizeof now, sizeof now);
    uint64_t changed = (now ^ words[i].before) & ~words[i].common;
    if (!changed)
      continue;
    words[i].before = now;
    if (succeeded)
      note_edges(tracker, i, changed);
  }
  leads_end_frame(tracker->leads);
}
