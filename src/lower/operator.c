/* The built-in operators, on values. SPIR-V has them for scalars and vectors only, so a matrix is
 * handled row by row. */
#include "lower/core.h"

typedef struct {
    uint16_t on_float, on_signed, on_unsigned, on_bool; /* SpvOp */
} Opcodes;

static const Opcodes opcodes[OPERATOR_GREATER_EQUAL + 1] = {
    [OPERATOR_NEGATE] = {SpvOpFNegate, SpvOpSNegate, SpvOpSNegate, 0},
    [OPERATOR_LOGICAL_NOT] = {0, 0, 0, SpvOpLogicalNot},
    [OPERATOR_BIT_NOT] = {0, SpvOpNot, SpvOpNot, 0},
    [OPERATOR_ADD] = {SpvOpFAdd, SpvOpIAdd, SpvOpIAdd, 0},
    [OPERATOR_SUBTRACT] = {SpvOpFSub, SpvOpISub, SpvOpISub, 0},
    [OPERATOR_MULTIPLY] = {SpvOpFMul, SpvOpIMul, SpvOpIMul, 0},
    [OPERATOR_DIVIDE] = {SpvOpFDiv, SpvOpSDiv, SpvOpUDiv, 0},
    [OPERATOR_REMAINDER] = {SpvOpFRem, SpvOpSRem, SpvOpUMod, 0},
    [OPERATOR_SHIFT_LEFT] = {0, SpvOpShiftLeftLogical, SpvOpShiftLeftLogical, 0},
    [OPERATOR_SHIFT_RIGHT] = {0, SpvOpShiftRightArithmetic, SpvOpShiftRightLogical, 0},
    [OPERATOR_BIT_AND] = {0, SpvOpBitwiseAnd, SpvOpBitwiseAnd, SpvOpLogicalAnd},
    [OPERATOR_BIT_OR] = {0, SpvOpBitwiseOr, SpvOpBitwiseOr, SpvOpLogicalOr},
    [OPERATOR_BIT_XOR] = {0, SpvOpBitwiseXor, SpvOpBitwiseXor, SpvOpLogicalNotEqual},
    [OPERATOR_LOGICAL_AND] = {0, 0, 0, SpvOpLogicalAnd},
    [OPERATOR_LOGICAL_OR] = {0, 0, 0, SpvOpLogicalOr},
    [OPERATOR_EQUAL] = {SpvOpFOrdEqual, SpvOpIEqual, SpvOpIEqual, SpvOpLogicalEqual},
    [OPERATOR_NOT_EQUAL] = {SpvOpFUnordNotEqual, SpvOpINotEqual, SpvOpINotEqual,
                            SpvOpLogicalNotEqual},
    [OPERATOR_LESS] = {SpvOpFOrdLessThan, SpvOpSLessThan, SpvOpULessThan, 0},
    [OPERATOR_GREATER] = {SpvOpFOrdGreaterThan, SpvOpSGreaterThan, SpvOpUGreaterThan, 0},
    [OPERATOR_LESS_EQUAL] = {SpvOpFOrdLessThanEqual, SpvOpSLessThanEqual, SpvOpULessThanEqual, 0},
    [OPERATOR_GREATER_EQUAL] = {SpvOpFOrdGreaterThanEqual, SpvOpSGreaterThanEqual,
                                SpvOpUGreaterThanEqual, 0},
};

/* 0 if SPIR-V has none. */
static IrOp opcode_for(Operator op, ScalarKind scalar)
{
    const ScalarInfo *info = &scalar_info[scalar];
    if (info->is_float)
        return opcodes[op].on_float;
    if (info->is_integer)
        return info->is_signed ? opcodes[op].on_signed : opcodes[op].on_unsigned;
    return opcodes[op].on_bool;
}

static const Type *result_type(Lowering *lowering, Operator op, const Type *type)
{
    return operator_compares(op) ? type_with_scalar(lowering->types, type, SCALAR_BOOL) : type;
}

/* Logic on numbers goes through bool, and arithmetic on bools through int. */
static Inst *apply_converted(Lowering *lowering, Operator op, const Type *type, Inst *left,
                             Inst *right)
{
    bool is_logic =
        op == OPERATOR_LOGICAL_NOT || op == OPERATOR_LOGICAL_AND || op == OPERATOR_LOGICAL_OR;
    const Type *via = type_with_scalar(lowering->types, type, is_logic ? SCALAR_BOOL : SCALAR_INT);
    left = lower_convert(lowering, left, type, via);
    if (right)
        right = lower_convert(lowering, right, type, via);
    return lower_convert(lowering, lower_operator(lowering, op, via, left, right),
                         result_type(lowering, op, via), result_type(lowering, op, type));
}

static Inst *apply_to_rows(Lowering *lowering, Operator op, const Type *type, Inst *left,
                           Inst *right)
{
    Inst *rows[4];
    for (uint32_t i = 0; i < type->rows; i++) {
        Inst *left_row = ir_extract(&lowering->builder, left, i);
        Inst *right_row = right ? ir_extract(&lowering->builder, right, i) : NULL;
        rows[i] = lower_operator(lowering, op, type->element, left_row, right_row);
    }
    return ir_construct(&lowering->builder, result_type(lowering, op, type), rows, type->rows);
}

Inst *lower_operator(Lowering *lowering, Operator op, const Type *type, Inst *left, Inst *right)
{
    if (op == OPERATOR_PLUS)
        return left;
    if (type_has_rows(type))
        return apply_to_rows(lowering, op, type, left, right);
    IrOp opcode = opcode_for(op, type->scalar);
    if (!opcode)
        return apply_converted(lowering, op, type, left, right);

    if (op == OPERATOR_SHIFT_LEFT || op == OPERATOR_SHIFT_RIGHT) {
        /* HLSL takes the count modulo the width, where SPIR-V's result would be undefined. */
        Inst *mask = ir_number(lowering->module, type->value, scalar_info[type->scalar].bits - 1);
        right = lower_operator(lowering, OPERATOR_BIT_AND, type, right, mask);
    }
    return ir_add(&lowering->builder, opcode, result_type(lowering, op, type),
                  (Inst *const[]){left, right}, right ? 2 : 1);
}

Inst *lower_select(Lowering *lowering, const Type *type, Inst *condition, Inst *if_true,
                   Inst *if_false)
{
    Builder *builder = &lowering->builder;
    if (!type_has_rows(type) || condition->type->kind == TYPE_SCALAR)
        return ir_select(builder, condition, if_true, if_false);
    Inst *rows[4];
    for (uint32_t i = 0; i < type->rows; i++) {
        Inst *condition_row = ir_extract(builder, condition, i);
        Inst *true_row = ir_extract(builder, if_true, i);
        rows[i] = ir_select(builder, condition_row, true_row, ir_extract(builder, if_false, i));
    }
    return ir_construct(builder, type, rows, type->rows);
}

Inst *apply_constant(Lowering *lowering, Operator op, Inst *word, uint64_t bits)
{
    const Type *type = word->type;
    Inst *constant = ir_constant(lowering->module, type, scalar_from_bits(bits, type->scalar));
    return lower_operator(lowering, op, type, word, constant);
}
