/* The public check across a pipeline's stages: a compilation that has only diagnostics. */
#include "driver/result.h"
#include "reflect/reflect.h"

typedef struct {
    const hlslc_result *const *items;
    size_t count;
} Shaders;

static void check(hlslc_result *result, const void *input)
{
    const Shaders *shaders = input;
    const hlslc_reflection **reflections =
        ARENA_ARRAY(&result->arena, const hlslc_reflection *, shaders->count);
    const char **paths = ARENA_ARRAY(&result->arena, const char *, shaders->count);
    result->phase = HLSLC_PHASE_LINK;
    for (size_t i = 0; i < shaders->count; i++) {
        reflections[i] = hlslc_result_reflection(shaders->items[i]);
        if (!reflections[i])
            report_fatal(&result->compilation, 0,
                         "the pipeline's shader %lu failed, or was compiled without reflection",
                         (unsigned long)i);
        paths[i] = shaders->items[i]->path;
    }
    pipeline_check(&result->compilation, reflections, paths, shaders->count);
}

hlslc_result *hlslc_check_pipeline(const hlslc_options *options, const hlslc_result *const *shaders,
                                   size_t count)
{
    return result_produce(options, check, &(Shaders){shaders, count});
}
