/* Images, filled from a buffer and read back into it. They stay in the general layout. */
#ifndef HLSLC_TESTS_GPU_IMAGE_H
#define HLSLC_TESTS_GPU_IMAGE_H

#include "gpu/device.h"

typedef struct {
    VkFormat format;
    uint32_t texel_size;
    VkImageViewType type;
    VkExtent3D extent;
    uint32_t layers, levels;
} GpuImageShape;

typedef struct {
    VkImage image;
    VkDeviceMemory memory;
    VkImageView view;
} GpuImage;

/* The bytes of all levels, one after another. */
size_t gpu_image_size(const GpuImageShape *shape);
GpuImage gpu_image_new(const Gpu *gpu, const GpuImageShape *shape, VkBuffer texels,
                       VkImageUsageFlags usage);
/* Copies the image to `texels`, and frees it. */
void gpu_image_finish(const Gpu *gpu, const GpuImageShape *shape, VkBuffer texels, GpuImage image);

#endif
