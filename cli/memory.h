/* The programs' growable buffers, arrays and strings. Running out of memory ends the program. */
#ifndef HLSLC_CLI_MEMORY_H
#define HLSLC_CLI_MEMORY_H

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __GNUC__
#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
#else
#define PRINTF_LIKE(format_index)
#endif

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* As malloc and free. `memory_free` also takes what malloc gave. */
void *memory_allocate(size_t size);
void memory_free(void *block);
char *string_copy(const char *string);

/* A zeroed one is empty. Its owner passes `items` to `memory_free`. */
#define ARRAY(T)                                                                                   \
    struct {                                                                                       \
        T *items;                                                                                  \
        size_t count, capacity;                                                                    \
    }

void *array_reserve(void *items, size_t *capacity, size_t needed, size_t item_size);

#define ARRAY_PUSH(array, ...)                                                                     \
    ((array).items = array_reserve((void *)(array).items, &(array).capacity, (array).count + 1,    \
                                   sizeof *(array).items),                                         \
     (array).items[(array).count] = (__VA_ARGS__), (void)(array).count++)

typedef ARRAY(const char *) Strings;

/* Bytes, followed by a zero once there are any. */
typedef ARRAY(char) Buffer;

void buffer_add_bytes(Buffer *buffer, const void *bytes, size_t size);
void buffer_add(Buffer *buffer, const char *string);
void buffer_format(Buffer *buffer, const char *format, ...) PRINTF_LIKE(2);
void buffer_vformat(Buffer *buffer, const char *format, va_list arguments);
void buffer_free(Buffer *buffer);

/* Strings that are freed together. */
typedef ARRAY(char *) Pool;

/* Takes over the buffer's text, and leaves the buffer empty. */
char *pool_adopt(Pool *pool, Buffer *buffer);
char *pool_copy(Pool *pool, const char *bytes, size_t size);
char *pool_format(Pool *pool, const char *format, ...) PRINTF_LIKE(2);
void pool_free(Pool *pool);

#endif
