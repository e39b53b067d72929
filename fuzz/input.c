/* Inputs, options and the property that every compilation has. */
#include "fuzz/input.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void require(bool condition, const char *property, const char *detail)
{
    if (condition)
        return;
    (void)fprintf(stderr, "FINDING: %s: %s\n", property, detail);
    abort();
}

char *input_text(const uint8_t *data, size_t size)
{
    char *text = calloc(size + 1, 1);
    if (!text)
        abort();
    return memcpy(text, data, size);
}

static hlslc_file_status serve(void *user, const char *path, const char **bytes, size_t *size)
{
    static const char header[] = "#ifndef A_H\n#define A_H\n#define A(x, ...) x##__VA_ARGS__\n"
                                 "float a(float b) { return b; }\n#endif\n";
    (void)user;
    *bytes = header;
    *size = sizeof header - 1;
    return strcmp(path, "a.h") ? HLSLC_FILE_ABSENT : HLSLC_FILE_FOUND;
}

hlslc_options *sealed_options(hlslc_dialect dialect)
{
    hlslc_options *options = hlslc_options_create(dialect, NULL);
    hlslc_options_set_include_callback(options, serve, NULL);
    hlslc_options_request(options, HLSLC_TEXT_MESSAGES_JSON);
    return options;
}

bool check_verdict(const hlslc_result *result)
{
    /* The preprocessor has no internal errors, and its #error can say anything. */
    bool may_be_internal = hlslc_result_phase(result) > HLSLC_PHASE_PREPROCESS;
    bool has_error = false;
    const hlslc_diagnostic *diagnostic = NULL;
    for (size_t i = 0; (diagnostic = hlslc_result_diagnostic(result, i)); i++) {
        has_error |= diagnostic->severity == HLSLC_ERROR;
        require(!may_be_internal || diagnostic->severity != HLSLC_ERROR ||
                    strstr(diagnostic->message, "internal error") != diagnostic->message,
                "an internal error", diagnostic->message);
    }
    require(hlslc_result_status(result) == (has_error ? HLSLC_FAILURE : HLSLC_SUCCESS),
            "the status disagrees with the messages",
            hlslc_result_text(result, HLSLC_TEXT_MESSAGES));
    return !has_error;
}
