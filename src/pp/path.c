/* The spelling of included files' paths. Either slash separates names, on every system. */
#include "pp/preprocessor.h"
#include "pp/scan.h"

static bool is_separator(char byte)
{
    return byte == '/' || byte == '\\';
}

static bool is_absolute(const char *path)
{
    return is_separator(path[0]) || (is_name_start(path[0]) && path[1] == ':');
}

size_t path_folder_length(const char *path)
{
    size_t length = strlen(path);
    while (length && !is_separator(path[length - 1]))
        length--;
    return length;
}

/* Leaves out each `./` and repeated slash, but for the two that start a network path. */
static void add_tidily(Text *text, const char *path, size_t length)
{
    VEC_RESERVE(text->arena, text->bytes, length + 1);
    char *bytes = text->bytes.items;
    uint32_t count = text->bytes.count;
    for (size_t i = 0; i < length; i++) {
        bool starts_name = !count || bytes[count - 1] == '/';
        if (starts_name && path[i] == '.' && (i + 1 == length || is_separator(path[i + 1])))
            i++;
        else if (!is_separator(path[i]))
            bytes[count++] = path[i];
        else if (!starts_name || (i < 2 && count == i))
            bytes[count++] = '/';
    }
    text->bytes.count = count;
}

const char *path_join(Text *text, const char *folder, size_t folder_length, const char *name)
{
    text->bytes.count = 0;
    if (!is_absolute(name))
        add_tidily(text, folder, folder_length);
    if (text->bytes.count && VEC_LAST(text->bytes) != '/')
        text_add_char(text, '/');
    add_tidily(text, name, strlen(name));
    return text_string(text);
}

const char *path_collapse(Text *text)
{
    char *path = text->bytes.items;
    char *root = path + strspn(path, "/"); /* Nothing before this can be removed. */
    char *out = root;
    for (const char *name = root; *name;) {
        size_t length = strcspn(name, "/");
        bool is_parent = length == 2 && name[0] == '.' && name[1] == '.' && name[2];
        length += name[length] == '/';
        if (is_parent && out > root) {
            for (out--; out > root && out[-1] != '/';)
                out--;
        } else {
            memmove(out, name, length);
            out += length;
            root = is_parent ? out : root;
        }
        name += length;
    }
    text->bytes.count = (uint32_t)(out - path);
    return text_string(text);
}
