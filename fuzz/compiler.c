/* Any bytes compile to a clean error, or to a module that SPIRV-Tools' validator accepts. Words in
 * the first line choose the options, so that the shader tests serve as seeds. */
#include "fuzz/input.h"

#include <spirv-tools/libspirv.h>
#include <stdlib.h>
#include <string.h>

static const struct {
    const char *word;
    hlslc_option option;
    uint32_t value;
} settings[] = {
    {"vs_", HLSLC_OPTION_STAGE, HLSLC_STAGE_VERTEX},
    {"hs_", HLSLC_OPTION_STAGE, HLSLC_STAGE_HULL},
    {"ds_", HLSLC_OPTION_STAGE, HLSLC_STAGE_DOMAIN},
    {"gs_", HLSLC_OPTION_STAGE, HLSLC_STAGE_GEOMETRY},
    {"ps_", HLSLC_OPTION_STAGE, HLSLC_STAGE_PIXEL},
    {"as_", HLSLC_OPTION_STAGE, HLSLC_STAGE_AMPLIFICATION},
    {"ms_", HLSLC_OPTION_STAGE, HLSLC_STAGE_MESH},
    {"lib_", HLSLC_OPTION_STAGE, HLSLC_STAGE_LIBRARY},
    {"vert", HLSLC_OPTION_STAGE, HLSLC_STAGE_VERTEX},
    {"tesc", HLSLC_OPTION_STAGE, HLSLC_STAGE_HULL},
    {"tese", HLSLC_OPTION_STAGE, HLSLC_STAGE_DOMAIN},
    {"geom", HLSLC_OPTION_STAGE, HLSLC_STAGE_GEOMETRY},
    {"frag", HLSLC_OPTION_STAGE, HLSLC_STAGE_PIXEL},
    {"vulkan1.0", HLSLC_OPTION_VULKAN_VERSION, 10},
    {"vulkan1.2", HLSLC_OPTION_VULKAN_VERSION, 12},
    {"vulkan1.3", HLSLC_OPTION_VULKAN_VERSION, 13},
    {"universal", HLSLC_OPTION_VULKAN_VERSION, 0},
    {"universal", HLSLC_OPTION_SPIRV_VERSION, 15},
    {"2018", HLSLC_OPTION_HLSL_VERSION, 2018},
    {"202x", HLSLC_OPTION_HLSL_VERSION, 2029},
    {"16bit", HLSLC_OPTION_16BIT_TYPES, 1},
    {"dx9", HLSLC_OPTION_DX9_COMPATIBLE, 1},
    {"Zpr", HLSLC_OPTION_ROW_MAJOR, 1},
    {"dx-layout", HLSLC_OPTION_PACKING, HLSLC_PACKING_DX},
    {"gl-layout", HLSLC_OPTION_PACKING, HLSLC_PACKING_GL},
    {"scalar-layout", HLSLC_OPTION_PACKING, HLSLC_PACKING_SCALAR},
    {"flatten", HLSLC_OPTION_FLATTEN_RESOURCE_ARRAYS, 1},
    {"reflect", HLSLC_OPTION_REFLECT_DECORATIONS, 1},
    {"memory-model", HLSLC_OPTION_VULKAN_MEMORY_MODEL, 1},
    {"debug", HLSLC_OPTION_DEBUG,
     HLSLC_DEBUG_FILE | HLSLC_DEBUG_SOURCE | HLSLC_DEBUG_LINE | HLSLC_DEBUG_RICH |
         HLSLC_DEBUG_VULKAN},
};

static hlslc_options *options_from(char *line)
{
    bool is_glslang = strstr(line, "glsl");
    hlslc_options *options = sealed_options(is_glslang ? HLSLC_DIALECT_GLSLANG : HLSLC_DIALECT_DXC);
    hlslc_options_set(options, HLSLC_OPTION_STAGE, HLSLC_STAGE_COMPUTE);
    hlslc_options_set(options, HLSLC_OPTION_SHADER_MODEL, 68);
    hlslc_options_set(options, HLSLC_OPTION_VULKAN_VERSION, 11);
    hlslc_options_set(options, HLSLC_OPTION_AUTO_MAP_BINDINGS, is_glslang);
    hlslc_options_set(options, HLSLC_OPTION_AUTO_MAP_LOCATIONS, is_glslang);
    for (size_t i = 0; i < sizeof settings / sizeof *settings; i++)
        if (strstr(line, settings[i].word))
            hlslc_options_set(options, settings[i].option, settings[i].value);
    char *entry = strcasestr(line, "-E ");
    if (entry) {
        entry += strlen("-E ");
        entry[strcspn(entry, " \r")] = '\0';
        hlslc_options_set_text(options, HLSLC_OPTION_ENTRY_POINT, entry);
    }
    return options;
}

static void validate(const hlslc_result *result, bool is_universal)
{
    static const spv_target_env environments[] = {
        SPV_ENV_VULKAN_1_0,           SPV_ENV_VULKAN_1_1, SPV_ENV_VULKAN_1_1, SPV_ENV_VULKAN_1_1,
        SPV_ENV_VULKAN_1_1_SPIRV_1_4, SPV_ENV_VULKAN_1_2, SPV_ENV_VULKAN_1_3};
    size_t count = 0;
    const uint32_t *words = hlslc_result_words(result, &count);
    spv_const_binary_t module = {words, count};
    spv_context context = spvContextCreate(is_universal ? SPV_ENV_UNIVERSAL_1_5
                                                        : environments[module.code[1] >> 8 & 0xFF]);
    /* The loosest layout rules, since a shader may place its own members. */
    spv_validator_options options = spvValidatorOptionsCreate();
    spvValidatorOptionsSetScalarBlockLayout(options, true);
    spv_diagnostic diagnostic = NULL;
    bool is_valid = spvValidateWithOptions(context, options, &module, &diagnostic) == SPV_SUCCESS;
    require(is_valid, "invalid SPIR-V", diagnostic ? diagnostic->error : "");
    spvDiagnosticDestroy(diagnostic);
    spvValidatorOptionsDestroy(options);
    spvContextDestroy(context);
}

/* With inline SPIR-V, the shader's author answers for what the module means. */
static bool has_inline_spirv(const uint8_t *data, size_t size)
{
    return memmem(data, size, "ext_", strlen("ext_")) ||
           memmem(data, size, "Spirv", strlen("Spirv"));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *line = input_text(data, size);
    line[strcspn(line, "\n")] = '\0';
    bool is_universal = strstr(line, "universal");
    hlslc_options *options = options_from(line);
    free(line);
    for (uint32_t optimize = 0; optimize < 2; optimize++) {
        hlslc_options_set(options, HLSLC_OPTION_OPTIMIZE, optimize);
        if (optimize)
            for (hlslc_text text = HLSLC_TEXT_TREE; text < HLSLC_TEXT_TIMES; text++)
                hlslc_options_request(options, text);
        hlslc_result *result = hlslc_compile(options, "main.hlsl", (const char *)data, size);
        if (check_verdict(result) && !has_inline_spirv(data, size))
            validate(result, is_universal);
        bool reached_the_optimiser = hlslc_result_phase(result) >= HLSLC_PHASE_OPTIMIZE;
        hlslc_result_destroy(result);
        if (!reached_the_optimiser)
            break;
    }
    hlslc_options_destroy(options);
    return 0;
}
