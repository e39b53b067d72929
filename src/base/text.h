/* Text built piece by piece in an arena. */
#ifndef HLSLC_BASE_TEXT_H
#define HLSLC_BASE_TEXT_H

#include "base/vec.h"

typedef struct {
    Arena *arena;
    VEC(char) bytes;
} Text;

void text_add_bytes(Text *text, const char *bytes, size_t size);
void text_add(Text *text, const char *string);
void text_add_char(Text *text, char character);
void text_add_spaces(Text *text, uint32_t count);
void text_add_unsigned(Text *text, uint64_t value);
/* Not for floats, whose point the locale changes: see `text_add_float`. */
void text_format(Text *text, const char *format, ...) PRINTF_LIKE(2);
/* Writes `value` as printf's `conversion` ('e', 'f' or 'g') does in the C locale. */
void text_add_float(Text *text, char conversion, int precision, double value);
/* The text so far, zero-terminated. */
const char *text_string(Text *text);

#endif
