/* Creating images, and copying their levels. */
#include "gpu/image.h"

static VkImageAspectFlags aspect_of(const GpuImageShape *shape)
{
    return shape->format == VK_FORMAT_D32_SFLOAT ? VK_IMAGE_ASPECT_DEPTH_BIT
                                                 : VK_IMAGE_ASPECT_COLOR_BIT;
}

static uint32_t length_at(uint32_t length, uint32_t level)
{
    return length >> level ? length >> level : 1;
}

static VkBufferImageCopy region_of(const GpuImageShape *shape, uint32_t level)
{
    VkBufferImageCopy region = {.imageSubresource = {aspect_of(shape), level, 0, shape->layers}};
    VkExtent3D *extent = &region.imageExtent;
    for (uint32_t i = 0; i <= level; i++) {
        region.bufferOffset += (VkDeviceSize)extent->width * extent->height * extent->depth *
                               shape->layers * shape->texel_size;
        *extent =
            (VkExtent3D){length_at(shape->extent.width, i), length_at(shape->extent.height, i),
                         length_at(shape->extent.depth, i)};
    }
    return region;
}

size_t gpu_image_size(const GpuImageShape *shape)
{
    return (size_t)region_of(shape, shape->levels).bufferOffset;
}

static VkImage create_image(const Gpu *gpu, const GpuImageShape *shape, VkImageUsageFlags usage)
{
    static const VkImageType types[] = {[VK_IMAGE_VIEW_TYPE_1D] = VK_IMAGE_TYPE_1D,
                                        [VK_IMAGE_VIEW_TYPE_1D_ARRAY] = VK_IMAGE_TYPE_1D,
                                        [VK_IMAGE_VIEW_TYPE_2D] = VK_IMAGE_TYPE_2D,
                                        [VK_IMAGE_VIEW_TYPE_2D_ARRAY] = VK_IMAGE_TYPE_2D,
                                        [VK_IMAGE_VIEW_TYPE_CUBE] = VK_IMAGE_TYPE_2D,
                                        [VK_IMAGE_VIEW_TYPE_CUBE_ARRAY] = VK_IMAGE_TYPE_2D,
                                        [VK_IMAGE_VIEW_TYPE_3D] = VK_IMAGE_TYPE_3D};
    bool is_cube =
        shape->type == VK_IMAGE_VIEW_TYPE_CUBE || shape->type == VK_IMAGE_VIEW_TYPE_CUBE_ARRAY;
    VkImageCreateInfo info = {.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                              .flags = is_cube ? VK_IMAGE_CREATE_CUBE_COMPATIBLE_BIT : 0,
                              .imageType = types[shape->type],
                              .format = shape->format,
                              .extent = shape->extent,
                              .mipLevels = shape->levels,
                              .arrayLayers = shape->layers,
                              .samples = VK_SAMPLE_COUNT_1_BIT,
                              .usage = usage | VK_IMAGE_USAGE_TRANSFER_SRC_BIT |
                                       VK_IMAGE_USAGE_TRANSFER_DST_BIT};
    VkImage image;
    GPU_CHECK(vkCreateImage(gpu->device, &info, NULL, &image));
    return image;
}

GpuImage gpu_image_new(const Gpu *gpu, const GpuImageShape *shape, VkBuffer texels,
                       VkImageUsageFlags usage)
{
    GpuImage image = {.image = create_image(gpu, shape, usage)};
    VkMemoryRequirements requirements;
    vkGetImageMemoryRequirements(gpu->device, image.image, &requirements);
    image.memory = gpu_allocate(gpu, requirements);
    GPU_CHECK(vkBindImageMemory(gpu->device, image.image, image.memory, 0));
    VkImageSubresourceRange whole = {aspect_of(shape), 0, shape->levels, 0, shape->layers};
    VkImageViewCreateInfo view = {.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                  .image = image.image,
                                  .viewType = shape->type,
                                  .format = shape->format,
                                  .subresourceRange = whole};
    GPU_CHECK(vkCreateImageView(gpu->device, &view, NULL, &image.view));

    gpu_begin(gpu);
    VkImageMemoryBarrier to_general = {.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                       .dstAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT,
                                       .newLayout = VK_IMAGE_LAYOUT_GENERAL,
                                       .image = image.image,
                                       .subresourceRange = whole};
    vkCmdPipelineBarrier(gpu->commands, VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT,
                         VK_PIPELINE_STAGE_TRANSFER_BIT, 0, 0, NULL, 0, NULL, 1, &to_general);
    for (uint32_t level = 0; level < shape->levels; level++) {
        VkBufferImageCopy region = region_of(shape, level);
        vkCmdCopyBufferToImage(gpu->commands, texels, image.image, VK_IMAGE_LAYOUT_GENERAL, 1,
                               &region);
    }
    gpu_submit(gpu);
    return image;
}

void gpu_image_finish(const Gpu *gpu, const GpuImageShape *shape, VkBuffer texels, GpuImage image)
{
    gpu_begin(gpu);
    for (uint32_t level = 0; level < shape->levels; level++) {
        VkBufferImageCopy region = region_of(shape, level);
        vkCmdCopyImageToBuffer(gpu->commands, image.image, VK_IMAGE_LAYOUT_GENERAL, texels, 1,
                               &region);
    }
    gpu_submit(gpu);
    vkDestroyImageView(gpu->device, image.view, NULL);
    vkDestroyImage(gpu->device, image.image, NULL);
    vkFreeMemory(gpu->device, image.memory, NULL);
}
