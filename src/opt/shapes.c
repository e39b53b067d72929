/* Taking values apart and putting them together, in the one form that values.h describes. */
#include "opt/values.h"

enum { MAX_SPLIT_COMPONENTS = 1 << 16 };

uint32_t value_part_count(Values *values, const Type *type)
{
    IrModule *module = values->builder.module;
    if (type->components > MAX_SPLIT_COMPONENTS)
        report_fatal(module->compilation, values->builder.loc,
                     "'%s' must be split, and has more components than the limit of %d",
                     type_name(module->arena, type), MAX_SPLIT_COMPONENTS);
    return type_part_count(type);
}

static bool is_resource_array(const Inst *value)
{
    return value->type->kind == TYPE_ARRAY && inst_root(value)->op == IR_RESOURCE;
}

Inst *value_extract(Values *values, Inst *composite, uint32_t index)
{
    IrModule *module = values->builder.module;
    composite = inst_resolve(composite);
    const Type *type = composite->type;
    if (type->kind == TYPE_SCALAR)
        return composite;
    const Type *part = type_part(type, index)->value;
    if (is_resource_array(composite))
        return value_float(values, IR_INDEX, part, OPERANDS(composite, ir_uint(module, index)));
    if (index >= type_part_count(type))
        return ir_undefined(module, part);
    if (value_is_op(composite, SpvOpCompositeConstruct) || composite->op == IR_DRAFT)
        return inst_resolve(composite->operands[index]);
    if (inst_is_constant(composite) || composite->op == IR_UNDEFINED)
        return ir_constant_part(module, composite, index);
    return value_float(values, SpvOpCompositeExtract, part,
                       OPERANDS(composite, ir_literal(module, index)));
}

/* The value of which `part` is the part at `index`, or null. */
static Inst *whole_of(const Inst *part, uint32_t index)
{
    if (value_is_op(part, SpvOpCompositeExtract))
        return inst_literal(part, 1) == index ? part->operands[0] : NULL;
    if (part->op == IR_INDEX && part->operands[1]->op == IR_CONSTANT)
        return part->operands[1]->value.u == index ? part->operands[0] : NULL;
    return NULL;
}

/* What is undefined among constants is taken for zero. */
static Inst *construct_constant(Values *values, const Type *type, Inst *const *parts,
                                uint32_t count)
{
    IrModule *module = values->builder.module;
    uint32_t first = values->stack.count;
    for (uint32_t i = 0; i < count; i++)
        values_push(values,
                    parts[i]->op == IR_UNDEFINED ? ir_zero(module, parts[i]->type) : parts[i]);
    values->stack.count = first;
    return ir_composite(module, type, values->stack.items + first, count);
}

Inst *value_construct(Values *values, const Type *type, Inst *const *parts, uint32_t count)
{
    if (type->kind == TYPE_SCALAR)
        return parts[0];
    Inst *whole = count ? whole_of(parts[0], 0) : NULL;
    uint32_t constants = 0;
    uint32_t undefined = 0;
    for (uint32_t i = 0; i < count; i++) {
        constants += inst_is_constant(parts[i]);
        undefined += parts[i]->op == IR_UNDEFINED;
        if (whole && whole_of(parts[i], i) != whole)
            whole = NULL;
    }
    if (whole && whole->type == type)
        return whole;
    if (undefined == count)
        return ir_undefined(values->builder.module, type);
    if (constants + undefined == count && !(type->flags & TYPE_HOLDS_OBJECT))
        return construct_constant(values, type, parts, count);
    return value_float(values, SpvOpCompositeConstruct, type, parts, count);
}

Inst *value_construct_pushed(Values *values, const Type *type, uint32_t first)
{
    uint32_t count = values->stack.count - first;
    Inst *value = value_construct(values, type, count ? values->stack.items + first : NULL, count);
    values->stack.count = first;
    return value;
}

Inst *value_insert(Values *values, Inst *composite, uint32_t index, Inst *part)
{
    uint32_t first = values->stack.count;
    uint32_t count = value_part_count(values, composite->type);
    for (uint32_t i = 0; i < count; i++)
        values_push(values, i == index ? part : value_extract(values, composite, i));
    return value_construct_pushed(values, composite->type, first);
}

Inst *value_splat(Values *values, Inst *scalar, uint32_t size)
{
    const Type *type =
        type_scalar_or_vector(values->builder.module->types, scalar->type->scalar, size);
    return value_construct(values, type, (Inst *const[]){scalar, scalar, scalar, scalar}, size);
}

Inst *value_splatted(const Inst *value)
{
    if (!value->type)
        return NULL;
    if (value->type->kind == TYPE_SCALAR)
        return (Inst *)value;
    if ((value->op != IR_COMPOSITE && !value_is_op(value, SpvOpCompositeConstruct)) ||
        value->type->kind != TYPE_VECTOR)
        return NULL;
    for (uint32_t i = 1; i < value->count; i++)
        if (value->operands[i] != value->operands[0])
            return NULL;
    return value->operands[0];
}

/* One type for all constant indices, so that equal addresses are one value. */
static Inst *usual_index(Values *values, Inst *index)
{
    if (index->op != IR_CONSTANT || index->type->scalar == SCALAR_UINT)
        return index;
    return ir_uint(values->builder.module, (uint32_t)index->value.u);
}

Inst *value_access(Values *values, Inst *pointer, Inst *index)
{
    const Type *type = ir_part_pointer_type(values->builder.module->types, pointer->type, index);
    return value_float(values, SpvOpAccessChain, type,
                       OPERANDS(pointer, usual_index(values, index)));
}

Inst *value_source(Values *values, Inst *value)
{
    value = inst_resolve(value);
    if (value_is_op(value, SpvOpLoad))
        return value->count == 1 && pointer_is_read_only(value->operands[0]) ? value->operands[0]
                                                                             : NULL;
    if (!value_is_op(value, SpvOpCompositeExtract))
        return NULL;
    Inst *whole = value_source(values, value->operands[0]);
    Inst *index = ir_uint(values->builder.module, inst_literal(value, 1));
    return whole ? value_access(values, whole, index) : NULL;
}

Inst *value_is(Values *values, Inst *integer, uint32_t number)
{
    IrModule *module = values->builder.module;
    return value_add(values, SpvOpIEqual, type_scalar(module->types, SCALAR_BOOL),
                     OPERANDS(integer, ir_number(module, integer->type, number)));
}

/* Resources cannot be put in memory to be indexed there. */
static Inst *choose_element(Values *values, Inst *array, Inst *index)
{
    Inst *chosen = value_extract(values, array, 0);
    uint32_t count = value_part_count(values, array->type);
    for (uint32_t i = 1; i < count; i++) {
        Inst *condition = value_is(values, index, i);
        chosen = value_add(values, SpvOpSelect, chosen->type,
                           OPERANDS(condition, value_extract(values, array, i), chosen));
    }
    return chosen;
}

/* Null if the index has to stay. */
static Inst *fold_index(Values *values, Inst *composite, Inst *index)
{
    const Type *type = composite->type;
    if (index->op == IR_CONSTANT || composite->op == IR_UNDEFINED)
        return value_extract(values, composite,
                             index->op == IR_CONSTANT ? (uint32_t)index->value.u : 0);
    const Type *part = type->element->value;
    if (is_resource_array(composite) ||
        (composite->op == IR_PHI && type->flags & TYPE_HOLDS_RESOURCE))
        return value_float(values, IR_INDEX, part, OPERANDS(composite, index));
    if (type->flags & TYPE_HOLDS_RESOURCE)
        return choose_element(values, composite, index);
    if (type->kind == TYPE_VECTOR)
        return value_add(values, SpvOpVectorExtractDynamic, part, OPERANDS(composite, index));
    Inst *source = value_source(values, composite);
    if (source)
        return value_add(values, SpvOpLoad, part, OPERANDS(value_access(values, source, index)));
    return NULL;
}

Inst *value_index(Values *values, Inst *composite, Inst *index)
{
    if (index->op == IR_CONSTANT || composite->type->kind == TYPE_SCALAR)
        return value_extract(values, composite, (uint32_t)index->value.u);
    return value_add(values, IR_INDEX, composite->type->element->value, OPERANDS(composite, index));
}

/* Lowering scales a matrix row by row. Null unless that is what this is. */
static Inst *fold_scaled_rows(Values *values, const Operation *operation)
{
    const Inst *first = operation->operands[0];
    Inst *matrix =
        value_is_op(first, SpvOpVectorTimesScalar) ? whole_of(first->operands[0], 0) : NULL;
    if (!matrix || matrix->type != operation->type)
        return NULL;
    for (uint32_t i = 1; i < operation->count; i++) {
        const Inst *row = operation->operands[i];
        if (!value_is_op(row, SpvOpVectorTimesScalar) || row->operands[1] != first->operands[1] ||
            whole_of(row->operands[0], i) != matrix)
            return NULL;
    }
    return value_add(values, SpvOpMatrixTimesScalar, matrix->type,
                     OPERANDS(matrix, first->operands[1]));
}

static Inst *fold_construct(Values *values, const Operation *operation)
{
    Inst *scaled =
        operation->type->kind == TYPE_MATRIX ? fold_scaled_rows(values, operation) : NULL;
    if (scaled)
        return scaled;
    if (operation->type->kind != TYPE_VECTOR)
        return value_construct(values, operation->type, operation->operands, operation->count);
    uint32_t first = values->stack.count;
    for (uint32_t i = 0; i < operation->count; i++)
        for (uint32_t lane = 0; lane < operation->operands[i]->type->components; lane++)
            values_push(values, value_extract(values, operation->operands[i], lane));
    return value_construct_pushed(values, operation->type, first);
}

static Inst *fold_shuffle(Values *values, const Operation *operation)
{
    Inst *const *operands = operation->operands;
    uint32_t size = operands[0]->type->components;
    Inst *lanes[4] = {0};
    for (uint32_t i = 2; i < operation->count; i++) {
        uint32_t lane = (uint32_t)operands[i]->value.u;
        lanes[i - 2] = lane < size ? value_extract(values, operands[0], lane)
                                   : value_extract(values, operands[1], lane - size);
    }
    return value_construct(values, operation->type, lanes, operation->count - 2);
}

static Inst *fold_select(Values *values, const Operation *operation)
{
    Inst *condition = operation->operands[0];
    Inst *if_true = operation->operands[1];
    Inst *if_false = operation->operands[2];
    const Inst *known = value_splatted(condition);
    if (known && known->op == IR_CONSTANT)
        return known->value.u ? if_true : if_false;
    if (if_true == if_false || if_false->op == IR_UNDEFINED)
        return if_true;
    if (if_true->op == IR_UNDEFINED)
        return if_false;
    bool is_shuffle = condition->op == IR_COMPOSITE;
    if (!is_shuffle &&
        (!type_is_aggregate_or_matrix(operation->type) || is_resource_array(if_true)))
        return NULL;

    uint32_t first = values->stack.count;
    uint32_t count = value_part_count(values, operation->type);
    for (uint32_t i = 0; i < count; i++) {
        Inst *part = value_extract(values, if_true, i);
        Inst *other = value_extract(values, if_false, i);
        Inst *chooser = is_shuffle ? condition->operands[i] : condition;
        values_push(values,
                    value_add(values, SpvOpSelect, part->type, OPERANDS(chooser, part, other)));
    }
    return value_construct_pushed(values, operation->type, first);
}

Inst *fold_shape(Values *values, const Operation *operation)
{
    Inst *const *operands = operation->operands;
    switch (operation->op) {
    case SpvOpCompositeExtract: {
        Inst *part = operands[0];
        for (uint32_t i = 1; i < operation->count; i++)
            part = value_extract(values, part, (uint32_t)operands[i]->value.u);
        return part;
    }
    case SpvOpCompositeInsert:
        return value_insert(values, operands[1], (uint32_t)operands[2]->value.u, operands[0]);
    case SpvOpCompositeConstruct:
        return fold_construct(values, operation);
    case SpvOpVectorShuffle:
        return fold_shuffle(values, operation);
    case SpvOpSelect:
        return fold_select(values, operation);
    case IR_INDEX:
        return fold_index(values, operands[0], operands[1]);
    case SpvOpVectorExtractDynamic:
        return operands[1]->op == IR_CONSTANT ? value_index(values, operands[0], operands[1])
                                              : NULL;
    case SpvOpVectorInsertDynamic:
        if (operands[2]->op != IR_CONSTANT)
            return NULL;
        return value_insert(values, operands[0], (uint32_t)operands[2]->value.u, operands[1]);
    case SpvOpAccessChain:
        return value_float(values, SpvOpAccessChain, operation->type,
                           OPERANDS(operands[0], usual_index(values, operands[1])));
    default:
        if (op_info(operation->op).effect != EFFECT_SHAPE)
            return NULL;
        return value_float(values, operation->op, operation->type, operands, operation->count);
    }
}
