/* Writes functions and their instructions. */
#include "ir/builder.h"

IrModule *ir_new_module(Interface *interface)
{
    Compilation *compilation = interface->tree->compilation;
    IrModule *module = ARENA_NEW(compilation->arena, IrModule);
    module->compilation = compilation;
    module->arena = compilation->arena;
    module->types = interface->tree->types;
    module->interface = interface;
    return module;
}

IrFunction *ir_new_function(IrModule *module, const char *name, const Type *result)
{
    IrFunction *function = ARENA_NEW(module->arena, IrFunction);
    function->name = name;
    function->result = result->value;
    VEC_RESERVE(module->arena, function->body, 32U);
    VEC_PUSH(module->arena, module->functions, function);
    return function;
}

Insts ir_take_body(IrModule *module, IrFunction *function)
{
    Insts body = function->body;
    function->body = (Insts){0};
    VEC_RESERVE(module->arena, function->body, body.count + (body.count / 8) + 8);
    return body;
}

void ir_discard(IrModule *module, Insts *list)
{
    if (list->items)
        arena_recycle(module->arena, (void *)list->items, list->capacity * sizeof(Inst *));
    *list = (Insts){0};
}

Inst *ir_new(Builder *builder, IrOp op, const Type *type, Inst *const *operands, uint32_t count)
{
    Inst *inst = arena_alloc(builder->module->arena, sizeof(Inst) + count * sizeof(Inst *));
    inst->op = op;
    inst->flags = builder->flags;
    inst->count = count;
    inst->loc = builder->loc;
    inst->scope = builder->scope;
    if (type) {
        inst->type = type->value;
        if (type_is_numeric(type) && scalar_info[type->scalar].is_relaxed)
            inst->flags |= INST_RELAXED;
    }
    for (uint32_t i = 0; operands && i < count; i++)
        inst->operands[i] = operands[i];
    return inst;
}

Inst *ir_add(Builder *builder, IrOp op, const Type *type, Inst *const *operands, uint32_t count)
{
    Inst *inst = ir_new(builder, op, type, operands, count);
    ir_append(builder, inst);
    return inst;
}

Inst *ir_parameter(Builder *builder, const Type *type, const Variable *source)
{
    Inst *parameter = ir_new(builder, IR_PARAMETER, type, NO_OPERANDS);
    parameter->variable = source;
    VEC_PUSH(builder->module->arena, builder->function->parameters, parameter);
    return parameter;
}

Inst *ir_variable(Builder *builder, const Type *type, const Variable *source)
{
    const Type *pointer = type_pointer(builder->module->types, type, SpvStorageClassFunction,
                                       LAYOUT_NONE, MAJOR_COLUMN);
    Inst *variable = ir_add(builder, IR_VARIABLE, pointer, NO_OPERANDS);
    variable->variable = source;
    return variable;
}

Inst *ir_load(Builder *builder, Inst *pointer)
{
    return ir_add(builder, SpvOpLoad, pointer->type->element, OPERANDS(pointer));
}

void ir_store(Builder *builder, Inst *pointer, Inst *value)
{
    ir_add(builder, SpvOpStore, NULL, OPERANDS(pointer, value));
}

const Type *ir_part_pointer_type(Types *types, const Type *pointer, const Inst *index)
{
    const Type *whole = pointer->element;
    const Type *part = whole->element;
    Majorness majorness = pointer->majorness;
    if (whole->kind == TYPE_STRUCT) {
        const Variable *field = whole->record->fields.items[index->value.u];
        part = field->type;
        if (pointer->layout != LAYOUT_NONE)
            majorness = field->majorness;
    } else if (whole->kind == TYPE_MATRIX && whole->value->kind == TYPE_VECTOR) {
        part = type_scalar(types, whole->scalar);
    }
    return type_pointer(types, part, pointer->length, pointer->layout, majorness);
}

Inst *ir_access(Builder *builder, Inst *pointer, Inst *index)
{
    const Type *type = ir_part_pointer_type(builder->module->types, pointer->type, index);
    return ir_add(builder, SpvOpAccessChain, type, OPERANDS(pointer, index));
}

Inst *ir_extract(Builder *builder, Inst *composite, uint32_t index)
{
    if (composite->type->kind == TYPE_SCALAR)
        return composite;
    if (inst_is_constant(composite))
        return ir_constant_part(builder->module, composite, index);
    return ir_add(builder, SpvOpCompositeExtract, type_part(composite->type, index),
                  OPERANDS(composite, ir_literal(builder->module, index)));
}

Inst *ir_construct(Builder *builder, const Type *type, Inst *const *parts, uint32_t count)
{
    if (type->value->kind == TYPE_SCALAR)
        return parts[0];
    for (uint32_t i = 0; i < count; i++)
        if (!inst_is_constant(parts[i]))
            return ir_add(builder, SpvOpCompositeConstruct, type, parts, count);
    return ir_composite(builder->module, type, parts, count);
}

Inst *ir_swizzle(Builder *builder, Inst *vector, const uint8_t *components, uint32_t count)
{
    if (count == 1)
        return ir_extract(builder, vector, components[0]);
    if (vector->type->kind == TYPE_SCALAR)
        return ir_splat(builder, vector, count);

    const Type *type = type_vector(builder->module->types, vector->type->scalar, count);
    bool is_constant = inst_is_constant(vector);
    Inst *operands[6] = {vector, vector};
    for (uint32_t i = 0; i < count; i++)
        operands[2 + i] = is_constant ? vector->operands[components[i]]
                                      : ir_literal(builder->module, components[i]);
    return is_constant ? ir_composite(builder->module, type, operands + 2, count)
                       : ir_add(builder, SpvOpVectorShuffle, type, operands, 2 + count);
}

Inst *ir_prefix(Builder *builder, Inst *vector, uint32_t count)
{
    static const uint8_t in_order[] = {0, 1, 2, 3};
    return count == vector->type->components ? vector
                                             : ir_swizzle(builder, vector, in_order, count);
}

Inst *ir_splat(Builder *builder, Inst *scalar, uint32_t size)
{
    const Type *type = type_scalar_or_vector(builder->module->types, scalar->type->scalar, size);
    return ir_construct(builder, type, (Inst *const[]){scalar, scalar, scalar, scalar}, size);
}

Inst *ir_select(Builder *builder, Inst *condition, Inst *if_true, Inst *if_false)
{
    return ir_add(builder, SpvOpSelect, if_true->type, OPERANDS(condition, if_true, if_false));
}

Inst *ir_call(Builder *builder, IrFunction *callee, Inst *const *arguments, uint32_t count)
{
    Inst *call = ir_add(builder, IR_CALL, callee->result, arguments, count);
    call->callee = callee;
    return call;
}
