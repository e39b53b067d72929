/* Letter case, and the check of a UTF-8 sequence. */
#include "base/character.h"

bool text_equals_any_case(const char *text, size_t length, const char *word)
{
    for (size_t i = 0; i < length; i++)
        if (!word[i] || lower_case(text[i]) != lower_case(word[i]))
            return false;
    return !word[length];
}

char *text_in_upper_case(Arena *arena, const char *text)
{
    char *copy = arena_copy_string(arena, text);
    for (char *letter = copy; *letter; letter++)
        if (*letter >= 'a' && *letter <= 'z')
            *letter = (char)(*letter - 'a' + 'A');
    return copy;
}

size_t wide_character_size(const char *text)
{
    uint8_t lead = (uint8_t)text[0];
    uint8_t second = (uint8_t)text[1];
    if (lead < 0xC2 || lead > 0xF4 || (lead == 0xE0 && second < 0xA0) ||
        (lead == 0xED && second > 0x9F) || (lead == 0xF0 && second < 0x90) ||
        (lead == 0xF4 && second > 0x8F))
        return 0;
    size_t size = 2U + (lead >= 0xE0) + (lead >= 0xF0);
    for (size_t i = 1; i < size; i++)
        if ((text[i] & 0xC0) != 0x80)
            return 0;
    return size;
}
