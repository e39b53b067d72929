/* Characters by ASCII's and UTF-8's rules. The C library's depend on the locale. */
#ifndef HLSLC_BASE_CHARACTER_H
#define HLSLC_BASE_CHARACTER_H

#include "base/arena.h"

static inline bool is_digit(char byte)
{
    return byte >= '0' && byte <= '9';
}

static inline char lower_case(char byte)
{
    return (char)(byte >= 'A' && byte <= 'Z' ? byte - 'A' + 'a' : byte);
}

/* `text` need not end after its `length` bytes. */
bool text_equals_any_case(const char *text, size_t length, const char *word);
char *text_in_upper_case(Arena *arena, const char *text);

/* The size of the UTF-8 character at `text`, or 0 if it is ASCII or malformed. */
size_t wide_character_size(const char *text);

#endif
