/* Splitting and classifying words, by ASCII's rules in every locale. */
#include "words.h"

#include <string.h>

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"
#define DIGITS "0123456789"

/* Of the white space at `text` that does not end the line. */
static size_t gap_length(const char *text)
{
    if (*text == '\\')
        return text[1] == '\n' ? 2 : text[1] == '\r' && text[2] == '\n' ? 3 : 0;
    return *text == ' ' || (*text >= '\t' && *text <= '\r' && *text != '\n');
}

static bool is_plain(char byte)
{
    return (unsigned char)byte > ' ' && byte != '"' && byte != '\'' && byte != '\\';
}

/* Adds the word at `text` without its quotes and escapes, and returns its end. */
static const char *read_word(const char *text, Buffer *words)
{
    for (char quote = 0; *text && *text != '\n' && (quote || !gap_length(text));) {
        if (quote ? *text == quote : *text == '"' || *text == '\'') {
            quote = (char)(quote ? 0 : *text);
            text++;
            continue;
        }
        if (*text == '\\' && quote != '\'' && text[1] && strchr(quote ? "\"" : "\"' ", text[1]))
            text++;
        const char *start = text++;
        while (is_plain(*text))
            text++;
        buffer_add_bytes(words, start, (size_t)(text - start));
    }
    buffer_add_bytes(words, "", 1);
    return text;
}

const char *split_line(Pool *pool, const char *text, Strings *words)
{
    if (strncmp(text, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0)
        text += strlen(BYTE_ORDER_MARK);
    Buffer line = {0}; /* The words, each with its zero. */
    line.items = array_reserve(NULL, &line.capacity, strcspn(text, "\n") + 2, 1);
    while (*text && *text != '\n') {
        if (gap_length(text))
            text += gap_length(text);
        else if (*text == '#')
            text += strcspn(text, "\n");
        else
            text = read_word(text, &line);
    }
    size_t size = line.count;
    const char *first = pool_adopt(pool, &line);
    for (const char *word = first; word < first + size; word += strlen(word) + 1)
        ARRAY_PUSH(*words, word);
    return text + (*text == '\n');
}

void split_lines(Pool *pool, const char *text, Strings *words)
{
    while (*text)
        text = split_line(pool, text, words);
}

bool is_number(const char *text)
{
    return *text && !text[strspn(text, DIGITS)];
}

size_t identifier_length(const char *text)
{
    static const char members[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZ_abcdefghijklmnopqrstuvwxyz" DIGITS;
    return strspn(text, DIGITS) ? 0 : strspn(text, members);
}

bool is_identifier(const char *text)
{
    return *text && !text[identifier_length(text)];
}
