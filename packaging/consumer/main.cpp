// Succeeds if the library makes the same module at run time as the build put in a header.
#include "tint.ps.h"

#include <hlslc/hlslc.h>

#include <cstring>

int main()
{
    hlslc_options *options = hlslc_options_create(HLSLC_DIALECT_DXC, nullptr);
    hlslc_options_set(options, HLSLC_OPTION_STAGE, HLSLC_STAGE_PIXEL);
    hlslc_options_set(options, HLSLC_OPTION_SHADER_MODEL, 65);
    hlslc_options_set_text(options, HLSLC_OPTION_INCLUDE_FOLDER, "shared headers");
    hlslc_result *result = hlslc_compile(options, "shaders/tint.ps.hlsl", nullptr, 0);
    size_t count = 0;
    const uint32_t *words = hlslc_result_words(result, &count);
    bool is_same = count * sizeof *words == sizeof tint_ps_spv &&
                   std::memcmp(words, tint_ps_spv, sizeof tint_ps_spv) == 0;
    hlslc_result_destroy(result);
    hlslc_options_destroy(options);
    return is_same ? 0 : 1;
}
