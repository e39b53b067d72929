/* A precompiled header changes no result. The input is cut at line ends into a prelude, a header
 * and the rest, and the cache has met the header before, also without the prelude. */
#include "fuzz/input.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FILLER_TOKEN_COUNT = 1000 }; /* A smaller header is not precompiled. */

static hlslc_file_status read_header(void *header, const char *path, const char **bytes,
                                     size_t *size)
{
    *bytes = header;
    *size = strlen(header);
    return strcmp(path, "header.h") == 0 ? HLSLC_FILE_FOUND : HLSLC_FILE_ABSENT;
}

/* The size of the lines of `text` that begin in its first `size` bytes. */
static int size_of_lines(const char *text, size_t size)
{
    if (!size)
        return 0;
    const char *end = strchr(text + size - 1, '\n');
    return (int)(end ? (size_t)(end + 1 - text) : strlen(text));
}

static void require_alike(const hlslc_result *result, const hlslc_result *expected)
{
    const char *messages = hlslc_result_text(result, HLSLC_TEXT_MESSAGES);
    require(!strcmp(messages, hlslc_result_text(expected, HLSLC_TEXT_MESSAGES)),
            "the messages are the same", messages);
    size_t count = 0, expected_count = 0;
    const uint32_t *words = hlslc_result_words(result, &count);
    const uint32_t *expected_words = hlslc_result_words(expected, &expected_count);
    require(count == expected_count &&
                (!count || !memcmp(words, expected_words, count * sizeof *words)),
            "the module is the same", messages);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = input_text(data, size);
    size_t length = strlen(text);
    int prelude_size = size_of_lines(text, length * (size % 3) / 8);
    const char *header_start = text + prelude_size;
    int header_size = size_of_lines(header_start, strlen(header_start) * (1 + size % 7) / 7);
    char filler[FILLER_TOKEN_COUNT + 1] = {0};
    memset(filler, ';', FILLER_TOKEN_COUNT);
    char *header = NULL, *source = NULL;
    if (asprintf(&header, "%s\n%.*s", filler, header_size, header_start) < 0 ||
        asprintf(&source, "%.*s#include \"header.h\"\n%s", prelude_size, text,
                 header_start + header_size) < 0)
        abort();

    hlslc_options *options = sealed_options(size % 2 ? HLSLC_DIALECT_GLSLANG : HLSLC_DIALECT_DXC);
    hlslc_options_set(options, HLSLC_OPTION_STAGE,
                      strstr(text, "numthreads") ? HLSLC_STAGE_COMPUTE : HLSLC_STAGE_PIXEL);
    hlslc_options_set_include_callback(options, read_header, header);
    hlslc_result *expected = hlslc_compile(options, "main.hlsl", source, strlen(source));
    hlslc_cache *cache = hlslc_cache_create(NULL);
    hlslc_options_set_cache(options, cache);
    for (unsigned round = 0; round < 4; round++) {
        const char *start = round < 2 ? source + prelude_size : source;
        hlslc_result *result = hlslc_compile(options, "main.hlsl", start, strlen(start));
        if (start == source)
            require_alike(result, expected);
        hlslc_result_destroy(result);
    }
    hlslc_cache_destroy(cache);
    hlslc_result_destroy(expected);
    hlslc_options_destroy(options);
    free(source);
    free(header);
    free(text);
    return 0;
}
