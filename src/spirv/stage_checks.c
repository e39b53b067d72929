/* Vulkan's rules about what an entry point may use. They apply only to code that is live, so no
 * earlier stage can check them. */
#include <string.h>

#include "spirv/reach.h"

static void check_derivative(Emitter *emitter, const Reach *reach)
{
    const Inst *inst = reach->features.derivative;
    if (!inst || reach->entry->stage == STAGE_PIXEL || entry_can_group_derivatives(reach->entry))
        return;
    bool is_sample = spirv_is_image_op(inst->op) && inst->op != SpvOpImageQueryLod;
    report_error(emitter->compilation, inst->loc,
                 "this needs derivatives, which the stage of '%s' does not have%s",
                 reach->entry->name,
                 is_sample ? "; give a level or gradients, as with SampleLevel or SampleGrad" : "");
}

static void check_group_shared(Emitter *emitter, const Reach *reach)
{
    Stage stage = reach->entry->stage;
    const Global *global = reach->group_shared;
    if (global && (stage < STAGE_COMPUTE || stage > STAGE_MESH))
        report_error(emitter->compilation, global->loc ? global->loc : emitter->loc,
                     "'%s' uses groupshared memory, which only compute, mesh and amplification "
                     "shaders have",
                     reach->entry->name);
}

static void check_flat_inputs(Emitter *emitter, const Reach *reach)
{
    VEC_EACH (i, reach->variables) {
        Place *place = reach->variables.items[i];
        place->is_in_vertex_shader |= reach->entry->stage == STAGE_VERTEX;
        if (place->is_in_vertex_shader && place->is_made_flat)
            report_error(
                emitter->compilation, emitter->loc,
                "a vertex shader and a pixel shader in one library cannot both read %s in a "
                "function that is not inlined",
                spirv_enumerant_name(KIND_BUILT_IN, (uint32_t)spirv_built_in(place->global)));
    }
}

static void check_mesh_counts(Emitter *emitter, const Reach *reach)
{
    const Inst *counts = reach->features.mesh_counts;
    for (uint32_t i = 0; counts && i < 2; i++) {
        const ExecutionMode *mode = entry_point_find_mode(
            reach->entry, i ? SpvExecutionModeOutputPrimitivesEXT : SpvExecutionModeOutputVertices);
        if (mode && counts->operands[i]->op == IR_CONSTANT &&
            inst_literal(counts, i) > mode->literals.items[0])
            report_error(emitter->compilation, counts->loc,
                         "this sets %u %s, but '%s' declares only %u", inst_literal(counts, i),
                         i ? "primitives" : "vertices", reach->entry->name,
                         mode->literals.items[0]);
    }
}

static void check_output_read(Emitter *emitter, const Reach *reach)
{
    if (reach->features.output_read && reach->entry->model == SpvExecutionModelMeshEXT)
        report_error(emitter->compilation, reach->features.output_read->loc,
                     "a mesh shader cannot read its outputs; keep the value in a local variable");
}

static void check_name(Emitter *emitter, const EntryPoint *entry)
{
    for (EntryPoint **other = emitter->module->interface->entry_points.items; *other != entry;
         other++)
        if ((*other)->model == entry->model && strcmp((*other)->name, entry->name) == 0)
            report_error(emitter->compilation, emitter->loc,
                         "two entry points of one stage are named '%s'", entry->name);
}

void spirv_check_stage(Emitter *emitter, const Reach *reach)
{
    check_name(emitter, reach->entry);
    check_derivative(emitter, reach);
    check_group_shared(emitter, reach);
    check_flat_inputs(emitter, reach);
    check_mesh_counts(emitter, reach);
    check_output_read(emitter, reach);
}
