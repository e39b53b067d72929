/* What a compilation leaves for its caller. It lives in the arena that it owns. */
#ifndef HLSLC_DRIVER_RESULT_H
#define HLSLC_DRIVER_RESULT_H

#include "base/compilation.h"
#include "base/text.h"
#include "driver/precompiled.h"
#include "driver/request.h"

enum { TEXT_COUNT = HLSLC_TEXT_TIMES + 1 };

struct hlslc_result {
    Arena arena;
    Request request;
    Compilation compilation;
    Precompiled *header; /* Borrowed until the result is complete. */
    hlslc_phase phase;
    const char *path;
    Words words;
    const hlslc_reflection *reflection;
    const char *texts[TEXT_COUNT];
    Strings dependencies;
    VEC(hlslc_diagnostic) diagnostics;
};

/* Makes a result and calls `work` on it, which may be abandoned at a fatal error. Gives null if
 * memory runs out. */
hlslc_result *result_produce(const hlslc_options *options,
                             void (*work)(hlslc_result *result, const void *input),
                             const void *input);

#endif
