/* Sets of taken numbers, as sorted ranges. */
#include "link/ranges.h"

#include <string.h>

/* The index of the first range that reaches `number` or ends right before it. */
static uint32_t first_reaching(const Ranges *ranges, uint64_t number)
{
    uint32_t low = 0, high = ranges->count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (ranges->items[middle].end < number)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

bool ranges_take(Arena *arena, Ranges *ranges, uint64_t first, uint64_t count)
{
    VEC_RESERVE(arena, *ranges, 1U);
    Range merged = {first, first + count};
    bool was_free = true;
    uint32_t start = first_reaching(ranges, first), stop = start;
    for (; stop < ranges->count && ranges->items[stop].first <= first + count; stop++) {
        Range other = ranges->items[stop];
        was_free &= other.end == first || other.first == first + count;
        merged.first = other.first < merged.first ? other.first : merged.first;
        merged.end = other.end > merged.end ? other.end : merged.end;
    }
    memmove(ranges->items + start + 1, ranges->items + stop,
            (ranges->count - stop) * sizeof(Range));
    ranges->items[start] = merged;
    ranges->count = ranges->count - stop + start + 1;
    return was_free;
}

uint64_t ranges_take_free(Arena *arena, Ranges *ranges, uint64_t least, uint64_t count)
{
    for (uint32_t i = first_reaching(ranges, least);
         i < ranges->count && ranges->items[i].first < least + count; i++)
        least = ranges->items[i].end;
    ranges_take(arena, ranges, least, count);
    return least;
}
