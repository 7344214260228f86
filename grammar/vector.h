// A growable array for hot loops, where GArray's call for each item is felt.
// It is ready for use when zeroed; g_free its `items`.

#ifndef GRAMMAR_VECTOR_H
#define GRAMMAR_VECTOR_H

#include <stddef.h>
#include <stdint.h>

#define VECTOR(Type)                                                           \
  struct {                                                                     \
    Type *items;                                                               \
    uint32_t count, capacity;                                                  \
  }

// Makes room for `wanted` items in all.
#define VECTOR_RESERVE(vector, wanted)                                         \
  ((wanted) <= (vector).capacity                                               \
       ? (void)0                                                               \
       : (void)((vector).items =                                               \
                    vector_grow((vector).items, sizeof *(vector).items,        \
                                &(vector).capacity, wanted)))

// Adds an item and gives it as an lvalue. The items may move.
#define VECTOR_ADD(vector)                                                     \
  (*(VECTOR_RESERVE(vector, (vector).count + 1),                               \
     &(vector).items[(vector).count++]))

#define VECTOR_LAST(vector) ((vector).items[(vector).count - 1])

void *vector_grow(void *items, size_t item_size, uint32_t *capacity,
                  uint32_t wanted);

#endif
