/* Runs one dispatch or draw for the shader tests. The arguments are commands with Vulkan's numbers:
 *
 *     shader STAGE ENTRY FILE           resource SET BINDING TYPE FILE
 *     push FILE                         format FORMAT TEXEL_SIZE
 *     spec ID FILE                      image VIEW_TYPE WIDTH HEIGHT DEPTH LAYERS LEVELS
 *     groups X Y Z                      sampler IS_LINEAR COMPARES
 *     draw TOPOLOGY PATCH_SIZE VERTICES INSTANCES
 *     needs EXTENSION                   target FILE
 *
 * `format`, `image` and `sampler` describe the last resource. Its file is rewritten after the run.
 */
#include "gpu/compute.h"
#include "gpu/draw.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { EXIT_UNSUPPORTED = 77, MAX_CONSTANTS = 16, POOL_SIZE = 16 << 20 };

typedef struct {
    Gpu gpu;
    char **words;
    GpuDraw draw;
    GpuInputs inputs;
    GpuResource resources[GPU_MAX_RESOURCES];
    const char *resource_paths[GPU_MAX_RESOURCES];
    const char *target_path;
    VkSpecializationInfo specialization;
    VkSpecializationMapEntry constants[MAX_CONSTANTS];
    uint64_t constant_values[MAX_CONSTANTS];
    size_t pool_used;
    uint64_t pool[POOL_SIZE / sizeof(uint64_t)]; /* The files' contents. */
} Run;

static void require(bool condition, const char *problem)
{
    if (condition)
        return;
    (void)fprintf(stderr, "%s\n", problem);
    _Exit(EXIT_FAILURE);
}

static void need(const Run *run, const char *extension)
{
    if (gpu_has_extension(&run->gpu, extension))
        return;
    printf("this lavapipe lacks %s\n", extension);
    (void)fflush(stdout);
    _Exit(EXIT_UNSUPPORTED);
}

static const char *take_word(Run *run)
{
    require(*run->words, "a command lacks an operand");
    return *run->words++;
}

static uint32_t take_number(Run *run)
{
    return (uint32_t)strtoul(take_word(run), NULL, 10);
}

static void *take_file(Run *run, size_t *size)
{
    FILE *file = fopen(take_word(run), "rb");
    require(file, "cannot open a file");
    void *bytes = &run->pool[run->pool_used];
    *size = fread(bytes, 1, sizeof run->pool - run->pool_used * sizeof *run->pool, file);
    require(feof(file) && !fclose(file), "cannot read a whole file");
    run->pool_used += (*size + sizeof *run->pool - 1) / sizeof *run->pool;
    return bytes;
}

static void write_file(const char *path, const void *bytes, size_t size)
{
    FILE *file = fopen(path, "wb");
    require(file && fwrite(bytes, 1, size, file) == size && !fclose(file), "cannot write a file");
}

static GpuResource *last_resource(Run *run)
{
    require(run->inputs.resource_count, "there is no resource to describe");
    return &run->resources[run->inputs.resource_count - 1];
}

static void read_shader(Run *run)
{
    GpuDraw *draw = &run->draw;
    require(draw->stage_count < GPU_MAX_STAGES, "too many stages");
    draw->stages[draw->stage_count] = take_number(run);
    GpuShader *shader = &draw->shaders[draw->stage_count++];
    shader->entry_point = take_word(run);
    shader->words = take_file(run, &shader->word_count);
    shader->word_count /= sizeof *shader->words;
    shader->specialization = &run->specialization;
    if (gpu_draw_has_mesh(draw))
        need(run, "VK_EXT_mesh_shader");
}

static void read_resource(Run *run)
{
    require(run->inputs.resource_count++ < GPU_MAX_RESOURCES, "too many resources");
    GpuResource *resource = last_resource(run);
    resource->set = take_number(run);
    resource->binding = take_number(run);
    resource->type = take_number(run);
    require(resource->set < GPU_MAX_SETS, "a set's number is too large");
    run->resource_paths[resource - run->resources] = *run->words;
    resource->bytes = take_file(run, &resource->size);
    if (resource->type == VK_DESCRIPTOR_TYPE_ACCELERATION_STRUCTURE_KHR)
        need(run, "VK_KHR_ray_query");
}

static void read_format(Run *run)
{
    last_resource(run)->shape.format = take_number(run);
    last_resource(run)->shape.texel_size = take_number(run);
}

static void read_image(Run *run)
{
    GpuImageShape *shape = &last_resource(run)->shape;
    shape->type = take_number(run);
    shape->extent.width = take_number(run);
    shape->extent.height = take_number(run);
    shape->extent.depth = take_number(run);
    shape->layers = take_number(run);
    shape->levels = take_number(run);
    require(gpu_image_size(shape) == last_resource(run)->size, "an image's values do not fill it");
}

static void read_sampler(Run *run)
{
    last_resource(run)->is_linear = take_number(run);
    last_resource(run)->compares = take_number(run);
}

static void read_push(Run *run)
{
    size_t size = 0;
    run->inputs.push_constants = take_file(run, &size);
    run->inputs.push_constant_size = (uint32_t)size;
}

static void read_spec(Run *run)
{
    uint32_t index = run->specialization.mapEntryCount++;
    require(index < MAX_CONSTANTS, "too many specialisation constants");
    VkSpecializationMapEntry *entry = &run->constants[index];
    entry->constantID = take_number(run);
    entry->offset = index * (uint32_t)sizeof(uint64_t);
    memcpy(&run->constant_values[index], take_file(run, &entry->size), sizeof(uint64_t));
}

static void read_groups(Run *run)
{
    for (size_t i = 0; i < 3; i++)
        run->draw.groups[i] = take_number(run);
}

static void read_draw(Run *run)
{
    run->draw.topology = take_number(run);
    run->draw.patch_size = take_number(run);
    run->draw.vertex_count = take_number(run);
    run->draw.instance_count = take_number(run);
}

static void read_needs(Run *run)
{
    need(run, take_word(run));
}

static void read_target(Run *run)
{
    run->target_path = take_word(run);
}

static void read_command(Run *run)
{
    static const struct {
        const char *name;
        void (*read)(Run *run);
    } commands[] = {{"shader", read_shader}, {"resource", read_resource}, {"format", read_format},
                    {"image", read_image},   {"sampler", read_sampler},   {"push", read_push},
                    {"spec", read_spec},     {"groups", read_groups},     {"draw", read_draw},
                    {"needs", read_needs},   {"target", read_target}};
    const char *name = take_word(run);
    for (size_t i = 0; i < sizeof commands / sizeof *commands; i++) {
        if (!strcmp(name, commands[i].name)) {
            commands[i].read(run);
            return;
        }
    }
    require(false, "unknown command");
}

int main(int argc, char **argv)
{
    static Run run;
    require(argc > 1, "usage: see tests/gpu/run.c");
    require(gpu_open(&run.gpu), "lavapipe is not installed");
    run.words = argv + 1;
    run.inputs.resources = run.resources;
    run.specialization =
        (VkSpecializationInfo){0, run.constants, sizeof run.constant_values, run.constant_values};
    run.draw = (GpuDraw){.topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST,
                         .vertex_count = 3,
                         .instance_count = 1,
                         .groups = {1, 1, 1}};
    while (*run.words)
        read_command(&run);
    require(run.draw.stage_count && run.target_path, "a shader and a target are needed");

    GpuTarget target = {0};
    if (run.draw.stages[0] == VK_SHADER_STAGE_COMPUTE_BIT)
        require(gpu_dispatch(&run.gpu, run.draw.shaders, &run.inputs, run.draw.groups),
                "the driver refused the shader");
    else
        gpu_draw(&run.gpu, &run.draw, &run.inputs, &target);
    write_file(run.target_path, &target, sizeof target);
    for (uint32_t i = 0; i < run.inputs.resource_count; i++)
        write_file(run.resource_paths[i], run.resources[i].bytes, run.resources[i].size);
    gpu_close(&run.gpu);
    return EXIT_SUCCESS;
}
