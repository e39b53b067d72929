/* Evaluates calls of the componentwise intrinsics on constants, so that they can size arrays and
 * be template arguments. The optimiser folds the rest. */
#include "sema/intrinsic_check.h"

#include <math.h>

static bool arguments_are_constant(const Match *match)
{
    for (uint32_t i = 0; i < match->count; i++)
        if (match->arguments[i]->kind != EXPR_CONSTANT ||
            !type_has_scalars(match->arguments[i]->type))
            return false;
    return true;
}

/* One component of each argument, in one scalar type. */
typedef struct {
    ScalarKind kind;
    Scalar x, y, z;
    bool is_defined;
} Operands;

static Scalar component(const Match *match, uint32_t argument, uint32_t index, ScalarKind kind)
{
    const Expr *constant = match->arguments[argument < match->count ? argument : 0];
    return scalar_convert(constant->scalars[constant->type->components > 1 ? index : 0],
                          constant->type->scalar, kind);
}

static Scalar apply(Operands *operands, Operator op, Scalar left, Scalar right)
{
    Scalar result = {0};
    operands->is_defined &= op && scalar_evaluate(op, operands->kind, left, right, &result);
    return result;
}

static Scalar number(const Operands *operands, double value)
{
    return scalar_convert((Scalar){.f = value}, SCALAR_DOUBLE, operands->kind);
}

static Scalar clamp(Operands *operands, Scalar value, Scalar low, Scalar high)
{
    return apply(operands, OPERATOR_MIN, apply(operands, OPERATOR_MAX, value, low), high);
}

static Scalar multiply_add(Operands *operands, Scalar left, Scalar right, Scalar addend)
{
    return apply(operands, OPERATOR_ADD, apply(operands, OPERATOR_MULTIPLY, left, right), addend);
}

static Scalar compute(Operands *operands, const Intrinsic *intrinsic)
{
    Scalar x = operands->x, y = operands->y, z = operands->z;
    switch (intrinsic->id) {
    case INTRINSIC_CLAMP:
        return clamp(operands, x, y, z);
    case INTRINSIC_SATURATE:
        return clamp(operands, x, number(operands, 0), number(operands, 1));
    case INTRINSIC_RCP:
        return apply(operands, OPERATOR_DIVIDE, number(operands, 1), x);
    case INTRINSIC_LERP:
        return multiply_add(operands, apply(operands, OPERATOR_SUBTRACT, y, x), z, x);
    case INTRINSIC_MAD:
        return multiply_add(operands, x, y, z);
    case INTRINSIC_LOG10:
        return apply(operands, OPERATOR_MULTIPLY, apply(operands, OPERATOR_LOG2, x, x),
                     number(operands, LOG10_OF_2));
    case INTRINSIC_LDEXP:
        return apply(operands, OPERATOR_MULTIPLY, x, apply(operands, OPERATOR_EXP2, y, y));
    default:
        return apply(operands, intrinsic->fold, x, y);
    }
}

/* Computes in `kind`, and gives a `kind`. */
static bool evaluate(const Match *match, uint32_t index, ScalarKind kind, Scalar *result)
{
    Operands operands = {kind, component(match, 0, index, kind), component(match, 1, index, kind),
                         component(match, 2, index, kind), true};
    *result = compute(&operands, match->intrinsic);
    return operands.is_defined;
}

static bool fold_component(const Match *match, uint32_t index, ScalarKind to, Scalar *result)
{
    ScalarKind from = match->arguments[0]->type->scalar;
    if (match->intrinsic->domain == DOMAIN_32_BITS || match->intrinsic->domain == DOMAIN_16_BITS) {
        /* One of the `as` functions. A NaN's payload might not survive as a Scalar. */
        uint64_t bits = scalar_to_bits(component(match, 0, index, from), from);
        *result = scalar_from_bits(bits, to);
        return scalar_to_bits(*result, to) == bits;
    }
    if (!evaluate(match, index, from, result))
        return false;
    *result = scalar_convert(*result, from, to);
    return true;
}

bool intrinsic_folds_literals(const Match *match)
{
    /* A literal type must not outlive the call, so the result has to be defined. */
    Scalar result;
    return match->intrinsic->group == GROUP_MATH && match->intrinsic->domain != DOMAIN_INTEGER &&
           arguments_are_constant(match) && match->shape->kind == TYPE_SCALAR &&
           evaluate(match, 0, SCALAR_LITERAL_FLOAT, &result) && isfinite(result.f);
}

Expr *intrinsic_fold(const Match *match, const Type *type)
{
    if (match->intrinsic->group != GROUP_MATH || !type_is_numeric(type) ||
        !arguments_are_constant(match))
        return NULL;
    Arena *arena = match->sema->arena;
    Scalar *scalars = ARENA_ARRAY(arena, Scalar, type->components);
    for (uint32_t i = 0; i < type->components; i++)
        if (!fold_component(match, i, type->scalar, &scalars[i]))
            return NULL;
    return expr_constant(arena, match->call->loc, type, scalars);
}
