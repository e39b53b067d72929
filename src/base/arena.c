/* Chunks grow with the arena, so a compilation makes a handful of allocations. */
#include "base/arena.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_CHUNK_SIZE = 256 * 1024 };

struct ArenaChunk {
    ArenaChunk *previous;
    uint64_t bytes[];
};

void *allocator_allocate(const Allocator *allocator, size_t size)
{
    return allocator->allocate ? allocator->allocate(allocator->user, size) : malloc(size);
}

void allocator_release(const Allocator *allocator, void *memory)
{
    if (allocator->allocate)
        allocator->release(allocator->user, memory);
    else
        free(memory);
}

static void *adopt_chunk(Arena *arena, ArenaChunk *chunk)
{
    if (!chunk)
        longjmp(*arena->escape, ESCAPE_OUT_OF_MEMORY);
    chunk->previous = arena->chunks;
    arena->chunks = chunk;
    return chunk->bytes;
}

void *arena_reserve(Arena *arena, size_t size)
{
    return adopt_chunk(arena, allocator_allocate(&arena->allocator, sizeof(ArenaChunk) + size));
}

void *arena_alloc_in_new_chunk(Arena *arena, size_t size)
{
    size_t usual = FIRST_CHUNK_SIZE + arena->reserved / 2;
    size_t capacity = size > usual ? size : usual;
    /* `calloc` knows when fresh pages need no clearing. */
    char *bytes = arena->allocator.allocate
                      ? memset(arena_reserve(arena, capacity), 0, capacity)
                      : adopt_chunk(arena, calloc(1, sizeof(ArenaChunk) + capacity));
    arena->reserved += capacity;
    if (capacity - size > arena->available) {
        arena->next = bytes + size;
        arena->available = capacity - size;
    }
    return bytes;
}

void arena_release(Arena *arena)
{
    Arena released = *arena;
    *arena = (Arena){.allocator = released.allocator, .escape = released.escape};
    while (released.chunks) {
        ArenaChunk *chunk = released.chunks;
        released.chunks = chunk->previous;
        allocator_release(&released.allocator, chunk);
    }
}

void *arena_copy(Arena *arena, const void *bytes, size_t size)
{
    void *copy = arena_alloc(arena, size + 1);
    return size ? memcpy(copy, bytes, size) : copy;
}

char *arena_vformat(Arena *arena, const char *format, va_list arguments)
{
    va_list measured;
    va_copy(measured, arguments);
    size_t size = (size_t)vsnprintf(NULL, 0, format, measured) + 1;
    va_end(measured);
    char *text = arena_alloc(arena, size);
    (void)vsnprintf(text, size, format, arguments);
    return text;
}

char *arena_format(Arena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = arena_vformat(arena, format, arguments);
    va_end(arguments);
    return text;
}
