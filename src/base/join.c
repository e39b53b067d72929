/* Joins strings. */
#include "base/join.h"

#include <string.h>

char *arena_join(Arena *arena, const char *const *pieces)
{
    size_t size = 1;
    for (const char *const *piece = pieces; *piece; piece++)
        size += strlen(*piece);
    char *text = arena_alloc(arena, size);
    for (char *end = text; *pieces; pieces++)
        for (const char *next = *pieces; *next;)
            *end++ = *next++;
    return text;
}
