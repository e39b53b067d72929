/* Any bytes preprocess to text or to a clean error. */
#include "fuzz/input.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    hlslc_options *options = sealed_options(size % 2 ? HLSLC_DIALECT_GLSLANG : HLSLC_DIALECT_DXC);
    hlslc_options_set(options, HLSLC_OPTION_STAGE, size % 3 ? HLSLC_STAGE_PIXEL : HLSLC_STAGE_NONE);
    hlslc_options_set(options, HLSLC_OPTION_LAST_PHASE, HLSLC_PHASE_PREPROCESS);
    hlslc_options_request(options, HLSLC_TEXT_PREPROCESSED);
    hlslc_result *result = hlslc_compile(options, "main.hlsl", (const char *)data, size);
    check_verdict(result);
    hlslc_result_destroy(result);
    hlslc_options_destroy(options);
    return 0;
}
