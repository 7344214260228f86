#include "harness/core/board.h"
#include "harness/core/feature.h"
#include "harness/core/files.h"
#include "harness/core/record.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <math.h>
#include <stdatomic.h>
#include <sys/mman.h>
#include <unistd.h>
#include <xxhash.h>

enum {
  SKETCH_BITS = 14,
  SKETCH_SIZE = 1 << SKETCH_BITS,
  NOTE_SLOTS = 1 << 11,
  SIGNATURE_SLOTS = 1 << 16,
  SIGNATURE_PROBES = 64,
  FEW_WAITING = 4,
  MAX_PATH_SIZE = 1 << 20, // as AFL++'s
};

typedef struct {
  _Atomic uint64_t checks, failures;
  // HyperLogLog counts distinct checks in fixed room, however long the run.
  uint8_t sketch[SKETCH_SIZE];
} OracleSlot;

// Reasons that share a slot vote for it, so the commonest one keeps it. Workers
// may race for it, which at worst garbles a rare reason.
typedef struct {
  uint64_t hash;
  _Atomic int64_t count;
  char reason[sizeof((BoardNote){}.reason)];
} NoteSlot;

typedef struct {
  _Atomic uint64_t hash, hits;
  _Atomic uint32_t waiting; // in the spool
  uint64_t ending;          // a hash of how the last one's input ended
} SignatureSlot;

// The file `board`.
typedef struct {
  uint64_t layout;
  _Atomic uint64_t runs, failures;
  _Atomic uint64_t statements, statements_ok, skipped;
  _Atomic uint64_t queries, queries_with_rows;
  OracleSlot oracles[MAX_ORACLES];
  uint8_t features[FEATURE_SLOTS];
  NoteSlot notes[NOTE_SLOTS];
  SignatureSlot signatures[SIGNATURE_SLOTS];
} Shared;

// The file `worker-N`.
typedef struct {
  _Atomic bool running;
  _Atomic pid_t standby;
  size_t size;
  char path[MAX_PATH_SIZE];
} Desk;

struct Board {
  char *folder;
  const Session *session;
  Shared *shared;
  // The rest is a worker's.
  Desk *desk;
  uint64_t checks[MAX_ORACLES]; // of this run
};

// Files ----------------------------------------------------------------------

// The file's blocks are taken now: on a full disk a later store would crash.
static void *map_file(const char *file, size_t size, CrawlfuzzError *error) {
  int descriptor = open(file, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
  void *memory = MAP_FAILED;
  if (descriptor >= 0) {
    errno = posix_fallocate(descriptor, 0, (off_t)size);
    if (!errno)
      memory = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_SHARED,
                    descriptor, 0);
    close(descriptor);
  }
  if (memory != MAP_FAILED)
    return memory;
  crawlfuzz_fail(error, "%s: %s", file, strerror(errno));
  return nullptr;
}

static uint64_t hash_string(const char *string, uint64_t seed) {
  return XXH3_64bits_withSeed(string, strlen(string), seed);
}

static uint64_t hash_layout(const Session *session) {
  uint64_t hash = session->grammar->fingerprint + sizeof(Shared);
  for (size_t i = 0; i < session->oracle_count; i++)
    hash = hash_string(session->target->oracle(i)->name, hash);
  return hash;
}

Board *board_open(const char *folder, const Session *session,
                  CrawlfuzzError *error) {
  g_autofree char *spool = g_build_filename(folder, "spool", nullptr);
  g_autofree char *file = g_build_filename(folder, "board", nullptr);
  Shared *shared = files_make_folder(spool, error)
                       ? map_file(file, sizeof(Shared), error)
                       : nullptr;
  if (!shared)
    return nullptr;
  if (shared->layout && shared->layout != hash_layout(session))
    memset(shared, 0, sizeof *shared);
  shared->layout = hash_layout(session);

  Board *board = g_new(Board, 1);
  *board =
      (Board){.folder = g_strdup(folder), .session = session, .shared = shared};
  return board;
}

void board_close(Board *board) {
  if (!board)
    return;
  if (board->desk)
    munmap(board->desk, sizeof(Desk));
  munmap(board->shared, sizeof(Shared));
  g_free(board->folder);
  g_free(board);
}

// Runs -----------------------------------------------------------------------

static Desk *open_desk(const Board *board, unsigned worker,
                       CrawlfuzzError *error) {
  g_autofree char *file =
      g_strdup_printf("%s/worker-%u", board->folder, worker);
  return map_file(file, sizeof(Desk), error);
}

static bool clear_desk(const Board *board, Desk *desk, CrawlfuzzError *error) {
  if (!desk->running)
    return true;
  Text path = {desk->path, MIN(desk->size, sizeof desk->path)};
  g_autofree char *file =
      g_strdup_printf("%s/spool/lost-%016" PRIx64 ".path", board->folder,
                      XXH3_64bits(path.data, path.size));
  desk->running = !files_write(file, path, error);
  return !desk->running;
}

bool board_rescue(Board *board, unsigned worker, CrawlfuzzError *error) {
  Desk *desk = open_desk(board, worker, error);
  if (!desk)
    return false;
  bool rescued = clear_desk(board, desk, error);
  munmap(desk, sizeof *desk);
  return rescued;
}

pid_t board_take_standby(Board *board, unsigned worker) {
  CrawlfuzzError ignored;
  Desk *desk = open_desk(board, worker, &ignored);
  if (!desk)
    return 0;
  pid_t standby = atomic_exchange(&desk->standby, 0);
  munmap(desk, sizeof *desk);
  return standby;
}

bool board_join(Board *board, unsigned worker, CrawlfuzzError *error) {
  board->desk = open_desk(board, worker, error);
  return board->desk != nullptr;
}

bool board_begin_run(Board *board, CrawlfuzzText path, CrawlfuzzError *error) {
  Desk *desk = board->desk;
  if (!clear_desk(board, desk, error))
    return false;
  desk->size = MIN(path.size, sizeof desk->path);
  if (path.size)
    memcpy(desk->path, path.data, desk->size);
  atomic_store_explicit(&desk->running, true, memory_order_release);
  return true;
}

Text board_last_path(const Board *board) {
  return (Text){board->desk->path, board->desk->size};
}

void board_set_standby(Board *board, pid_t standby) {
  board->desk->standby = standby;
}

static void add(_Atomic uint64_t *counter, uint64_t amount) {
  if (amount)
    atomic_fetch_add_explicit(counter, amount, memory_order_relaxed);
}

void board_end_run(Board *board, const CrawlfuzzCounts *counts) {
  atomic_store_explicit(&board->desk->running, false, memory_order_release);
  Shared *shared = board->shared;
  add(&shared->runs, 1);
  add(&shared->statements, counts->statements);
  add(&shared->statements_ok, counts->statements_ok);
  add(&shared->skipped, counts->skipped);
  add(&shared->queries, counts->queries);
  add(&shared->queries_with_rows, counts->queries_with_rows);
  for (size_t i = 0; i < board->session->oracle_count; i++) {
    add(&shared->oracles[i].checks, board->checks[i]);
    board->checks[i] = 0;
  }
}

// Checks and features --------------------------------------------------------

void board_add_check(Board *board, size_t oracle, uint64_t identity) {
  board->checks[oracle]++;
  uint64_t bits = random_next(&(Random){identity});
  uint8_t *cell = &board->shared->oracles[oracle].sketch[bits % SKETCH_SIZE];
  uint8_t rank = (uint8_t)(__builtin_clzll(bits | SKETCH_SIZE >> 1) + 1);
  if (*cell < rank)
    *cell = rank;
}

static uint64_t estimate_distinct(const uint8_t *sketch) {
  const double size = SKETCH_SIZE;
  double sum = 0;
  double empty = 0;
  for (size_t i = 0; i < SKETCH_SIZE; i++) {
    sum += 1 / (double)((uint64_t)1 << (sketch[i] % 64));
    empty += !sketch[i];
  }
  double estimate = 0.7213 * size * size / sum;
  // For small counts, the share of empty cells says more.
  if (estimate < 3 * size && empty > 0)
    estimate = size * log(size / empty);
  return (uint64_t)llround(estimate);
}

// Storing only what is new keeps the cache line shared among the workers.
void board_add_feature(Board *board, uint32_t slot) {
  if (!board->shared->features[slot])
    board->shared->features[slot] = 1;
}

bool board_used(const Board *board, uint32_t rule, uint32_t alternative) {
  const Grammar *grammar = board->session->grammar;
  return board->shared
      ->features[feature_of_alternative(grammar, rule, alternative)];
}

BoardTotals board_totals(const Board *board) {
  const Shared *shared = board->shared;
  BoardTotals totals = {
      .runs = shared->runs,
      .counts = {shared->statements, shared->statements_ok, shared->skipped,
                 shared->queries, shared->queries_with_rows, 0},
      .all.failures = shared->failures,
  };
  for (size_t i = 0; i < board->session->oracle_count; i++) {
    const OracleSlot *slot = &shared->oracles[i];
    uint64_t checks = slot->checks;
    uint64_t distinct = estimate_distinct(slot->sketch);
    totals.oracles[i] =
        (OracleTotals){checks, MIN(distinct, checks), slot->failures};
    totals.all.checks += checks;
    totals.all.distinct_checks += totals.oracles[i].distinct_checks;
  }
  for (size_t i = 0; i < FEATURE_SLOTS; i++)
    totals.features += shared->features[i];
  return totals;
}

// Notes ----------------------------------------------------------------------

void board_add_note(Board *board, const char *reason) {
  uint64_t hash = hash_string(reason, 0);
  NoteSlot *slot = &board->shared->notes[hash % NOTE_SLOTS];
  if (slot->hash == hash) {
    slot->count++;
  } else if (slot->count > 0) {
    slot->count--;
  } else {
    slot->hash = hash;
    slot->count = 1;
    g_strlcpy(slot->reason, reason, sizeof slot->reason);
  }
}

static int commonest_first(const void *a, const void *b) {
  uint64_t left = ((const BoardNote *)a)->count;
  uint64_t right = ((const BoardNote *)b)->count;
  return (left < right) - (left > right);
}

size_t board_notes(const Board *board, BoardNote *notes, size_t limit) {
  g_autofree BoardNote *all = g_new0(BoardNote, NOTE_SLOTS);
  size_t count = 0;
  for (size_t i = 0; i < NOTE_SLOTS; i++) {
    const NoteSlot *slot = &board->shared->notes[i];
    int64_t votes = slot->count;
    if (votes <= 0)
      continue;
    memcpy(all[count].reason, slot->reason, sizeof slot->reason - 1);
    all[count++].count = (uint64_t)votes;
  }
  qsort(all, count, sizeof *all, commonest_first);
  count = MIN(count, limit);
  memcpy(notes, all, count * sizeof *notes);
  return count;
}

// Findings -------------------------------------------------------------------

// Claims a slot for a new signature. NULL if the table is too full.
static SignatureSlot *find_signature(const Board *board, Token token) {
  uint64_t hash = hash_string(token.text, 0) | (uint64_t)1 << 63;
  for (uint64_t probe = 0; probe < SIGNATURE_PROBES; probe++) {
    SignatureSlot *slot =
        &board->shared->signatures[(hash + probe) % SIGNATURE_SLOTS];
    uint64_t held = 0;
    if (slot->hash == hash ||
        atomic_compare_exchange_strong(&slot->hash, &held, hash) ||
        held == hash)
      return slot;
  }
  return nullptr;
}

uint64_t board_hits(const Board *board, Token token) {
  const SignatureSlot *slot = find_signature(board, token);
  return slot ? slot->hits : 0;
}

void board_make_room(Board *board, Token token) {
  SignatureSlot *slot = find_signature(board, token);
  if (slot && slot->waiting)
    slot->waiting--;
}

static bool is_power_of_two(uint64_t hit) { return !(hit & (hit - 1)); }

static bool is_wanted(const SignatureSlot *slot, uint64_t hit) {
  return slot->waiting < FEW_WAITING || is_power_of_two(hit);
}

// Mutants repeat their parent's failing statement, which ends the input.
static bool is_repeat(SignatureSlot *slot, Text input) {
  const char *line =
      input.size ? memrchr(input.data, '\n', input.size - 1) : nullptr;
  size_t skipped = line ? (size_t)(line - input.data) : 0;
  uint64_t before = slot->ending;
  slot->ending = XXH3_64bits(input.data + skipped, input.size - skipped);
  return slot->ending == before;
}

static void count_failure(Board *board, const char *name) {
  size_t oracle = session_find_oracle(board->session, name);
  add(&board->shared->failures, 1);
  if (oracle < board->session->oracle_count)
    add(&board->shared->oracles[oracle].failures, 1);
}

bool board_dismiss(Board *board, const char *oracle, const char *signature) {
  SignatureSlot *slot =
      find_signature(board, signature_token(oracle, signature));
  uint64_t hits = slot ? slot->hits : 0;
  if (!slot || is_wanted(slot, hits + 1) ||
      !atomic_compare_exchange_strong(&slot->hits, &hits, hits + 1))
    return false;
  count_failure(board, oracle);
  return true;
}

bool board_add_finding(Board *board, const CrawlfuzzFinding *finding, Text path,
                       CrawlfuzzError *error) {
  count_failure(board, finding->oracle);
  Token token = signature_token(finding->oracle, finding->signature);
  SignatureSlot *slot = find_signature(board, token);
  uint64_t hit = slot ? ++slot->hits : 1;
  if (slot && (!is_wanted(slot, hit) ||
               (is_repeat(slot, finding->input) && !is_power_of_two(hit))))
    return true;
  if (slot)
    slot->waiting++;
  g_autofree char *file = g_strdup_printf(
      "%s/spool/%s-%" PRIu64 "x%016" PRIx64 ".pb", board->folder, token.text,
      hit, XXH3_64bits(finding->input.data, finding->input.size));
  Record record = record_of(board->session, finding, path);
  return record_save(&record, file, error);
}
