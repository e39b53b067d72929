/* Entry points: what their functions use, and their interface lists. */
#include "spirv/reach.h"

static bool is_ray_stage(Stage stage)
{
    return stage >= STAGE_RAY_GENERATION && stage <= STAGE_CALLABLE;
}

void spirv_need_stages(Emitter *emitter)
{
    const Interface *interface = emitter->module->interface;
    VEC_EACH (i, interface->entry_points) {
        const EntryPoint *entry = interface->entry_points.items[i];
        emitter->loc = entry->source->loc;
        if (!is_ray_stage(entry->stage))
            spirv_need(emitter, KIND_EXECUTION_MODEL, entry->model);
        else if (options_list_extension(emitter->options, "SPV_NV_ray_tracing"))
            spirv_need_capability(emitter, SpvCapabilityRayTracingNV);
        else
            spirv_need_capability(emitter, SpvCapabilityRayTracingKHR);
    }
}

static void reach_variable(Emitter *emitter, Reach *reach, Place *place)
{
    if (place->storage == SpvStorageClassWorkgroup)
        reach->group_shared = place->global;
    bool is_stage_variable =
        place->storage == SpvStorageClassInput || place->storage == SpvStorageClassOutput;
    if (place->visitor == reach->entry || !place->pointer.id ||
        !(is_stage_variable || spirv_is_at_least(emitter, 4)))
        return;
    place->visitor = reach->entry;
    for (uint32_t i = 0; place->is_heap && i < reach->variables.count; i++)
        if (reach->variables.items[i]->pointer.id == place->pointer.id)
            return;
    VEC_PUSH(emitter->arena, reach->variables, place);
    if (place->storage == SpvStorageClassOutput) {
        int32_t built_in = spirv_built_in(place->global);
        reach->writes_depth |= built_in == SpvBuiltInFragDepth;
        reach->writes_stencil |= built_in == SpvBuiltInFragStencilRefEXT;
    }
}

static void add_features(Features *all, const Features *more)
{
    if (!all->derivative)
        all->derivative = more->derivative;
    if (!all->mesh_counts)
        all->mesh_counts = more->mesh_counts;
    if (!all->output_read)
        all->output_read = more->output_read;
    all->has_quad_operations |= more->has_quad_operations;
}

static void reach_functions(Emitter *emitter, Reach *reach, Usage *first)
{
    VEC(Usage *) reached = {0};
    VEC_PUSH(emitter->arena, reached, first);
    VEC_EACH (i, reached) {
        const Usage *usage = reached.items[i];
        add_features(&reach->features, &usage->features);
        VEC_EACH (j, usage->variables)
            reach_variable(emitter, reach, usage->variables.items[j]);
        VEC_EACH (j, usage->callees) {
            Usage *callee = usage->callees.items[j];
            if (callee->visitor != reach->entry)
                VEC_PUSH(emitter->arena, reached, callee);
            callee->visitor = reach->entry;
        }
    }
}

static void reach_preserved(Emitter *emitter, Reach *reach)
{
    VEC_EACH (i, reach->entry->stage_variables) {
        Global *global = reach->entry->stage_variables.items[i];
        if (global->is_preserved)
            reach_variable(emitter, reach, spirv_variable(emitter, global));
    }
    const Interface *interface = emitter->module->interface;
    VEC_EACH (i, interface->globals) {
        Global *global = interface->globals.items[i];
        if (global->is_preserved && emitter->options->preserve_interface &&
            decoration_find(&global->decorations, SpvDecorationBinding))
            reach_variable(emitter, reach, spirv_variable(emitter, global));
    }
}

/* Vulkan wants this even of a pixel shader's built-in inputs, which other stages may share. */
static void make_integer_inputs_flat(Emitter *emitter, const Reach *reach)
{
    VEC_EACH (i, reach->variables) {
        Place *place = reach->variables.items[i];
        Global *global = place->global;
        const Type *type = type_without_arrays(global->type);
        if (place->storage != SpvStorageClassInput || !type_has_scalars(type) ||
            !scalar_info[type->scalar].is_integer || place->is_made_flat ||
            decoration_find(&global->decorations, SpvDecorationFlat) ||
            decoration_find(&global->decorations, SpvDecorationPerVertexKHR))
            continue;
        place->is_made_flat = true;
        spirv_decorate(emitter, place->pointer.id, NO_MEMBER, WORDS(SpvDecorationFlat));
    }
}

/* Another stage in the module may enable this built-in in a way that a pixel shader cannot use. */
static void need_primitive_id(Emitter *emitter, const Reach *reach)
{
    VEC_EACH (i, reach->variables)
        if (spirv_built_in(reach->variables.items[i]->global) == SpvBuiltInPrimitiveId)
            spirv_need_capability(emitter, SpvCapabilityGeometry);
}

void spirv_write_entry_point(Emitter *emitter, IrFunction *function)
{
    emitter->function = function;
    const EntryPoint *entry = function->entry_point;
    Usage *usage = &emitter->usages.items[function->mark];
    Reach reach = {.entry = entry, .id = usage->id};
    emitter->loc = entry->source->loc;
    reach_preserved(emitter, &reach);
    reach_functions(emitter, &reach, usage);
    if (entry->stage == STAGE_PIXEL) {
        make_integer_inputs_flat(emitter, &reach);
        need_primitive_id(emitter, &reach);
    }
    spirv_check_stage(emitter, &reach);

    uint32_t base = emitter->operands.count;
    spirv_push(emitter, entry->model);
    spirv_push(emitter, reach.id);
    spirv_push_text(emitter, entry->name);
    VEC_EACH (i, reach.variables)
        spirv_push(emitter, reach.variables.items[i]->pointer.id);
    spirv_write_pushed(emitter, SECTION_ENTRY_POINTS, SpvOpEntryPoint, base);
    spirv_write_modes(emitter, &reach, usage);
}
