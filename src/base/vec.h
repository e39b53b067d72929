/* Growable arrays in an arena. A zeroed one is empty. */
#ifndef HLSLC_BASE_VEC_H
#define HLSLC_BASE_VEC_H

#include "base/arena.h"

#define VEC(T)                                                                                     \
    struct {                                                                                       \
        T *items;                                                                                  \
        uint32_t count, capacity;                                                                  \
    }

void *vec_grow(Arena *arena, void *items, uint32_t *capacity, size_t needed, size_t item_size);

/* Makes room for `extra` more items. */
#define VEC_RESERVE(arena, vec, extra)                                                             \
    ((vec).capacity - (vec).count < (extra)                                                        \
         ? (void)((vec).items = vec_grow(arena, (void *)(vec).items, &(vec).capacity,              \
                                         (size_t)(vec).count + (extra), sizeof *(vec).items))      \
         : (void)0)

/* The pushed expression must not itself change `vec`. */
#define VEC_PUSH(arena, vec, ...)                                                                  \
    (VEC_RESERVE(arena, vec, 1U), (vec).items[(vec).count] = (__VA_ARGS__), (void)(vec).count++)

#define VEC_LAST(vec) ((vec).items[(vec).count - 1])
#define VEC_POP(vec) ((vec).items[--(vec).count])

/* Visits each index, also those of items pushed on the way. */
#define VEC_EACH(index, vec) for (uint32_t index = 0; (index) < (vec).count; (index)++)

typedef VEC(uint32_t) Words;
typedef VEC(const char *) Strings;

#endif
