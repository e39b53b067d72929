/* JSON strings. Messages and paths may hold any bytes, and JSON must be valid UTF-8. */
#include "base/json.h"

/* The length of the well-formed sequence of several bytes at `bytes`, or 0. */
static size_t utf8_sequence_length(const unsigned char *bytes)
{
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    size_t length = bytes[0] >= 0xF0 ? 4 : bytes[0] >= 0xE0 ? 3 : 2;
    if (bytes[0] < 0xC0 || bytes[0] > 0xF4)
        return 0;
    uint32_t code = bytes[0] & (0x7FU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xC0) != 0x80)
            return 0;
        code = code << 6 | (bytes[i] & 0x3FU);
    }
    bool is_surrogate = code >= 0xD800 && code <= 0xDFFF;
    return code < smallest[length] || code > 0x10FFFF || is_surrogate ? 0 : length;
}

void json_add_string(Text *text, const char *string)
{
    if (!string) {
        text_add(text, "null");
        return;
    }
    text_add_char(text, '"');
    while (*string) {
        unsigned char byte = (unsigned char)*string;
        size_t length = byte < 0x80 ? 1 : utf8_sequence_length((const unsigned char *)string);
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
