/* JSON strings. Messages and paths may hold any bytes, and JSON must be valid UTF-8. */
#include "base/json.h"

#include "base/character.h"

void json_add_string(Text *text, const char *string)
{
    if (!string) {
        text_add(text, "null");
        return;
    }
    text_add_char(text, '"');
    while (*string) {
        unsigned char byte = (unsigned char)*string;
        size_t length = byte < 0x80 ? 1 : wide_character_size(string);
        if (byte == '"' || byte == '\\')
            text_add_char(text, '\\');
        if (byte < ' ' || !length)
            text_format(text, "\\u%04x", length ? byte : 0xFFFDU);
        else
            text_add_bytes(text, string, length);
        string += length ? length : 1;
    }
    text_add_char(text, '"');
}
