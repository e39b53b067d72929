/* Value numbering. One table serves the whole function: when a region ends, its instructions are
 * marked out of scope and left to be overwritten. */
#include "opt/values.h"

/* Instructions that differ in these are not the same. */
enum { MEANINGFUL_FLAGS = INST_PRECISE | INST_RELAXED };

static uint64_t hash_operation(const Operation *operation, bool commutes)
{
    uint64_t hash = pointer_key(operation->type) + operation->op;
    if (commutes)
        return hash_mix(hash, hash_mix(0, pointer_key(operation->operands[0])) +
                                  hash_mix(0, pointer_key(operation->operands[1])));
    for (uint32_t i = 0; i < operation->count; i++)
        hash = hash_mix(hash, pointer_key(operation->operands[i]) << 8);
    return hash;
}

static bool computes(const Inst *inst, const Operation *operation, bool commutes)
{
    if (!inst || inst->op != operation->op || inst->type != operation->type ||
        inst->count != operation->count)
        return false;
    Inst *const *operands = operation->operands;
    if (commutes && inst->operands[0] == operands[1] && inst->operands[1] == operands[0])
        return true;
    for (uint32_t i = 0; i < operation->count; i++)
        if (inst->operands[i] != operands[i])
            return false;
    return true;
}

Inst *value_float(Values *values, IrOp op, const Type *type, Inst *const *operands, uint32_t count)
{
    Operation operation = {op, count, type, operands};
    uint64_t hash = ~hash_operation(&operation, false);
    void **known = map_place(values->builder.module->arena, &values->known, hash);
    Inst *inst = *known;
    if (computes(inst, &operation, false))
        return inst;

    inst = ir_new(&values->builder, op, type, operands, count);
    inst->flags = INST_FLOATING;
    for (uint32_t i = 0; i < count; i++)
        if (operands[i]->mark > inst->mark)
            inst->mark = operands[i]->mark;
    *known = inst;
    return inst;
}

Inst *value_append(Values *values, IrOp op, const Type *type, Inst *const *operands, uint32_t count)
{
    Inst *inst = ir_add(&values->builder, op, type, operands, count);
    inst->mark = values->builder.function->body.count;
    return inst;
}

static Inst *append_shared(Values *values, const Operation *operation, bool commutes)
{
    Arena *arena = values->builder.module->arena;
    uint64_t hash = hash_operation(operation, commutes);
    void **known = map_place(arena, &values->known, hash);
    Inst *inst = *known;
    if (computes(inst, operation, commutes) &&
        (inst->flags & (MEANINGFUL_FLAGS | INST_OUT_OF_SCOPE)) == values->builder.flags)
        return inst;

    inst =
        value_append(values, operation->op, operation->type, operation->operands, operation->count);
    *known = inst;
    VEC_PUSH(arena, values->available, inst);
    return inst;
}

Inst *value_add(Values *values, IrOp op, const Type *type, Inst *const *operands, uint32_t count)
{
    Operation operation = {op, count, type, operands};
    OpInfo info = op_info(op);
    if (op == SpvOpLoad && pointer_is_read_only(operands[0]))
        return append_shared(values, &operation, false);
    if (info.effect > EFFECT_GUARDED)
        return value_append(values, op, type, operands, count);

    Inst *folded = fold_shape(values, &operation);
    if (!folded)
        folded = fold_constants(values, &operation);
    if (!folded && values->uses_algebra)
        folded = fold_algebra(values, &operation);
    return folded ? folded : append_shared(values, &operation, info.flags & OP_COMMUTES);
}

void values_forget(Values *values, uint32_t count)
{
    while (values->available.count > count)
        VEC_POP(values->available)->flags |= INST_OUT_OF_SCOPE;
}

void values_recall(Values *values, Inst *inst)
{
    inst->flags &= (uint8_t)~INST_OUT_OF_SCOPE;
    VEC_PUSH(values->builder.module->arena, values->available, inst);
}

void values_expect(Values *values, uint64_t source_size)
{
    /* Constant branches may drop nearly all of a large source. */
    enum { MAX_EXPECTED = 8192 };
    Arena *arena = values->builder.module->arena;
    uint32_t capacity = 16;
    while (capacity < MAX_EXPECTED && capacity < source_size / 2)
        capacity *= 2;
    values->known = (Map){.entries = ARENA_ARRAY(arena, MapEntry, capacity), .capacity = capacity};
    VEC_RESERVE(arena, values->available, capacity / 4);
    VEC_RESERVE(arena, values->builder.function->body, capacity / 2);
}

void values_discard(Values *values)
{
    IrModule *module = values->builder.module;
    if (values->known.entries)
        arena_recycle(module->arena, values->known.entries,
                      values->known.capacity * sizeof(MapEntry));
    values->known = (Map){0};
    ir_discard(module, &values->available);
}
