/* The intrinsics that work component by component, here on scalars and vectors. */
#include "lower/intrinsic.h"

/* GLSL.std.450 has four of each: for floats, for floats that may be NaN, for signed integers and
 * for unsigned ones. */
typedef struct {
    IrOp real, nan_aware, is_signed, is_unsigned;
} Variants;

static IrOp choose_variant(const Use *use, Variants variants)
{
    const ScalarInfo *info = &scalar_info[use->type->scalar];
    const Options *options = use->lowering->compilation->options;
    if (!info->is_float)
        return info->is_signed ? variants.is_signed : variants.is_unsigned;
    return options->nan_clamp || (use->rules->bounds_ignore_nan && !options->finite_math)
               ? variants.nan_aware
               : variants.real;
}

#define VARIANTS(name)                                                                             \
    ((Variants){IR_GLSL(F##name), IR_GLSL(N##name), IR_GLSL(S##name), IR_GLSL(U##name)})

static Inst *operate(const Use *use, Operator op, Inst *left, Inst *right)
{
    return lower_operator(use->lowering, op, use->subject, left, right);
}

static Inst *number(const Use *use, double value)
{
    return use_number(use, use->subject, value);
}

static Inst *lower_abs(const Use *use)
{
    const ScalarInfo *info = &scalar_info[use->type->scalar];
    if (info->is_float)
        return use_forward(use, IR_GLSL(FAbs));
    return info->is_signed ? use_forward(use, IR_GLSL(SAbs)) : use->values[0];
}

static Inst *lower_sign(const Use *use)
{
    const ScalarInfo *info = &scalar_info[use->subject->scalar];
    Inst *x = use->values[0];
    Inst *sign = info->is_float    ? EMIT(use, IR_GLSL(FSign), use->subject, x)
                 : info->is_signed ? EMIT(use, IR_GLSL(SSign), use->subject, x)
                                   : use_convert(use, x, SCALAR_BOOL);
    return use_convert(use, sign, use->type->scalar);
}

static Inst *lower_mad(const Use *use)
{
    Inst *result;
    if (scalar_info[use->type->scalar].is_float) {
        result = use_forward(use, IR_GLSL(Fma));
    } else {
        Inst *product = operate(use, OPERATOR_MULTIPLY, use->values[0], use->values[1]);
        result = operate(use, OPERATOR_ADD, product, use->values[2]);
    }
    if (use->rules->mad_is_precise && !inst_is_interned(result))
        result->flags |= INST_PRECISE;
    return result;
}

static Inst *lower_frexp(Use *use)
{
    const Type *exponent = use_type(use, SCALAR_INT, use->type->components);
    Inst *pair =
        EMIT(use, IR_GLSL(FrexpStruct), use_pair_type(use, use->type, exponent), use->values[0]);
    use->outputs[0] = use_convert(use, ir_extract(use->builder, pair, 1), use->type->scalar);
    return ir_extract(use->builder, pair, 0);
}

static Inst *lower_is_finite(const Use *use)
{
    Inst *is_special = use_operate(use, OPERATOR_LOGICAL_OR, use_forward(use, SpvOpIsNan),
                                   use_forward(use, SpvOpIsInf));
    return use_operate(use, OPERATOR_LOGICAL_NOT, is_special, NULL);
}

/* The exponent's bits are neither all clear nor all set. */
static Inst *lower_is_normal(const Use *use)
{
    bool is_short = scalar_info[use->subject->scalar].bits == 16;
    double mask = is_short ? 0x7C00 : 0x7F800000;
    Inst *bits = use_bitcast(use, use->values[0], is_short ? SCALAR_UINT16 : SCALAR_UINT);
    Inst *exponent = use_operate_by(use, OPERATOR_BIT_AND, bits, mask);
    Inst *is_large = use_operate_by(use, OPERATOR_NOT_EQUAL, exponent, 0);
    return use_operate(use, OPERATOR_LOGICAL_AND, is_large,
                       use_operate_by(use, OPERATOR_NOT_EQUAL, exponent, mask));
}

Inst *lower_math(Use *use)
{
    if (use->row->code)
        return use_forward(use, (IrOp)(IR_FIRST_GLSL + use->row->code));
    const Type *type = use->subject;
    Inst *x = use->values[0];
    switch (use->row->id) {
    case INTRINSIC_ABS:
        return lower_abs(use);
    case INTRINSIC_SIGN:
        return lower_sign(use);
    case INTRINSIC_MIN:
        return use_forward(use, choose_variant(use, VARIANTS(Min)));
    case INTRINSIC_MAX:
        return use_forward(use, choose_variant(use, VARIANTS(Max)));
    case INTRINSIC_CLAMP:
        return use_forward(use, choose_variant(use, VARIANTS(Clamp)));
    case INTRINSIC_SATURATE:
        return EMIT(use, choose_variant(use, VARIANTS(Clamp)), type, x, number(use, 0),
                    number(use, 1));
    case INTRINSIC_MAD:
        return lower_mad(use);
    case INTRINSIC_RCP:
        return operate(use, OPERATOR_DIVIDE, number(use, 1), x);
    case INTRINSIC_LOG10:
        return operate(use, OPERATOR_MULTIPLY, use_forward(use, IR_GLSL(Log2)),
                       number(use, LOG10_OF_2));
    case INTRINSIC_FMOD:
    case INTRINSIC_AND:
    case INTRINSIC_OR:
        return operate(use, use->row->fold, x, use->values[1]);
    case INTRINSIC_LDEXP:
        return operate(use, OPERATOR_MULTIPLY, x, EMIT(use, IR_GLSL(Exp2), type, use->values[1]));
    case INTRINSIC_FREXP:
        return lower_frexp(use);
    case INTRINSIC_MODF:
        use->outputs[0] = EMIT(use, IR_GLSL(Trunc), type, x);
        return operate(use, OPERATOR_SUBTRACT, x, use->outputs[0]);
    case INTRINSIC_SINCOS:
        use->outputs[0] = EMIT(use, IR_GLSL(Sin), type, x);
        use->outputs[1] = EMIT(use, IR_GLSL(Cos), type, x);
        return NULL;
    case INTRINSIC_ISNAN:
        return use_forward(use, SpvOpIsNan);
    case INTRINSIC_ISINF:
        return use_forward(use, SpvOpIsInf);
    case INTRINSIC_ISFINITE:
        return lower_is_finite(use);
    case INTRINSIC_ISNORMAL:
        return lower_is_normal(use);
    default:
        return lower_bits(use);
    }
}

/* Vulkan differentiates 32-bit floats alone. Whether the stage can is checked only for the code
 * that the optimiser leaves. */
Inst *lower_derivative(Use *use)
{
    if (scalar_info[use->type->scalar].bits == 32)
        return use_forward(use, use->row->code);
    Inst *wide = use_convert(use, use->values[0], SCALAR_FLOAT);
    return use_convert(use, EMIT(use, use->row->code, wide->type, wide), use->type->scalar);
}
