#include "harness/sql/equiv/lab/nearness.h"
#include "harness/sql/catalog/catalog.h"

#include <math.h>

// The arguments of crawlfuzz_near.
enum { SITE, TRUTH, LEFT, RIGHT };

void nearness_begin(Nearness *nearness) {
  while (nearness->touched_count)
    nearness->counts[nearness->touched[--nearness->touched_count]] = 0;
  nearness->samples.offered = 0;
}

void nearness_note(Nearness *nearness, uint64_t subject, uint64_t value) {
  uint16_t slot =
      (uint16_t)random_below(&(Random){subject << 24 ^ value}, NEARNESS_SLOTS);
  if (!nearness->counts[slot])
    nearness->touched[nearness->touched_count++] = slot;
  if (nearness->counts[slot] < UINT16_MAX)
    nearness->counts[slot]++;
}

// Large counts are all alike, lest large databases crowd out small ones.
static uint16_t class_of(uint16_t count) {
  return (uint16_t)(1U << MIN(count - 1, 2));
}

bool nearness_is_new(const Nearness *nearness) {
  for (size_t i = 0; i < nearness->touched_count; i++) {
    uint16_t slot = nearness->touched[i];
    if (!(nearness->seen[slot] & class_of(nearness->counts[slot])))
      return true;
  }
  return false;
}

void nearness_keep(Nearness *nearness) {
  for (size_t i = 0; i < nearness->touched_count; i++) {
    uint16_t slot = nearness->touched[i];
    nearness->seen[slot] |= class_of(nearness->counts[slot]);
  }
}

// Where the next sample goes, or NULL.
static Sample *offer_sample(Nearness *nearness) {
  uint32_t place = nearness->samples.offered++;
  if (place >= MOST_SAMPLES)
    place = random_below(&nearness->random, place + 1);
  return place < MOST_SAMPLES ? &nearness->samples.items[place] : nullptr;
}

// The sign and the order of magnitude of the gap.
static int compare_numbers(Nearness *nearness, sqlite3_value **values) {
  double left = sqlite3_value_double(values[LEFT]);
  double right = sqlite3_value_double(values[RIGHT]);
  if (left == right || !isfinite(left - right))
    return 0;
  Sample *sample = offer_sample(nearness);
  if (sample)
    *sample = (Sample){.numbers = {left, right}};
  int magnitude = CLAMP(ilogb(left - right), -4, 20) + 5;
  return left < right ? -magnitude : magnitude;
}

static int compare_texts(Nearness *nearness, sqlite3_value **values) {
  const char *left = (const char *)sqlite3_value_text(values[LEFT]);
  const char *right = (const char *)sqlite3_value_text(values[RIGHT]);
  int order = g_strcmp0(left, right);
  Sample *sample = order && left && right ? offer_sample(nearness) : nullptr;
  if (sample) {
    sample->is_text = true;
    g_strlcpy(sample->texts[0], left, SAMPLE_TEXT_SIZE);
    g_strlcpy(sample->texts[1], right, SAMPLE_TEXT_SIZE);
  }
  return (order > 0) - (order < 0);
}

static int gap_between(Nearness *nearness, sqlite3_value **values) {
  enum { LEFT_NULL = 40, RIGHT_NULL = 41, BOTH_NULL = 42 };
  int left = sqlite3_value_type(values[LEFT]);
  int right = sqlite3_value_type(values[RIGHT]);
  if (left == SQLITE_NULL || right == SQLITE_NULL)
    return left == right         ? BOTH_NULL
           : left == SQLITE_NULL ? LEFT_NULL
                                 : RIGHT_NULL;
  if (left <= SQLITE_FLOAT && right <= SQLITE_FLOAT)
    return compare_numbers(nearness, values);
  return compare_texts(nearness, values);
}

static void near(sqlite3_context *context, int count, sqlite3_value **values) {
  Nearness *nearness = sqlite3_user_data(context);
  if (count <= TRUTH)
    return;
  int truth = sqlite3_value_type(values[TRUTH]) == SQLITE_NULL
                  ? 2
                  : sqlite3_value_int(values[TRUTH]);
  int gap = count > RIGHT ? gap_between(nearness, values) : 0;
  nearness_note(nearness, (uint64_t)sqlite3_value_int(values[SITE]),
                (uint64_t)(uint8_t)gap << 2 | (uint8_t)truth);
  if (truth != 2)
    sqlite3_result_int(context, truth);
}

void nearness_register(Nearness *nearness, sqlite3 *connection) {
  sqlite3_create_function(connection, "crawlfuzz_near", -1, SQLITE_UTF8,
                          nearness, near, nullptr, nullptr);
}

static bool is_scalar(const Sql *operand) {
  operand = sql_unwrapped(operand);
  const Sql *select = sql_child(operand, SQL_SELECT);
  return operand->kind != SQL_ROW &&
         (!select || (select->table && select->table->column_count == 1));
}

// The operands are evaluated once more, so the test itself stays as it was.
static Sql *watch_gap(Nearness *nearness, Arena *arena, Sql *test, Sql *left,
                      Sql *right) {
  Sql *site = sql_integer(arena, ++nearness->site_count);
  return left && is_scalar(left) && is_scalar(right)
             ? sql_text(arena, "crawlfuzz_near($, $, $, $)", site, test, left,
                        right)
             : sql_text(arena, "crawlfuzz_near($, $)", site, test);
}

static Sql *watch(Arena *arena, Sql *node, void *context) {
  // A term of a compound's ORDER BY must match a result as it was written.
  if (node->kind == SQL_ORDER_BY || node->kind == SQL_GROUP_BY)
    return node;
  if (!sql_is_predicate(node) || node->kind >= SQL_NOT)
    return nullptr;
  Sql *test = sql_node(arena, node->kind, node->children, node->count);
  for (size_t i = 0; i < test->count; i++)
    test->children[i] = sql_map(arena, test->children[i], watch, context);
  Sql *left = sql_first(node);
  if (node->kind == SQL_BETWEEN)
    test =
        watch_gap(context, arena, test, left, node->children[node->count - 3]);
  bool has_gap = node->kind == SQL_ORDERING || node->kind == SQL_EQUALITY ||
                 node->kind == SQL_BETWEEN;
  return watch_gap(context, arena, test, has_gap ? left : nullptr,
                   sql_last(node));
}

Sql *nearness_watch(Nearness *nearness, Arena *arena, Sql *query) {
  return sql_map(arena, query, watch, nearness);
}
