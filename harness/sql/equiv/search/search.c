#include "harness/sql/equiv/search/search.h"

enum {
  BLIND_TRIES = 100, // most goals fall before watching would pay for itself
  MOST_KEPT = 1000,
  NOTES = 1 << 24 // subjects of our own, past those of the predicates
};

typedef struct {
  Data *data;
  Samples samples;
} Kept;

static void free_kept(void *pointer) {
  Kept *kept = pointer;
  data_free(kept->data);
  g_free(kept);
}

void search_open(Search *search, Lab *lab, const Request *request) {
  *search =
      (Search){.lab = lab,
               .judge = judge_new(lab, request),
               .drawer = {.random = {request->seed}, .schema = &lab->schema},
               .corpus = g_ptr_array_new_with_free_func(free_kept),
               .candidate = data_new(&lab->schema),
               .best = data_new(&lab->schema)};
  draw_style(&search->drawer);
}

void search_close(Search *search) {
  g_ptr_array_unref(search->corpus);
  data_free(search->candidate);
  data_free(search->best);
}

static bool is_valid(Search *search) {
  bool valid = lab_keeps_rules(search->lab);
  search->has_valid |= valid;
  search->broken = valid ? search->broken : search->lab->failed;
  return valid;
}

static void note_results(Search *search) {
  Lab *lab = search->lab;
  for (guint i = 0; i < lab->queries->len; i++)
    nearness_note(&lab->nearness, NOTES + 1 + i, MIN(lab->digests[i].rows, 4));
  nearness_note(&lab->nearness, NOTES,
                search->judge.largest_group << 8 |
                    MIN(search->judge.group_count, UINT8_MAX));
}

static void keep(Search *search) {
  Nearness *nearness = &search->lab->nearness;
  if (search->corpus->len == MOST_KEPT)
    g_ptr_array_remove_index(search->corpus,
                             draw_below(&search->drawer, MOST_KEPT / 2));
  Kept *kept = g_new(Kept, 1);
  *kept = (Kept){data_copy(search->candidate), nearness->samples};
  g_ptr_array_add(search->corpus, kept);
  nearness_keep(nearness);
}

static void confirm(Search *search) {
  size_t rank = judge_confirm(&search->judge);
  if (rank > search->best_rank) {
    search->best_rank = rank;
    data_assign(search->best, search->candidate);
  } else if (search->judge.hazard && !lab_is_late(search->lab)) {
    search->searched.set_aside++;
    search->searched.hazard = search->judge.hazard;
  }
}

// Queries that are slow on most databases are given more steps.
static void note_failure(Search *search) {
  Lab *lab = search->lab;
  Budget *budget = &lab->workspace.database.budget;
  if (lab->ran_out_of_steps && ++search->stalls > search->searched.compared &&
      budget->steps < INT64_MAX / 2)
    budget->steps *= 2;
}

void search_consider(Search *search) {
  Lab *lab = search->lab;
  Searched *searched = &search->searched;
  searched->tried++;
  lab_store(lab, search->candidate);
  if (!is_valid(search))
    return;
  if (!lab_explore(lab)) {
    note_failure(search);
    return;
  }
  searched->compared++;
  SCHEMA_EACH(relation, &lab->schema) {
    searched->most_rows =
        MAX(searched->most_rows, data_count(search->candidate, relation));
  }
  size_t rank = judge_rank(&search->judge);
  note_results(search);
  if (searched->tried > BLIND_TRIES && nearness_is_new(&lab->nearness))
    keep(search);
  if (rank > search->best_rank)
    confirm(search);
}

// New entries are the frontier, and small ones are quick.
static const Kept *pick_kept(Search *search) {
  Drawer *drawer = &search->drawer;
  GPtrArray *corpus = search->corpus;
  if (draw_one_in(drawer, 3))
    return corpus
        ->pdata[corpus->len - 1 - draw_below(drawer, MIN(corpus->len, 8))];
  const Kept *one = corpus->pdata[draw_below(drawer, corpus->len)];
  const Kept *other = corpus->pdata[draw_below(drawer, corpus->len)];
  return data_size(one->data) < data_size(other->data) ? one : other;
}

static void propose(Search *search) {
  Drawer *drawer = &search->drawer;
  uint64_t tried = search->searched.tried;
  draw_style(drawer);
  if (tried < BLIND_TRIES) {
    draw_data(drawer, search->candidate, 1 + (uint32_t)tried / 20);
  } else if (!search->corpus->len ||
             draw_one_in(drawer, tried < 2 * BLIND_TRIES ? 2 : 4)) {
    draw_data(drawer, search->candidate, 2 + draw_below(drawer, 7));
  } else if (draw_one_in(drawer, 3)) {
    // Walking on from the last one crosses ground where nothing is new.
    vary_data(drawer, search->candidate, &search->lab->nearness.samples);
  } else {
    const Kept *kept = pick_kept(search);
    data_assign(search->candidate, kept->data);
    vary_data(drawer, search->candidate, &kept->samples);
  }
}

void search_until(Search *search, uint64_t tries) {
  Searched *searched = &search->searched;
  while (!search_is_done(search) && searched->tried < tries &&
         !lab_is_late(search->lab)) {
    if (searched->tried == BLIND_TRIES)
      lab_watch(search->lab);
    if (searched->tried) // the first is the empty database
      propose(search);
    search_consider(search);
  }
}
