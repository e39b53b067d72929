/* Drawing once into a small target of floats. */
#ifndef HLSLC_TESTS_GPU_DRAW_H
#define HLSLC_TESTS_GPU_DRAW_H

#include "gpu/bindings.h"

enum { GPU_TARGET_SIZE = 8, GPU_MAX_STAGES = 5 };

typedef struct {
    float pixels[GPU_TARGET_SIZE][GPU_TARGET_SIZE][4];
} GpuTarget;

typedef struct {
    GpuShader shaders[GPU_MAX_STAGES];
    VkShaderStageFlagBits stages[GPU_MAX_STAGES];
    uint32_t stage_count;
    VkPrimitiveTopology topology;
    uint32_t patch_size, vertex_count, instance_count;
    uint32_t groups[3]; /* With a mesh shader. */
} GpuDraw;

bool gpu_draw_has_mesh(const GpuDraw *draw);
/* Draws over what `target` holds. */
void gpu_draw(const Gpu *gpu, const GpuDraw *draw, const GpuInputs *inputs, GpuTarget *target);

#endif
