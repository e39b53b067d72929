/* Atomic operations. HLSL's atomics order nothing, so they are all relaxed. */
#include "lower/intrinsic.h"

static Inst *scope_of(const Use *use, const Inst *pointer)
{
    SpvStorageClass storage = pointer->type->length;
    bool is_shared =
        storage == SpvStorageClassWorkgroup || storage == SpvStorageClassTaskPayloadWorkgroupEXT;
    return use_uint(use, is_shared ? SpvScopeWorkgroup : SpvScopeDevice);
}

Inst *atomic_apply(const Use *use, SpvOp op, Inst *pointer, Inst *value)
{
    return EMIT(use, (IrOp)op, value->type, pointer, scope_of(use, pointer), use_uint(use, 0),
                value);
}

/* Whether the memory is certainly one invocation's own. A parameter may refer to anything. */
static bool is_private(const Inst *pointer)
{
    return pointer_root(pointer)->op == IR_VARIABLE ||
           pointer->type->length == SpvStorageClassPrivate;
}

/* Null after an error. */
static Inst *destination(const Use *use)
{
    const Place *whole = use->place;
    while (whole->kind == PLACE_PART || whole->kind == PLACE_SWIZZLE)
        whole = whole->base;
    if (whole->kind == PLACE_TEXEL && whole->type->components == 1)
        return image_texel_pointer(use, whole);
    if (whole->kind == PLACE_TEXEL) {
        use_reject(use, "needs an image whose texels are scalars");
        return NULL;
    }
    Inst *pointer = place_pointer(use->lowering, use->place);
    if (is_private(pointer)) {
        use_reject(use, "needs a destination in groupshared memory or in a writable resource");
        return NULL;
    }
    if (pointer->type->element->value->kind == TYPE_SCALAR)
        return pointer;
    return ir_access(use->builder, pointer, use_uint(use, 0));
}

Inst *lower_atomic(Use *use)
{
    bool is_method = use->row->owner != OWNER_NONE;
    Inst *pointer = is_method ? bytes_word_pointer(use, use->values[1]) : destination(use);
    if (!pointer)
        return NULL;
    SpvOp op = use->row->code;
    uint32_t next = is_method ? 2 : 1;
    ScalarKind scalar = use->values[next]->type->scalar;
    ScalarKind stored = is_method ? SCALAR_UINT : scalar;
    if (!scalar_info[scalar].is_signed && (op == SpvOpAtomicSMin || op == SpvOpAtomicSMax))
        op = op == SpvOpAtomicSMin ? SpvOpAtomicUMin : SpvOpAtomicUMax;
    if (scalar_info[scalar].is_float && op == SpvOpAtomicIAdd)
        op = SpvOpAtomicFAddEXT;

    Inst *operand = use_bitcast(use, use->values[next++], stored);
    Inst *original;
    if (op != SpvOpAtomicCompareExchange) {
        original = atomic_apply(use, op, pointer, operand);
    } else if (scalar_info[stored].is_float) {
        return use_reject(use,
                          "needs an RWByteAddressBuffer, as Vulkan compares and exchanges only "
                          "memory that holds integers");
    } else {
        Inst *value = use_bitcast(use, use->values[next++], stored);
        original = EMIT(use, SpvOpAtomicCompareExchange, operand->type, pointer,
                        scope_of(use, pointer), use_uint(use, 0), use_uint(use, 0), value, operand);
    }
    if (next < use->count)
        use_output(use, next, use_bitcast(use, original, scalar));
    return NULL;
}
