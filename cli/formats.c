/* C arrays, dependency rules and the other forms of output. */
#include "formats.h"

#include "files.h"

/* How a module is spelled as a list of hexadecimal numbers. */
typedef struct {
    unsigned bytes_each, per_line;
    char separator[4], line_break[8];
} NumberList;

static void add_numbers(Buffer *buffer, const hlslc_result *result, NumberList list)
{
    size_t word_count;
    const uint32_t *words = hlslc_result_words(result, &word_count);
    for (size_t i = 0; i < word_count * 4 / list.bytes_each; i++) {
        size_t byte = i * list.bytes_each;
        uint32_t value = words[byte / 4] >> byte % 4 * 8;
        char digits[10] = "0x";
        for (unsigned digit = 2 * list.bytes_each; digit > 0; digit--, value >>= 4)
            digits[1 + digit] = "0123456789abcdef"[value & 15];
        if (i > 0)
            buffer_add(buffer, i % list.per_line ? list.separator : list.line_break);
        buffer_add_bytes(buffer, digits, 2 + 2 * (size_t)list.bytes_each);
    }
}

static void add_byte_header(Buffer *buffer, const hlslc_result *result, const char *name)
{
    buffer_format(buffer,
                  "/* SPIR-V from hlslc, aligned for vkCreateShaderModule. */\n"
                  "#if defined(_MSC_VER)\n"
                  "__declspec(align(4))\n"
                  "#elif defined(__GNUC__)\n"
                  "__attribute__((aligned(4)))\n"
                  "#elif defined(__cplusplus)\n"
                  "alignas(4)\n"
                  "#else\n"
                  "_Alignas(4)\n"
                  "#endif\n"
                  "const unsigned char %s[] = {\n  ",
                  name);
    add_numbers(buffer, result, (NumberList){1, 12, ", ", ",\n  "});
    buffer_add(buffer, "\n};\n");
}

static void add_word_header(Buffer *buffer, const hlslc_result *result, const char *name)
{
    buffer_add(buffer, "\t// SPIR-V from hlslc\n");
    if (name)
        buffer_format(buffer, "#pragma once\n#include <stdint.h>\nconst uint32_t %s[] = {\n", name);
    buffer_add(buffer, "\t");
    add_numbers(buffer, result, (NumberList){4, 8, ",", ",\n\t"});
    buffer_add(buffer, name ? "\n};\n" : "\n");
}

void format_rule_path(Buffer *buffer, const char *path)
{
    size_t backslashes = 0;
    for (const char *at = path; *at; at++) {
        bool is_drive = at == path + 1 && (at[1] == '/' || at[1] == '\\');
        bool is_blank = *at == ' ' || *at == '\t';
        /* Backslashes stand for themselves, except before a blank. */
        for (size_t i = 0; is_blank && i < backslashes; i++)
            buffer_add(buffer, "\\");
        if (is_blank || *at == '#' || (*at == ':' && !is_drive))
            buffer_add(buffer, "\\");
        else if (*at == '$')
            buffer_add(buffer, "$");
        /* No escape spells a line end. A wildcard matches it, and cannot start another rule. */
        buffer_add_bytes(buffer, *at == '\n' || *at == '\r' ? "?" : at, 1);
        backslashes = *at == '\\' ? backslashes + 1 : 0;
    }
}

const char *rule_target(Pool *pool, const char *path)
{
    Buffer target = {0};
    format_rule_path(&target, path);
    return pool_adopt(pool, &target);
}

static void add_rule(Buffer *buffer, const hlslc_result *result, const char *targets)
{
    buffer_add(buffer, targets);
    buffer_add(buffer, ":");
    const char *path;
    for (size_t i = 0; (path = hlslc_result_dependency(result, i)); i++) {
        buffer_add(buffer, i ? " \\\n  " : " ");
        format_rule_path(buffer, path);
    }
    buffer_add(buffer, "\n");
}

static void add_empty_rules(Buffer *buffer, const hlslc_result *result)
{
    const char *path;
    for (size_t i = 1; (path = hlslc_result_dependency(result, i)); i++) {
        format_rule_path(buffer, path);
        buffer_add(buffer, ":\n");
    }
}

static void add_includes(Buffer *buffer, const hlslc_result *result)
{
    const char *path;
    for (size_t i = 1; (path = hlslc_result_dependency(result, i)); i++)
        buffer_format(buffer, "; Opening file [%s]\n", path);
}

bool product_is_file(const Product *product)
{
    return product->path && !path_is_stream(product->path);
}

void format_product(Buffer *buffer, const Product *product, const hlslc_result *result)
{
    size_t word_count;
    const uint32_t *words = hlslc_result_words(result, &word_count);
    switch (product->format) {
    case FORMAT_TEXT:
        buffer_add(buffer, hlslc_result_text(result, product->text));
        break;
    case FORMAT_BINARY:
        buffer_add_bytes(buffer, words, word_count * sizeof *words);
        break;
    case FORMAT_BYTE_HEADER:
        add_byte_header(buffer, result, product->name);
        break;
    case FORMAT_WORD_HEADER:
        add_word_header(buffer, result, product->name);
        break;
    case FORMAT_NUMBERS:
    case FORMAT_INITIALIZER:
        buffer_add(buffer, product->format == FORMAT_INITIALIZER ? "{" : "");
        add_numbers(buffer, result, (NumberList){4, 4, ",", ",\n"});
        buffer_add(buffer, product->format == FORMAT_INITIALIZER ? "}\n" : "\n");
        break;
    case FORMAT_DEPENDENCIES:
        add_rule(buffer, result, product->name);
        break;
    case FORMAT_DEPENDENCIES_AND_EMPTY_RULES:
        add_rule(buffer, result, product->name);
        add_empty_rules(buffer, result);
        break;
    case FORMAT_INCLUDES:
        add_includes(buffer, result);
        break;
    }
}

void format_msvc_messages(Buffer *buffer, const hlslc_result *result)
{
    static const char severities[][8] = {"note", "warning", "error"};
    const hlslc_diagnostic *diagnostic;
    for (size_t i = 0; (diagnostic = hlslc_result_diagnostic(result, i)); i++) {
        if (diagnostic->path)
            buffer_format(buffer, "%s(%u,%u): ", diagnostic->path, diagnostic->line,
                          diagnostic->column);
        buffer_format(buffer, "%s: %s\n", severities[diagnostic->severity], diagnostic->message);
    }
}
