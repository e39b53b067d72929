/* Compiles a shader from memory, with a header that the program supplies. */
#include <hlslc/hlslc.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char shader[] = "#include \"tint.hlsli\"\n"
                             "float4 main(float4 color : COLOR) : SV_Target\n"
                             "{\n"
                             "    return color * tint * BRIGHTNESS;\n"
                             "}\n";

static hlslc_file_status read_header(void *user, const char *path, const char **bytes, size_t *size)
{
    (void)user;
    if (strcmp(path, "tint.hlsli") != 0)
        return HLSLC_FILE_ABSENT;
    *bytes = "cbuffer Material : register(b2) { float4 tint; }";
    *size = strlen(*bytes);
    return HLSLC_FILE_FOUND;
}

int main(void)
{
    hlslc_options *options = hlslc_options_create(HLSLC_DIALECT_DXC, NULL);
    hlslc_options_set(options, HLSLC_OPTION_STAGE, HLSLC_STAGE_PIXEL);
    hlslc_options_define(options, "BRIGHTNESS", "1.5");
    hlslc_options_set_include_callback(options, read_header, NULL);

    hlslc_result *result = hlslc_compile(options, "tint.hlsl", shader, strlen(shader));
    (void)fputs(hlslc_result_text(result, HLSLC_TEXT_MESSAGES), stderr);
    size_t count;
    const uint32_t *words = hlslc_result_words(result, &count);
    if (words)
        printf("%lu words of SPIR-V\n", (unsigned long)count);
    int status = words ? EXIT_SUCCESS : EXIT_FAILURE;

    hlslc_result_destroy(result);
    hlslc_options_destroy(options);
    return status;
}
