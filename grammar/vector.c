#include "grammar/vector.h"

#include <glib.h>
#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>

enum { FEWEST_ITEMS = 64, HUGE_BYTES = 1 << 22 };

// Filling a large array is mostly page faults, unless the pages are huge. The
// advice covers malloc's whole mapping: a split one could not be remapped.
static void prefer_huge_pages(char *memory) {
  size_t lead = (uintptr_t)memory % (size_t)getpagesize();
  madvise(memory - lead, lead + malloc_usable_size(memory), MADV_HUGEPAGE);
}

void *vector_grow(void *items, size_t item_size, uint32_t *capacity,
                  uint32_t wanted) {
  *capacity = MAX(MAX(wanted, FEWEST_ITEMS), *capacity * 2);
  items = g_realloc_n(items, *capacity, item_size);
  if (*capacity * item_size >= HUGE_BYTES)
    prefer_huge_pages(items);
  return items;
}
