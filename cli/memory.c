/* Buffers, arrays and pools, and the heap under them. */
#include "memory.h"

#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* musl's malloc starts with six system calls and as many page faults, a tenth of a small shader's
 * time. With musl, the first blocks come from here instead, and most runs need no more. */
#ifndef EARLY_HEAP_SIZE
#define EARLY_HEAP_SIZE 0
#endif

#if EARLY_HEAP_SIZE
/* A common symbol is placed last, so the C library's variables share their page with its start. */
__attribute__((common))
#else
static
#endif
max_align_t early_heap[EARLY_HEAP_SIZE / sizeof(max_align_t) + 1];
static atomic_size_t early_units_used;

static bool is_early(const void *block)
{
    return (uintptr_t)block - (uintptr_t)early_heap < sizeof early_heap;
}

static void *allocate_early(size_t size)
{
    size_t units = size / sizeof *early_heap + 1;
    if (units >= COUNT_OF(early_heap) || early_units_used >= COUNT_OF(early_heap))
        return NULL;
    size_t first = atomic_fetch_add(&early_units_used, units);
    return first + units <= COUNT_OF(early_heap) ? &early_heap[first] : NULL;
}

void *memory_allocate(size_t size)
{
    void *block = allocate_early(size);
    return block ? block : malloc(size);
}

void memory_free(void *block)
{
    if (!is_early(block))
        free(block);
}

static void *memory_grow(void *block, size_t old_size, size_t size)
{
    if (block && !is_early(block))
        return realloc(block, size);
    void *grown = memory_allocate(size);
    return grown && block ? memcpy(grown, block, old_size) : grown;
}

void *array_reserve(void *items, size_t *capacity, size_t needed, size_t item_size)
{
    if (needed <= *capacity)
        return items;
    size_t old_size = *capacity * item_size;
    *capacity = needed > 2 * *capacity ? needed + 3 : 2 * *capacity;
    bool fits = *capacity <= SIZE_MAX / item_size;
    items = fits ? memory_grow(items, old_size, *capacity * item_size) : NULL;
    if (!items) {
        (void)fputs("error: out of memory\n", stderr);
        _Exit(EXIT_FAILURE);
    }
    return items;
}

/* Lengthens the buffer, and returns the new part for the caller to fill. */
static char *buffer_extend(Buffer *buffer, size_t size)
{
    buffer->items = array_reserve(buffer->items, &buffer->capacity, buffer->count + size + 1, 1);
    buffer->count += size;
    buffer->items[buffer->count] = '\0';
    return buffer->items + buffer->count - size;
}

void buffer_add_bytes(Buffer *buffer, const void *bytes, size_t size)
{
    if (size)
        memcpy(buffer_extend(buffer, size), bytes, size);
}

void buffer_add(Buffer *buffer, const char *string)
{
    buffer_add_bytes(buffer, string, strlen(string));
}

void buffer_vformat(Buffer *buffer, const char *format, va_list arguments)
{
    va_list measured;
    va_copy(measured, arguments);
    int size = vsnprintf(NULL, 0, format, measured);
    va_end(measured);
    if (size > 0)
        (void)vsnprintf(buffer_extend(buffer, (size_t)size), (size_t)size + 1, format, arguments);
}

void buffer_format(Buffer *buffer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    buffer_vformat(buffer, format, arguments);
    va_end(arguments);
}

char *string_copy(const char *string)
{
    Buffer copy = {0};
    buffer_add_bytes(&copy, string, strlen(string) + 1);
    return copy.items;
}

void buffer_free(Buffer *buffer)
{
    memory_free(buffer->items);
    *buffer = (Buffer){0};
}

char *pool_adopt(Pool *pool, Buffer *buffer)
{
    buffer_extend(buffer, 0);
    char *text = buffer->items;
    ARRAY_PUSH(*pool, text);
    *buffer = (Buffer){0};
    return text;
}

char *pool_copy(Pool *pool, const char *bytes, size_t size)
{
    Buffer buffer = {0};
    buffer_add_bytes(&buffer, bytes, size);
    return pool_adopt(pool, &buffer);
}

char *pool_format(Pool *pool, const char *format, ...)
{
    Buffer buffer = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vformat(&buffer, format, arguments);
    va_end(arguments);
    return pool_adopt(pool, &buffer);
}

void pool_free(Pool *pool)
{
    for (size_t i = 0; i < pool->count; i++)
        memory_free(pool->items[i]);
    memory_free((void *)pool->items);
    *pool = (Pool){0};
}
