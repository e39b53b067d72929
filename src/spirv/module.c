/* Turns the IR into a SPIR-V module: the order of the work, and the joining of the sections. */
#include <string.h>

#include "driver/stages.h"
#include "spirv/debug.h"
#include "spirv/places.h"

enum {
    GENERATOR = 0,             /* Khronos reserves it for tools that have no number of their own. */
    WORDS_PER_INSTRUCTION = 6, /* A generous mean, so that the code seldom has to move. */
};

static const EmitRules emit_rules[DIALECT_COUNT] = {
    [DIALECT_DXC] = {.image_depth = 2,
                     .groups_quads = true,
                     .stores_enums_signed = true,
                     .narrows_min_precision_formats = true},
    [DIALECT_GLSLANG] = {.source_version = 500,
                         .widens_three_component_formats = true,
                         .declares_cube_arrays = true},
};

static Emitter *emitter_new(IrModule *module)
{
    Emitter *emitter = ARENA_NEW(module->arena, Emitter);
    emitter->compilation = module->compilation;
    emitter->options = module->compilation->options;
    emitter->rules = &emit_rules[module->compilation->dialect];
    emitter->arena = module->arena;
    emitter->module = module;
    emitter->types = module->types;
    emitter->version = emitter->options->spirv_version;
    emitter->bound = 1;
    VEC_RESERVE(emitter->arena, emitter->operands, 64U);

    uint32_t instruction_count = 0;
    VEC_EACH (i, module->functions) {
        module->functions.items[i]->mark = i;
        instruction_count += module->functions.items[i]->body.count;
        VEC_PUSH(emitter->arena, emitter->usages, (Usage){.id = spirv_new_id(emitter)});
    }
    VEC_RESERVE(emitter->arena, emitter->sections[SECTION_CODE],
                instruction_count * WORDS_PER_INSTRUCTION);
    return emitter;
}

/* Each type declares its own capability, so a module that lacks the type need not have it. */
static bool follows_from_types(uint32_t capability)
{
    return capability == SpvCapabilityInt16 || capability == SpvCapabilityInt64 ||
           capability == SpvCapabilityFloat16 || capability == SpvCapabilityFloat64;
}

static void add_requested_needs(Emitter *emitter)
{
    const Interface *interface = emitter->module->interface;
    spirv_add_capability(emitter, SpvCapabilityShader);
    VEC_EACH (i, interface->capabilities)
        if (!follows_from_types(interface->capabilities.items[i]))
            spirv_add_capability(emitter, interface->capabilities.items[i]);
    emitter->has_inline_spirv = interface->capabilities.count;
    VEC_EACH (i, interface->extensions)
        spirv_add_extension(emitter, interface->extensions.items[i]);
    if (emitter->options->vulkan_memory_model)
        spirv_add_capability(emitter, SpvCapabilityVulkanMemoryModel);
    if (emitter->has_vulkan_memory_model)
        spirv_need_version(emitter, "the Vulkan memory model", 3);
    if (emitter->options->ieee_strict && !spirv_is_at_least(emitter, 4))
        spirv_add_extension(emitter, "SPV_KHR_float_controls");
    if (!interface->entry_points.count && emitter->options->vulkan_version)
        report_error(emitter->compilation, 0,
                     "the library has no function that is marked [shader(...)]");
    if (!interface->entry_points.count)
        spirv_add_capability(emitter, SpvCapabilityLinkage);
}

static void write_memory_model(Emitter *emitter)
{
    spirv_write(
        emitter, SECTION_IMPORTS, SpvOpMemoryModel,
        WORDS(emitter->has_physical_pointers ? SpvAddressingModelPhysicalStorageBuffer64
                                             : SpvAddressingModelLogical,
              emitter->has_vulkan_memory_model ? SpvMemoryModelVulkan : SpvMemoryModelGLSL450));
}

static Words join_sections(const Emitter *emitter)
{
    uint32_t count = SPIRV_HEADER_WORDS;
    for (Section section = 0; section < SECTION_COUNT; section++)
        count += emitter->sections[section].count;
    Words words = {ARENA_ARRAY(emitter->arena, uint32_t, count), SPIRV_HEADER_WORDS, count};
    const uint32_t header[] = {SPIRV_MAGIC, emitter->version, GENERATOR, emitter->bound, 0};
    memcpy(words.items, header, sizeof header);
    for (Section section = 0; section < SECTION_COUNT; section++) {
        const Words *part = &emitter->sections[section];
        if (part->count)
            memcpy(words.items + words.count, part->items, part->count * sizeof(uint32_t));
        words.count += part->count;
    }
    return words;
}

Words spirv_emit(IrModule *module)
{
    Emitter *emitter = emitter_new(module);
    spirv_check_extension_options(emitter);
    add_requested_needs(emitter);
    spirv_need_stages(emitter);
    spirv_find_non_uniform(emitter);
    spirv_write_sources(emitter);

    spirv_declare_preserved(emitter);
    VEC_EACH (i, module->functions)
        spirv_write_function(emitter, module->functions.items[i]);
    VEC_EACH (i, module->functions)
        if (module->functions.items[i]->entry_point)
            spirv_write_entry_point(emitter, module->functions.items[i]);
    spirv_write_needs(emitter);
    write_memory_model(emitter);
    spirv_check_limit(emitter, emitter->bound, SPIRV_MAX_IDS, "ids in a module");

    Words words = join_sections(emitter);
    if (!emitter->has_inline_spirv)
        spirv_renumber(emitter->arena, &words);
    return words;
}
