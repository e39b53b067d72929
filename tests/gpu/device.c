/* Opening lavapipe, and the memory and commands that every kind of run needs. */
#include "gpu/device.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_DEVICES = 16 };

/* Lavapipe leaks. The compiler runs in processes of its own, where leaks are still found. */
const char *__lsan_default_options(void);
const char *__lsan_default_options(void)
{
    return "detect_leaks=0";
}

void gpu_check(VkResult result, const char *call)
{
    if (result == VK_SUCCESS)
        return;
    (void)fprintf(stderr, "%s failed with %d\n", call, result);
    abort();
}

static VkPhysicalDevice find_lavapipe(VkInstance instance)
{
    VkPhysicalDevice devices[MAX_DEVICES];
    uint32_t count = MAX_DEVICES;
    if (vkEnumeratePhysicalDevices(instance, &count, devices) < 0)
        return VK_NULL_HANDLE;
    for (uint32_t i = 0; i < count; i++) {
        VkPhysicalDeviceProperties properties;
        vkGetPhysicalDeviceProperties(devices[i], &properties);
        if (strstr(properties.deviceName, "llvmpipe"))
            return devices[i];
    }
    return VK_NULL_HANDLE;
}

static void list_extensions(Gpu *gpu)
{
    GPU_CHECK(
        vkEnumerateDeviceExtensionProperties(gpu->physical, NULL, &gpu->extension_count, NULL));
    gpu->extensions = calloc(gpu->extension_count, sizeof *gpu->extensions);
    GPU_CHECK(gpu->extensions ? VK_SUCCESS : VK_ERROR_OUT_OF_HOST_MEMORY);
    GPU_CHECK(vkEnumerateDeviceExtensionProperties(gpu->physical, NULL, &gpu->extension_count,
                                                   gpu->extensions));
}

bool gpu_has_extension(const Gpu *gpu, const char *name)
{
    for (uint32_t i = 0; i < gpu->extension_count; i++) {
        if (!strcmp(gpu->extensions[i].extensionName, name))
            return true;
    }
    return false;
}

static void create_device(Gpu *gpu)
{
    static const char *const wanted[] = {"VK_KHR_acceleration_structure",
                                         "VK_KHR_deferred_host_operations", "VK_KHR_ray_query",
                                         "VK_EXT_mesh_shader"};
    const char *enabled[sizeof wanted / sizeof *wanted];
    uint32_t count = 0;
    for (size_t i = 0; i < sizeof wanted / sizeof *wanted; i++) {
        if (gpu_has_extension(gpu, wanted[i]))
            enabled[count++] = wanted[i];
    }

    VkPhysicalDeviceMeshShaderFeaturesEXT mesh = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MESH_SHADER_FEATURES_EXT};
    VkPhysicalDeviceRayQueryFeaturesKHR query = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_RAY_QUERY_FEATURES_KHR, .pNext = &mesh};
    VkPhysicalDeviceAccelerationStructureFeaturesKHR structures = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ACCELERATION_STRUCTURE_FEATURES_KHR,
        .pNext = &query};
    VkPhysicalDeviceVulkan13Features vulkan_13 = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES, .pNext = &structures};
    VkPhysicalDeviceVulkan12Features vulkan_12 = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES, .pNext = &vulkan_13};
    VkPhysicalDeviceVulkan11Features vulkan_11 = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES, .pNext = &vulkan_12};
    VkPhysicalDeviceFeatures2 features = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2,
                                          .pNext = &vulkan_11};
    vkGetPhysicalDeviceFeatures2(gpu->physical, &features);

    VkDeviceQueueCreateInfo queue = {.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                     .queueCount = 1,
                                     .pQueuePriorities = &(float){1}};
    VkDeviceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                               .pNext = &features,
                               .queueCreateInfoCount = 1,
                               .pQueueCreateInfos = &queue,
                               .enabledExtensionCount = count,
                               .ppEnabledExtensionNames = enabled};
    GPU_CHECK(vkCreateDevice(gpu->physical, &info, NULL, &gpu->device));
    vkGetDeviceQueue(gpu->device, 0, 0, &gpu->queue);
}

static void create_commands(Gpu *gpu)
{
    VkCommandPoolCreateInfo pool = {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                    .flags = VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT};
    GPU_CHECK(vkCreateCommandPool(gpu->device, &pool, NULL, &gpu->pool));
    VkCommandBufferAllocateInfo buffer = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                          .commandPool = gpu->pool,
                                          .commandBufferCount = 1};
    GPU_CHECK(vkAllocateCommandBuffers(gpu->device, &buffer, &gpu->commands));
}

bool gpu_open(Gpu *gpu)
{
    *gpu = (Gpu){0};
    VkApplicationInfo application = {.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                     .apiVersion = VK_API_VERSION_1_3};
    VkInstanceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                 .pApplicationInfo = &application};
    if (vkCreateInstance(&info, NULL, &gpu->instance) != VK_SUCCESS)
        return false;
    gpu->physical = find_lavapipe(gpu->instance);
    if (!gpu->physical) {
        vkDestroyInstance(gpu->instance, NULL);
        return false;
    }
    list_extensions(gpu);
    create_device(gpu);
    create_commands(gpu);
    return true;
}

void gpu_close(Gpu *gpu)
{
    vkDestroyCommandPool(gpu->device, gpu->pool, NULL);
    vkDestroyDevice(gpu->device, NULL);
    vkDestroyInstance(gpu->instance, NULL);
    free(gpu->extensions);
}

/* Lavapipe has one type of memory, which is host-visible and coherent. */
VkDeviceMemory gpu_allocate(const Gpu *gpu, VkMemoryRequirements requirements)
{
    VkMemoryAllocateFlagsInfo flags = {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO,
                                       .flags = VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT};
    VkMemoryAllocateInfo info = {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                 .pNext = &flags,
                                 .allocationSize = requirements.size};
    VkDeviceMemory memory;
    GPU_CHECK(vkAllocateMemory(gpu->device, &info, NULL, &memory));
    return memory;
}

GpuBuffer gpu_buffer_new(const Gpu *gpu, const void *bytes, size_t size, VkBufferUsageFlags usage)
{
    GpuBuffer buffer;
    VkBufferCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = size, .usage = usage};
    GPU_CHECK(vkCreateBuffer(gpu->device, &info, NULL, &buffer.buffer));
    VkMemoryRequirements requirements;
    vkGetBufferMemoryRequirements(gpu->device, buffer.buffer, &requirements);
    buffer.memory = gpu_allocate(gpu, requirements);
    GPU_CHECK(vkBindBufferMemory(gpu->device, buffer.buffer, buffer.memory, 0));
    GPU_CHECK(vkMapMemory(gpu->device, buffer.memory, 0, VK_WHOLE_SIZE, 0, &buffer.bytes));
    if (bytes)
        memcpy(buffer.bytes, bytes, size);
    return buffer;
}

void gpu_buffer_free(const Gpu *gpu, GpuBuffer buffer)
{
    vkDestroyBuffer(gpu->device, buffer.buffer, NULL);
    vkFreeMemory(gpu->device, buffer.memory, NULL);
}

VkPipelineShaderStageCreateInfo gpu_stage_new(const Gpu *gpu, const GpuShader *shader,
                                              VkShaderStageFlagBits stage)
{
    VkShaderModuleCreateInfo info = {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                     .codeSize = shader->word_count * sizeof *shader->words,
                                     .pCode = shader->words};
    VkShaderModule module;
    GPU_CHECK(vkCreateShaderModule(gpu->device, &info, NULL, &module));
    return (VkPipelineShaderStageCreateInfo){
        .sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
        .stage = stage,
        .module = module,
        .pName = shader->entry_point,
        .pSpecializationInfo = shader->specialization};
}

void gpu_begin(const Gpu *gpu)
{
    VkCommandBufferBeginInfo info = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    GPU_CHECK(vkBeginCommandBuffer(gpu->commands, &info));
}

void gpu_submit(const Gpu *gpu)
{
    VkMemoryBarrier to_host = {.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                               .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                               .dstAccessMask = VK_ACCESS_HOST_READ_BIT};
    vkCmdPipelineBarrier(gpu->commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                         VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &to_host, 0, NULL, 0, NULL);
    GPU_CHECK(vkEndCommandBuffer(gpu->commands));
    VkSubmitInfo info = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                         .commandBufferCount = 1,
                         .pCommandBuffers = &gpu->commands};
    GPU_CHECK(vkQueueSubmit(gpu->queue, 1, &info, VK_NULL_HANDLE));
    GPU_CHECK(vkQueueWaitIdle(gpu->queue));
}
