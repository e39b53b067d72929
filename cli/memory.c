/* Buffers, arrays and pools over realloc. */
#include "memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void *array_reserve(void *items, size_t *capacity, size_t needed, size_t item_size)
{
    if (needed <= *capacity)
        return items;
    *capacity = needed > 2 * *capacity ? needed + 3 : 2 * *capacity;
    items = *capacity <= SIZE_MAX / item_size ? realloc(items, *capacity * item_size) : NULL;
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

void buffer_free(Buffer *buffer)
{
    free(buffer->items);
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
        free(pool->items[i]);
    free((void *)pool->items);
    *pool = (Pool){0};
}
