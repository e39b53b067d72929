/* Building the two levels of an acceleration structure. */
#include "gpu/scene.h"

enum {
    VERTEX_SIZE = 3 * sizeof(float),
    BUFFER_USAGE = VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT |
                   VK_BUFFER_USAGE_ACCELERATION_STRUCTURE_STORAGE_BIT_KHR |
                   VK_BUFFER_USAGE_ACCELERATION_STRUCTURE_BUILD_INPUT_READ_ONLY_BIT_KHR
};

static VkDeviceAddress address_of(const Gpu *gpu, GpuBuffer buffer)
{
    VkBufferDeviceAddressInfo info = {.sType = VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO,
                                      .buffer = buffer.buffer};
    return vkGetBufferDeviceAddress(gpu->device, &info);
}

static GpuStructure build(const Gpu *gpu, VkGeometryTypeKHR type,
                          VkAccelerationStructureGeometryDataKHR data, uint32_t count)
{
    VkAccelerationStructureGeometryKHR geometry = {
        .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_KHR,
        .geometryType = type,
        .geometry = data,
        .flags = VK_GEOMETRY_OPAQUE_BIT_KHR};
    VkAccelerationStructureBuildGeometryInfoKHR info = {
        .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_BUILD_GEOMETRY_INFO_KHR,
        .type = type == VK_GEOMETRY_TYPE_INSTANCES_KHR
                    ? VK_ACCELERATION_STRUCTURE_TYPE_TOP_LEVEL_KHR
                    : VK_ACCELERATION_STRUCTURE_TYPE_BOTTOM_LEVEL_KHR,
        .geometryCount = 1,
        .pGeometries = &geometry};
    VkAccelerationStructureBuildSizesInfoKHR sizes = {
        .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_BUILD_SIZES_INFO_KHR};
    GPU_FUNCTION(gpu, vkGetAccelerationStructureBuildSizesKHR)
    (gpu->device, VK_ACCELERATION_STRUCTURE_BUILD_TYPE_DEVICE_KHR, &info, &count, &sizes);

    GpuStructure structure = {
        .storage = gpu_buffer_new(gpu, NULL, sizes.accelerationStructureSize, BUFFER_USAGE)};
    VkAccelerationStructureCreateInfoKHR creation = {
        .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_CREATE_INFO_KHR,
        .buffer = structure.storage.buffer,
        .size = sizes.accelerationStructureSize,
        .type = info.type};
    GPU_CHECK(GPU_FUNCTION(gpu, vkCreateAccelerationStructureKHR)(gpu->device, &creation, NULL,
                                                                  &structure.handle));

    GpuBuffer scratch = gpu_buffer_new(gpu, NULL, sizes.buildScratchSize, BUFFER_USAGE);
    info.dstAccelerationStructure = structure.handle;
    info.scratchData.deviceAddress = address_of(gpu, scratch);
    const VkAccelerationStructureBuildRangeInfoKHR *range =
        &(VkAccelerationStructureBuildRangeInfoKHR){.primitiveCount = count};
    gpu_begin(gpu);
    GPU_FUNCTION(gpu, vkCmdBuildAccelerationStructuresKHR)(gpu->commands, 1, &info, &range);
    gpu_submit(gpu);
    gpu_buffer_free(gpu, scratch);
    return structure;
}

static GpuStructure build_triangles(const Gpu *gpu, const void *vertices, size_t size)
{
    GpuBuffer input = gpu_buffer_new(gpu, vertices, size, BUFFER_USAGE);
    uint32_t vertex_count = (uint32_t)(size / VERTEX_SIZE);
    VkAccelerationStructureGeometryDataKHR data = {
        .triangles = {.sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_TRIANGLES_DATA_KHR,
                      .vertexFormat = VK_FORMAT_R32G32B32_SFLOAT,
                      .vertexData.deviceAddress = address_of(gpu, input),
                      .vertexStride = VERTEX_SIZE,
                      .maxVertex = vertex_count - 1,
                      .indexType = VK_INDEX_TYPE_NONE_KHR}};
    GpuStructure structure = build(gpu, VK_GEOMETRY_TYPE_TRIANGLES_KHR, data, vertex_count / 3);
    gpu_buffer_free(gpu, input);
    return structure;
}

static GpuStructure build_instance(const Gpu *gpu, VkAccelerationStructureKHR triangles)
{
    VkAccelerationStructureDeviceAddressInfoKHR address = {
        .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_DEVICE_ADDRESS_INFO_KHR,
        .accelerationStructure = triangles};
    VkAccelerationStructureInstanceKHR instance = {
        .transform = {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}},
        .instanceCustomIndex = GPU_INSTANCE_ID,
        .mask = 0xFF,
        .accelerationStructureReference =
            GPU_FUNCTION(gpu, vkGetAccelerationStructureDeviceAddressKHR)(gpu->device, &address)};
    GpuBuffer input = gpu_buffer_new(gpu, &instance, sizeof instance, BUFFER_USAGE);
    VkAccelerationStructureGeometryDataKHR data = {
        .instances = {.sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_INSTANCES_DATA_KHR,
                      .data.deviceAddress = address_of(gpu, input)}};
    GpuStructure structure = build(gpu, VK_GEOMETRY_TYPE_INSTANCES_KHR, data, 1);
    gpu_buffer_free(gpu, input);
    return structure;
}

GpuScene gpu_scene_new(const Gpu *gpu, const void *vertices, size_t size)
{
    GpuStructure bottom = build_triangles(gpu, vertices, size);
    return (GpuScene){bottom, build_instance(gpu, bottom.handle)};
}

static void free_structure(const Gpu *gpu, GpuStructure structure)
{
    GPU_FUNCTION(gpu, vkDestroyAccelerationStructureKHR)(gpu->device, structure.handle, NULL);
    gpu_buffer_free(gpu, structure.storage);
}

void gpu_scene_free(const Gpu *gpu, const GpuScene *scene)
{
    free_structure(gpu, scene->top);
    free_structure(gpu, scene->bottom);
}
