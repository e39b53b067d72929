/* Classifies a name as a keyword, a built-in type or neither. */
#include "parse/word.h"

#include <string.h>

typedef struct {
    char text[30];
    uint8_t length, word;
} Keyword;

static const Keyword keywords[] = {
#define KEYWORD(text, word) {text, sizeof(text) - 1, word},
#include "parse/words.def"
#undef KEYWORD
};

static const struct {
    uint32_t qualifiers;
    bool is_reserved;
} qualifier_words[] = {
#define QUALIFIER_WORD(identifier, qualifiers, is_reserved) {qualifiers, is_reserved},
#include "parse/qualifiers.def"
#undef QUALIFIER_WORD
};

#define SCALAR_NAME(text, scalar)                                                                  \
    {                                                                                              \
        text, sizeof(text) - 1, SCALAR_##scalar                                                    \
    }
static const struct {
    char text[16];
    uint8_t length, scalar;
} scalar_names[] = {
    SCALAR_NAME("float", FLOAT),
    SCALAR_NAME("uint", UINT),
    SCALAR_NAME("int", INT),
    SCALAR_NAME("half", HALF),
    SCALAR_NAME("bool", BOOL),
    SCALAR_NAME("double", DOUBLE),
    SCALAR_NAME("dword", UINT),
    SCALAR_NAME("min16float", MIN16FLOAT),
    SCALAR_NAME("min10float", MIN10FLOAT),
    SCALAR_NAME("min16int", MIN16INT),
    SCALAR_NAME("min12int", MIN12INT),
    SCALAR_NAME("min16uint", MIN16UINT),
    SCALAR_NAME("float16_t", FLOAT16),
    SCALAR_NAME("float32_t", FLOAT),
    SCALAR_NAME("float64_t", DOUBLE),
    SCALAR_NAME("int16_t", INT16),
    SCALAR_NAME("int32_t", INT),
    SCALAR_NAME("int64_t", INT64),
    SCALAR_NAME("uint16_t", UINT16),
    SCALAR_NAME("uint32_t", UINT),
    SCALAR_NAME("uint64_t", UINT64),
    SCALAR_NAME("int8_t4_packed", INT8_PACKED),
    SCALAR_NAME("uint8_t4_packed", UINT8_PACKED),
};

enum { DIMENSION_LIMIT = 5 };

static bool is_dimension(char digit)
{
    return digit >= '1' && digit < '0' + DIMENSION_LIMIT;
}

static Word find_numeric(const Name *name)
{
    const char *text = name->text;
    if (!name->length)
        return WORD_NONE;

    uint32_t length = name->length;
    int rows = 0;
    int columns = 0;
    if (is_dimension(text[length - 1])) {
        columns = text[--length] - '0';
        if (length > 2 && text[length - 1] == 'x' && is_dimension(text[length - 2])) {
            length -= 2;
            rows = text[length] - '0';
        }
    }
    for (size_t i = 0; i < COUNT_OF(scalar_names); i++) {
        if (scalar_names[i].length == length && scalar_names[i].text[0] == text[0] &&
            !memcmp(scalar_names[i].text, text, length))
            return (Word)(WORD_NUMERIC +
                          (scalar_names[i].scalar * DIMENSION_LIMIT + rows) * DIMENSION_LIMIT +
                          columns);
    }
    return WORD_NONE;
}

NumericWord word_numeric(Word word)
{
    uint32_t packed = (uint32_t)(word - WORD_NUMERIC);
    return (NumericWord){(ScalarKind)(packed / (DIMENSION_LIMIT * DIMENSION_LIMIT)),
                         packed / DIMENSION_LIMIT % DIMENSION_LIMIT, packed % DIMENSION_LIMIT};
}

/* Nearly every comparison is settled by the first two bytes, without a call. */
static int compare_text(const char *left, const char *right)
{
    int difference = (left[0] - right[0]) * 256 + (left[1] - right[1]);
    return difference ? difference : strcmp(left, right);
}

static Word find_keyword(const Name *name)
{
    size_t low = 0;
    size_t high = COUNT_OF(keywords);
    while (low < high) {
        size_t middle = (low + high) / 2;
        int order = compare_text(name->text, keywords[middle].text);
        if (!order)
            return (Word)keywords[middle].word;
        low = order > 0 ? middle + 1 : low;
        high = order > 0 ? high : middle;
    }
    return WORD_NONE;
}

static Word find_object(const Name *name)
{
    for (int kind = 0; kind < OBJECT_KIND_COUNT; kind++) {
        /* The heaps' names denote values. */
        if (name->length == object_info[kind].name_length &&
            !compare_text(name->text, object_info[kind].name) &&
            object_info[kind].object_class != CLASS_HEAP)
            return (Word)(WORD_OBJECT + kind);
    }
    return WORD_NONE;
}

void word_classify(Name *name)
{
    Word word = find_numeric(name);
    if (word == WORD_NONE)
        word = find_keyword(name);
    if (word == WORD_NONE)
        word = find_object(name);
    name->word = (uint16_t)word;
}

/* The lengths that words have, by a hash of their first two bytes. Few other names pass it. */
typedef struct {
    uint32_t lengths[256];
} WordFilter;

static uint32_t *filter_entry(WordFilter *filter, const char *text)
{
    return &filter->lengths[(uint8_t)(text[0] * 29 + text[1])];
}

static uint32_t length_bit(size_t length)
{
    return 1U << length % 32;
}

void word_classify_since(const Names *names, const Name *classified)
{
    /* A scalar's name may be followed by nothing, by `3` or by `3x3`. */
    enum { SHAPE_LENGTHS = 1 << 0 | 1 << 1 | 1 << 3 };
    WordFilter filter = {{0}};
    for (size_t i = 0; i < COUNT_OF(keywords); i++)
        *filter_entry(&filter, keywords[i].text) |= length_bit(keywords[i].length);
    for (size_t i = 0; i < COUNT_OF(scalar_names); i++)
        *filter_entry(&filter, scalar_names[i].text) |=
            length_bit(scalar_names[i].length) * SHAPE_LENGTHS;
    for (size_t i = 0; i < OBJECT_KIND_COUNT; i++)
        *filter_entry(&filter, object_info[i].name) |= length_bit(object_info[i].name_length);

    for (Name *name = names->newest; name != classified; name = name->older)
        if (*filter_entry(&filter, name->text) & length_bit(name->length))
            word_classify(name);
}

bool word_is_reserved(Word word)
{
    if (word_is_qualifier(word))
        return qualifier_words[word - WORD_FIRST_QUALIFIER].is_reserved;
    return word >= WORD_BREAK && word <= WORD_VOID;
}

uint32_t word_qualifiers(Word word)
{
    return qualifier_words[word - WORD_FIRST_QUALIFIER].qualifiers;
}
