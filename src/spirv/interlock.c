/* Places the critical section that orders a pixel shader's use of rasterizer-ordered views.
 *
 * An invocation may enter it only once, so it begins at the last point before the first use that
 * is in no branch or loop, and lasts until the shader returns. */
#include "spirv/emitter.h"

static bool is_ordered(const Global *global)
{
    const Type *type = type_without_arrays(global->type);
    return type->kind == TYPE_OBJECT && object_info[type->object].flags & OBJECT_IS_ORDERED;
}

static bool uses_ordered_view(const Inst *inst)
{
    return inst->count && inst->operands[0]->op == IR_RESOURCE &&
           is_ordered(inst->operands[0]->global);
}

static bool declares_ordered_view(const Interface *interface)
{
    VEC_EACH (i, interface->globals)
        if (interface->globals.items[i]->lowered && is_ordered(interface->globals.items[i]))
            return true;
    return false;
}

static bool others_use_ordered_view(const IrModule *module, const IrFunction *entry)
{
    VEC_EACH (i, module->functions) {
        const IrFunction *function = module->functions.items[i];
        VEC_EACH (j, function->body)
            if (function != entry && uses_ordered_view(function->body.items[j]))
                return true;
    }
    return false;
}

const Inst *spirv_find_critical_section(Emitter *emitter, const IrFunction *function)
{
    if (!function->entry_point || function->entry_point->stage != STAGE_PIXEL ||
        !declares_ordered_view(emitter->module->interface))
        return NULL;
    bool calls_count = others_use_ordered_view(emitter->module, function);

    const Inst *start = NULL;
    const Inst *open_merge = NULL; /* The label that ends the outermost construct. */
    VEC_EACH (i, function->body) {
        const Inst *inst = function->body.items[i];
        if (open_merge && inst == open_merge)
            open_merge = NULL;
        if (inst->op == SpvOpLabel && !open_merge) {
            uint32_t next = i + 1;
            while (next < function->body.count && function->body.items[next]->op != SpvOpLabel &&
                   function->body.items[next]->op != SpvOpLoopMerge)
                next++;
            if (next < function->body.count && function->body.items[next]->op == SpvOpLoopMerge)
                open_merge = function->body.items[next]->operands[0];
        }
        if (!open_merge && inst->op != SpvOpLabel && inst->op != SpvOpPhi)
            start = inst;
        if (!open_merge && inst->op == SpvOpSelectionMerge)
            open_merge = inst->operands[0];
        if (uses_ordered_view(inst) || (calls_count && inst->op == IR_CALL))
            return start;
    }
    /* As with DXC, the order holds even if the optimiser has removed every access. */
    return emitter->options->stage == STAGE_PIXEL && !open_merge ? start : NULL;
}
