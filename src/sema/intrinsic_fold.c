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

static Scalar component(const Match *match, uint32_t argument, uint32_t index)
{
    const Expr *constant = match->arguments[argument];
    return constant->scalars[constant->type->components > 1 ? index : 0];
}

static bool clamp(ScalarKind kind, Scalar value, Scalar low, Scalar high, Scalar *result)
{
    return scalar_evaluate(OPERATOR_MAX, kind, value, low, result) &&
           scalar_evaluate(OPERATOR_MIN, kind, *result, high, result);
}

static bool fold_component(const Match *match, uint32_t index, ScalarKind to, Scalar *result)
{
    ScalarKind from = match->arguments[0]->type->scalar;
    Scalar first = component(match, 0, index), last = component(match, match->count - 1, index);
    switch (match->intrinsic->id) {
    case INTRINSIC_ASFLOAT:
    case INTRINSIC_ASINT:
    case INTRINSIC_ASUINT:
    case INTRINSIC_ASFLOAT16:
    case INTRINSIC_ASINT16:
    case INTRINSIC_ASUINT16:
        /* A NaN's payload might not survive as a Scalar. */
        *result = scalar_from_bits(scalar_to_bits(first, from), to);
        return scalar_to_bits(*result, to) == scalar_to_bits(first, from);
    case INTRINSIC_SELECT:
        *result = first.u ? component(match, 1, index) : last;
        return true;
    case INTRINSIC_CLAMP:
        return clamp(from, first, component(match, 1, index), last, result);
    case INTRINSIC_SATURATE:
        return clamp(from, first, (Scalar){.f = 0}, (Scalar){.f = 1}, result);
    default:
        if (!match->intrinsic->fold ||
            !scalar_evaluate(match->intrinsic->fold, from, first, last, result))
            return false;
        *result = scalar_convert(*result, from, to);
        return true;
    }
}

bool intrinsic_folds_literals(const Match *match)
{
    if (!match->intrinsic->fold || !arguments_are_constant(match))
        return false;
    /* A literal type must not outlive the call, so the result has to be defined. */
    Scalar operands[2], result;
    for (uint32_t i = 0; i < 2; i++) {
        const Expr *argument = match->arguments[i ? match->count - 1 : 0];
        if (argument->type->kind != TYPE_SCALAR)
            return false;
        operands[i] =
            scalar_convert(argument->scalars[0], argument->type->scalar, SCALAR_LITERAL_FLOAT);
    }
    return match->intrinsic->domain != DOMAIN_INTEGER &&
           scalar_evaluate(match->intrinsic->fold, SCALAR_LITERAL_FLOAT, operands[0], operands[1],
                           &result) &&
           isfinite(result.f);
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
