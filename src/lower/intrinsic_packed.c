/* The intrinsics on numbers that are packed into words, or spread over two. */
#include "lower/intrinsic.h"

/* The four bytes of `word`, lowest first, extended as `scalar`, an int or a uint. */
static Inst *unpack_bytes(const Use *use, Inst *word, ScalarKind scalar)
{
    static const Scalar to_top[] = {{.u = 24}, {.u = 16}, {.u = 8}, {.u = 0}};
    Inst *copies = ir_splat(use->builder, use_bitcast(use, word, scalar), 4);
    Inst *on_top = use_operate(use, OPERATOR_SHIFT_LEFT, copies,
                               ir_constant_from(use->lowering->module, copies->type, to_top));
    return use_operate_by(use, OPERATOR_SHIFT_RIGHT, on_top, 24);
}

static Inst *pack_bytes(const Use *use, Inst *vector)
{
    Inst *words = use_convert(use, vector, SCALAR_UINT);
    Inst *packed = use_component(use, words, 0);
    for (uint32_t i = 1; i < 4; i++)
        packed = EMIT(use, SpvOpBitFieldInsert, packed->type, packed, use_component(use, words, i),
                      use_uint(use, 8 * i), use_uint(use, 8));
    return packed;
}

static Inst *pack_clamped(const Use *use, Inst *vector, double low)
{
    const Type *type = vector->type;
    return pack_bytes(use, EMIT(use, IR_GLSL(SClamp), type, vector, use_number(use, type, low),
                                use_number(use, type, low + 255)));
}

/* Component i adds up how far each reference byte that is not zero is from the source's byte i
 * places further on. */
static Inst *masked_differences(const Use *use)
{
    Inst *reference = unpack_bytes(use, use->values[0], SCALAR_UINT);
    Inst *is_counted = use_convert(use, reference, SCALAR_BOOL);
    Inst *low = use_component(use, use->values[1], 0);
    Inst *high = use_component(use, use->values[1], 1);
    const Type *type = reference->type;
    Inst *sums[4];
    for (uint32_t i = 0; i < 4; i++) {
        Inst *window = use_operate_by(use, OPERATOR_SHIFT_RIGHT, low, 8 * i);
        if (i > 0)
            window = use_operate(use, OPERATOR_BIT_OR, window,
                                 use_operate_by(use, OPERATOR_SHIFT_LEFT, high, 32 - 8 * i));
        Inst *bytes = unpack_bytes(use, window, SCALAR_UINT);
        Inst *distance = use_operate(use, OPERATOR_SUBTRACT, reference, bytes);
        distance = EMIT(use, IR_GLSL(SAbs), type, distance);
        distance = ir_select(use->builder, is_counted, distance, use_number(use, type, 0));
        sums[i] = use_reduce(use, OPERATOR_ADD, distance);
    }
    return use_operate(use, OPERATOR_ADD, use->values[2], use_vector(use, sums, 4));
}

/* Each pair of words is one number, low word first. */
static Inst *add_word_pairs(const Use *use)
{
    uint32_t count = use->type->components;
    if (count % 2)
        return use_reject(use, "needs vectors of two or four components");
    Inst *sum = use_operate(use, OPERATOR_ADD, use->values[0], use->values[1]);
    Inst *wrapped = use_operate(use, OPERATOR_LESS, sum, use->values[0]);
    Inst *carries[4] = {use_uint(use, 0), NULL, use_uint(use, 0), NULL};
    for (uint32_t i = 0; i < count; i += 2)
        carries[i + 1] = use_convert(use, use_component(use, wrapped, i), SCALAR_UINT);
    return use_operate(use, OPERATOR_ADD, sum, use_vector(use, carries, count));
}

Inst *lower_packed(Use *use)
{
    static const uint8_t red_for_blue[] = {2, 1, 0, 3};
    Inst *const *values = use->values;
    Inst *x = values[0];
    switch (use->row->id) {
    case INTRINSIC_COLOR_TO_BYTES:
        x = ir_swizzle(use->builder, x, red_for_blue, 4);
        return use_convert(use, use_operate_by(use, OPERATOR_MULTIPLY, x, 255.001953), SCALAR_INT);
    case INTRINSIC_MSAD4:
        return masked_differences(use);
    case INTRINSIC_ADD_UINT64:
        return add_word_pairs(use);
    case INTRINSIC_DOT4ADD_I8PACKED:
    case INTRINSIC_DOT4ADD_U8PACKED:
        x = EMIT(use, use->row->code, use->type, x, values[1],
                 use_literal(use, SpvPackedVectorFormatPackedVectorFormat4x8Bit));
        return use_operate(use, OPERATOR_ADD, x, values[2]);
    case INTRINSIC_DOT2ADD:
        x = use_convert(use, x, SCALAR_FLOAT);
        x = EMIT(use, SpvOpDot, use->type, x, use_convert(use, values[1], SCALAR_FLOAT));
        return use_operate(use, OPERATOR_ADD, x, values[2]);
    case INTRINSIC_PACK_S8:
    case INTRINSIC_PACK_U8:
        return pack_bytes(use, x);
    case INTRINSIC_PACK_CLAMP_S8:
        return pack_clamped(use, x, -128);
    case INTRINSIC_PACK_CLAMP_U8:
        return pack_clamped(use, x, 0);
    default:
        x = unpack_bytes(use, x,
                         scalar_info[use->type->scalar].is_signed ? SCALAR_INT : SCALAR_UINT);
        return use_convert(use, x, use->type->scalar);
    }
}
