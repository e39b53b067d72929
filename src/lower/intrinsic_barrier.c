/* Barriers, which order memory and may make a workgroup wait. */
#include "lower/intrinsic.h"

static void add_barrier(const Use *use, BarrierFlags flags, SpvScope memory)
{
    uint32_t semantics = 0;
    if (flags & BARRIER_DEVICE_MEMORY)
        semantics |= SpvMemorySemanticsUniformMemoryMask | SpvMemorySemanticsImageMemoryMask;
    if (flags & BARRIER_GROUP_MEMORY)
        semantics |= SpvMemorySemanticsWorkgroupMemoryMask;
    if (memory == SpvScopeInvocation || !semantics) {
        memory = SpvScopeInvocation;
        semantics = 0;
    } else {
        semantics |= SpvMemorySemanticsAcquireReleaseMask;
    }
    if (flags & BARRIER_SYNC)
        EMIT(use, SpvOpControlBarrier, NULL, use_uint(use, SpvScopeWorkgroup),
             use_uint(use, memory), use_uint(use, semantics));
    else if (semantics)
        EMIT(use, SpvOpMemoryBarrier, NULL, use_uint(use, memory), use_uint(use, semantics));
}

void use_barrier(const Use *use, BarrierFlags flags)
{
    add_barrier(use, flags, flags & BARRIER_DEVICE_MEMORY ? SpvScopeDevice : SpvScopeWorkgroup);
}

/* Barrier(memory or a resource, semantics) */
static Inst *lower_general_barrier(const Use *use)
{
    const Expr *memory = use->arguments[0];
    uint64_t semantics = use->values[1]->value.u;
    uint32_t flags = BARRIER_DEVICE_MEMORY;
    if (memory->kind == EXPR_CONSTANT)
        flags = memory->scalars[0].u & (BARRIER_DEVICE_MEMORY | BARRIER_GROUP_MEMORY);
    else if (!type_is_resource(memory->type))
        return use_reject(use, "needs constant memory flags or a resource");
    add_barrier(use, flags | (semantics & BARRIER_GROUP_SYNC ? BARRIER_SYNC : 0),
                semantics & BARRIER_DEVICE_SCOPE  ? SpvScopeDevice
                : semantics & BARRIER_GROUP_SCOPE ? SpvScopeWorkgroup
                                                  : SpvScopeInvocation);
    return NULL;
}

Inst *lower_barrier(Use *use)
{
    if (use->row->id == INTRINSIC_BARRIER)
        return lower_general_barrier(use);
    StageSet grouped = IN_WORKGROUP | 1 << STAGE_HULL | IN_EXPORT;
    BarrierFlags flags = use->row->code;
    bool needs_group = flags & BARRIER_SYNC || !(flags & BARRIER_DEVICE_MEMORY);
    if (needs_group && !use_is_in(use, grouped))
        return use_reject_stage(use, grouped);
    use_barrier(use, flags);
    return NULL;
}
