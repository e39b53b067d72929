/* The intrinsics that count and reinterpret bits. Vulkan's bit instructions take 32-bit integers
 * alone, so other widths are widened or split. */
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

static Inst *reverse_word(const Use *use, Inst *word)
{
    return EMIT(use, SpvOpBitReverse, word->type, word);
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
        return reverse_word(use, x);
    ScalarKind scalar = x->type->scalar;
    Inst *low = reverse_word(use, low_word(use, x));
    if (width(x) == 16)
        return use_convert(use, use_operate_by(use, OPERATOR_SHIFT_RIGHT, low, 16), scalar);
    Inst *high = use_convert(use, reverse_word(use, high_word(use, x)), scalar);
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
