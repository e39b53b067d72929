/* Identities that make code smaller. A rule that can change a float, if only the sign of zero or
 * what becomes of a NaN, is off in a module that has anything `precise`. None changes rounding. */
#include "opt/values.h"

typedef enum { NUMBER_OTHER, NUMBER_ZERO, NUMBER_ONE, NUMBER_ALL_BITS } Number;

/* What a constant right operand does, or either operand if the operation commutes. */
typedef struct {
    IrOp op;
    uint8_t neutral, absorbing; /* Number */
} Identity;

static const Identity identities[] = {
    {SpvOpFAdd, NUMBER_ZERO, NUMBER_OTHER},
    {SpvOpFMul, NUMBER_ONE, NUMBER_ZERO},
    {SpvOpFSub, NUMBER_ZERO, NUMBER_OTHER},
    {SpvOpFDiv, NUMBER_ONE, NUMBER_OTHER},
    {SpvOpIAdd, NUMBER_ZERO, NUMBER_OTHER},
    {SpvOpISub, NUMBER_ZERO, NUMBER_OTHER},
    {SpvOpIMul, NUMBER_ONE, NUMBER_ZERO},
    {SpvOpUDiv, NUMBER_ONE, NUMBER_OTHER},
    {SpvOpSDiv, NUMBER_ONE, NUMBER_OTHER},
    {SpvOpVectorTimesScalar, NUMBER_ONE, NUMBER_ZERO},
    {SpvOpMatrixTimesScalar, NUMBER_ONE, NUMBER_ZERO},
    {SpvOpDot, NUMBER_OTHER, NUMBER_ZERO},
    {SpvOpShiftLeftLogical, NUMBER_ZERO, NUMBER_OTHER},
    {SpvOpShiftRightLogical, NUMBER_ZERO, NUMBER_OTHER},
    {SpvOpShiftRightArithmetic, NUMBER_ZERO, NUMBER_OTHER},
    {SpvOpBitwiseAnd, NUMBER_ALL_BITS, NUMBER_ZERO},
    {SpvOpBitwiseOr, NUMBER_ZERO, NUMBER_ALL_BITS},
    {SpvOpBitwiseXor, NUMBER_ZERO, NUMBER_OTHER},
    {SpvOpLogicalAnd, NUMBER_ONE, NUMBER_ZERO},
    {SpvOpLogicalOr, NUMBER_ZERO, NUMBER_ONE},
    {SpvOpLogicalEqual, NUMBER_ONE, NUMBER_OTHER},
    {SpvOpLogicalNotEqual, NUMBER_ZERO, NUMBER_OTHER},
};

/* Comparisons, each with the one that is true exactly when it is not. */
static const IrOp opposites[][2] = {
    {SpvOpIEqual, SpvOpINotEqual},
    {SpvOpLogicalEqual, SpvOpLogicalNotEqual},
    {SpvOpULessThan, SpvOpUGreaterThanEqual},
    {SpvOpUGreaterThan, SpvOpULessThanEqual},
    {SpvOpSLessThan, SpvOpSGreaterThanEqual},
    {SpvOpSGreaterThan, SpvOpSLessThanEqual},
    {SpvOpFOrdEqual, SpvOpFUnordNotEqual},
    {SpvOpFOrdLessThan, SpvOpFUnordGreaterThanEqual},
    {SpvOpFOrdGreaterThan, SpvOpFUnordLessThanEqual},
    {SpvOpFOrdLessThanEqual, SpvOpFUnordGreaterThan},
    {SpvOpFOrdGreaterThanEqual, SpvOpFUnordLessThan},
};

static Number number_of(const Inst *value)
{
    const Inst *scalar = inst_is_constant(value) ? value_splatted(value) : NULL;
    if (!scalar)
        return NUMBER_OTHER;
    ScalarKind kind = scalar->type->scalar;
    bool is_float = scalar_info[kind].is_float;
    if (is_float ? scalar->value.f == 0 : scalar->value.u == 0)
        return NUMBER_ZERO;
    if (is_float ? scalar->value.f == 1 : scalar->value.u == 1)
        return NUMBER_ONE;
    return !is_float && scalar->value.u == scalar_from_bits(UINT64_MAX, kind).u ? NUMBER_ALL_BITS
                                                                                : NUMBER_OTHER;
}

/* Integer operations may mix signed and unsigned, so an operand need not have the result's type. */
static Inst *as_type(Values *values, Inst *value, const Type *type)
{
    return value->type == type ? value : value_add(values, SpvOpBitcast, type, OPERANDS(value));
}

static Inst *apply_identity(Values *values, const Operation *operation, Inst *left, Inst *right)
{
    Number number = number_of(right);
    if (number == NUMBER_OTHER || (values->is_exact && scalar_info[right->type->scalar].is_float))
        return NULL;
    for (size_t i = 0; i < COUNT_OF(identities); i++) {
        if (identities[i].op != operation->op)
            continue;
        if (number == identities[i].neutral)
            return as_type(values, left, operation->type);
        if (number != identities[i].absorbing)
            return NULL;
        return number == NUMBER_ZERO ? ir_zero(values->builder.module, operation->type)
                                     : as_type(values, right, operation->type);
    }
    return NULL;
}

static bool is_associative(IrOp op)
{
    return op == SpvOpIAdd || op == SpvOpIMul || op == SpvOpBitwiseAnd || op == SpvOpBitwiseOr ||
           op == SpvOpBitwiseXor;
}

static Inst *fold_with_constant(Values *values, const Operation *operation, Inst *left, Inst *right)
{
    IrOp op = operation->op;
    const Type *type = operation->type;
    Inst *folded = apply_identity(values, operation, left, right);
    if (folded)
        return folded;
    if (op == SpvOpISub && value_is_op(left, SpvOpIAdd) && inst_is_constant(left->operands[1])) {
        Inst *difference = value_add(values, op, type, OPERANDS(left->operands[1], right));
        return value_add(values, SpvOpIAdd, type, OPERANDS(left->operands[0], difference));
    }
    if (is_associative(op) && value_is_op(left, op) && inst_is_constant(left->operands[1])) {
        Inst *both = value_add(values, op, type, OPERANDS(left->operands[1], right));
        return value_add(values, op, type, OPERANDS(left->operands[0], both));
    }
    if ((op == SpvOpFMul || op == SpvOpFDiv) && value_is_op(left, SpvOpFNegate)) {
        Inst *negated = value_add(values, SpvOpFNegate, type, OPERANDS(right));
        return value_add(values, op, type, OPERANDS(left->operands[0], negated));
    }
    if ((op == SpvOpULessThan || op == SpvOpUGreaterThanEqual) && number_of(right) == NUMBER_ZERO)
        return ir_number(values->builder.module, type, op == SpvOpUGreaterThanEqual);
    if (op == SpvOpUMod && number_of(right) == NUMBER_ONE)
        return ir_zero(values->builder.module, type);
    return NULL;
}

static Inst *fold_equal_operands(Values *values, const Operation *operation)
{
    IrModule *module = values->builder.module;
    switch (operation->op) {
    case SpvOpISub:
    case SpvOpBitwiseXor:
    case SpvOpINotEqual:
    case SpvOpULessThan:
    case SpvOpSLessThan:
    case SpvOpUGreaterThan:
    case SpvOpSGreaterThan:
        return ir_zero(module, operation->type);
    case SpvOpIEqual:
    case SpvOpULessThanEqual:
    case SpvOpSLessThanEqual:
    case SpvOpUGreaterThanEqual:
    case SpvOpSGreaterThanEqual:
        return ir_number(module, operation->type, 1);
    case SpvOpBitwiseAnd:
    case SpvOpBitwiseOr:
    case SpvOpLogicalAnd:
    case SpvOpLogicalOr:
    case IR_GLSL(FMin):
    case IR_GLSL(FMax):
    case IR_GLSL(NMin):
    case IR_GLSL(NMax):
        return as_type(values, operation->operands[0], operation->type);
    default:
        return NULL;
    }
}

/* Rules about one operand, which for an operation that commutes may be either. */
static Inst *fold_ordered(Values *values, const Operation *operation, Inst *left, Inst *right)
{
    const Type *type = operation->type;
    IrOp op = operation->op;
    if (inst_is_constant(right))
        return fold_with_constant(values, operation, left, right);
    if ((op == SpvOpFAdd || op == SpvOpFSub) && value_is_op(right, SpvOpFNegate))
        return value_add(values, op == SpvOpFAdd ? SpvOpFSub : SpvOpFAdd, type,
                         OPERANDS(left, right->operands[0]));
    if (op == SpvOpFMul && type->kind == TYPE_VECTOR && value_splatted(right))
        return value_add(values, SpvOpVectorTimesScalar, type,
                         OPERANDS(left, value_splatted(right)));
    return NULL;
}

static Inst *fold_binary(Values *values, const Operation *operation)
{
    Inst *left = operation->operands[0];
    Inst *right = operation->operands[1];
    const Type *type = operation->type;
    if (left == right)
        return fold_equal_operands(values, operation);
    if (operation->op == SpvOpMatrixTimesVector && value_is_op(left, SpvOpTranspose))
        return value_add(values, SpvOpVectorTimesMatrix, type, OPERANDS(right, left->operands[0]));
    if (operation->op == SpvOpVectorTimesMatrix && value_is_op(right, SpvOpTranspose))
        return value_add(values, SpvOpMatrixTimesVector, type, OPERANDS(right->operands[0], left));
    if (operation->op == SpvOpVectorTimesScalar && !values->is_exact &&
        number_of(left) == NUMBER_ZERO)
        return left;

    bool commutes = op_info(operation->op).flags & OP_COMMUTES;
    /* With constants on the right, each rule is needed only once. */
    if (commutes && inst_is_constant(left) && !inst_is_constant(right))
        return value_add(values, operation->op, type, OPERANDS(right, left));
    Inst *folded = fold_ordered(values, operation, left, right);
    return folded || !commutes ? folded : fold_ordered(values, operation, right, left);
}

static Inst *fold_not(Values *values, const Type *type, const Inst *operand)
{
    for (size_t i = 0; i < COUNT_OF(opposites); i++)
        for (size_t side = 0; side < 2; side++)
            if (value_is_op(operand, opposites[i][side]))
                return value_add(values, opposites[i][!side], type, operand->operands, 2);
    return NULL;
}

static Inst *fold_unary(Values *values, const Operation *operation)
{
    Inst *operand = operation->operands[0];
    const Type *type = operation->type;
    bool is_repeated = value_is_op(operand, operation->op);
    switch (operation->op) {
    case SpvOpBitcast:
        if (operand->type == type)
            return operand;
        if (!is_repeated || !type_is_numeric(type) || !type_is_numeric(operand->operands[0]->type))
            return NULL;
        return as_type(values, operand->operands[0], type);
    case SpvOpLogicalNot:
        return is_repeated ? operand->operands[0] : fold_not(values, type, operand);
    case SpvOpFNegate:
    case SpvOpSNegate:
    case SpvOpNot:
    case SpvOpTranspose:
        return is_repeated ? as_type(values, operand->operands[0], type) : NULL;
    case SpvOpAny:
    case SpvOpAll:
        return value_splatted(operand);
    case IR_GLSL(FAbs):
    case IR_GLSL(Floor):
        return is_repeated ? operand : NULL;
    default:
        return NULL;
    }
}

static Inst *fold_select(Values *values, const Operation *operation)
{
    const Type *type = operation->type;
    Inst *condition = operation->operands[0];
    Inst *if_true = operation->operands[1];
    Inst *if_false = operation->operands[2];
    if (value_is_op(condition, SpvOpLogicalNot))
        return value_add(values, SpvOpSelect, type,
                         OPERANDS(condition->operands[0], if_false, if_true));
    if (condition->type != type)
        return NULL;
    if (if_false == condition || number_of(if_false) == NUMBER_ZERO)
        return value_add(values, SpvOpLogicalAnd, type, OPERANDS(condition, if_true));
    if (if_true == condition || number_of(if_true) == NUMBER_ONE)
        return value_add(values, SpvOpLogicalOr, type, OPERANDS(condition, if_false));
    if (number_of(if_true) == NUMBER_ZERO && number_of(if_false) == NUMBER_ONE)
        return value_add(values, SpvOpLogicalNot, type, OPERANDS(condition));
    return NULL;
}

static Inst *fold_mix(const Values *values, const Operation *operation)
{
    Number weight = values->is_exact ? NUMBER_OTHER : number_of(operation->operands[2]);
    return weight == NUMBER_OTHER ? NULL : operation->operands[weight == NUMBER_ONE];
}

/* An operation on nothing but splats is the splat of one on scalars. */
static Inst *fold_splats(Values *values, const Operation *operation)
{
    if (operation->type->kind != TYPE_VECTOR)
        return NULL;
    Inst *scalars[4] = {0};
    for (uint32_t i = 0; i < operation->count; i++) {
        scalars[i] = value_splatted(operation->operands[i]);
        if (!scalars[i])
            return NULL;
    }
    IrOp op = operation->op == SpvOpVectorTimesScalar ? SpvOpFMul : operation->op;
    /* A choice between two constants needs no splat of its own. */
    if (op == SpvOpSelect && inst_is_constant(operation->operands[1]) &&
        inst_is_constant(operation->operands[2]))
        return NULL;
    Inst *scalar = value_add(values, op, operation->type->element, scalars, operation->count);
    return value_splat(values, scalar, operation->type->components);
}

/* An operation on constants and a choice between constants is a choice between its results. */
static Inst *fold_into_choice(Values *values, const Operation *operation)
{
    const Inst *choice = operation->operands[0];
    if (!value_is_op(choice, SpvOpSelect) || operation->op == SpvOpSelect)
        return NULL;
    Inst *operands[4];
    for (uint32_t i = 1; i < operation->count; i++)
        operands[i] = operation->operands[i];
    Operation branch = *operation;
    branch.operands = operands;
    Inst *results[2];
    for (uint32_t side = 0; side < 2; side++) {
        operands[0] = choice->operands[1 + side];
        results[side] = fold_constants(values, &branch);
        if (!results[side])
            return NULL;
    }
    return value_add(values, SpvOpSelect, operation->type,
                     OPERANDS(choice->operands[0], results[0], results[1]));
}

Inst *fold_algebra(Values *values, const Operation *operation)
{
    Inst *folded = NULL;
    if (op_info(operation->op).flags & OP_PER_LANE) {
        folded = fold_splats(values, operation);
        if (!folded)
            folded = fold_into_choice(values, operation);
    }
    if (folded)
        return folded;
    if (operation->count == 1)
        return fold_unary(values, operation);
    if (operation->count == 2)
        return fold_binary(values, operation);
    if (operation->op == SpvOpSelect)
        return fold_select(values, operation);
    return operation->op == IR_GLSL(FMix) ? fold_mix(values, operation) : NULL;
}
