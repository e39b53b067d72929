/* The Vulkan of render.c that has nothing to do with shaders: a device and an image to draw on.
 * A failure ends the program. */
#ifndef HLSLC_EXAMPLES_CANVAS_H
#define HLSLC_EXAMPLES_CANVAS_H

#include <vulkan/vulkan.h>

enum { CANVAS_WIDTH = 480, CANVAS_HEIGHT = 320, MAX_BUFFERS = 17 };

typedef struct {
    VkBuffer handle;
    VkDeviceMemory memory;
    void *bytes; /* Mapped, and zeroed at first. */
} HostBuffer;

typedef struct {
    VkInstance instance;
    VkPhysicalDevice adapter;
    VkDevice device;
    uint32_t queue_family;
    VkImage image;
    VkDeviceMemory image_memory;
    VkImageView view;
    VkRenderPass pass;
    VkFramebuffer framebuffer;
    HostBuffer buffers[MAX_BUFFERS];
    uint32_t buffer_count;
} Canvas;

#define CHECK(call) require((call) == VK_SUCCESS, #call " failed")
void require(int condition, const char *complaint);

void canvas_open(Canvas *canvas);
void canvas_close(Canvas *canvas);
/* It lasts until the canvas is closed. */
HostBuffer canvas_add_buffer(Canvas *canvas, VkDeviceSize size, VkBufferUsageFlags usage);
/* `stages` are a vertex and a pixel shader. */
VkPipeline canvas_make_pipeline(const Canvas *canvas, VkPipelineLayout layout,
                                const VkPipelineShaderStageCreateInfo stages[2]);
/* Draws one triangle, and returns the image's pixels as RGBA. */
const void *canvas_draw(Canvas *canvas, VkPipeline pipeline, VkPipelineLayout layout,
                        VkDescriptorSet set);

#endif
