/* Compiles a vertex and a pixel shader at run time, builds their descriptors from the reflection,
 * and renders a PNG. It knows no binding and no offset.
 *
 *     example_render examples/render.hlsl sphere.png */
#include "canvas.h"

#include <hlslc/hlslc.h>
#include <png.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { STAGE_COUNT = 2, MAX_RESOURCES = MAX_BUFFERS - 1 };

static const struct {
    const char *entry_point;
    hlslc_stage stage;
    VkShaderStageFlagBits flag;
} stages[STAGE_COUNT] = {
    {"cover", HLSLC_STAGE_VERTEX, VK_SHADER_STAGE_VERTEX_BIT},
    {"shade", HLSLC_STAGE_PIXEL, VK_SHADER_STAGE_FRAGMENT_BIT},
};

static const struct {
    const char *name;
    float values[4];
} uniforms[] = {
    {"resolution", {CANVAS_WIDTH, CANVAS_HEIGHT}},
    {"sky", {0.02F, 0.03F, 0.06F}},
    {"radius", {120}},
    {"paint", {0.9F, 0.25F, 0.05F}},
    {"sun", {-1, -1, 1}},
};

/* The descriptors that the stages use. */
typedef struct {
    const hlslc_resource *resources[MAX_RESOURCES];
    VkDescriptorSetLayoutBinding bindings[MAX_RESOURCES];
    uint32_t count;
    VkDescriptorSetLayout layout;
    VkDescriptorPool pool;
    VkDescriptorSet set;
} Descriptors;

static void print_messages(const hlslc_result *result)
{
    (void)fputs(hlslc_result_text(result, HLSLC_TEXT_MESSAGES), stderr);
    require(hlslc_result_status(result) == HLSLC_SUCCESS, "the shaders have errors");
}

static void compile_stages(const char *path, hlslc_result *results[STAGE_COUNT])
{
    hlslc_options *options = hlslc_options_create(HLSLC_DIALECT_DXC, NULL);
    hlslc_options_set(options, HLSLC_OPTION_REFLECTION, 1);
    for (int i = 0; i < STAGE_COUNT; i++) {
        hlslc_options_set(options, HLSLC_OPTION_STAGE, stages[i].stage);
        hlslc_options_set_text(options, HLSLC_OPTION_ENTRY_POINT, stages[i].entry_point);
        results[i] = hlslc_compile(options, path, NULL, 0);
        print_messages(results[i]);
    }
    const hlslc_result *pipeline[STAGE_COUNT] = {results[0], results[1]};
    hlslc_result *verdict = hlslc_check_pipeline(options, pipeline, STAGE_COUNT);
    print_messages(verdict);
    hlslc_result_destroy(verdict);
    hlslc_options_destroy(options);
}

static void add_binding(Descriptors *descriptors, const hlslc_resource *resource,
                        VkShaderStageFlags stage)
{
    require(resource->descriptor_type == HLSLC_DESCRIPTOR_UNIFORM_BUFFER && resource->set == 0 &&
                resource->count == 1,
            "this example supplies only single constant buffers in set 0");
    for (uint32_t i = 0; i < descriptors->count; i++) {
        if (descriptors->bindings[i].binding == resource->binding) {
            descriptors->bindings[i].stageFlags |= stage;
            return;
        }
    }
    require(descriptors->count < MAX_RESOURCES, "too many resources");
    descriptors->resources[descriptors->count] = resource;
    descriptors->bindings[descriptors->count++] = (VkDescriptorSetLayoutBinding){
        resource->binding, (VkDescriptorType)resource->descriptor_type, resource->count, stage,
        NULL};
}

static void create_set(Descriptors *descriptors, VkDevice device)
{
    VkDescriptorSetLayoutCreateInfo layout = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
        .bindingCount = descriptors->count,
        .pBindings = descriptors->bindings};
    CHECK(vkCreateDescriptorSetLayout(device, &layout, NULL, &descriptors->layout));
    VkDescriptorPoolCreateInfo pool = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
        .maxSets = 1,
        .poolSizeCount = 1,
        .pPoolSizes = &(VkDescriptorPoolSize){VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, MAX_RESOURCES}};
    CHECK(vkCreateDescriptorPool(device, &pool, NULL, &descriptors->pool));
    VkDescriptorSetAllocateInfo set = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                       .descriptorPool = descriptors->pool,
                                       .descriptorSetCount = 1,
                                       .pSetLayouts = &descriptors->layout};
    CHECK(vkAllocateDescriptorSets(device, &set, &descriptors->set));
}

static void fill_member(char *block, const hlslc_member *member)
{
    for (size_t i = 0; i < sizeof uniforms / sizeof *uniforms; i++)
        if (strcmp(uniforms[i].name, member->name) == 0 &&
            member->type->size <= sizeof uniforms[i].values)
            memcpy(block + member->offset, uniforms[i].values, member->type->size);
}

static void supply_block(Canvas *canvas, VkDescriptorSet set, const hlslc_resource *resource)
{
    const hlslc_type *block = resource->contents;
    HostBuffer buffer = canvas_add_buffer(canvas, block->size, VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT);
    for (size_t i = 0; i < block->member_count; i++)
        fill_member(buffer.bytes, block->members[i]);
    VkWriteDescriptorSet write = {.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                  .dstSet = set,
                                  .dstBinding = resource->binding,
                                  .descriptorCount = 1,
                                  .descriptorType = (VkDescriptorType)resource->descriptor_type,
                                  .pBufferInfo =
                                      &(VkDescriptorBufferInfo){buffer.handle, 0, VK_WHOLE_SIZE}};
    vkUpdateDescriptorSets(canvas->device, 1, &write, 0, NULL);
}

static Descriptors create_descriptors(Canvas *canvas, hlslc_result *const results[STAGE_COUNT])
{
    Descriptors descriptors = {0};
    for (int i = 0; i < STAGE_COUNT; i++) {
        const hlslc_reflection *reflection = hlslc_result_reflection(results[i]);
        for (size_t j = 0; j < reflection->resource_count; j++)
            if (reflection->resources[j]->is_used)
                add_binding(&descriptors, reflection->resources[j], stages[i].flag);
    }
    create_set(&descriptors, canvas->device);
    for (uint32_t i = 0; i < descriptors.count; i++)
        supply_block(canvas, descriptors.set, descriptors.resources[i]);
    return descriptors;
}

static VkPipeline create_pipeline(const Canvas *canvas, VkPipelineLayout layout,
                                  hlslc_result *const results[STAGE_COUNT])
{
    VkPipelineShaderStageCreateInfo shaders[STAGE_COUNT];
    for (int i = 0; i < STAGE_COUNT; i++) {
        size_t count;
        VkShaderModuleCreateInfo module = {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO};
        module.pCode = hlslc_result_words(results[i], &count);
        module.codeSize = count * sizeof *module.pCode;
        shaders[i] = (VkPipelineShaderStageCreateInfo){
            .sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
            .stage = stages[i].flag,
            .pName = stages[i].entry_point};
        CHECK(vkCreateShaderModule(canvas->device, &module, NULL, &shaders[i].module));
    }
    VkPipeline pipeline = canvas_make_pipeline(canvas, layout, shaders);
    for (int i = 0; i < STAGE_COUNT; i++)
        vkDestroyShaderModule(canvas->device, shaders[i].module, NULL);
    return pipeline;
}

static const void *render(Canvas *canvas, hlslc_result *const results[STAGE_COUNT])
{
    Descriptors descriptors = create_descriptors(canvas, results);
    VkPipelineLayoutCreateInfo info = {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                       .setLayoutCount = 1,
                                       .pSetLayouts = &descriptors.layout};
    VkPipelineLayout layout;
    CHECK(vkCreatePipelineLayout(canvas->device, &info, NULL, &layout));
    VkPipeline pipeline = create_pipeline(canvas, layout, results);
    const void *pixels = canvas_draw(canvas, pipeline, layout, descriptors.set);

    vkDestroyPipeline(canvas->device, pipeline, NULL);
    vkDestroyPipelineLayout(canvas->device, layout, NULL);
    vkDestroyDescriptorPool(canvas->device, descriptors.pool, NULL);
    vkDestroyDescriptorSetLayout(canvas->device, descriptors.layout, NULL);
    return pixels;
}

int main(int argc, char **argv)
{
    require(argc == 3, "usage: example_render SHADER.hlsl IMAGE.png");
    hlslc_result *results[STAGE_COUNT];
    compile_stages(argv[1], results);

    Canvas canvas;
    canvas_open(&canvas);
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = CANVAS_WIDTH,
                       .height = CANVAS_HEIGHT,
                       .format = PNG_FORMAT_RGBA};
    const void *pixels = render(&canvas, results);
    require(png_image_write_to_file(&image, argv[2], 0, pixels, 0, NULL), image.message);

    canvas_close(&canvas);
    for (int i = 0; i < STAGE_COUNT; i++)
        hlslc_result_destroy(results[i]);
    return EXIT_SUCCESS;
}
