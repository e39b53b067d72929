/* The intrinsics that reach straight into Vulkan: device addresses, execution modes and clocks. */
#include "link/layout.h"
#include "lower/intrinsic.h"

enum { DEFAULT_RAW_ALIGNMENT = 4 };

static const Type *address_type(const Use *use, const Type *pointee, Majorness majorness)
{
    return type_pointer(use->lowering->types, pointee, SpvStorageClassPhysicalStorageBuffer,
                        layout_for_storage(use->lowering->compilation), majorness);
}

static Inst *access_raw_buffer(const Use *use, bool is_store)
{
    uint32_t last = is_store ? 2 : 1;
    uint64_t alignment = last < use->count ? use->values[last]->value.u : DEFAULT_RAW_ALIGNMENT;
    if (!alignment || alignment & (alignment - 1))
        return use_reject(use, "needs an alignment that is a power of two");
    const Type *type = is_store ? use->arguments[1]->type : use->type;
    Majorness majorness = use->lowering->compilation->options->row_major ? MAJOR_ROW : MAJOR_COLUMN;
    Inst *pointer =
        EMIT(use, SpvOpConvertUToPtr, address_type(use, type, majorness), use->values[0]);
    Inst *aligned = use_literal(use, SpvMemoryAccessAlignedMask);
    Inst *bytes = use_literal(use, (uint32_t)alignment);
    if (!is_store)
        return EMIT(use, SpvOpLoad, type, pointer, aligned, bytes);
    EMIT(use, SpvOpStore, NULL, pointer, use->values[1], aligned, bytes);
    return NULL;
}

/* In place of any of its kind. */
static void set_mode(const Use *use, EntryPoint *entry, ExecutionMode mode)
{
    VEC_EACH (i, entry->modes) {
        if (entry->modes.items[i].mode == mode.mode) {
            entry->modes.items[i] = mode;
            return;
        }
    }
    VEC_PUSH(use->lowering->arena, entry->modes, mode);
}

static void add_execution_mode(const Use *use)
{
    ExecutionMode mode = {.mode = (SpvExecutionMode)use->values[0]->value.u};
    if (use->row->id == INTRINSIC_EXECUTION_MODE_ID)
        mode.ids = (ExprList){(Expr **)use->arguments + 1, use->count - 1};
    else
        for (uint32_t i = 1; i < use->count; i++)
            VEC_PUSH(use->lowering->arena, mode.literals, (uint32_t)use->values[i]->value.u);
    const Interface *interface = use->lowering->interface;
    VEC_EACH (i, interface->entry_points)
        if (interface->entry_points.items[i] == use->lowering->entry_point)
            set_mode(use, interface->entry_points.items[i], mode);
}

static Inst *read_clock(const Use *use)
{
    uint64_t scope = use->values[0]->value.u;
    if (scope != SpvScopeDevice && scope != SpvScopeSubgroup)
        return use_reject(use, "needs vk::DeviceScope or vk::SubgroupScope");
    return use_forward(use, SpvOpReadClockKHR);
}

Inst *lower_vulkan_intrinsic(Use *use)
{
    switch (use->row->id) {
    case INTRINSIC_NON_UNIFORM_RESOURCE_INDEX:
        return use_forward(use, IR_NON_UNIFORM);
    case INTRINSIC_CHECK_ACCESS_FULLY_MAPPED:
        return use_forward(use, SpvOpImageSparseTexelsResident);
    case INTRINSIC_READ_CLOCK:
        return read_clock(use);
    case INTRINSIC_RAW_BUFFER_LOAD:
        return access_raw_buffer(use, false);
    case INTRINSIC_RAW_BUFFER_STORE:
        return access_raw_buffer(use, true);
    case INTRINSIC_POINTER_GET:
        return EMIT(use, SpvOpCopyObject,
                    address_type(use, use->subject->element, use->subject->majorness),
                    use->values[0]);
    case INTRINSIC_STATIC_POINTER_CAST:
    case INTRINSIC_REINTERPRET_POINTER_CAST:
        return use_forward(use, use->type->element == use->subject->element ? SpvOpCopyObject
                                                                            : SpvOpBitcast);
    case INTRINSIC_EXECUTION_MODE:
    case INTRINSIC_EXECUTION_MODE_ID:
        add_execution_mode(use);
        return NULL;
    case INTRINSIC_PRINTF:
        use_call_debugger(use, "NonSemantic.DebugPrintf");
        return NULL;
    case INTRINSIC_DEBUG_BREAK:
        use_call_debugger(use, "NonSemantic.DebugBreak");
        return NULL;
    default: /* source_mark */
        return NULL;
    }
}
