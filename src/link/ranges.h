/* Sets of numbers that are taken, such as bindings or locations. A zeroed one is empty. */
#ifndef HLSLC_LINK_RANGES_H
#define HLSLC_LINK_RANGES_H

#include "base/vec.h"

typedef struct {
    uint64_t first, end;
} Range;

/* In order. Ranges that touch are merged, so there are few. */
typedef VEC(Range) Ranges;

/* Returns false if some of the numbers were taken already. */
bool ranges_take(Arena *arena, Ranges *ranges, uint64_t first, uint64_t count);
/* Takes the lowest `count` free numbers in a row, from `least` on, and gives the first. */
uint64_t ranges_take_free(Arena *arena, Ranges *ranges, uint64_t least, uint64_t count);

#endif
