/* Chunks grow with the arena, so a compilation makes a handful of allocations. Touching fresh pages
 * is the main cost, so memory is cleared just ahead of its use, and recycled memory is used first.
 */
#include "base/arena.h"

#include "base/sanitizer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Under AddressSanitizer, only what has been handed out may be touched, and a gap follows it. */
enum { FIRST_CHUNK_SIZE = 256 * 1024, CLEARING_STEP = 4096, GAP_SIZE = 16 };

struct ArenaChunk {
    ArenaChunk *previous;
    size_t size;
    uint64_t bytes[];
};

struct ArenaSpare {
    ArenaSpare *next;
    size_t size;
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

void *arena_reserve(Arena *arena, size_t size)
{
    ArenaChunk *chunk = allocator_allocate(&arena->allocator, sizeof *chunk + size);
    if (!chunk)
        longjmp(*arena->escape, ESCAPE_OUT_OF_MEMORY);
    *chunk = (ArenaChunk){arena->chunks, size};
    arena->chunks = chunk;
    arena->reserved += size;
    return chunk->bytes;
}

void arena_recycle(Arena *arena, void *memory, size_t size)
{
    ASAN_POISON_MEMORY_REGION(memory, size);
    if (IS_SANITIZED || size < CLEARING_STEP)
        return;
    ArenaSpare **last = &arena->spares;
    while (*last)
        last = &(*last)->next;
    *last = memory;
    **last = (ArenaSpare){NULL, size};
}

/* Goes on in a spare block or a new chunk that has more than `size` bytes. */
static void move_on(Arena *arena, size_t size)
{
    ArenaSpare **spare = &arena->spares;
    while (*spare && (*spare)->size <= size)
        spare = &(*spare)->next;
    char *rest = arena->next;
    size_t rest_size = arena->available + arena->uncleared;
    if (*spare) {
        arena->next = (char *)*spare;
        arena->uncleared = (*spare)->size;
        *spare = (*spare)->next;
    } else {
        size_t usual = FIRST_CHUNK_SIZE + arena->reserved / 32 * 8;
        size_t capacity = size < usual ? usual : size + CLEARING_STEP;
        arena->next = arena_reserve(arena, capacity);
        arena->uncleared = capacity;
        ASAN_POISON_MEMORY_REGION(arena->next, capacity);
    }
    arena->available = 0;
    arena_recycle(arena, rest, rest_size);
}

void *arena_alloc_slowly(Arena *arena, size_t size)
{
    size_t taken = size + (IS_SANITIZED ? GAP_SIZE : 0);
    if (taken >= arena->available + arena->uncleared)
        move_on(arena, taken);
    size_t left = arena->available + arena->uncleared - taken;
    char *memory = arena->next;
    size_t to_page_end = IS_SANITIZED ? 0 : (0 - ((uintptr_t)memory + size)) % CLEARING_STEP;
    size_t ahead = left < to_page_end ? left : to_page_end;
    ASAN_UNPOISON_MEMORY_REGION(memory, size);
    memset(memory + arena->available, 0, size + ahead - arena->available);
    arena->next += taken;
    arena->available = ahead;
    arena->uncleared = left - ahead;
    return memory;
}

void arena_release(Arena *arena)
{
    Arena released = *arena;
    *arena = (Arena){.allocator = released.allocator, .escape = released.escape};
    while (released.chunks) {
        ArenaChunk *chunk = released.chunks;
        released.chunks = chunk->previous;
        ASAN_UNPOISON_MEMORY_REGION(chunk->bytes, chunk->size);
        allocator_release(&released.allocator, chunk);
    }
}

void *arena_copy(Arena *arena, const void *bytes, size_t size)
{
    void *copy = arena_alloc(arena, size + 1);
    return size ? memcpy(copy, bytes, size) : copy;
}

char *arena_copy_string(Arena *arena, const char *string)
{
    return string ? arena_copy(arena, string, strlen(string)) : NULL;
}

char *arena_vformat(Arena *arena, const char *format, va_list arguments)
{
    char draft[128]; /* What fits is formatted only once. */
    va_list measured;
    va_copy(measured, arguments);
    size_t size = (size_t)vsnprintf(draft, sizeof draft, format, measured) + 1;
    va_end(measured);
    char *text = arena_alloc(arena, size);
    if (size <= sizeof draft)
        return memcpy(text, draft, size);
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
