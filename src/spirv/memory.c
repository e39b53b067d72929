/* Loads, stores and synchronisation: their conversions, and the operands that physical pointers
 * and the Vulkan memory model add. */
#include "spirv/places.h"

/* Whether the instruction has `Aligned` and its literal from that operand on, and nothing else. */
static bool gives_alignment(const Inst *inst, uint32_t first)
{
    return inst->count == first + 2 && inst_literal(inst, first) == SpvMemoryAccessAlignedMask;
}

/* The scope at which a place is coherent under the Vulkan memory model, or Invocation. */
static SpvScope coherence_of(const Emitter *emitter, const Place *place)
{
    if (!emitter->has_vulkan_memory_model)
        return SpvScopeInvocation;
    if (place->storage == SpvStorageClassWorkgroup)
        return SpvScopeWorkgroup;
    return place->root->is_coherent ? SpvScopeQueueFamily : SpvScopeInvocation;
}

static void push_memory_operands(Emitter *emitter, const Inst *inst, const Place *place)
{
    bool is_load = inst->op == SpvOpLoad;
    uint32_t first = is_load ? 1 : 2;
    if (inst->count > first && !gives_alignment(inst, first)) {
        spirv_push_operands(emitter, inst, first);
        return;
    }

    uint32_t mask = 0;
    SpvScope scope = coherence_of(emitter, place);
    if (place->root->is_volatile && emitter->has_vulkan_memory_model)
        mask |= SpvMemoryAccessVolatileMask;
    if (place->storage == SpvStorageClassPhysicalStorageBuffer)
        mask |= SpvMemoryAccessAlignedMask;
    if (scope != SpvScopeInvocation)
        mask |= SpvMemoryAccessNonPrivatePointerMask |
                (is_load ? SpvMemoryAccessMakePointerVisibleMask
                         : SpvMemoryAccessMakePointerAvailableMask);
    if (mask)
        spirv_push(emitter, mask);
    if (mask & SpvMemoryAccessAlignedMask) {
        uint32_t alignment = inst->count > first ? inst_literal(inst, first + 1) : place->alignment;
        uint32_t least = place->form->widest_scalar ? place->form->widest_scalar : 1;
        spirv_push(emitter, alignment > least ? alignment : least);
        if (place->form->flags & FORM_HOLDS_16_BITS)
            spirv_need_capability(emitter, SpvCapabilityStorageBuffer16BitAccess);
    }
    if (scope != SpvScopeInvocation)
        spirv_push(emitter, spirv_uint(emitter, scope));
}

Id spirv_write_load(Emitter *emitter, Inst *inst)
{
    Place *place = spirv_place(emitter, inst->operands[0]);
    if (place->storage == SpvStorageClassOutput)
        emitter->usage->features.output_read = inst;
    uint32_t base = emitter->operands.count;
    spirv_push(emitter, spirv_pointer(emitter, place));
    push_memory_operands(emitter, inst, place);
    Id stored = spirv_define_pushed(emitter, SECTION_CODE, SpvOpLoad, place->form->id, base);
    return spirv_keep_stored(emitter, inst, stored, place->form);
}

void spirv_write_store(Emitter *emitter, Inst *inst)
{
    Place *place = spirv_place(emitter, inst->operands[0]);
    Id id = spirv_value_as(emitter, inst->operands[1], place->form);
    uint32_t base = emitter->operands.count;
    spirv_push(emitter, spirv_pointer(emitter, place));
    spirv_push(emitter, id);
    push_memory_operands(emitter, inst, place);
    spirv_write_pushed(emitter, SECTION_CODE, SpvOpStore, base);
}

/* In a hull shader, the older model's barrier also orders the outputs. Vulkan's must say so. */
static void order_outputs(Emitter *emitter, const Inst *barrier, uint32_t base)
{
    if (barrier->operands[2]->op != IR_CONSTANT)
        return;
    uint32_t semantics = inst_literal(barrier, 2);
    if (!semantics) {
        Id scope = spirv_uint(emitter, SpvScopeWorkgroup);
        emitter->operands.items[base + 1] = scope;
        semantics = SpvMemorySemanticsAcquireReleaseMask;
    }
    Id id = spirv_uint(emitter, semantics | SpvMemorySemanticsOutputMemoryMask |
                                    SpvMemorySemanticsMakeAvailableMask |
                                    SpvMemorySemanticsMakeVisibleMask);
    emitter->operands.items[base + 2] = id;
}

static void adapt_synchronization(Emitter *emitter, const Inst *inst, uint32_t base)
{
    if (!emitter->has_vulkan_memory_model)
        return;
    /* The older model's Device scope means what this one calls QueueFamily. */
    uint32_t scope_at = inst->op == SpvOpMemoryBarrier ? 0 : 1;
    if (inst->operands[scope_at]->op == IR_CONSTANT &&
        inst_literal(inst, scope_at) == SpvScopeDevice) {
        Id scope = spirv_uint(emitter, SpvScopeQueueFamily);
        emitter->operands.items[base + scope_at] = scope;
    }
    if (inst->op == SpvOpControlBarrier && emitter->options->stage == STAGE_HULL)
        order_outputs(emitter, inst, base);
}

static void need_atomic(Emitter *emitter, const Inst *inst)
{
    const ScalarInfo *info = &scalar_info[inst->operands[0]->type->element->scalar];
    bool is_wide = info->bits == 64;
    if (inst->op == SpvOpAtomicFAddEXT)
        spirv_need_capability(emitter, is_wide ? SpvCapabilityAtomicFloat64AddEXT
                                               : SpvCapabilityAtomicFloat32AddEXT);
    else if (inst->op > SpvOpAtomicXor)
        spirv_need_capability(emitter, is_wide ? SpvCapabilityAtomicFloat64MinMaxEXT
                                               : SpvCapabilityAtomicFloat32MinMaxEXT);
    else if (is_wide && info->is_integer)
        spirv_need_capability(emitter, SpvCapabilityInt64Atomics);
}

Id spirv_write_synchronization(Emitter *emitter, const Inst *inst)
{
    if (op_is_atomic(inst->op))
        need_atomic(emitter, inst);
    uint32_t base = emitter->operands.count;
    spirv_push_operands(emitter, inst, 0);
    adapt_synchronization(emitter, inst, base);
    return spirv_finish(emitter, inst->op, inst->type, base);
}
