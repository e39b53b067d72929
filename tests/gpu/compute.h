/* Running a compute shader once. */
#ifndef HLSLC_TESTS_GPU_COMPUTE_H
#define HLSLC_TESTS_GPU_COMPUTE_H

#include "gpu/bindings.h"

typedef struct {
    const uint32_t *words;
    size_t word_count;
    const char *entry_point;
    const VkSpecializationInfo *specialization; /* Or null. */
} GpuShader;

/* The caller destroys its `module`. */
VkPipelineShaderStageCreateInfo gpu_stage_new(const Gpu *gpu, const GpuShader *shader,
                                              VkShaderStageFlagBits stage);

/* False if the driver refuses the shader. */
bool gpu_dispatch(const Gpu *gpu, const GpuShader *shader, const GpuInputs *inputs,
                  const uint32_t groups[3]);

#endif
