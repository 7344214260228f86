#include "harness/cli/campaign/triage.h"
#include "harness/cli/campaign/examine.h"
#include "harness/cli/campaign/stats.h"
#include "harness/cli/campaign/status.h"

#include <math.h>
#include <unistd.h>

// Of the campaign's CPU time. The last reduction and the wind-up come on top.
constexpr double share = 0.15;
// A young campaign finds the most, and its user is waiting to see it.
constexpr double head_start_seconds = 3;
// A signature that keeps leading to known bugs is worth less.
constexpr double stale_share = 0.05;
enum { STALE_TURN = 6 };
// One common bug has many signatures. So those of an oracle lose a turn, up to
// a few, for each so many of its failures in a row that were nothing new.
enum { FAILURES_PER_LOST_TURN = 6, MOST_LOST_TURNS = 3 };
// The longest that one reduction takes, in a young campaign and in an old one.
constexpr double least_seconds = 6;
constexpr double most_seconds = 60;

typedef enum {
  PACE_BESIDE_WORKERS, // within the share
  PACE_WINDING_UP,     // first turns, and others within the share
  PACE_FULL,
} Pace;

struct Triage {
  Campaign *campaign;
  GArray *examiners;
  GHashTable *turns; // since it was news, by a token's text or its oracle
  double cpu_seconds, fatal_seconds;
};

Triage *triage_new(Campaign *campaign) {
  Triage *triage = g_new0(Triage, 1);
  triage->campaign = campaign;
  triage->examiners = g_array_new(false, false, sizeof(Examiner));
  triage->turns =
      g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
  return triage;
}

static Examiner *examiner_at(const Triage *triage, guint index) {
  return &g_array_index(triage->examiners, Examiner, index);
}

static bool is_fatal(const Spooled *spooled) {
  return spooled->is_path || g_str_has_prefix(spooled->token.text, "crash-") ||
         g_str_has_prefix(spooled->token.text, "hang-");
}

static void dismiss(Triage *triage, guint index, double cpu_seconds) {
  Examiner *examiner = examiner_at(triage, index);
  triage->cpu_seconds += cpu_seconds;
  triage->fatal_seconds += is_fatal(&examiner->spooled) ? cpu_seconds : 0;
  stats_count_seconds(triage->campaign->stats, "triage_cpu_seconds",
                      cpu_seconds);
  examine_clear(examiner);
  g_array_remove_index_fast(triage->examiners, index);
}

void triage_free(Triage *triage) {
  while (triage->examiners->len) {
    pid_t pid = examiner_at(triage, 0)->pid;
    dismiss(triage, 0, process_cpu_seconds(pid));
    process_stop(pid);
  }
  g_array_unref(triage->examiners);
  g_hash_table_unref(triage->turns);
  g_free(triage);
}

static unsigned turns_had(const Triage *triage, const char *key) {
  return GPOINTER_TO_UINT(g_hash_table_lookup(triage->turns, key));
}

static void set_turns(Triage *triage, const char *key, unsigned turns) {
  g_hash_table_insert(triage->turns, g_strdup(key), GUINT_TO_POINTER(turns));
}

static Token oracle_of(Token token) {
  char *dash = strrchr(token.text, '-');
  if (dash)
    *dash = '\0';
  return token;
}

static void count_turn(Triage *triage, Token token, bool was_news) {
  Token oracle = oracle_of(token);
  set_turns(triage, token.text,
            was_news ? 1 : turns_had(triage, token.text) + 1);
  set_turns(triage, oracle.text,
            was_news ? 0 : turns_had(triage, oracle.text) + 1);
}

typedef struct {
  unsigned turn;  // 0 for a signature's first
  unsigned place; // the same, with the lost ones
  uint64_t hits, rank;
} Claim;

static unsigned turns_lost(const Triage *triage, const Spooled *spooled) {
  // Crashes and hangs can be dear, and must not crowd out wrong results.
  if (is_fatal(spooled) && triage->fatal_seconds > 1 + triage->cpu_seconds / 4)
    return MOST_LOST_TURNS + 1;
  unsigned failures =
      spooled->is_path ? 0 : turns_had(triage, oracle_of(spooled->token).text);
  return MIN(failures / FAILURES_PER_LOST_TURN, MOST_LOST_TURNS);
}

static Claim claim_of(const Triage *triage, const Spooled *spooled) {
  // A path is quick to run, and then has a signature.
  if (spooled->is_path)
    return (Claim){.place = turns_lost(triage, spooled)};
  // Its first failure may have had its turn in an earlier run.
  unsigned turn =
      MAX(turns_had(triage, spooled->token.text), spooled->rank > 1);
  return (Claim){turn, turn + turns_lost(triage, spooled),
                 1 + board_hits(triage->campaign->board, spooled->token),
                 spooled->rank};
}

static bool precedes(Claim a, Claim b) {
  if (a.place != b.place)
    return a.place < b.place;
  return a.hits != b.hits ? a.hits < b.hits : a.rank < b.rank;
}

static bool is_under_way(const Triage *triage, const Spooled *spooled) {
  for (guint i = 0; i < triage->examiners->len; i++)
    if (!strcmp(examiner_at(triage, i)->spooled.file, spooled->file))
      return true;
  return false;
}

static const Spooled *choose(const Triage *triage, const GArray *spool,
                             unsigned last_turn) {
  const Spooled *chosen = nullptr;
  Claim best = {};
  for (guint i = 0; i < spool->len; i++) {
    const Spooled *spooled = &g_array_index(spool, Spooled, i);
    Claim claim = claim_of(triage, spooled);
    if (claim.turn <= last_turn && (!chosen || precedes(claim, best)) &&
        !is_under_way(triage, spooled)) {
      chosen = spooled;
      best = claim;
    }
  }
  return chosen;
}

static bool start(Triage *triage, const Spooled *spooled, double seconds,
                  CrawlfuzzError *error) {
  Examiner examiner;
  if (!examine_start(&examiner, triage->campaign, spooled, seconds, error))
    return false;
  g_array_append_val(triage->examiners, examiner);
  count_turn(triage, spooled->token, false);
  return true;
}

static bool fill(Triage *triage, Pace pace, CrawlfuzzError *error) {
  unsigned jobs = triage->campaign->jobs;
  unsigned room = pace == PACE_BESIDE_WORKERS ? 1 + jobs / 4 : jobs;
  if (triage->examiners->len >= room)
    return true;
  double total = process_cpu_seconds(getpid()), allowance = share * total;
  double spent = triage->cpu_seconds;
  if (pace == PACE_BESIDE_WORKERS && spent > allowance + head_start_seconds)
    return true;
  unsigned last_turn = pace == PACE_FULL || spent <= stale_share * total
                           ? UINT_MAX
                       : spent <= allowance ? STALE_TURN
                                            : 0;
  double seconds = pace == PACE_FULL
                       ? most_seconds
                       : CLAMP(allowance, least_seconds, most_seconds);
  g_autoptr(GArray) spool = spool_list(triage->campaign->folder);
  const Spooled *next = nullptr;
  while (triage->examiners->len < room &&
         (next = choose(triage, spool, last_turn)))
    if (!start(triage, next, seconds, error))
      return false;
  return true;
}

bool triage_tend(Triage *triage, CrawlfuzzError *error) {
  return fill(triage, PACE_BESIDE_WORKERS, error);
}

bool triage_ended(Triage *triage, Ending ending, CrawlfuzzError *error) {
  for (guint i = 0; i < triage->examiners->len; i++) {
    if (examiner_at(triage, i)->pid != ending.pid)
      continue;
    guint known = triage->campaign->groups->len;
    bool finished =
        examine_finish(examiner_at(triage, i), triage->campaign, ending, error);
    if (triage->campaign->groups->len > known)
      count_turn(triage, examiner_at(triage, i)->spooled.token, true);
    dismiss(triage, i, ending.cpu_seconds);
    return finished;
  }
  return true;
}

static bool drain(Triage *triage, Pace pace, double seconds,
                  CrawlfuzzError *error) {
  Campaign *campaign = triage->campaign;
  double deadline = process_now() + seconds;
  StatusLine line = {};
  // A campaign that has failures does not end with nothing to show for them.
  while (process_now() < deadline ||
         (pace == PACE_WINDING_UP && !campaign->groups->len &&
          process_now() < deadline + most_seconds)) {
    if (!fill(triage, pace, error))
      return false;
    if (!triage->examiners->len || !campaign_wait(campaign, INFINITY))
      break;
    for (Ending ending; process_reap(&ending);)
      if (!triage_ended(triage, ending, error))
        return false;
    status_show_triage(&line, campaign);
  }
  status_erase();
  return true;
}

bool triage_wind_up(Triage *triage, double seconds, CrawlfuzzError *error) {
  return drain(triage, PACE_WINDING_UP, seconds, error);
}

bool triage_all(Campaign *campaign, CrawlfuzzError *error) {
  g_autoptr(Triage) triage = triage_new(campaign);
  return campaign->interrupted ||
         drain(triage, PACE_FULL, campaign_time_left(campaign), error);
}
