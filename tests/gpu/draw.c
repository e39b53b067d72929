/* A graphics pipeline with no vertex buffers, depth, culling or blending, built for one draw. */
#include "gpu/draw.h"

#include <string.h>

static const GpuImageShape target_shape = {.format = VK_FORMAT_R32G32B32A32_SFLOAT,
                                           .texel_size = 4 * sizeof(float),
                                           .type = VK_IMAGE_VIEW_TYPE_2D,
                                           .extent = {GPU_TARGET_SIZE, GPU_TARGET_SIZE, 1},
                                           .layers = 1,
                                           .levels = 1};
static const VkRect2D target_area = {.extent = {GPU_TARGET_SIZE, GPU_TARGET_SIZE}};

bool gpu_draw_has_mesh(const GpuDraw *draw)
{
    for (uint32_t i = 0; i < draw->stage_count; i++)
        if (draw->stages[i] == VK_SHADER_STAGE_MESH_BIT_EXT)
            return true;
    return false;
}

static VkPipeline link_stages(const Gpu *gpu, const GpuDraw *draw,
                              const VkPipelineShaderStageCreateInfo *stages,
                              VkPipelineLayout layout)
{
    VkGraphicsPipelineCreateInfo info = {.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                         .stageCount = draw->stage_count,
                                         .pStages = stages,
                                         .layout = layout};
    info.pNext =
        &(VkPipelineRenderingCreateInfo){.sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
                                         .colorAttachmentCount = 1,
                                         .pColorAttachmentFormats = &target_shape.format};
    info.pVertexInputState = &(VkPipelineVertexInputStateCreateInfo){
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO};
    info.pInputAssemblyState = &(VkPipelineInputAssemblyStateCreateInfo){
        .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
        .topology = draw->topology};
    info.pTessellationState = &(VkPipelineTessellationStateCreateInfo){
        .sType = VK_STRUCTURE_TYPE_PIPELINE_TESSELLATION_STATE_CREATE_INFO,
        .patchControlPoints = draw->patch_size};
    info.pViewportState = &(VkPipelineViewportStateCreateInfo){
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
        .viewportCount = 1,
        .pViewports = &(VkViewport){0, 0, GPU_TARGET_SIZE, GPU_TARGET_SIZE, 0, 1},
        .scissorCount = 1,
        .pScissors = &target_area};
    info.pRasterizationState = &(VkPipelineRasterizationStateCreateInfo){
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO, .lineWidth = 1};
    info.pMultisampleState = &(VkPipelineMultisampleStateCreateInfo){
        .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
        .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT};
    info.pColorBlendState = &(VkPipelineColorBlendStateCreateInfo){
        .sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
        .attachmentCount = 1,
        .pAttachments = &(VkPipelineColorBlendAttachmentState){.colorWriteMask = 0xF}};
    VkPipeline pipeline;
    GPU_CHECK(vkCreateGraphicsPipelines(gpu->device, VK_NULL_HANDLE, 1, &info, NULL, &pipeline));
    return pipeline;
}

static VkPipeline create_pipeline(const Gpu *gpu, const GpuDraw *draw, VkPipelineLayout layout)
{
    VkPipelineShaderStageCreateInfo stages[GPU_MAX_STAGES];
    uint32_t count = draw->stage_count;
    for (uint32_t i = 0; i < count; i++)
        stages[i] = gpu_stage_new(gpu, &draw->shaders[i], draw->stages[i]);
    VkPipeline pipeline = link_stages(gpu, draw, stages, layout);
    for (uint32_t i = 0; i < count; i++)
        vkDestroyShaderModule(gpu->device, stages[i].module, NULL);
    return pipeline;
}

static void render(const Gpu *gpu, const GpuDraw *draw, VkImageView view)
{
    VkRenderingAttachmentInfo attachment = {.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
                                            .imageView = view,
                                            .imageLayout = VK_IMAGE_LAYOUT_GENERAL};
    VkRenderingInfo info = {.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
                            .renderArea = target_area,
                            .layerCount = 1,
                            .colorAttachmentCount = 1,
                            .pColorAttachments = &attachment};
    const uint32_t *groups = draw->groups;
    vkCmdBeginRendering(gpu->commands, &info);
    if (gpu_draw_has_mesh(draw))
        GPU_FUNCTION(gpu, vkCmdDrawMeshTasksEXT)(gpu->commands, groups[0], groups[1], groups[2]);
    else
        vkCmdDraw(gpu->commands, draw->vertex_count, draw->instance_count, 0, 0);
    vkCmdEndRendering(gpu->commands);
}

void gpu_draw(const Gpu *gpu, const GpuDraw *draw, const GpuInputs *inputs, GpuTarget *target)
{
    GpuBindings bindings;
    gpu_bindings_create(gpu, inputs, &bindings);
    VkPipeline pipeline = create_pipeline(gpu, draw, bindings.layout);
    GpuBuffer pixels =
        gpu_buffer_new(gpu, target, sizeof *target,
                       VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT);
    GpuImage image =
        gpu_image_new(gpu, &target_shape, pixels.buffer, VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT);

    gpu_begin(gpu);
    vkCmdBindPipeline(gpu->commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline);
    gpu_bindings_bind(gpu, &bindings, VK_PIPELINE_BIND_POINT_GRAPHICS);
    render(gpu, draw, image.view);
    gpu_submit(gpu);

    gpu_image_finish(gpu, &target_shape, pixels.buffer, image);
    memcpy(target, pixels.bytes, sizeof *target);
    gpu_buffer_free(gpu, pixels);
    vkDestroyPipeline(gpu->device, pipeline, NULL);
    gpu_bindings_finish(gpu, &bindings);
}
