/* What a descriptor can hold, on the host and on the device. */
#ifndef HLSLC_TESTS_GPU_RESOURCE_H
#define HLSLC_TESTS_GPU_RESOURCE_H

#include "gpu/image.h"
#include "gpu/scene.h"

typedef struct {
    uint32_t set, binding;
    VkDescriptorType type;
    void *bytes; /* What it holds before the run, and then what it holds after. */
    size_t size;
    GpuImageShape shape;      /* A texel buffer has only the format. */
    bool is_linear, compares; /* Of a sampler. */
} GpuResource;

/* The handles that do not apply are null. */
typedef struct {
    GpuBuffer buffer;
    VkBufferView texels;
    GpuImage image;
    VkSampler sampler;
    GpuScene scene;
} GpuUpload;

GpuUpload gpu_upload(const Gpu *gpu, const GpuResource *resource);
/* Copies the contents back to the resource's `bytes`, and frees the upload. */
void gpu_download(const Gpu *gpu, const GpuResource *resource, const GpuUpload *upload);

#endif
