/* The growth policy of every vector. */
#include "base/vec.h"

#include <string.h>

void *vec_grow(Arena *arena, void *items, uint32_t *capacity, size_t needed, size_t item_size)
{
    size_t grown = *capacity ? (size_t)*capacity * 2 : 4;
    if (grown < needed)
        grown = needed;
    if (grown > UINT32_MAX / item_size)
        longjmp(*arena->escape, ESCAPE_OUT_OF_MEMORY);
    void *moved = arena_alloc(arena, grown * item_size);
    if (items)
        memcpy(moved, items, *capacity * item_size);
    *capacity = (uint32_t)grown;
    return moved;
}
