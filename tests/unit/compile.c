/* Short ways to compile, and to check what came of it. */
#include "unit/compile.h"

#include <stdlib.h>
#include <string.h>

hlslc_options *compute_options(hlslc_dialect dialect, const hlslc_allocator *allocator)
{
    hlslc_options *options = hlslc_options_create(dialect, allocator);
    hlslc_options_set(options, HLSLC_OPTION_STAGE, HLSLC_STAGE_COMPUTE);
    return options;
}

hlslc_options *preprocess_options(hlslc_dialect dialect)
{
    hlslc_options *options = compute_options(dialect, NULL);
    hlslc_options_set(options, HLSLC_OPTION_LAST_PHASE, HLSLC_PHASE_PREPROCESS);
    hlslc_options_request(options, HLSLC_TEXT_PREPROCESSED);
    return options;
}

hlslc_result *compile_text(const hlslc_options *options, const char *source)
{
    return hlslc_compile(options, "main.hlsl", source, strlen(source));
}

const char *messages_of(const hlslc_result *result)
{
    return hlslc_result_text(result, HLSLC_TEXT_MESSAGES);
}

void assert_succeeded(const hlslc_result *result)
{
    if (hlslc_result_status(result) != HLSLC_SUCCESS)
        fail_msg("the compilation failed:\n%s", messages_of(result));
}

void assert_failed_with(const hlslc_result *result, const char *message)
{
    assert_contains(messages_of(result), message);
    assert_int_equal(hlslc_result_status(result), HLSLC_FAILURE);
}

void assert_preprocessed(const hlslc_result *result, const char *expected)
{
    assert_succeeded(result);
    const char *text = hlslc_result_text(result, HLSLC_TEXT_PREPROCESSED);
    char *squeezed = test_calloc(strlen(text) + 1, 1);
    size_t length = 0;
    for (const char *next = text; *(next += strspn(next, " \n"));) {
        bool is_marker = !strncmp(next, "#line ", strlen("#line "));
        size_t size = strcspn(next, is_marker ? "\n" : " \n");
        if (!is_marker) {
            if (length)
                squeezed[length++] = ' ';
            memcpy(squeezed + length, next, size);
            length += size;
        }
        next += size;
    }
    assert_string_equal(squeezed, expected);
    test_free(squeezed);
}

bool have_same_words(const hlslc_result *result, const hlslc_result *other)
{
    size_t count = 0;
    size_t other_count = 0;
    const uint32_t *words = hlslc_result_words(result, &count);
    const uint32_t *other_words = hlslc_result_words(other, &other_count);
    return count && count == other_count && !memcmp(words, other_words, count * sizeof *words);
}

/* The memory is not zeroed, as a user's need not be. */
static void *allocate(void *user, size_t size)
{
    Heap *heap = user;
    if (heap->count++ == heap->failing)
        return NULL;
    heap->live++;
    return memset(malloc(size), 0xA5, size);
}

static void release(void *user, void *memory)
{
    ((Heap *)user)->live--;
    free(memory);
}

hlslc_allocator failing_allocator(Heap *heap)
{
    return (hlslc_allocator){allocate, release, heap};
}
