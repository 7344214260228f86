// Makes a database that meets a goal small, and then its values plain.

#include "harness/sql/equiv/search/search.h"

enum { SHUFFLES = 40, PLAIN_TRIES = 3, MOST_POLISHED_ROWS = 40 };

typedef struct {
  Search *search;
  Data *best, *candidate;
  // Probing for hazards is slow, so a first attempt leaves it to the end.
  bool is_careful;
} Minimizer;

static bool keeps_rank(Minimizer *minimizer) {
  Search *search = minimizer->search;
  return lab_run(search->lab, false) &&
         judge_rank(&search->judge) >= search->best_rank &&
         (minimizer->is_careful
              ? judge_confirm(&search->judge) >= search->best_rank
              : lab_keeps_rules(search->lab));
}

// Takes the candidate if it keeps the rank with at most this many rows.
static bool accept(Minimizer *minimizer, size_t most_rows) {
  Lab *lab = minimizer->search->lab;
  bool is_better = !lab_is_late(lab);
  if (is_better) {
    lab_store(lab, minimizer->candidate);
    is_better =
        data_size(minimizer->candidate) <= most_rows && keeps_rank(minimizer);
  }
  if (is_better)
    data_assign(minimizer->best, minimizer->candidate);
  else
    data_assign(minimizer->candidate, minimizer->best);
  return is_better;
}

static bool accept_smaller(Minimizer *minimizer) {
  return accept(minimizer, data_size(minimizer->best) - 1);
}

// Orphans go with their parent, or else they find another, or NULL.
static void rehome(Data *data, bool by_null) {
  LINK_EACH(link, data->schema) {
    bool has_parent = data_count(data, link->parent[0]->relation);
    for (uint32_t row = data_count(data, link->child[0]->relation); row--;)
      if ((by_null || has_parent) && data_is_orphan(data, link, row))
        for (size_t i = 0; i < link->width; i++)
          *data_cell(data, link->child[i], row) =
              by_null ? (Cell){.is_null = true}
                      : *data_cell(data, link->parent[i], 0);
  }
}

static bool drop_row(Minimizer *minimizer, const Relation *relation,
                     uint32_t row) {
  Data *candidate = minimizer->candidate;
  for (int way = 0; way < 3; way++) {
    data_remove_row(candidate, relation, row);
    bool has_orphans = false;
    LINK_EACH(link, candidate->schema) {
      has_orphans |= link->parent[0]->relation == relation;
    }
    if (way)
      rehome(candidate, way == 2);
    if (accept_smaller(minimizer))
      return true;
    if (!has_orphans)
      break;
  }
  return false;
}

static void drop_rows(Minimizer *minimizer) {
  for (bool dropped = true; dropped;) {
    dropped = false;
    SCHEMA_EACH(relation, minimizer->best->schema) {
      for (uint32_t row = data_count(minimizer->best, relation); row--;)
        if (row < data_count(minimizer->best, relation))
          dropped |= drop_row(minimizer, relation, row);
    }
  }
}

static void remove_any_row(Drawer *drawer, Data *data) {
  uint32_t row = draw_below(drawer, data_size(data));
  const Relation *relation = data_locate(data, &row);
  data_remove_row(data, relation, row);
}

// No single row can go, but other values may need fewer.
static void shrink(Minimizer *minimizer) {
  Drawer *drawer = &minimizer->search->drawer;
  drop_rows(minimizer);
  size_t size;
  for (size_t tries = 0; (size = data_size(minimizer->best)) > 1 &&
                         tries < SHUFFLES * MIN(size, 5);
       tries++) {
    draw_style(drawer);
    if (draw_one_in(drawer, 4)) {
      draw_data(drawer, minimizer->candidate, 1 + draw_below(drawer, 2));
    } else {
      remove_any_row(drawer, minimizer->candidate);
      vary_data(drawer, minimizer->candidate, &(Samples){});
    }
    if (data_size(minimizer->candidate) >= size) {
      data_assign(minimizer->candidate, minimizer->best);
    } else if (accept_smaller(minimizer)) {
      drop_rows(minimizer);
      tries = 0;
    }
  }
}

// Only a change that loses no row leaves every cell in its place.
static bool accept_same_rows(Minimizer *minimizer) {
  size_t size = data_size(minimizer->best);
  lab_store(minimizer->search->lab, minimizer->candidate);
  return accept(minimizer, data_size(minimizer->candidate) == size ? size : 0);
}

static void polish_cell(Minimizer *minimizer, const Attribute *attribute,
                        uint32_t row) {
  Data *candidate = minimizer->candidate;
  Cell own = *data_cell(candidate, attribute, row);
  for (uint32_t rank = 0; rank < PLAIN_TRIES + row; rank++) {
    Cell plain = plain_cell(candidate->schema, attribute, rank);
    if (cell_equal(&plain, &own))
      return;
    if (attribute->is_unique && data_holds(candidate, attribute, &plain, row))
      continue;
    *data_cell(candidate, attribute, row) = plain;
    if (accept_same_rows(minimizer))
      return;
    if (own.is_null || !attribute->peers->len)
      continue;
    data_rename(candidate, attribute, own, plain);
    if (accept_same_rows(minimizer))
      return;
  }
}

static void polish(Minimizer *minimizer) {
  if (data_size(minimizer->best) > MOST_POLISHED_ROWS)
    return;
  SCHEMA_EACH(relation, minimizer->best->schema) {
    for (uint32_t row = 0; row < data_count(minimizer->best, relation); row++)
      RELATION_EACH(attribute, relation) {
        polish_cell(minimizer, attribute, row);
      }
  }
  drop_rows(minimizer);
}

static void run_stage(Search *search, void (*stage)(Minimizer *)) {
  g_autoptr(Data) best = data_copy(search->best);
  Minimizer minimizer = {search, best, search->candidate, false};
  data_assign(search->candidate, best);
  stage(&minimizer);
  lab_store(search->lab, best);
  if (judge_confirm(&search->judge) < search->best_rank) {
    minimizer.is_careful = true;
    data_assign(best, search->best);
    data_assign(search->candidate, best);
    stage(&minimizer);
  }
  data_assign(search->best, best);
}

void search_minimize(Search *search) {
  run_stage(search, shrink);
  run_stage(search, polish);
}
