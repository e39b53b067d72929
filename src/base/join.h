/* Names that are made of pieces. Every compilation builds many, and formatting is slow. */
#ifndef HLSLC_BASE_JOIN_H
#define HLSLC_BASE_JOIN_H

#include "base/arena.h"

#define ARENA_JOIN(arena, ...) arena_join(arena, (const char *const[]){__VA_ARGS__, NULL})

/* `pieces` ends with null. */
char *arena_join(Arena *arena, const char *const *pieces);

#endif
