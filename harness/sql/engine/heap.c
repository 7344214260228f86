#include "harness/sql/engine/heap.h"

#include <glib.h>
#include <malloc.h>
#include <stdint.h>

enum {
  MOST_BYTES = 1 << 30,
  GRAIN = 16,
  POOL_BYTES = 1 << 25,
// Blocks up to this size come from the pool: it covers a database page, and is
// twice as fast as malloc. AddressSanitizer must see every free.
#if __has_feature(address_sanitizer)
  LARGEST_POOLED = 0,
#else
  LARGEST_POOLED = 8192,
#endif
};

typedef struct Header {
  struct Header *next_free;
  size_t size;
} Header;

// SQLite's callbacks take no context.
static struct {
  size_t used;
  char *pool;
  size_t pool_taken;
  Header *free_lists[LARGEST_POOLED / GRAIN + 1];
} heap;

static int round_up(int size) { return (size + GRAIN - 1) & -GRAIN; }

static Header *new_block(size_t size) {
  size_t whole = sizeof(Header) + size;
  if (size > LARGEST_POOLED || heap.pool_taken + whole > POOL_BYTES)
    return g_malloc(whole);
  heap.pool_taken += whole;
  return (Header *)(heap.pool + heap.pool_taken - whole);
}

static void *allocate(int wanted) {
  size_t size = (size_t)round_up(wanted);
  if (heap.used + size > MOST_BYTES)
    return nullptr;
  Header *block =
      size <= LARGEST_POOLED ? heap.free_lists[size / GRAIN] : nullptr;
  if (block)
    heap.free_lists[size / GRAIN] = block->next_free;
  else
    block = new_block(size);
  block->size = size;
  heap.used += size;
  return block + 1;
}

static void release(void *memory) {
  Header *block = (Header *)memory - 1;
  heap.used -= block->size;
  if ((uintptr_t)block - (uintptr_t)heap.pool >= POOL_BYTES) {
    g_free(block);
  } else if (block->size > LARGEST_POOLED) {
    g_error("SQLite has written past the end of a block of memory");
  } else {
    block->next_free = heap.free_lists[block->size / GRAIN];
    heap.free_lists[block->size / GRAIN] = block;
  }
  // Each input then finds the same heap: compact, and free of old damage.
  if (!heap.used) {
    heap.pool_taken = 0;
    memset(heap.free_lists, 0, sizeof heap.free_lists);
  }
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

static int start(void *) {
  if (!heap.pool)
    heap.pool = g_malloc(POOL_BYTES);
  // Else each large block that is freed goes back to the kernel.
  mallopt(M_TRIM_THRESHOLD, 2 * POOL_BYTES);
  mallopt(M_MMAP_THRESHOLD, POOL_BYTES / 2);
  return SQLITE_OK;
}

const sqlite3_mem_methods heap_methods = {
    .xMalloc = allocate,
    .xFree = release,
    .xRealloc = resize,
    .xSize = size_of,
    .xRoundup = round_up,
    .xInit = start,
};
