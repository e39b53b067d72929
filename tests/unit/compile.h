/* Compiling through the public interface, for tests. */
#ifndef HLSLC_TESTS_UNIT_COMPILE_H
#define HLSLC_TESTS_UNIT_COMPILE_H

#include "hlslc/hlslc.h"
#include "unit/unit.h"

/* For a compute shader. */
hlslc_options *compute_options(hlslc_dialect dialect, const hlslc_allocator *allocator);
/* For preprocessed text alone. */
hlslc_options *preprocess_options(hlslc_dialect dialect);
/* Compiles `source` as main.hlsl. */
hlslc_result *compile_text(const hlslc_options *options, const char *source);

const char *messages_of(const hlslc_result *result);
void assert_succeeded(const hlslc_result *result);
void assert_failed_with(const hlslc_result *result, const char *message);
/* Compares the preprocessed text, without #line and with each run of white space as one space. */
void assert_preprocessed(const hlslc_result *result, const char *expected);
bool have_same_words(const hlslc_result *result, const hlslc_result *other);

typedef struct {
    unsigned count, failing, live;
} Heap;

/* It refuses the allocation whose number is `heap->failing`. */
hlslc_allocator failing_allocator(Heap *heap);

#endif
