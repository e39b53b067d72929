/* The small steps on scalars and vectors from which intrinsics are built. */
#include "lower/intrinsic.h"

Inst *use_operate(const Use *use, Operator op, Inst *left, Inst *right)
{
    return lower_operator(use->lowering, op, left->type, left, right);
}

Inst *use_operate_by(const Use *use, Operator op, Inst *left, double number)
{
    return use_operate(use, op, left, use_number(use, left->type, number));
}

Inst *use_convert(const Use *use, Inst *value, ScalarKind scalar)
{
    return lower_convert(use->lowering, value, value->type,
                         use_type(use, scalar, value->type->components));
}

Inst *use_bitcast(const Use *use, Inst *value, ScalarKind scalar)
{
    const Type *type = use_type(use, scalar, value->type->components)->value;
    return type == value->type ? value : EMIT(use, SpvOpBitcast, type, value);
}

Inst *use_vector(const Use *use, Inst *const *components, uint32_t count)
{
    const Type *type = use_type(use, components[0]->type->scalar, count);
    return ir_construct(use->builder, type, components, count);
}

Inst *use_reduce(const Use *use, Operator op, Inst *value)
{
    Inst *result = use_component(use, value, 0);
    for (uint32_t i = 1; i < value->type->components; i++)
        result = use_operate(use, op, result, use_component(use, value, i));
    return result;
}

Inst *use_test(const Use *use, SpvOp op, Inst *value, const Type *type)
{
    if (type_has_rows(type)) {
        Inst *rows[4] = {0};
        for (uint32_t r = 0; r < type->rows; r++)
            rows[r] = use_test(use, op, ir_extract(use->builder, value, r), type->element);
        value =
            ir_construct(use->builder, use_type(use, SCALAR_BOOL, type->rows), rows, type->rows);
    }
    value = use_convert(use, value, SCALAR_BOOL);
    if (value->type->kind == TYPE_SCALAR)
        return value;
    return EMIT(use, (IrOp)op, value->type->element, value);
}

const Type *use_pair_type(const Use *use, const Type *first, const Type *second)
{
    Arena *arena = use->lowering->arena;
    Record *record = ARENA_NEW(arena, Record);
    const Type *type = type_new_struct(use->lowering->types, record);
    for (uint32_t i = 0; i < 2; i++) {
        Variable *field = ARENA_NEW(arena, Variable);
        *field =
            (Variable){.type = (i ? second : first)->value, .kind = VARIABLE_FIELD, .field = i};
        VEC_PUSH(arena, record->fields, field);
    }
    type_complete_struct(type);
    return type;
}

Inst *use_builtin(const Use *use, SpvBuiltIn builtin, const Type *type)
{
    Global *global = link_builtin_input(use->lowering->interface, builtin, type);
    return ir_load(use->builder, ir_global(use->lowering->module, global));
}
