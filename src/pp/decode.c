/* Undoes the ways in which editors save text, so that the lexer meets only one. */
#include "pp/file.h"
#include "pp/scan.h"

enum { REPLACEMENT_CHARACTER = 0xFFFD };

static char *put_utf8(char *out, uint32_t code)
{
    static const uint8_t leads[] = {0x00, 0xC0, 0xE0, 0xF0};
    unsigned continuations = (unsigned)((code >= 0x80) + (code >= 0x800) + (code >= 0x10000));
    *out++ = (char)(leads[continuations] | code >> (6 * continuations));
    while (continuations--)
        *out++ = (char)(0x80 | (code >> (6 * continuations) & 0x3F));
    return out;
}

static uint32_t utf16_unit(const uint8_t *bytes, bool big_endian)
{
    return (uint32_t)bytes[!big_endian] << 8 | bytes[big_endian];
}

/* The C library converts only to the locale's encoding, and `iconv` is not part of every one. */
static char *from_utf16(Arena *arena, const uint8_t *bytes, size_t *size)
{
    bool big_endian = bytes[0] == 0xFE;
    char *text = arena_alloc(arena, *size / 2 * 3 + FILE_PADDING);
    char *out = text;
    for (size_t i = 2; i + 1 < *size; i += 2) {
        uint32_t code = utf16_unit(bytes + i, big_endian);
        uint32_t low = utf16_unit(bytes + i + 2, big_endian);
        if (code >> 10 == 0xD800 >> 10 && low >> 10 == 0xDC00 >> 10) {
            code = 0x10000 + ((code & 0x3FF) << 10 | (low & 0x3FF));
            i += 2;
        } else if (code >= 0xD800 && code < 0xE000) {
            code = REPLACEMENT_CHARACTER;
        }
        out = put_utf8(out, code);
    }
    *size = (size_t)(out - text);
    return text;
}

/* Whether the two bytes could be neighbours in one token or comment mark. */
static bool may_join(char before, char after)
{
    static const char loners[] = " \t\r\n()[]{},;?~\"'";
    return !strchr(loners, before) && !strchr(loners, after);
}

/* Moves the splices in the word at `start` to the word's end, and returns that end. */
static char *move_splices(char *start)
{
    char *out = start;
    char *next = start;
    size_t line_count = 0;
    for (;;) {
        size_t splice = splice_size(next);
        if (!splice && (*next == '\\' || !may_join('a', *next)))
            break;
        line_count += splice != 0;
        if (splice)
            next += splice;
        else
            *out++ = *next++;
    }
    for (; line_count; line_count--) {
        char *line_end = line_count == 1 ? next - 1 : out + 1;
        *out++ = '\\';
        memset(out, ' ', (size_t)(line_end - out));
        *line_end = '\n';
        out = line_end + 1;
    }
    return next;
}

/* A backslash may join two lines in the middle of a token. Mending those few places here, with no
 * change to the size or the number of lines, lets the lexer look for splices between tokens only.
 */
static void mend_broken_tokens(char *text, size_t size)
{
    for (char *next = text; next < text + size;) {
        next += scan_to(next, ANY_OF('\\')) - next;
        size_t splice = splice_size(next);
        if (splice && next > text && next[-1] != '\\' && may_join(next[-1], next[splice]))
            next = move_splices(next);
        else
            next++;
    }
}

/* A carriage return alone ends a line. Several before a line feed, as a second conversion to CRLF
 * leaves them, belong to that one line end. */
static void convert_lone_returns(char *text, size_t size)
{
    for (char *next = text; next < text + size;) {
        next += scan_to_lone_return(next) - next;
        size_t count = strspn(next, "\r");
        memset(next, next[count] == '\n' ? ' ' : '\n', count);
        next += count ? count : 1;
    }
}

FileText file_decode(Arena *arena, char *bytes, size_t size)
{
    if (!memcmp(bytes, "\xFF\xFE", 2) || !memcmp(bytes, "\xFE\xFF", 2)) {
        bytes = from_utf16(arena, (const uint8_t *)bytes, &size);
    } else if (!memcmp(bytes, "\xEF\xBB\xBF", 3)) {
        bytes += 3;
        size -= 3;
    }
    convert_lone_returns(bytes, size);
    mend_broken_tokens(bytes, size);
    return (FileText){.status = FILE_FOUND, .size = (uint32_t)size, .text = bytes};
}

FileText file_from_bytes(Arena *arena, const char *bytes, size_t size)
{
    if (size > MAX_SOURCE_SIZE)
        return (FileText){.status = FILE_TOO_LARGE};
    char *copy = arena_alloc(arena, size + FILE_PADDING);
    if (size)
        memcpy(copy, bytes, size);
    return file_decode(arena, copy, size);
}
