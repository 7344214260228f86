#include "harness/sql/engine/heap.h"

#include <glib.h>
#include <stdlib.h>

enum {
  MOST_BYTES = 1 << 30,
  GRAIN = 16,
// Freed blocks up to this size are kept for reuse: it covers a database page
// and is twice as fast as malloc. AddressSanitizer must see every free.
#if __has_feature(address_sanitizer)
  LARGEST_KEPT = 0,
#else
  LARGEST_KEPT = 8192,
#endif
  MOST_KEPT_BYTES = 1 << 25,
};

typedef struct Header {
  struct Header *next_free;
  size_t size;
} Header;

// SQLite's callbacks take no context.
static struct {
  size_t used, kept;
  Header *free_lists[LARGEST_KEPT / GRAIN + 1];
} heap;

static int round_up(int size) { return (size + GRAIN - 1) & -GRAIN; }

static void *allocate(int wanted) {
  size_t size = (size_t)round_up(wanted);
  if (heap.used + size > MOST_BYTES)
    return NULL;
  Header *block = size <= LARGEST_KEPT ? heap.free_lists[size / GRAIN] : NULL;
  if (block) {
    heap.free_lists[size / GRAIN] = block->next_free;
    heap.kept -= size;
  } else {
    block = g_malloc(sizeof(Header) + size);
    block->size = size;
  }
  heap.used += size;
  return block + 1;
}

static void release(void *memory) {
  Header *block = (Header *)memory - 1;
  heap.used -= block->size;
  if (block->size > LARGEST_KEPT || heap.kept > MOST_KEPT_BYTES) {
    g_free(block);
    return;
  }
  heap.kept += block->size;
  block->next_free = heap.free_lists[block->size / GRAIN];
  heap.free_lists[block->size / GRAIN] = block;
}

static int size_of(void *memory) { return (int)((Header *)memory - 1)->size; }

static void *resize(void *memory, int size) {
  void *moved = allocate(size);
  if (moved) {
    memcpy(moved, memory, (size_t)MIN(size, size_of(memory)));
    release(memory);
  }
  return moved;
}

static int start(void *context G_GNUC_UNUSED) { return SQLITE_OK; }

const sqlite3_mem_methods heap_methods = {
    .xMalloc = allocate,
    .xFree = release,
    .xRealloc = resize,
    .xSize = size_of,
    .xRoundup = round_up,
    .xInit = start,
};
