/* Appending to text, and formatting numbers whatever the locale. */
#include "base/text.h"

#include <stdio.h>
#include <string.h>

/* Returns room for `size` more bytes and a terminator. */
static char *text_extend(Text *text, size_t size)
{
    VEC_RESERVE(text->arena, text->bytes, size + 1);
    char *room = text->bytes.items + text->bytes.count;
    text->bytes.count += (uint32_t)size;
    return room;
}

void text_add_bytes(Text *text, const char *bytes, size_t size)
{
    if (size)
        memcpy(text_extend(text, size), bytes, size);
}

void text_add(Text *text, const char *string)
{
    text_add_bytes(text, string, strlen(string));
}

void text_add_char(Text *text, char character)
{
    *text_extend(text, 1) = character;
}

void text_add_spaces(Text *text, uint32_t count)
{
    memset(text_extend(text, count), ' ', count);
}

void text_add_unsigned(Text *text, uint64_t value)
{
    char digits[20];
    size_t first = sizeof digits;
    do {
        digits[--first] = (char)('0' + value % 10);
        value /= 10;
    } while (value);
    text_add_bytes(text, digits + first, sizeof digits - first);
}

void text_format(Text *text, const char *format, ...)
{
    char *room = text_extend(text, 0);
    size_t available = text->bytes.capacity - text->bytes.count;
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(room, available, format, arguments);
    va_end(arguments);
    room = text_extend(text, size);
    if (size < available)
        return;
    va_start(arguments, format);
    (void)vsnprintf(room, size + 1, format, arguments);
    va_end(arguments);
}

void text_add_float(Text *text, char conversion, int precision, double value)
{
    uint32_t start = text->bytes.count;
    if (conversion == 'e')
        text_format(text, "%.*e", precision, value);
    else if (conversion == 'f')
        text_format(text, "%.*f", precision, value);
    else
        text_format(text, "%.*g", precision, value);

    /* The locale's point, which may be several bytes, is whatever is not part of a number. */
    char *point = text->bytes.items + start;
    point += strspn(point, "+-0123456789einfa");
    if (!*point)
        return;
    size_t size = strcspn(point, "0123456789");
    *point = '.';
    memmove(point + 1, point + size, strlen(point + size) + 1);
    text->bytes.count -= (uint32_t)size - 1;
}

const char *text_string(Text *text)
{
    *text_extend(text, 0) = '\0';
    return text->bytes.items;
}
