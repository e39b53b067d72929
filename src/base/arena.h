/* A compilation's memory: handed out zeroed, released all at once. */
#ifndef HLSLC_BASE_ARENA_H
#define HLSLC_BASE_ARENA_H

#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __GNUC__
#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
/* The paths that call it are moved out of the way, so that a run touches fewer pages of code. */
#define RARELY_CALLED __attribute__((cold))
#else
#define PRINTF_LIKE(format_index)
#define RARELY_CALLED
#endif

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Why a compilation was abandoned: the value that `setjmp` returns. */
typedef enum { ESCAPE_NONE, ESCAPE_OUT_OF_MEMORY, ESCAPE_FATAL_ERROR } Escape;

/* A user's allocator. With null functions, the C library's is used. */
typedef struct {
    void *(*allocate)(void *user, size_t size);
    void (*release)(void *user, void *memory);
    void *user;
} Allocator;

/* Returns null if memory runs out. */
void *allocator_allocate(const Allocator *allocator, size_t size);
void allocator_release(const Allocator *allocator, void *memory);

typedef struct ArenaChunk ArenaChunk;
typedef struct ArenaSpare ArenaSpare;

typedef struct {
    char *next;
    size_t available; /* Cleared bytes at `next`. */
    size_t uncleared; /* The rest of that chunk. */
    ArenaChunk *chunks;
    ArenaSpare *spares; /* Recycled memory, oldest first. */
    size_t reserved;    /* The bytes in all chunks. */
    Allocator allocator;
    jmp_buf *escape; /* Allocation never returns null: it jumps here. */
} Arena;

void *arena_alloc_slowly(Arena *arena, size_t size);
/* For a large buffer that may stay mostly unused: it is not zeroed, so its pages are untouched. */
void *arena_reserve(Arena *arena, size_t size);
/* Takes back a large block, or its end, to be handed out again. */
void arena_recycle(Arena *arena, void *memory, size_t size);
void arena_release(Arena *arena);

static inline void *arena_alloc(Arena *arena, size_t size)
{
    size = (size + 7) & ~(size_t)7;
    if (size >= arena->available)
        return arena_alloc_slowly(arena, size);
    void *memory = arena->next;
    arena->next += size;
    arena->available -= size;
    return memory;
}

#define ARENA_NEW(arena, T) ((T *)arena_alloc(arena, sizeof(T)))
#define ARENA_ARRAY(arena, T, count) ((T *)arena_alloc(arena, sizeof(T) * (size_t)(count)))

/* The copy is followed by a zero byte, so it also serves for text. */
void *arena_copy(Arena *arena, const void *bytes, size_t size);
/* Null stays null. */
char *arena_copy_string(Arena *arena, const char *string);
char *arena_format(Arena *arena, const char *format, ...) PRINTF_LIKE(2);
char *arena_vformat(Arena *arena, const char *format, va_list arguments);

#endif
