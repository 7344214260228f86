// Memory that is freed all at once. A reset keeps the blocks, so a loop that
// resets once a round stops allocating.

#ifndef GRAMMAR_ARENA_H
#define GRAMMAR_ARENA_H

#include "crawlfuzz.h"

#include <string.h>

typedef struct ArenaBlock ArenaBlock;

// Ready for use when zeroed.
typedef struct {
  char *cursor;
  size_t room;
  ArenaBlock *first, *current;
} Arena;

void arena_grow(Arena *arena, size_t size);
void arena_reset(Arena *arena);
void arena_free(Arena *arena);

// Uninitialised memory, aligned for pointers and doubles.
static inline void *arena_take(Arena *arena, size_t size) {
  size = (size + 7) & ~(size_t)7;
  if (size >= arena->room)
    arena_grow(arena, size);
  void *memory = arena->cursor;
  arena->cursor += size;
  arena->room -= size;
  return memory;
}

#define ARENA_NEW(arena, Type, count)                                          \
  ((Type *)arena_zeroed(arena, sizeof(Type) * (count)))

static inline void *arena_zeroed(Arena *arena, size_t size) {
  return memset(arena_take(arena, size), 0, size);
}

// Both results end in a NUL that their size leaves out.
CrawlfuzzText arena_copy(Arena *arena, const void *data, size_t size);
[[gnu::format(printf, 2, 3)]]
CrawlfuzzText arena_printf(Arena *arena, const char *format, ...);

#endif
