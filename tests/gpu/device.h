/* The Vulkan device on which the tests run shaders: lavapipe, with all that it has enabled. */
#ifndef HLSLC_TESTS_GPU_DEVICE_H
#define HLSLC_TESTS_GPU_DEVICE_H

#include <stdbool.h>
#include <vulkan/vulkan.h>

typedef struct {
    VkInstance instance;
    VkPhysicalDevice physical;
    VkDevice device;
    VkQueue queue;
    VkCommandPool pool;
    VkCommandBuffer commands;
    VkExtensionProperties *extensions;
    uint32_t extension_count;
} Gpu;

/* Memory that the host and the device share. */
typedef struct {
    VkBuffer buffer;
    VkDeviceMemory memory;
    void *bytes;
} GpuBuffer;

typedef struct {
    const uint32_t *words;
    size_t word_count;
    const char *entry_point;
    const VkSpecializationInfo *specialization; /* Or null. */
} GpuShader;

/* Ends the program, naming the call, unless it succeeds. */
#define GPU_CHECK(call) gpu_check(call, #call)
void gpu_check(VkResult result, const char *call);

/* A function of an extension. */
#define GPU_FUNCTION(gpu, name) ((PFN_##name)vkGetDeviceProcAddr((gpu)->device, #name))

/* False if lavapipe is not installed. */
bool gpu_open(Gpu *gpu);
void gpu_close(Gpu *gpu);
bool gpu_has_extension(const Gpu *gpu, const char *name);

VkDeviceMemory gpu_allocate(const Gpu *gpu, VkMemoryRequirements requirements);
GpuBuffer gpu_buffer_new(const Gpu *gpu, const void *bytes, size_t size, VkBufferUsageFlags usage);
void gpu_buffer_free(const Gpu *gpu, GpuBuffer buffer);
/* The caller destroys its `module`. */
VkPipelineShaderStageCreateInfo gpu_stage_new(const Gpu *gpu, const GpuShader *shader,
                                              VkShaderStageFlagBits stage);

/* Commands go into `gpu->commands` between these. The second waits until they are done. */
void gpu_begin(const Gpu *gpu);
void gpu_submit(const Gpu *gpu);

#endif
