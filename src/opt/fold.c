/* Operations on constants, through the evaluator that the checker uses. */
#include "opt/values.h"

#include <math.h>

static Scalar lane_of(const Inst *constant, uint32_t lane)
{
    return constant->op == IR_CONSTANT ? constant->value : constant->operands[lane]->value;
}

/* The kind as which an operation reads or writes integers of that width. */
static ScalarKind kind_for(ScalarKind kind, uint8_t flags)
{
    const ScalarInfo *info = &scalar_info[kind];
    if (!info->is_integer || !(flags & (OP_SIGNED | OP_UNSIGNED)))
        return kind;
    return ir_integer_kind(info->bits, flags & OP_SIGNED);
}

static Scalar reinterpret(Scalar value, ScalarKind from, ScalarKind to)
{
    return from == to ? value : scalar_from_bits(scalar_to_bits(value, from), to);
}

static bool is_nan(Scalar value, ScalarKind kind)
{
    return scalar_info[kind].is_float && isnan(value.f);
}

/* In SPIR-V's numbering, each unordered comparison follows its ordered one. */
static bool is_unordered(IrOp op)
{
    return (op - SpvOpFOrdEqual) % 2 == 1;
}

static bool evaluate_clamp(ScalarKind kind, const Scalar *inputs, Scalar *result)
{
    return scalar_evaluate(OPERATOR_MAX, kind, inputs[0], inputs[1], result) &&
           scalar_evaluate(OPERATOR_MIN, kind, *result, inputs[2], result);
}

static Scalar extract_bits(const Scalar *inputs, bool is_signed)
{
    if (!inputs[2].u)
        return (Scalar){0};
    uint64_t top = UINT64_C(1) << (inputs[2].u - 1);
    uint64_t field = (inputs[0].u >> inputs[1].u) & ((top << 1) - 1);
    return (Scalar){is_signed ? (field ^ top) - top : field};
}

/* `inputs` and `result` are of one `kind`. */
static bool evaluate(IrOp op, ScalarKind kind, const Scalar *inputs, Scalar *result)
{
    switch (op) {
    case IR_GLSL(FClamp):
    case IR_GLSL(NClamp):
    case IR_GLSL(UClamp):
    case IR_GLSL(SClamp):
        return evaluate_clamp(kind, inputs, result);
    case IR_GLSL(Fma):
        return scalar_evaluate(OPERATOR_MULTIPLY, kind, inputs[0], inputs[1], result) &&
               scalar_evaluate(OPERATOR_ADD, kind, *result, inputs[2], result);
    case SpvOpBitFieldUExtract:
    case SpvOpBitFieldSExtract:
        if (inputs[1].u > 32 || inputs[2].u > 32 - inputs[1].u)
            return false;
        *result = scalar_from_bits(extract_bits(inputs, op == SpvOpBitFieldSExtract).u, kind);
        return true;
    default: {
        Operator folds_as = op_info(op).folds_as;
        return folds_as != OPERATOR_NONE &&
               scalar_evaluate(folds_as, kind, inputs[0], inputs[1], result);
    }
    }
}

static bool fold_lane(const Operation *operation, uint32_t lane, Scalar *result)
{
    OpInfo info = op_info(operation->op);
    ScalarKind kind = kind_for(operation->operands[0]->type->scalar, info.flags);
    ScalarKind result_kind = operation->type->scalar;
    Scalar inputs[4] = {0};
    bool has_nan = false;
    for (uint32_t i = 0; i < operation->count; i++) {
        const Inst *operand = operation->operands[i];
        inputs[i] = reinterpret(lane_of(operand, lane), operand->type->scalar, kind);
        has_nan |= is_nan(inputs[i], kind);
    }

    if (operation->op == SpvOpIsNan || operation->op == SpvOpIsInf) {
        bool holds = operation->op == SpvOpIsNan ? has_nan : isinf(inputs[0].f);
        result->u = holds;
        return true;
    }
    if (operator_compares(info.folds_as)) {
        result->u = is_unordered(operation->op);
        return has_nan || evaluate(operation->op, kind, inputs, result);
    }
    /* Which NaN comes out, if any, is the device's affair. */
    if (has_nan)
        return false;
    if (info.flags & OP_CONVERTS) {
        ScalarKind to = kind_for(result_kind, info.flags);
        *result = reinterpret(scalar_convert(inputs[0], kind, to), to, result_kind);
        return true;
    }
    if (!evaluate(operation->op, kind, inputs, result) || is_nan(*result, kind))
        return false;
    *result = reinterpret(*result, kind, result_kind);
    return true;
}

static bool fold_bitcast(const Operation *operation, Scalar *results)
{
    const Inst *source = operation->operands[0];
    const Type *type = operation->type;
    if (source->type->components != type->components)
        return false;
    for (uint32_t i = 0; i < type->components; i++) {
        Scalar lane = lane_of(source, i);
        results[i] = reinterpret(lane, source->type->scalar, type->scalar);
        /* A NaN's payload might not survive being held as a double. */
        if (scalar_to_bits(results[i], type->scalar) != scalar_to_bits(lane, source->type->scalar))
            return false;
    }
    return true;
}

/* Combines the products of two vectors' components, or the first one's own if `right` is null. */
static bool reduce(const Inst *left, const Inst *right, Operator combine, Scalar *result)
{
    ScalarKind kind = left->type->scalar;
    for (uint32_t i = 0; i < left->type->components; i++) {
        Scalar term = lane_of(left, i);
        if (right && !scalar_evaluate(OPERATOR_MULTIPLY, kind, term, lane_of(right, i), &term))
            return false;
        if (i && !scalar_evaluate(combine, kind, *result, term, &term))
            return false;
        *result = term;
    }
    return !is_nan(*result, kind);
}

static bool fold_length(const Inst *vector, Scalar *length)
{
    return reduce(vector, vector, OPERATOR_ADD, length) &&
           scalar_evaluate(OPERATOR_SQRT, vector->type->scalar, *length, *length, length);
}

static bool fold_normalize(const Inst *vector, Scalar *results)
{
    Scalar length = {0};
    if (!fold_length(vector, &length) || !isnormal(length.f))
        return false;
    for (uint32_t i = 0; i < vector->type->components; i++)
        if (!scalar_evaluate(OPERATOR_DIVIDE, vector->type->scalar, lane_of(vector, i), length,
                             &results[i]))
            return false;
    return true;
}

static bool fold_lanes(const Operation *operation, Scalar *results)
{
    const Inst *first = operation->operands[0];
    switch (operation->op) {
    case IR_GLSL(Length):
        return fold_length(first, results);
    case IR_GLSL(Normalize):
        return fold_normalize(first, results);
    case SpvOpBitcast:
        return fold_bitcast(operation, results);
    case SpvOpDot:
        return reduce(first, operation->operands[1], OPERATOR_ADD, results);
    case SpvOpAny:
        return reduce(first, NULL, OPERATOR_LOGICAL_OR, results);
    case SpvOpAll:
        return reduce(first, NULL, OPERATOR_LOGICAL_AND, results);
    default: {
        OpInfo info = op_info(operation->op);
        if (!(info.flags & OP_PER_LANE) && info.folds_as == OPERATOR_NONE)
            return false;
        for (uint32_t i = 0; i < operation->type->components; i++)
            if (!fold_lane(operation, i, &results[i]))
                return false;
        return true;
    }
    }
}

static bool is_scalar_or_vector(const Type *type)
{
    return type && (type->kind == TYPE_SCALAR || type->kind == TYPE_VECTOR);
}

Inst *fold_constants(Values *values, const Operation *operation)
{
    for (uint32_t i = 0; i < operation->count; i++)
        if (!inst_is_constant(operation->operands[i]) ||
            !is_scalar_or_vector(operation->operands[i]->type))
            return NULL;
    Scalar results[4] = {0};
    if (!operation->count || !is_scalar_or_vector(operation->type) ||
        !fold_lanes(operation, results))
        return NULL;
    return ir_constant_from(values->builder.module, operation->type, results);
}
