/* A permutation's index is a number in mixed radix, with a digit for each list. */
#include "permutation.h"

#include "words.h"

#include <string.h>

/* The comma or closing brace that ends the item at `text`, or the end of the text. */
static const char *find_item_end(const char *text)
{
    for (size_t depth = 0; *text; text++) {
        if (!depth && (*text == ',' || *text == '}'))
            break;
        if (*text == '(' || *text == '{')
            depth++;
        else if (depth && (*text == ')' || *text == '}'))
            depth--;
    }
    return text;
}

/* 0 if `value` is not one list in braces. */
static size_t count_items(const char *value)
{
    if (*value != '{')
        return 0;
    size_t count = 0;
    do {
        value = find_item_end(value + 1);
        count++;
    } while (*value == ',');
    return strcmp(value, "}") == 0 ? count : 0;
}

static const char *copy_item(Pool *pool, const char *list, size_t index)
{
    while (index--)
        list = find_item_end(list + 1);
    list++;
    return pool_copy(pool, list, (size_t)(find_item_end(list) - list));
}

const char *permutation_choose(Permutation *permutation, Pool *pool, const char *definition)
{
    size_t length = strcspn(definition, "=");
    Definition chosen = {pool_copy(pool, definition, length),
                         definition[length] ? definition + length + 1 : "1", false};
    size_t count = count_items(chosen.value);
    if (count) {
        chosen.value =
            copy_item(pool, chosen.value, permutation->index / permutation->count % count);
        chosen.varies = true;
        bool is_too_many = count > MAX_PERMUTATIONS / permutation->count;
        permutation->count = is_too_many ? MAX_PERMUTATIONS + 1 : permutation->count * count;
        definition = pool_format(pool, "%s=%s", chosen.name, chosen.value);
    }
    ARRAY_PUSH(permutation->definitions, chosen);
    return definition;
}

static const char *find_value(const Permutation *permutation, const char *name, size_t length)
{
    for (size_t i = permutation->definitions.count; i--;) {
        const Definition *definition = &permutation->definitions.items[i];
        if (strncmp(definition->name, name, length) == 0 && !definition->name[length])
            return definition->value;
    }
    return NULL;
}

const char *permutation_fill(const Permutation *permutation, Pool *pool, const char *path)
{
    Buffer filled = {0};
    while (*path) {
        size_t length = *path == '{' ? identifier_length(path + 1) : 0;
        if (!length || path[1 + length] != '}') {
            length = 1 + strcspn(path + 1, "{");
            buffer_add_bytes(&filled, path, length);
            path += length;
            continue;
        }
        const char *value = find_value(permutation, path + 1, length);
        if (!value) {
            buffer_free(&filled);
            return NULL;
        }
        buffer_add(&filled, value);
        path += length + 2;
    }
    return pool_adopt(pool, &filled);
}

const char *permutation_describe(const Permutation *permutation, Pool *pool)
{
    Buffer text = {0};
    for (size_t i = 0; i < permutation->definitions.count; i++) {
        const Definition *definition = &permutation->definitions.items[i];
        if (definition->varies)
            buffer_format(&text, "%s %s=%s", text.count ? "" : " with", definition->name,
                          definition->value);
    }
    return pool_adopt(pool, &text);
}
