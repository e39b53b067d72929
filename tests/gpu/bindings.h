/* The resources that a shader is given, and the descriptor sets that hold them. */
#ifndef HLSLC_TESTS_GPU_BINDINGS_H
#define HLSLC_TESTS_GPU_BINDINGS_H

#include "gpu/resource.h"

enum { GPU_MAX_SETS = 4, GPU_MAX_RESOURCES = 32 };

typedef struct {
    /* The elements of an array of descriptors are resources in a row with one binding. */
    const GpuResource *resources;
    uint32_t resource_count;
    const void *push_constants;
    uint32_t push_constant_size;
} GpuInputs;

typedef struct {
    const GpuInputs *inputs;
    GpuUpload uploads[GPU_MAX_RESOURCES];
    VkDescriptorSetLayout set_layouts[GPU_MAX_SETS];
    VkDescriptorSet sets[GPU_MAX_SETS];
    VkDescriptorPool pool;
    VkPipelineLayout layout;
} GpuBindings;

void gpu_bindings_create(const Gpu *gpu, const GpuInputs *inputs, GpuBindings *bindings);
void gpu_bindings_bind(const Gpu *gpu, const GpuBindings *bindings, VkPipelineBindPoint point);
/* Copies each resource's contents back to its `bytes`, and frees everything. */
void gpu_bindings_finish(const Gpu *gpu, GpuBindings *bindings);

#endif
