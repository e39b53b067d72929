/* The intrinsics that count, reinterpret, pack and unpack bits. Vulkan's bit instructions take
 * 32-bit integers alone, so other widths are widened or split. */
#include "lower/intrinsic.h"

static uint32_t width(const Inst *value)
{
    return scalar_info[value->type->scalar].bits;
}

static Inst *low_word(const Use *use, Inst *value)
{
    if (width(value) == 16)
        value = use_bitcast(use, value, SCALAR_UINT16);
    return use_convert(use, value, SCALAR_UINT);
}

static Inst *high_word(const Use *use, Inst *value)
{
    return low_word(use, use_operate_by(use, OPERATOR_SHIFT_RIGHT, value, 32));
}

static Inst *apply(const Use *use, IrOp op, Inst *word)
{
    return EMIT(use, op, word->type, word);
}

/* Counts or finds bits in each 32-bit integer, of either sign. */
static Inst *measure(const Use *use, IrOp op, Inst *word)
{
    return EMIT(use, op, use_type(use, SCALAR_UINT, word->type->components), word);
}

static Inst *measure_low_word(const Use *use, IrOp op, Inst *x)
{
    return measure(use, op, width(x) == 32 ? x : low_word(use, x));
}

static Inst *count_bits(const Use *use, Inst *x)
{
    Inst *count = measure_low_word(use, SpvOpBitCount, x);
    if (width(x) < 64)
        return count;
    return use_operate(use, OPERATOR_ADD, count, measure(use, SpvOpBitCount, high_word(use, x)));
}

static Inst *reverse_bits(const Use *use, Inst *x)
{
    if (width(x) == 32)
        return apply(use, SpvOpBitReverse, x);
    ScalarKind scalar = x->type->scalar;
    Inst *low = apply(use, SpvOpBitReverse, low_word(use, x));
    if (width(x) == 16)
        return use_convert(use, use_operate_by(use, OPERATOR_SHIFT_RIGHT, low, 16), scalar);
    Inst *high = use_convert(use, apply(use, SpvOpBitReverse, high_word(use, x)), scalar);
    low = use_operate_by(use, OPERATOR_SHIFT_LEFT, use_convert(use, low, scalar), 32);
    return use_operate(use, OPERATOR_BIT_OR, low, high);
}

/* "No bit" is all ones, which setting bit 5 leaves as it is and which is the largest uint. */
static Inst *in_high_word(const Use *use, IrOp find, Inst *x)
{
    return use_operate_by(use, OPERATOR_BIT_OR, measure(use, find, high_word(use, x)), 32);
}

static Inst *first_bit_low(const Use *use, Inst *x)
{
    Inst *low = measure_low_word(use, IR_GLSL(FindILsb), x);
    if (width(x) < 64)
        return low;
    return EMIT(use, IR_GLSL(UMin), low->type, low, in_high_word(use, IR_GLSL(FindILsb), x));
}

static Inst *first_bit_high(const Use *use, Inst *x)
{
    bool is_signed = scalar_info[x->type->scalar].is_signed;
    if (width(x) < 64) {
        Inst *word = use_convert(use, x, is_signed ? SCALAR_INT : SCALAR_UINT);
        return measure(use, is_signed ? IR_GLSL(FindSMsb) : IR_GLSL(FindUMsb), word);
    }
    if (is_signed)
        x = use_operate(use, OPERATOR_BIT_XOR, x, use_operate_by(use, OPERATOR_SHIFT_RIGHT, x, 63));
    Inst *low = measure_low_word(use, IR_GLSL(FindUMsb), x);
    return EMIT(use, IR_GLSL(SMax), low->type, low, in_high_word(use, IR_GLSL(FindUMsb), x));
}

/* "No bit" stays all ones at any width. */
static Inst *as_result(const Use *use, Inst *count)
{
    if (scalar_info[use->type->scalar].bits > 32)
        count = use_bitcast(use, count, SCALAR_INT);
    return use_convert(use, count, use->type->scalar);
}

/* The conversions whose instructions take one component at a time. */
static Inst *convert_each(Use *use)
{
    Inst *results[4] = {0}, *highs[4] = {0};
    uint32_t count = use->subject->components;
    for (uint32_t i = 0; i < count; i++) {
        Inst *x = use_component(use, use->values[0], i);
        Inst *pair;
        switch (use->row->id) {
        case INTRINSIC_F16TOF32:
            pair = EMIT(use, IR_GLSL(UnpackHalf2x16), use_type(use, SCALAR_FLOAT, 2), x);
            results[i] = use_component(use, pair, 0);
            break;
        case INTRINSIC_F32TOF16:
            pair = use_vector(use, OPERANDS(x, use_number(use, x->type, 0)));
            results[i] = EMIT(use, IR_GLSL(PackHalf2x16), use_type(use, SCALAR_UINT, 1), pair);
            break;
        case INTRINSIC_ASDOUBLE:
            pair = use_vector(use, OPERANDS(x, use_component(use, use->values[1], i)));
            results[i] = EMIT(use, SpvOpBitcast, use_type(use, SCALAR_DOUBLE, 1), pair);
            break;
        default:
            pair = EMIT(use, SpvOpBitcast, use_type(use, SCALAR_UINT, 2), x);
            results[i] = use_component(use, pair, 0);
            highs[i] = use_component(use, pair, 1);
        }
    }
    if (!highs[0])
        return use_vector(use, results, count);
    use->outputs[0] = use_vector(use, results, count);
    use->outputs[1] = use_vector(use, highs, count);
    return NULL;
}

Inst *lower_bits(Use *use)
{
    Inst *x = use->values[0];
    switch (use->row->id) {
    case INTRINSIC_COUNTBITS:
        return as_result(use, count_bits(use, x));
    case INTRINSIC_REVERSEBITS:
        return reverse_bits(use, x);
    case INTRINSIC_FIRSTBITLOW:
        return as_result(use, first_bit_low(use, x));
    case INTRINSIC_FIRSTBITHIGH:
        return as_result(use, first_bit_high(use, x));
    case INTRINSIC_F16TOF32:
    case INTRINSIC_F32TOF16:
    case INTRINSIC_ASDOUBLE:
    case INTRINSIC_SPLIT_DOUBLE:
        return convert_each(use);
    default:
        return use_bitcast(use, x, use->type->scalar);
    }
}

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
        Inst *distance =
            apply(use, IR_GLSL(SAbs), use_operate(use, OPERATOR_SUBTRACT, reference, bytes));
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
