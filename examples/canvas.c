/* Off-screen drawing with Vulkan 1.0, on the first device that can draw. */
#include "canvas.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define FORMAT VK_FORMAT_R8G8B8A8_SRGB

enum { MAX_CHOICES = 16 };

static const VkRect2D whole_canvas = {.extent = {CANVAS_WIDTH, CANVAS_HEIGHT}};

void require(int condition, const char *complaint)
{
    if (condition)
        return;
    (void)fprintf(stderr, "error: %s\n", complaint);
    exit(EXIT_FAILURE);
}

static void choose_queue(Canvas *canvas)
{
    VkPhysicalDevice adapters[MAX_CHOICES];
    uint32_t adapter_count = MAX_CHOICES;
    CHECK(vkEnumeratePhysicalDevices(canvas->instance, &adapter_count, adapters));
    for (uint32_t i = 0; i < adapter_count; i++) {
        VkQueueFamilyProperties families[MAX_CHOICES];
        uint32_t family_count = MAX_CHOICES;
        vkGetPhysicalDeviceQueueFamilyProperties(adapters[i], &family_count, families);
        canvas->adapter = adapters[i];
        for (canvas->queue_family = 0; canvas->queue_family < family_count; canvas->queue_family++)
            if (families[canvas->queue_family].queueFlags & VK_QUEUE_GRAPHICS_BIT)
                return;
    }
    require(0, "no Vulkan device can draw");
}

static void create_device(Canvas *canvas)
{
    VkInstanceCreateInfo instance = {.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO};
    CHECK(vkCreateInstance(&instance, NULL, &canvas->instance));
    choose_queue(canvas);
    VkDeviceQueueCreateInfo queue = {.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                     .queueFamilyIndex = canvas->queue_family,
                                     .queueCount = 1,
                                     .pQueuePriorities = &(float){1}};
    VkDeviceCreateInfo device = {.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                 .queueCreateInfoCount = 1,
                                 .pQueueCreateInfos = &queue};
    CHECK(vkCreateDevice(canvas->adapter, &device, NULL, &canvas->device));
}

static VkDeviceMemory allocate(const Canvas *canvas, VkMemoryRequirements needs,
                               VkMemoryPropertyFlags flags)
{
    VkPhysicalDeviceMemoryProperties offer;
    vkGetPhysicalDeviceMemoryProperties(canvas->adapter, &offer);
    uint32_t type = 0;
    while (!(needs.memoryTypeBits >> type & 1) ||
           (offer.memoryTypes[type].propertyFlags & flags) != flags)
        require(++type < offer.memoryTypeCount, "the device has no suitable memory");
    VkMemoryAllocateInfo info = {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                 .allocationSize = needs.size,
                                 .memoryTypeIndex = type};
    VkDeviceMemory memory;
    CHECK(vkAllocateMemory(canvas->device, &info, NULL, &memory));
    return memory;
}

static void create_image(Canvas *canvas)
{
    VkImageCreateInfo image = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
        .imageType = VK_IMAGE_TYPE_2D,
        .format = FORMAT,
        .extent = {CANVAS_WIDTH, CANVAS_HEIGHT, 1},
        .mipLevels = 1,
        .arrayLayers = 1,
        .samples = VK_SAMPLE_COUNT_1_BIT,
        .usage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT,
    };
    CHECK(vkCreateImage(canvas->device, &image, NULL, &canvas->image));
    VkMemoryRequirements needs;
    vkGetImageMemoryRequirements(canvas->device, canvas->image, &needs);
    canvas->image_memory = allocate(canvas, needs, 0);
    CHECK(vkBindImageMemory(canvas->device, canvas->image, canvas->image_memory, 0));
    VkImageViewCreateInfo view = {.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                  .image = canvas->image,
                                  .viewType = VK_IMAGE_VIEW_TYPE_2D,
                                  .format = FORMAT,
                                  .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1}};
    CHECK(vkCreateImageView(canvas->device, &view, NULL, &canvas->view));
}

static void create_pass(Canvas *canvas)
{
    VkAttachmentDescription attachment = {.format = FORMAT,
                                          .samples = VK_SAMPLE_COUNT_1_BIT,
                                          .loadOp = VK_ATTACHMENT_LOAD_OP_DONT_CARE,
                                          .stencilLoadOp = VK_ATTACHMENT_LOAD_OP_DONT_CARE,
                                          .finalLayout = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL};
    VkAttachmentReference color = {0, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL};
    VkSubpassDescription subpass = {.colorAttachmentCount = 1, .pColorAttachments = &color};
    VkSubpassDependency before_copy = {
        .dstSubpass = VK_SUBPASS_EXTERNAL,
        .srcStageMask = VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT,
        .dstStageMask = VK_PIPELINE_STAGE_TRANSFER_BIT,
        .srcAccessMask = VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT,
        .dstAccessMask = VK_ACCESS_TRANSFER_READ_BIT,
    };
    VkRenderPassCreateInfo pass = {.sType = VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO,
                                   .attachmentCount = 1,
                                   .pAttachments = &attachment,
                                   .subpassCount = 1,
                                   .pSubpasses = &subpass,
                                   .dependencyCount = 1,
                                   .pDependencies = &before_copy};
    CHECK(vkCreateRenderPass(canvas->device, &pass, NULL, &canvas->pass));
    VkFramebufferCreateInfo framebuffer = {.sType = VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
                                           .renderPass = canvas->pass,
                                           .attachmentCount = 1,
                                           .pAttachments = &canvas->view,
                                           .width = CANVAS_WIDTH,
                                           .height = CANVAS_HEIGHT,
                                           .layers = 1};
    CHECK(vkCreateFramebuffer(canvas->device, &framebuffer, NULL, &canvas->framebuffer));
}

void canvas_open(Canvas *canvas)
{
    *canvas = (Canvas){0};
    create_device(canvas);
    create_image(canvas);
    create_pass(canvas);
}

void canvas_close(Canvas *canvas)
{
    for (uint32_t i = 0; i < canvas->buffer_count; i++) {
        vkDestroyBuffer(canvas->device, canvas->buffers[i].handle, NULL);
        vkFreeMemory(canvas->device, canvas->buffers[i].memory, NULL);
    }
    vkDestroyFramebuffer(canvas->device, canvas->framebuffer, NULL);
    vkDestroyRenderPass(canvas->device, canvas->pass, NULL);
    vkDestroyImageView(canvas->device, canvas->view, NULL);
    vkDestroyImage(canvas->device, canvas->image, NULL);
    vkFreeMemory(canvas->device, canvas->image_memory, NULL);
    vkDestroyDevice(canvas->device, NULL);
    vkDestroyInstance(canvas->instance, NULL);
}

HostBuffer canvas_add_buffer(Canvas *canvas, VkDeviceSize size, VkBufferUsageFlags usage)
{
    require(canvas->buffer_count < MAX_BUFFERS, "too many buffers");
    HostBuffer *buffer = &canvas->buffers[canvas->buffer_count++];
    VkBufferCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = size, .usage = usage};
    CHECK(vkCreateBuffer(canvas->device, &info, NULL, &buffer->handle));
    VkMemoryRequirements needs;
    vkGetBufferMemoryRequirements(canvas->device, buffer->handle, &needs);
    buffer->memory = allocate(
        canvas, needs, VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
    CHECK(vkBindBufferMemory(canvas->device, buffer->handle, buffer->memory, 0));
    CHECK(vkMapMemory(canvas->device, buffer->memory, 0, size, 0, &buffer->bytes));
    memset(buffer->bytes, 0, size);
    return *buffer;
}

VkPipeline canvas_make_pipeline(const Canvas *canvas, VkPipelineLayout layout,
                                const VkPipelineShaderStageCreateInfo stages[2])
{
    VkPipelineVertexInputStateCreateInfo vertices = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO};
    VkPipelineInputAssemblyStateCreateInfo triangles = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
        .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
    VkPipelineViewportStateCreateInfo viewport = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
        .viewportCount = 1,
        .pViewports = &(VkViewport){0, 0, CANVAS_WIDTH, CANVAS_HEIGHT, 0, 1},
        .scissorCount = 1,
        .pScissors = &whole_canvas};
    VkPipelineRasterizationStateCreateInfo rasterization = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO, .lineWidth = 1};
    VkPipelineMultisampleStateCreateInfo samples = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
        .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT};
    VkPipelineColorBlendStateCreateInfo blending = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
        .attachmentCount = 1,
        .pAttachments = &(VkPipelineColorBlendAttachmentState){.colorWriteMask = 0xF}};
    VkGraphicsPipelineCreateInfo info = {.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                         .stageCount = 2,
                                         .pStages = stages,
                                         .pVertexInputState = &vertices,
                                         .pInputAssemblyState = &triangles,
                                         .pViewportState = &viewport,
                                         .pRasterizationState = &rasterization,
                                         .pMultisampleState = &samples,
                                         .pColorBlendState = &blending,
                                         .layout = layout,
                                         .renderPass = canvas->pass};
    VkPipeline pipeline;
    CHECK(vkCreateGraphicsPipelines(canvas->device, VK_NULL_HANDLE, 1, &info, NULL, &pipeline));
    return pipeline;
}

static VkCommandBuffer begin_commands(const Canvas *canvas, VkCommandPool pool)
{
    VkCommandBufferAllocateInfo info = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                        .commandPool = pool,
                                        .commandBufferCount = 1};
    VkCommandBuffer commands;
    CHECK(vkAllocateCommandBuffers(canvas->device, &info, &commands));
    VkCommandBufferBeginInfo begin = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    CHECK(vkBeginCommandBuffer(commands, &begin));
    return commands;
}

static void copy_to_host(const Canvas *canvas, VkCommandBuffer commands, VkBuffer pixels)
{
    VkBufferImageCopy copy = {.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                              .imageExtent = {CANVAS_WIDTH, CANVAS_HEIGHT, 1}};
    vkCmdCopyImageToBuffer(commands, canvas->image, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, pixels, 1,
                           &copy);
    VkMemoryBarrier barrier = {.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                               .srcAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT,
                               .dstAccessMask = VK_ACCESS_HOST_READ_BIT};
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_TRANSFER_BIT, VK_PIPELINE_STAGE_HOST_BIT, 0, 1,
                         &barrier, 0, NULL, 0, NULL);
}

static void run_commands(const Canvas *canvas, VkCommandBuffer commands)
{
    CHECK(vkEndCommandBuffer(commands));
    VkQueue queue;
    vkGetDeviceQueue(canvas->device, canvas->queue_family, 0, &queue);
    VkSubmitInfo submission = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                               .commandBufferCount = 1,
                               .pCommandBuffers = &commands};
    CHECK(vkQueueSubmit(queue, 1, &submission, VK_NULL_HANDLE));
    CHECK(vkQueueWaitIdle(queue));
}

const void *canvas_draw(Canvas *canvas, VkPipeline pipeline, VkPipelineLayout layout,
                        VkDescriptorSet set)
{
    HostBuffer pixels = canvas_add_buffer(canvas, 4 * CANVAS_WIDTH * CANVAS_HEIGHT,
                                          VK_BUFFER_USAGE_TRANSFER_DST_BIT);
    VkCommandPoolCreateInfo info = {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                    .queueFamilyIndex = canvas->queue_family};
    VkCommandPool pool;
    CHECK(vkCreateCommandPool(canvas->device, &info, NULL, &pool));
    VkCommandBuffer commands = begin_commands(canvas, pool);

    VkRenderPassBeginInfo pass = {.sType = VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
                                  .renderPass = canvas->pass,
                                  .framebuffer = canvas->framebuffer,
                                  .renderArea = whole_canvas};
    vkCmdBeginRenderPass(commands, &pass, VK_SUBPASS_CONTENTS_INLINE);
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline);
    vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, layout, 0, 1, &set, 0, NULL);
    vkCmdDraw(commands, 3, 1, 0, 0);
    vkCmdEndRenderPass(commands);
    copy_to_host(canvas, commands, pixels.handle);

    run_commands(canvas, commands);
    vkDestroyCommandPool(canvas->device, pool, NULL);
    return pixels.bytes;
}
