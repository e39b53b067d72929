/* The values that belong to the module: literals, constants and globals. Each exists once, so
 * equal constants are equal pointers. */
#include "ir/builder.h"

#include <string.h>

static Inst *new_interned(IrModule *module, IrOp op, const Type *type, Inst *const *operands,
                          uint32_t count)
{
    Builder builder = {.module = module};
    Inst *inst = ir_new(&builder, op, type, operands, count);
    inst->flags = 0;
    return inst;
}

static Inst *intern(IrModule *module, IrOp op, const Type *type, Scalar value, Inst *const *parts,
                    uint32_t count)
{
    uint64_t hash = hash_mix(hash_mix(op, pointer_key(type)), value.u);
    for (uint32_t i = 0; i < count; i++)
        hash = hash_mix(hash, pointer_key(parts[i]));

    Inst *inst = NULL;
    for (MapProbe probe = map_probe(&module->interned, hash); (inst = map_next(&probe));)
        if (inst->op == op && inst->type == type && inst->value.u == value.u &&
            (!count || !memcmp(inst->operands, parts, count * sizeof(Inst *))))
            return inst;

    inst = new_interned(module, op, type, parts, count);
    inst->value = value;
    map_add(module->arena, &module->interned, hash, inst);
    return inst;
}

Inst *ir_literal(IrModule *module, uint32_t word)
{
    if (word >= COUNT_OF(module->small_literals))
        return intern(module, IR_LITERAL, NULL, (Scalar){word}, NO_OPERANDS);
    Inst **literal = &module->small_literals[word];
    if (!*literal) {
        *literal = new_interned(module, IR_LITERAL, NULL, NO_OPERANDS);
        (*literal)->value.u = word;
    }
    return *literal;
}

Inst *ir_text(IrModule *module, IrOp op, const char *text)
{
    uint64_t hash = hash_mix(hash_bytes(text, strlen(text)), op);
    Inst *inst = NULL;
    for (MapProbe probe = map_probe(&module->interned, hash); (inst = map_next(&probe));)
        if (inst->op == op && !strcmp(inst->text, text))
            return inst;

    inst = new_interned(module, op, NULL, NO_OPERANDS);
    inst->text = text;
    map_add(module->arena, &module->interned, hash, inst);
    return inst;
}

Inst *ir_composite(IrModule *module, const Type *type, Inst *const *parts, uint32_t count)
{
    return intern(module, IR_COMPOSITE, type->value, (Scalar){0}, parts, count);
}

Inst *ir_constant(IrModule *module, const Type *type, Scalar value)
{
    type = type->value;
    if (type->kind == TYPE_SCALAR)
        return intern(module, IR_CONSTANT, type, value, NO_OPERANDS);

    /* What is left is a vector, or a matrix in either of its forms. */
    Inst *part = ir_constant(module, type->element, value);
    return ir_composite(module, type, (Inst *const[]){part, part, part, part},
                        type_part_count(type));
}

Inst *ir_uint(IrModule *module, uint32_t value)
{
    Inst *uncached = NULL;
    Inst **constant =
        value < COUNT_OF(module->small_uints) ? &module->small_uints[value] : &uncached;
    if (!*constant)
        *constant = ir_constant(module, type_scalar(module->types, SCALAR_UINT), (Scalar){value});
    return *constant;
}

Inst *ir_int(IrModule *module, int32_t value)
{
    return ir_constant(module, type_scalar(module->types, SCALAR_INT), (Scalar){.i = value});
}

Inst *ir_bool(IrModule *module, bool value)
{
    return ir_constant(module, type_scalar(module->types, SCALAR_BOOL), (Scalar){.u = value});
}

Inst *ir_number(IrModule *module, const Type *type, double number)
{
    ScalarKind kind = type_without_arrays(type->value)->scalar;
    return ir_constant(module, type, scalar_convert((Scalar){.f = number}, SCALAR_DOUBLE, kind));
}

Inst *ir_constant_from(IrModule *module, const Type *type, const Scalar *flattened)
{
    type = type->value;
    if (type->kind == TYPE_SCALAR)
        return ir_constant(module, type, *flattened);
    if (type->kind == TYPE_OBJECT)
        return ir_undefined(module, type);

    uint32_t count = type_part_count(type);
    Inst *few[4];
    Inst **parts = count <= COUNT_OF(few) ? few : ARENA_ARRAY(module->arena, Inst *, count);
    for (uint32_t i = 0; i < count; i++) {
        const Type *part = type_part(type, i);
        parts[i] = ir_constant_from(module, part, flattened);
        flattened += part->components;
    }
    return ir_composite(module, type, parts, count);
}

Inst *ir_zero(IrModule *module, const Type *type)
{
    type = type->value;
    if (type_is_numeric(type))
        return ir_constant(module, type, (Scalar){0});
    if (type->kind == TYPE_OBJECT)
        return ir_undefined(module, type);
    return intern(module, IR_ZERO, type, (Scalar){0}, NO_OPERANDS);
}

Inst *ir_undefined(IrModule *module, const Type *type)
{
    return intern(module, IR_UNDEFINED, type->value, (Scalar){0}, NO_OPERANDS);
}

Inst *ir_constant_part(IrModule *module, const Inst *constant, uint32_t index)
{
    if (constant->op == IR_COMPOSITE)
        return constant->operands[index];
    const Type *part = type_part(constant->type, index);
    return constant->op == IR_ZERO ? ir_zero(module, part) : ir_undefined(module, part);
}

static Inst *intern_global(IrModule *module, Global *global, Inst *initializer)
{
    IrOp op = IR_GLOBAL;
    const Type *type = global->type;
    if (global->is_spec_constant)
        op = IR_SPEC_CONSTANT;
    else if (global->storage != SpvStorageClassPrivate && type_is_resources(type))
        op = IR_RESOURCE;
    else
        type =
            type_pointer(module->types, type, global->storage, global->layout, global->majorness);

    global->lowered = new_interned(module, op, type, &initializer, initializer ? 1 : 0);
    global->lowered->global = global;
    return global->lowered;
}

Inst *ir_global(IrModule *module, Global *global)
{
    return global->lowered ? global->lowered : intern_global(module, global, NULL);
}

Inst *ir_new_global(IrModule *module, const char *name, const Type *type, SpvStorageClass storage,
                    Inst *initializer)
{
    Global *global = ARENA_NEW(module->arena, Global);
    *global = (Global){.name = name, .type = type, .storage = storage};
    return intern_global(module, global, initializer);
}
