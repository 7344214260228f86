#include "harness/sql/engine/sandbox.h"
#include "harness/sql/engine/heap.h"

#include <glib.h>

// 2000-01-01 12:00, in milliseconds of Julian days.
static const sqlite3_int64 NOON = 211813488000000;

static uint64_t clock_reads;

uint64_t sandbox_clock_reads(void) { return clock_reads; }

static int refuse_open(sqlite3_vfs *, const char *, sqlite3_file *file, int,
                       int *) {
  file->pMethods = nullptr;
  return SQLITE_CANTOPEN;
}

static int refuse_delete(sqlite3_vfs *, const char *, int) {
  return SQLITE_IOERR_DELETE;
}

static int deny_access(sqlite3_vfs *, const char *, int, int *allowed) {
  *allowed = 0;
  return SQLITE_OK;
}

static int keep_name(sqlite3_vfs *, const char *name, int size,
                     char *full_name) {
  g_strlcpy(full_name, name, (size_t)size);
  return SQLITE_OK;
}

static void *refuse_library(sqlite3_vfs *, const char *) { return nullptr; }

static void explain_refusal(sqlite3_vfs *, int size, char *message) {
  g_strlcpy(message, "extensions are not loaded", (size_t)size);
}

static int fixed_seed(sqlite3_vfs *, int size, char *seed) {
  memset(seed, 0x5a, (size_t)size);
  return size;
}

static int never_sleep(sqlite3_vfs *, int microseconds) { return microseconds; }

static int fixed_time(sqlite3_vfs *, sqlite3_int64 *now) {
  clock_reads++;
  *now = NOON;
  return SQLITE_OK;
}

static const sqlite3_vfs NO_FILES = {
    .iVersion = 2,
    .szOsFile = sizeof(sqlite3_file),
    .mxPathname = 512,
    .zName = "crawlfuzz",
    .xOpen = refuse_open,
    .xDelete = refuse_delete,
    .xAccess = deny_access,
    .xFullPathname = keep_name,
    .xDlOpen = refuse_library,
    .xDlError = explain_refusal,
    .xRandomness = fixed_seed,
    .xSleep = never_sleep,
    .xCurrentTimeInt64 = fixed_time,
};

void sandbox_install(const Engine *engine) {
  // A library that is already in use refuses these, and has them from then.
  engine->config(SQLITE_CONFIG_SINGLETHREAD);
  engine->config(SQLITE_CONFIG_MEMSTATUS, 0);
  engine->config(SQLITE_CONFIG_MALLOC, &heap_methods);
  // Else each temporary table starts by allocating twenty pages.
  engine->config(SQLITE_CONFIG_PAGECACHE, nullptr, 0, 0);
  if (engine->vfs_find(NO_FILES.zName))
    return;
  // Every other one goes, since a URI could name it.
  for (sqlite3_vfs *vfs; (vfs = engine->vfs_find(nullptr));)
    engine->vfs_unregister(vfs);
  engine->vfs_register(g_memdup2(&NO_FILES, sizeof NO_FILES), true);
}
