#include "mutators/leads.h"

#include "grammar/path.h"
#include "mutators/tuning.h"

#include <glib.h>
#include <xxhash.h>

typedef struct {
  uint64_t hits;  // frames that had it, and more for each time it was followed
  uint64_t noted; // the number of the last such frame
  GBytes *path;
  uint32_t frame, frame_size;
} Feature;

// Paths that took far more work than usual, by their hash.
enum { DEAR_SLOTS = 1 << 16 };
typedef struct {
  uint64_t hash, work;
} Bill;

struct Leads {
  Bill bills[DEAR_SLOTS];
  double usual_work; // it drifts towards the median
  Feature *features;
  GPtrArray *seen; // of Feature
  uint64_t frames_run;

  Text path, frames_left;
  GBytes *copy; // of the path, once a feature keeps it
  uint32_t frame, frame_size;
  bool is_in_frame;
};

Leads *leads_new(size_t feature_count) {
  Leads *leads = g_new0(Leads, 1);
  leads->features = g_new0(Feature, feature_count);
  leads->seen = g_ptr_array_new();
  return leads;
}

void leads_free(Leads *leads) {
  for (guint i = 0; i < leads->seen->len; i++)
    g_bytes_unref(((Feature *)leads->seen->pdata[i])->path);
  g_clear_pointer(&leads->copy, g_bytes_unref);
  g_ptr_array_unref(leads->seen);
  g_free(leads->features);
  g_free(leads);
}

static void enter_frame(Leads *leads, uint32_t position) {
  Text bytes = {};
  leads->is_in_frame = path_next_frame(&leads->frames_left, &bytes);
  leads->frame = position;
  leads->frame_size = (uint32_t)bytes.size;
  leads->frames_run++;
}

void leads_start(Leads *leads, Text path) {
  g_clear_pointer(&leads->copy, g_bytes_unref);
  leads->path = path;
  leads->frames_left = path_body(path);
  enter_frame(leads, 0);
}

void leads_end_frame(Leads *leads) { enter_frame(leads, leads->frame + 1); }

static double fair_work(const Leads *leads) {
  return leads->usual_work * tuning.fair_work / 100;
}

void leads_end_path(Leads *leads, uint64_t work) {
  constexpr double drift = 1.02;
  if (leads->usual_work == 0)
    leads->usual_work = (double)work;
  leads->usual_work *= (double)work > leads->usual_work ? drift : 1 / drift;
  if ((double)work <= fair_work(leads))
    return;
  uint64_t hash = XXH3_64bits(leads->path.data, leads->path.size);
  leads->bills[hash % DEAR_SLOTS] = (Bill){hash, work};
}

bool leads_afford(const Leads *leads, Text path, Random *random) {
  uint64_t hash = XXH3_64bits(path.data, path.size);
  const Bill *bill = &leads->bills[hash % DEAR_SLOTS];
  return bill->hash != hash ||
         (double)(random_next(random) % bill->work) < fair_work(leads);
}

static void keep_frame(Leads *leads, Feature *feature) {
  if (!leads->copy)
    leads->copy = g_bytes_new(leads->path.data, leads->path.size);
  if (feature->path)
    g_bytes_unref(feature->path);
  else
    g_ptr_array_add(leads->seen, feature);
  feature->path = g_bytes_ref(leads->copy);
  feature->frame = leads->frame;
  feature->frame_size = leads->frame_size;
}

bool leads_note(Leads *leads, size_t number) {
  Feature *feature = &leads->features[number];
  if (!leads->is_in_frame || feature->noted == leads->frames_run)
    return true;
  feature->noted = leads->frames_run;
  feature->hits++;
  // An edit is likelier to spare the feature in a frame that has little else.
  if (!feature->path || leads->frame_size < feature->frame_size)
    keep_frame(leads, feature);
  if (feature->hits < tuning.common_hits ||
      feature->hits * tuning.common_one_in < leads->frames_run)
    return true;
  feature->hits = UINT32_MAX;
  return false;
}

bool leads_pick(Leads *leads, Random *random, Lead *lead) {
  Feature *rarest = nullptr;
  for (uint32_t i = 0; leads->seen->len && i < tuning.lead_rivals; i++) {
    Feature *feature =
        leads->seen->pdata[random_below(random, leads->seen->len)];
    if (!rarest || feature->hits < rarest->hits)
      rarest = feature;
  }
  if (!rarest)
    return false;
  rarest->hits += tuning.lead_wear;
  // So that the next frame to have it takes over, and the search moves on.
  rarest->frame_size = UINT32_MAX;
  lead->path.data = g_bytes_get_data(rarest->path, &lead->path.size);
  lead->frame = rarest->frame;
  return true;
}
