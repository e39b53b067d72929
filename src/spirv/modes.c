/* An entry point's execution modes: those that it declares, and those that its code needs. */
#include "spirv/reach.h"

static void write_mode(Emitter *emitter, const Reach *reach, const ExecutionMode *mode)
{
    spirv_need(emitter, KIND_EXECUTION_MODE, mode->mode);
    uint32_t base = emitter->operands.count;
    spirv_push(emitter, reach->id);
    spirv_push(emitter, mode->mode);
    VEC_EACH (i, mode->literals)
        spirv_push(emitter, mode->literals.items[i]);
    for (uint32_t i = 0; i < mode->ids.count; i++)
        spirv_push(emitter, spirv_constant_expression(emitter, mode->ids.items[i]));
    SpvOp op = mode->ids.count ? SpvOpExecutionModeId : SpvOpExecutionMode;
    spirv_need(emitter, KIND_OP, op);
    spirv_write_pushed(emitter, SECTION_MODES, op, base);
}

/* `width` is the mode's one operand, or 0. */
static void add_mode(Emitter *emitter, const Reach *reach, SpvExecutionMode kind, uint32_t width)
{
    if (!entry_point_find_mode(reach->entry, kind))
        write_mode(emitter, reach, &(ExecutionMode){kind, {&width, width != 0, 1}, {0}});
}

/* LocalSizeId needs Vulkan 1.3. Before it, a built-in constant overrides a literal size. */
static void write_specialized_size(Emitter *emitter, const Reach *reach, const ExecutionMode *mode)
{
    if (emitter->module->interface->entry_points.count > 1)
        report_error(emitter->compilation, emitter->loc,
                     "before Vulkan 1.3, numthreads can use specialisation constants only in a "
                     "module with one entry point");
    Id uint_type = spirv_scalar_type(emitter, SCALAR_UINT);
    uint32_t parts[3] = {0};
    for (uint32_t i = 0; i < 3; i++) {
        const Expr *size = mode->ids.items[i];
        parts[i] = spirv_constant_expression(emitter, size);
        if (size->type->value->scalar != SCALAR_UINT)
            parts[i] = spirv_declare(emitter, SpvOpSpecConstantOp, uint_type,
                                     WORDS(SpvOpIAdd, parts[i], spirv_uint(emitter, 0)));
    }
    Id type = spirv_type(emitter, type_vector(emitter->types, SCALAR_UINT, 3));
    Id id = spirv_define(emitter, SECTION_DECLARATIONS, SpvOpSpecConstantComposite, type, parts, 3);
    spirv_decorate(emitter, id, NO_MEMBER, WORDS(SpvDecorationBuiltIn, SpvBuiltInWorkgroupSize));
    spirv_write(emitter, SECTION_MODES, SpvOpExecutionMode,
                WORDS(reach->id, SpvExecutionModeLocalSize, 1, 1, 1));
}

static void add_derivative_group(Emitter *emitter, const Reach *reach)
{
    const EntryPoint *entry = reach->entry;
    if (entry_point_find_mode(entry, SpvExecutionModeDerivativeGroupQuadsKHR) ||
        entry_point_find_mode(entry, SpvExecutionModeDerivativeGroupLinearKHR))
        return;
    const ExecutionMode *mode = entry_point_find_mode(entry, SpvExecutionModeLocalSize);
    const uint32_t *size = mode ? mode->literals.items : (const uint32_t[]){2, 2, 1};
    if (size[0] % 4 == 0 && size[1] == 1 && size[2] == 1)
        add_mode(emitter, reach, SpvExecutionModeDerivativeGroupLinearKHR, 0);
    else if (size[0] % 2 == 0 && size[1] % 2 == 0)
        add_mode(emitter, reach, SpvExecutionModeDerivativeGroupQuadsKHR, 0);
    else if (reach->features.derivative)
        report_error(emitter->compilation, entry->source->loc,
                     "derivatives need numthreads to be (4n, 1, 1) or even in both x and y, not "
                     "(%u, %u, %u)",
                     size[0], size[1], size[2]);
}

/* Quad operations work without the mode, but only with it is a quad two threads by two. */
static bool wants_derivative_group(const Emitter *emitter, const Reach *reach)
{
    return reach->features.derivative ||
           (reach->features.has_quad_operations && emitter->rules->groups_quads &&
            spirv_allows_capability(emitter, SpvCapabilityComputeDerivativeGroupQuadsKHR));
}

static void add_derived_modes(Emitter *emitter, const Reach *reach, const Usage *usage)
{
    const EntryPoint *entry = reach->entry;
    if (reach->writes_depth)
        add_mode(emitter, reach, SpvExecutionModeDepthReplacing, 0);
    if (reach->writes_stencil)
        add_mode(emitter, reach, SpvExecutionModeStencilRefReplacingEXT, 0);
    if (usage->has_interlock)
        add_mode(emitter, reach,
                 entry->interlock ? entry->interlock : SpvExecutionModePixelInterlockOrderedEXT, 0);
    if (entry_can_group_derivatives(entry) && wants_derivative_group(emitter, reach))
        add_derivative_group(emitter, reach);

    const Options *options = emitter->options;
    if (options->maximal_reconvergence)
        add_mode(emitter, reach, SpvExecutionModeMaximallyReconvergesKHR, 0);
    if (options->ieee_strict)
        add_mode(emitter, reach, SpvExecutionModeSignedZeroInfNanPreserve, 32);
    if (options->denorm == DENORM_PRESERVE)
        add_mode(emitter, reach, SpvExecutionModeDenormPreserve, 32);
    else if (options->denorm == DENORM_FLUSH)
        add_mode(emitter, reach, SpvExecutionModeDenormFlushToZero, 32);
}

void spirv_write_modes(Emitter *emitter, const Reach *reach, const Usage *usage)
{
    const EntryPoint *entry = reach->entry;
    VEC_EACH (i, entry->modes) {
        const ExecutionMode *mode = &entry->modes.items[i];
        if (mode->mode == SpvExecutionModeLocalSizeId && mode->ids.count == 3 &&
            emitter->options->vulkan_version && emitter->options->vulkan_version < 13)
            write_specialized_size(emitter, reach, mode);
        else
            write_mode(emitter, reach, mode);
    }
    add_derived_modes(emitter, reach, usage);
}
