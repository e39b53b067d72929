/* A compute pipeline, built for one dispatch. */
#include "gpu/compute.h"

static VkPipeline create_pipeline(const Gpu *gpu, const GpuShader *shader, VkPipelineLayout layout)
{
    VkComputePipelineCreateInfo info = {.sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
                                        .stage =
                                            gpu_stage_new(gpu, shader, VK_SHADER_STAGE_COMPUTE_BIT),
                                        .layout = layout};
    VkPipeline pipeline;
    VkResult result =
        vkCreateComputePipelines(gpu->device, VK_NULL_HANDLE, 1, &info, NULL, &pipeline);
    vkDestroyShaderModule(gpu->device, info.stage.module, NULL);
    return result == VK_SUCCESS ? pipeline : VK_NULL_HANDLE;
}

bool gpu_dispatch(const Gpu *gpu, const GpuShader *shader, const GpuInputs *inputs,
                  const uint32_t groups[3])
{
    GpuBindings bindings;
    gpu_bindings_create(gpu, inputs, &bindings);
    VkPipeline pipeline = create_pipeline(gpu, shader, bindings.layout);
    if (pipeline) {
        gpu_begin(gpu);
        vkCmdBindPipeline(gpu->commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline);
        gpu_bindings_bind(gpu, &bindings, VK_PIPELINE_BIND_POINT_COMPUTE);
        vkCmdDispatch(gpu->commands, groups[0], groups[1], groups[2]);
        gpu_submit(gpu);
        vkDestroyPipeline(gpu->device, pipeline, NULL);
    }
    gpu_bindings_finish(gpu, &bindings);
    return pipeline != VK_NULL_HANDLE;
}
