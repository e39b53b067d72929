/* Describing a shader's resources to Vulkan. */
#include "gpu/bindings.h"

#include <assert.h>

/* Its position in its array of descriptors. */
static uint32_t array_element(const GpuInputs *inputs, uint32_t index)
{
    const GpuResource *resources = inputs->resources;
    uint32_t first = index;
    while (first && resources[first - 1].set == resources[index].set &&
           resources[first - 1].binding == resources[index].binding)
        first--;
    return index - first;
}

static VkDescriptorSetLayout create_set_layout(const Gpu *gpu, const GpuInputs *inputs,
                                               uint32_t set)
{
    VkDescriptorSetLayoutBinding entries[GPU_MAX_RESOURCES];
    uint32_t count = 0;
    for (uint32_t i = 0; i < inputs->resource_count; i++) {
        const GpuResource *resource = &inputs->resources[i];
        if (resource->set != set)
            continue;
        uint32_t element = array_element(inputs, i);
        count += !element;
        entries[count - 1] = (VkDescriptorSetLayoutBinding){.binding = resource->binding,
                                                            .descriptorType = resource->type,
                                                            .descriptorCount = element + 1,
                                                            .stageFlags = VK_SHADER_STAGE_ALL};
    }
    VkDescriptorSetLayoutCreateInfo info = {.sType =
                                                VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                            .bindingCount = count,
                                            .pBindings = entries};
    VkDescriptorSetLayout layout;
    GPU_CHECK(vkCreateDescriptorSetLayout(gpu->device, &info, NULL, &layout));
    return layout;
}

static void create_layout(const Gpu *gpu, GpuBindings *bindings)
{
    for (uint32_t set = 0; set < GPU_MAX_SETS; set++)
        bindings->set_layouts[set] = create_set_layout(gpu, bindings->inputs, set);
    VkPushConstantRange range = {VK_SHADER_STAGE_ALL, 0, bindings->inputs->push_constant_size};
    VkPipelineLayoutCreateInfo info = {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                       .setLayoutCount = GPU_MAX_SETS,
                                       .pSetLayouts = bindings->set_layouts,
                                       .pushConstantRangeCount = range.size != 0,
                                       .pPushConstantRanges = &range};
    GPU_CHECK(vkCreatePipelineLayout(gpu->device, &info, NULL, &bindings->layout));
}

static void allocate_sets(const Gpu *gpu, GpuBindings *bindings)
{
    const GpuInputs *inputs = bindings->inputs;
    VkDescriptorPoolSize sizes[GPU_MAX_RESOURCES];
    for (uint32_t i = 0; i < inputs->resource_count; i++)
        sizes[i] = (VkDescriptorPoolSize){inputs->resources[i].type, 1};
    VkDescriptorPoolCreateInfo pool = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                       .maxSets = GPU_MAX_SETS,
                                       .poolSizeCount = inputs->resource_count,
                                       .pPoolSizes = sizes};
    GPU_CHECK(vkCreateDescriptorPool(gpu->device, &pool, NULL, &bindings->pool));
    VkDescriptorSetAllocateInfo sets = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                        .descriptorPool = bindings->pool,
                                        .descriptorSetCount = GPU_MAX_SETS,
                                        .pSetLayouts = bindings->set_layouts};
    GPU_CHECK(vkAllocateDescriptorSets(gpu->device, &sets, bindings->sets));
}

static void upload(const Gpu *gpu, GpuBindings *bindings, uint32_t index)
{
    const GpuResource *resource = &bindings->inputs->resources[index];
    GpuUpload *held = &bindings->uploads[index];
    *held = gpu_upload(gpu, resource);
    VkDescriptorBufferInfo buffer = {held->buffer.buffer, 0, VK_WHOLE_SIZE};
    VkDescriptorImageInfo image = {held->sampler, held->image.view, VK_IMAGE_LAYOUT_GENERAL};
    VkWriteDescriptorSetAccelerationStructureKHR scene = {
        .sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET_ACCELERATION_STRUCTURE_KHR,
        .accelerationStructureCount = 1,
        .pAccelerationStructures = &held->scene.top.handle};
    VkWriteDescriptorSet write = {.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                  .pNext = held->scene.top.handle ? &scene : NULL,
                                  .dstSet = bindings->sets[resource->set],
                                  .dstBinding = resource->binding,
                                  .dstArrayElement = array_element(bindings->inputs, index),
                                  .descriptorCount = 1,
                                  .descriptorType = resource->type,
                                  .pImageInfo = &image,
                                  .pBufferInfo = &buffer,
                                  .pTexelBufferView = &held->texels};
    vkUpdateDescriptorSets(gpu->device, 1, &write, 0, NULL);
}

void gpu_bindings_create(const Gpu *gpu, const GpuInputs *inputs, GpuBindings *bindings)
{
    assert(inputs->resource_count <= GPU_MAX_RESOURCES);
    *bindings = (GpuBindings){.inputs = inputs};
    create_layout(gpu, bindings);
    allocate_sets(gpu, bindings);
    for (uint32_t i = 0; i < inputs->resource_count; i++)
        upload(gpu, bindings, i);
}

void gpu_bindings_bind(const Gpu *gpu, const GpuBindings *bindings, VkPipelineBindPoint point)
{
    const GpuInputs *inputs = bindings->inputs;
    vkCmdBindDescriptorSets(gpu->commands, point, bindings->layout, 0, GPU_MAX_SETS, bindings->sets,
                            0, NULL);
    if (inputs->push_constant_size)
        vkCmdPushConstants(gpu->commands, bindings->layout, VK_SHADER_STAGE_ALL, 0,
                           inputs->push_constant_size, inputs->push_constants);
}

void gpu_bindings_finish(const Gpu *gpu, GpuBindings *bindings)
{
    for (uint32_t i = 0; i < bindings->inputs->resource_count; i++)
        gpu_download(gpu, &bindings->inputs->resources[i], &bindings->uploads[i]);
    vkDestroyDescriptorPool(gpu->device, bindings->pool, NULL);
    vkDestroyPipelineLayout(gpu->device, bindings->layout, NULL);
    for (uint32_t set = 0; set < GPU_MAX_SETS; set++)
        vkDestroyDescriptorSetLayout(gpu->device, bindings->set_layouts[set], NULL);
}
