/* Moving each kind of resource to the device and back. */
#include "gpu/resource.h"

#include <string.h>

static VkSampler create_sampler(const Gpu *gpu, const GpuResource *resource)
{
    VkFilter filter = resource->is_linear ? VK_FILTER_LINEAR : VK_FILTER_NEAREST;
    VkSamplerCreateInfo info = {.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                                .magFilter = filter,
                                .minFilter = filter,
                                .mipmapMode = resource->is_linear ? VK_SAMPLER_MIPMAP_MODE_LINEAR
                                                                  : VK_SAMPLER_MIPMAP_MODE_NEAREST,
                                .addressModeU = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
                                .addressModeV = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
                                .addressModeW = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
                                .compareEnable = resource->compares,
                                .compareOp = VK_COMPARE_OP_LESS,
                                .maxLod = VK_LOD_CLAMP_NONE};
    VkSampler sampler;
    GPU_CHECK(vkCreateSampler(gpu->device, &info, NULL, &sampler));
    return sampler;
}

static VkBufferView create_texel_view(const Gpu *gpu, VkBuffer buffer, VkFormat format)
{
    VkBufferViewCreateInfo info = {.sType = VK_STRUCTURE_TYPE_BUFFER_VIEW_CREATE_INFO,
                                   .buffer = buffer,
                                   .format = format,
                                   .range = VK_WHOLE_SIZE};
    VkBufferView view;
    GPU_CHECK(vkCreateBufferView(gpu->device, &info, NULL, &view));
    return view;
}

GpuUpload gpu_upload(const Gpu *gpu, const GpuResource *resource)
{
    GpuUpload upload = {0};
    VkDescriptorType type = resource->type;
    if (type == VK_DESCRIPTOR_TYPE_SAMPLER || type == VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER)
        upload.sampler = create_sampler(gpu, resource);
    if (type == VK_DESCRIPTOR_TYPE_SAMPLER)
        return upload;
    if (type == VK_DESCRIPTOR_TYPE_ACCELERATION_STRUCTURE_KHR) {
        upload.scene = gpu_scene_new(gpu, resource->bytes, resource->size);
        return upload;
    }
    upload.buffer = gpu_buffer_new(
        gpu, resource->bytes, resource->size,
        VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT |
            VK_BUFFER_USAGE_UNIFORM_TEXEL_BUFFER_BIT | VK_BUFFER_USAGE_STORAGE_TEXEL_BUFFER_BIT |
            VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT);
    if (resource->shape.levels) {
        bool is_storage = type == VK_DESCRIPTOR_TYPE_STORAGE_IMAGE;
        upload.image =
            gpu_image_new(gpu, &resource->shape, upload.buffer.buffer,
                          is_storage ? VK_IMAGE_USAGE_STORAGE_BIT : VK_IMAGE_USAGE_SAMPLED_BIT);
    } else if (resource->shape.format) {
        upload.texels = create_texel_view(gpu, upload.buffer.buffer, resource->shape.format);
    }
    return upload;
}

void gpu_download(const Gpu *gpu, const GpuResource *resource, const GpuUpload *upload)
{
    vkDestroySampler(gpu->device, upload->sampler, NULL);
    vkDestroyBufferView(gpu->device, upload->texels, NULL);
    if (upload->scene.top.handle)
        gpu_scene_free(gpu, &upload->scene);
    if (upload->image.image)
        gpu_image_finish(gpu, &resource->shape, upload->buffer.buffer, upload->image);
    if (upload->buffer.buffer) {
        memcpy(resource->bytes, upload->buffer.bytes, resource->size);
        gpu_buffer_free(gpu, upload->buffer);
    }
}
