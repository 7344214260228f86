#include "grammar/arena.h"

#include <glib.h>
#include <stdarg.h>
#include <stdio.h>

enum { SMALLEST_BLOCK = 1 << 16 };

struct ArenaBlock {
  ArenaBlock *next;
  size_t size;
  char data[];
};

void arena_grow(Arena *arena, size_t size) {
  ArenaBlock **link = arena->current ? &arena->current->next : &arena->first;
  // Replace a kept block that is too small: keeping both would grow for ever.
  if (!*link || (*link)->size < size) {
    size_t block_size = MAX(size, (size_t)SMALLEST_BLOCK);
    ArenaBlock *next = *link ? (*link)->next : nullptr;
    g_free(*link);
    *link = g_malloc(sizeof(ArenaBlock) + block_size);
    **link = (ArenaBlock){.next = next, .size = block_size};
  }
  arena->current = *link;
  arena->cursor = arena->current->data;
  arena->room = arena->current->size;
}

void arena_reset(Arena *arena) { *arena = (Arena){.first = arena->first}; }

void arena_free(Arena *arena) {
  while (arena->first) {
    ArenaBlock *next = arena->first->next;
    g_free(arena->first);
    arena->first = next;
  }
  *arena = (Arena){};
}

CrawlfuzzText arena_copy(Arena *arena, const void *data, size_t size) {
  char *copy = arena_take(arena, size + 1);
  if (size)
    memcpy(copy, data, size);
  copy[size] = '\0';
  return (CrawlfuzzText){copy, size};
}

CrawlfuzzText arena_printf(Arena *arena, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  size_t size = (size_t)vsnprintf(nullptr, 0, format, arguments);
  va_end(arguments);
  char *text = arena_take(arena, size + 1);
  va_start(arguments, format);
  vsnprintf(text, size + 1, format, arguments);
  va_end(arguments);
  return (CrawlfuzzText){text, size};
}
