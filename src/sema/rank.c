/* How types compare: the one in which two operands meet, and what a conversion costs when
 * overloads compete. */
#include "sema/typing.h"

#include <stdlib.h>

/* The bits that a type brings to an operation. Literals and bools take the other operand's. */
static const uint8_t precision[SCALAR_KIND_COUNT] = {
    [SCALAR_INT16] = 16,       [SCALAR_UINT16] = 16,       [SCALAR_INT] = 32,
    [SCALAR_UINT] = 32,        [SCALAR_INT64] = 64,        [SCALAR_UINT64] = 64,
    [SCALAR_FLOAT16] = 16,     [SCALAR_FLOAT] = 32,        [SCALAR_DOUBLE] = 64,
    [SCALAR_HALF] = 24,        [SCALAR_MIN10FLOAT] = 10,   [SCALAR_MIN16FLOAT] = 15,
    [SCALAR_MIN12INT] = 12,    [SCALAR_MIN16INT] = 15,     [SCALAR_MIN16UINT] = 15,
    [SCALAR_INT8_PACKED] = 32, [SCALAR_UINT8_PACKED] = 32,
};

static bool is_unsigned(ScalarKind scalar)
{
    return scalar_info[scalar].is_integer && !scalar_info[scalar].is_signed;
}

static ScalarKind common_integer(ScalarKind left, ScalarKind right)
{
    uint8_t bits = precision[left] > precision[right] ? precision[left] : precision[right];
    bool has_sign = !is_unsigned(left) && !is_unsigned(right);
    switch (bits) {
    case 12:
        return SCALAR_MIN12INT;
    case 15:
        return has_sign ? SCALAR_MIN16INT : SCALAR_MIN16UINT;
    case 16:
        return has_sign ? SCALAR_INT16 : SCALAR_UINT16;
    case 64:
        return has_sign ? SCALAR_INT64 : SCALAR_UINT64;
    default:
        return has_sign ? SCALAR_INT : SCALAR_UINT;
    }
}

ScalarKind sema_common_scalar(ScalarKind left, ScalarKind right)
{
    if (left == right)
        return left;
    if (scalar_is_literal(left) && scalar_is_literal(right))
        return SCALAR_LITERAL_FLOAT;
    if (!scalar_info[left].is_float && !scalar_info[right].is_float)
        return common_integer(left, right);

    bool left_leads = scalar_info[left].is_float &&
                      (!scalar_info[right].is_float || precision[left] > precision[right]);
    ScalarKind leader = left_leads ? left : right, other = left_leads ? right : left;
    /* A 32-bit `half` keeps its name only beside an operand with no precision of its own. */
    bool widens = leader == SCALAR_LITERAL_FLOAT || (leader == SCALAR_HALF && precision[other]);
    return widens ? SCALAR_FLOAT : leader;
}

const Type *sema_common_type(Sema *sema, const Type *left, const Type *right)
{
    if (!type_has_scalars(left) || !type_has_scalars(right))
        return NULL;
    /* A single component splats to the other shape; otherwise the larger shape gives way. */
    bool takes_left =
        right->components == 1 || (left->components > 1 && left->components <= right->components);
    const Type *shape = takes_left ? left : right;
    if (sema_route(sema, takes_left ? right : left, shape, true) == ROUTE_NONE)
        return NULL;
    return type_with_scalar(sema->types, shape, sema_common_scalar(left->scalar, right->scalar));
}

/* From the mildest to the worst. A conversion goes by way of the two types' common one: the
 * source's step leads to that, and the target's from it. */
typedef enum {
    PENALTY_INEXACT,
    PENALTY_SPLAT,
    PENALTY_SOURCE_PROMOTED,
    PENALTY_TARGET_SIGN,
    PENALTY_SOURCE_SIGN,
    PENALTY_TARGET_CAST,
    PENALTY_SOURCE_CAST,
    PENALTY_TRUNCATION,
} Penalty;

/* Each kind of penalty has its own digit, so sums compare by the count of the worst first. */
static ConversionCost penalty(Penalty kind)
{
    return UINT64_C(1) << (7 * kind);
}

static bool is_plain(ScalarKind scalar)
{
    return scalar != SCALAR_BOOL && scalar <= SCALAR_HALF;
}

static bool differs_in_sign(ScalarKind a, ScalarKind b)
{
    return is_plain(a) && is_plain(b) && scalar_info[a].is_integer && scalar_info[b].is_integer &&
           precision[a] == precision[b];
}

static bool is_promotion(ScalarKind from, ScalarKind to)
{
    const ScalarInfo *source = &scalar_info[from];
    bool keeps_sign = !source->is_relaxed || source->is_signed == scalar_info[to].is_signed;
    return (is_plain(from) || source->is_relaxed) && source->is_float == scalar_info[to].is_float &&
           precision[from] < precision[to] && keeps_sign;
}

static ConversionCost cost_by_kind(ScalarKind from, ScalarKind to)
{
    ScalarKind common = sema_common_scalar(from, to);
    ConversionCost cost = 0;
    if (to != common)
        cost += penalty(differs_in_sign(to, common) ? PENALTY_TARGET_SIGN : PENALTY_TARGET_CAST);
    bool settles = scalar_is_literal(from) && is_plain(common) &&
                   scalar_info[from].is_float == scalar_info[common].is_float;
    if (from == common || settles)
        return cost;
    if (is_promotion(from, common))
        return cost + penalty(PENALTY_SOURCE_PROMOTED);
    return cost +
           penalty(differs_in_sign(from, common) ? PENALTY_SOURCE_SIGN : PENALTY_SOURCE_CAST);
}

/* Scalar types lie on a line, with the floats far from the integers. */
static ConversionCost cost_by_distance(ScalarKind from, ScalarKind to)
{
    static const uint8_t position[SCALAR_KIND_COUNT] = {
        [SCALAR_BOOL] = 1,    [SCALAR_INT16] = 7,    [SCALAR_UINT16] = 8,  [SCALAR_INT] = 10,
        [SCALAR_UINT] = 11,   [SCALAR_INT64] = 20,   [SCALAR_UINT64] = 21, [SCALAR_FLOAT16] = 85,
        [SCALAR_FLOAT] = 100, [SCALAR_DOUBLE] = 110,
    };
    int distance = position[scalar_info[from].stored_as] - position[scalar_info[to].stored_as];
    return (ConversionCost)abs(distance) * penalty(PENALTY_SPLAT);
}

/* A literal prefers the type that it has without a context, where nothing else decides. */
static ConversionCost inexactness(const Type *from, const Type *to)
{
    bool is_exact = scalar_without_context(from->scalar) == to->scalar && from->kind == to->kind;
    return is_exact ? 0 : penalty(PENALTY_INEXACT);
}

static ConversionCost scalars_cost(Sema *sema, const Type *from, const Type *to, Route route)
{
    bool by_distance = sema->rules->ranks_by_distance;
    ConversionCost cost = inexactness(from, to);
    if (route == ROUTE_TRUNCATE)
        cost += penalty(PENALTY_TRUNCATION);
    else if (route == ROUTE_SPLAT) /* By distance, it is worse than any change of scalar type. */
        cost += penalty(by_distance ? PENALTY_SOURCE_CAST : PENALTY_SPLAT);
    return cost + (by_distance ? cost_by_distance(from->scalar, to->scalar)
                               : cost_by_kind(from->scalar, to->scalar));
}

ConversionCost sema_conversion_cost(Sema *sema, const Type *from, const Type *to)
{
    if (from == to)
        return 0;
    Route route = sema_route(sema, from, to, false);
    if (route == ROUTE_NONE)
        return CONVERSION_IMPOSSIBLE;
    if (route >= ROUTE_COMPONENTS && route <= ROUTE_RESHAPE)
        return scalars_cost(sema, from, to, route);
    if (route == ROUTE_BASE) {
        /* The nearest base is the one that keeps the most. */
        uint32_t lost = from->components - to->components;
        return penalty(PENALTY_INEXACT) + (lost ? penalty(PENALTY_TRUNCATION) + lost : 0);
    }
    return penalty(route == ROUTE_FLAT ? PENALTY_SPLAT : PENALTY_INEXACT);
}
