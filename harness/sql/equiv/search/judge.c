#include "harness/sql/equiv/search/judge.h"

Judge judge_new(Lab *lab, const Request *request) {
  size_t count = lab->query_count;
  Arena *arena = &lab->workspace.arena;
  Judge judge = {.lab = lab,
                 .request = request,
                 .all_ordered = request->goal != GOAL_WITNESS,
                 .groups = ARENA_NEW(arena, size_t, count),
                 .leaders = ARENA_NEW(arena, size_t, count),
                 .sizes = ARENA_NEW(arena, size_t, count)};
  judge.top_rank = request->goal == GOAL_EVEN_SPLIT    ? count
                   : request->goal == GOAL_MOST_GROUPS ? count - 1
                                                       : 1;
  for (size_t i = 0; i < count; i++)
    judge.all_ordered &= !!sql_child(lab_query(lab, i)->tree, SQL_ORDER_BY);
  return judge;
}

static void form_groups(Judge *judge, bool as_lists) {
  const Digest *digests = judge->lab->digests;
  judge->as_lists = as_lists;
  judge->group_count = judge->largest_group = 0;
  for (size_t i = 0; i < judge->lab->query_count; i++) {
    size_t group = 0;
    for (; group < judge->group_count; group++) {
      const Digest *leader = &digests[judge->leaders[group]];
      if (leader->bag == digests[i].bag &&
          (!as_lists || leader->list == digests[i].list))
        break;
    }
    if (group == judge->group_count) {
      judge->leaders[judge->group_count++] = i;
      judge->sizes[group] = 0;
    }
    judge->groups[i] = group;
    judge->sizes[group]++;
    judge->largest_group = MAX(judge->largest_group, judge->sizes[group]);
  }
}

bool judge_is_even(const Judge *judge) {
  const Lab *lab = judge->lab;
  return judge->group_count == 2 &&
         judge->largest_group - (lab->query_count + 1) / 2 <=
             lab->problem->group_range;
}

static bool meets_callback(const Judge *judge) {
  Lab *lab = judge->lab;
  arena_reset(&lab->scratch);
  const Rows **results =
      ARENA_NEW(&lab->scratch, const Rows *, lab->query_count);
  for (size_t i = 0; i < lab->query_count; i++)
    if (!(results[i] = lab_rows(lab, lab_query(lab, i), &lab->scratch)))
      return false;
  return judge->request->condition(results, lab->query_count,
                                   judge->request->context);
}

static bool is_witness(const Judge *judge) {
  const Lab *lab = judge->lab;
  bool has_own =
      lab->queries->len > lab->query_count || judge->request->condition;
  for (size_t i = has_own ? lab->query_count : 0; i < lab->queries->len; i++)
    if (!lab->digests[i].rows)
      return false;
  return !judge->request->condition || meets_callback(judge);
}

static size_t rank_as(Judge *judge, bool as_lists) {
  form_groups(judge, as_lists);
  if (judge->request->goal == GOAL_WITNESS)
    return is_witness(judge);
  if (judge->request->goal == GOAL_EVEN_SPLIT && judge_is_even(judge))
    return judge->top_rank;
  return judge->group_count - 1;
}

size_t judge_rank(Judge *judge) { return rank_as(judge, judge->all_ordered); }

static bool has_hazard(Judge *judge) {
  Lab *lab = judge->lab;
  for (size_t checked = 0; checked < lab->queries->len; checked++) {
    if ((judge->hazard = lab_hazard(lab, lab_query(lab, judge->suspect))))
      return true;
    judge->suspect = (judge->suspect + 1) % lab->queries->len;
  }
  return false;
}

// The order counts where it tells more than the bags do, and is no accident.
static bool order_counts(Judge *judge) {
  form_groups(judge, false);
  size_t bag_count = judge->group_count;
  form_groups(judge, judge->all_ordered);
  if (judge->group_count == bag_count)
    return false;
  for (size_t i = 0; i < judge->lab->query_count; i++)
    if (!lab_order_is_fixed(judge->lab, lab_query(judge->lab, i))) {
      judge->hazard = "ORDER BY leaves rows that tie in any order";
      return false;
    }
  return true;
}

size_t judge_confirm(Judge *judge) {
  Lab *lab = judge->lab;
  judge->hazard = nullptr;
  if (!lab_keeps_rules(lab) || has_hazard(judge) || !lab_run(lab, true))
    return 0;
  bool as_lists = order_counts(judge);
  size_t shifted = rank_as(judge, as_lists);
  size_t rank = lab_run(lab, false) ? rank_as(judge, as_lists) : 0;
  return MIN(rank, shifted);
}
