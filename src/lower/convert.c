/* Conversions of values between the source's types. */
#include "lower/core.h"

static SpvOp conversion_opcode(const ScalarInfo *from, const ScalarInfo *to)
{
    if (from->is_float)
        return to->is_float ? SpvOpFConvert : to->is_signed ? SpvOpConvertFToS : SpvOpConvertFToU;
    if (to->is_float)
        return from->is_signed ? SpvOpConvertSToF : SpvOpConvertUToF;
    if (from->bits == to->bits)
        return SpvOpBitcast;
    return from->is_signed ? SpvOpSConvert : SpvOpUConvert;
}

/* `value` is a scalar or vector, and `to` has as many components. */
static Inst *convert_components(Lowering *lowering, Inst *value, const Type *to)
{
    Builder *builder = &lowering->builder;
    const Type *from = value->type;
    if (from == to->value)
        return value;
    if (to->scalar == SCALAR_BOOL)
        return lower_operator(lowering, OPERATOR_NOT_EQUAL, from, value,
                              ir_number(lowering->module, from, 0));
    if (from->scalar == SCALAR_BOOL)
        return ir_select(builder, value, ir_number(lowering->module, to->value, 1),
                         ir_number(lowering->module, to->value, 0));

    const ScalarInfo *info = &scalar_info[to->scalar];
    SpvOp op = conversion_opcode(&scalar_info[from->scalar], info);
    if (op == SpvOpUConvert && info->is_signed) {
        /* OpUConvert gives only unsigned results. */
        const Type *sized =
            type_with_scalar(lowering->types, from, ir_integer_kind(info->bits, false));
        value = ir_add(builder, SpvOpUConvert, sized, OPERANDS(value));
        op = SpvOpBitcast;
    }
    return ir_add(builder, (IrOp)op, to, OPERANDS(value));
}

/* The start of a scalar or vector, converted. */
static Inst *convert_leading(Lowering *lowering, Inst *value, const Type *to)
{
    return convert_components(lowering, ir_prefix(&lowering->builder, value, to->components), to);
}

/* The upper left of `value`, converted. A vector counts as one row. */
static Inst *convert_upper_left(Lowering *lowering, Inst *value, const Type *from, const Type *to)
{
    if (!type_has_rows(from))
        return convert_leading(lowering, value, to);
    if (from->value == to->value)
        return value;
    const Type *row = to->kind == TYPE_MATRIX ? to->element : to;
    uint32_t first = lowering->operands.count;
    for (uint32_t i = 0; i < to->rows; i++)
        push_operand(lowering,
                     convert_leading(lowering, ir_extract(&lowering->builder, value, i), row));
    return aggregate_from_operands(lowering, to, first);
}

static Inst *splat_numeric(Lowering *lowering, Inst *value, const Type *to)
{
    Builder *builder = &lowering->builder;
    value = convert_components(lowering, value, type_scalar(lowering->types, to->scalar));
    if (!type_has_rows(to))
        return ir_splat(builder, value, to->components);
    Inst *row = ir_splat(builder, value, to->columns);
    return ir_construct(builder, to, (Inst *const[]){row, row, row, row}, to->rows);
}

Inst *lower_convert(Lowering *lowering, Inst *value, const Type *from, const Type *to)
{
    if (from == to)
        return value;
    if (type_has_scalars(from) && type_has_scalars(to)) {
        if (to->rows <= from->rows && to->columns <= from->columns)
            return convert_upper_left(lowering, value, from, to);
        if (from->components == 1)
            return splat_numeric(lowering, value, to);
        if (!type_has_rows(from) && !type_has_rows(to) && to->components <= from->components)
            return convert_leading(lowering, value, to);
    } else if (from->value == to->value || value->type == to->value) {
        return value;
    } else if (type_has_scalars(from) && from->components == 1) {
        return aggregate_splat(lowering, (Piece){value, from}, to);
    }

    if (from->kind == TYPE_OBJECT || to->kind == TYPE_OBJECT || to->components > from->components)
        return lower_error(lowering, to, "cannot convert from '%s' to '%s'",
                           type_name(lowering->arena, from), type_name(lowering->arena, to));
    uint32_t first = lowering->pieces.count;
    push_piece(lowering, value, from);
    return aggregate_from_pieces(lowering, to, first);
}
