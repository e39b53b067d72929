/* Runs loads and stores. Those of a promoted variable only read and change the value in its slot,
 * and tell a debugger. */
#include "opt/specialiser.h"

enum { MAX_SHOWN_COMPONENTS = 256 };

bool memory_is_promoted(const Inst *pointer)
{
    const Inst *root = pointer_root(pointer);
    return root->op == IR_SLOT || root->op == IR_SPLIT;
}

Inst *memory_access(Specialiser *specialiser, const Type *type, Inst *pointer, Inst *index)
{
    if (pointer->op == IR_SPLIT)
        return pointer->operands[index->value.u];
    if (memory_is_promoted(pointer))
        return ir_new(specialiser->builder, SpvOpAccessChain, type, OPERANDS(pointer, index));
    /* Inlining may have put a pointer to other storage in a parameter's place. */
    const Type *base = pointer->type;
    if (base->length == SpvStorageClassFunction || base->length != type->length)
        return value_access(specialiser->values, pointer, index);
    return value_add(specialiser->values, SpvOpAccessChain, type, OPERANDS(pointer, index));
}

/* The value behind a pointer into a slot, which may be a draft. */
static Inst *peek(Specialiser *specialiser, const Inst *pointer)
{
    if (pointer->op == IR_SLOT)
        return inst_resolve(pointer->slot->value);
    Inst *whole = peek(specialiser, pointer->operands[0]);
    Inst *index = inst_resolve(pointer->operands[1]);
    if (index->op != IR_CONSTANT)
        whole = slot_freeze(specialiser, whole);
    return value_index(specialiser->values, whole, index);
}

Inst *memory_load(Specialiser *specialiser, Inst *pointer)
{
    Values *values = specialiser->values;
    const Type *type = pointer->type->element->value;
    if (pointer->op == IR_SPLIT) {
        uint32_t first = values->stack.count;
        for (uint32_t i = 0; i < pointer->count; i++)
            values_push(values, memory_load(specialiser, pointer->operands[i]));
        return value_construct_pushed(values, type, first);
    }
    if (pointer->op == IR_SLOT) {
        /* It is the same value, so the log need not know. */
        pointer->slot->value = slot_freeze(specialiser, pointer->slot->value);
        return pointer->slot->value;
    }
    if (memory_is_promoted(pointer))
        return slot_freeze(specialiser, peek(specialiser, pointer));
    return value_add(values, SpvOpLoad, type, OPERANDS(pointer));
}

/* A draft belongs to one slot and one arm, so filling an aggregate part by part copies it once. */
static Inst *with_constant_part(Specialiser *specialiser, Inst *whole, uint64_t index, Inst *part)
{
    Values *values = specialiser->values;
    uint32_t count = value_part_count(values, whole->type);
    if (index >= count)
        return whole;
    if (whole->type->kind == TYPE_VECTOR)
        return value_insert(values, whole, (uint32_t)index, part);
    if (whole->op != IR_DRAFT || whole->mark != specialiser->arm_start) {
        Inst *draft = ir_new(specialiser->builder, IR_DRAFT, whole->type, NULL, count);
        draft->mark = specialiser->arm_start;
        for (uint32_t i = 0; i < count; i++)
            draft->operands[i] = value_extract(values, whole, i);
        whole = draft;
    }
    whole->operands[index] = part;
    return whole;
}

static Inst *with_part(Specialiser *specialiser, Inst *whole, Inst *index, Inst *part)
{
    Values *values = specialiser->values;
    if (index->op == IR_CONSTANT)
        return with_constant_part(specialiser, whole, index->value.u, part);
    if (whole->type->kind == TYPE_VECTOR)
        return value_add(values, SpvOpVectorInsertDynamic, whole->type,
                         OPERANDS(whole, part, index));

    whole = slot_freeze(specialiser, whole);
    part = slot_freeze(specialiser, part);
    uint32_t first = values->stack.count;
    uint32_t count = value_part_count(values, whole->type);
    for (uint32_t i = 0; i < count; i++) {
        Inst *is_chosen = value_is(values, index, i);
        values_push(values, value_add(values, SpvOpSelect, part->type,
                                      OPERANDS(is_chosen, part, value_extract(values, whole, i))));
    }
    return value_construct_pushed(values, whole->type, first);
}

/* Pushes the indices that lead from the slot to what `pointer` points to, but not into a vector.
 * Returns the pointer at which they end, or null if one is unknown. */
static const Inst *push_known_path(Specialiser *specialiser, const Inst *pointer)
{
    if (pointer->op == IR_SLOT)
        return pointer;
    const Inst *base = push_known_path(specialiser, pointer->operands[0]);
    if (!base || base->type->element->value->kind == TYPE_VECTOR)
        return base;
    if (pointer->operands[1]->op != IR_CONSTANT)
        return NULL;
    values_push(specialiser->values, ir_literal(specialiser->module, inst_literal(pointer, 1)));
    return pointer;
}

/* One statement for each scalar or vector, which lasts if its value does. The stack from `first` on
 * is its operands. */
static void show_parts(Specialiser *specialiser, const Variable *variable, Inst *value,
                       uint32_t first)
{
    Values *values = specialiser->values;
    const Type *type = value->type;
    if (value->op == IR_UNDEFINED || type->components > MAX_SHOWN_COMPONENTS)
        return;
    if (type->kind == TYPE_SCALAR || type->kind == TYPE_VECTOR) {
        values->stack.items[first] = value;
        value_append(values, IR_DEBUG_VALUE, NULL, values->stack.items + first,
                     values->stack.count - first)
            ->variable = variable;
    }
    for (uint32_t i = 0; type_is_aggregate_or_matrix(type) && i < type_part_count(type); i++) {
        values_push(values, ir_literal(specialiser->module, i));
        show_parts(specialiser, variable, value_extract(values, value, i), first);
        values->stack.count--;
    }
}

static void show_debugger(Specialiser *specialiser, const Inst *pointer)
{
    const Inst *root = inst_root(pointer);
    const Variable *variable = root->slot->variable;
    if (!variable || variable->type->value != root->type->element->value)
        return;
    Values *values = specialiser->values;
    uint32_t first = values->stack.count;
    values_push(values, NULL);
    pointer = push_known_path(specialiser, pointer);
    if (pointer)
        show_parts(specialiser, variable, peek(specialiser, pointer), first);
    values->stack.count = first;
}

static bool is_precise(const Inst *root)
{
    const Variable *source = NULL;
    if (root->op == IR_SLOT)
        source = root->slot->variable;
    else if (root->op == IR_VARIABLE || root->op == IR_PARAMETER)
        source = root->variable;
    return source && source->qualifiers & QUALIFIER_PRECISE;
}

/* What memory holds will do for an undefined value, except that a bool which others read as a
 * number must still be 0 or 1. */
static bool is_idle_store(const Specialiser *specialiser, const Inst *pointer, const Inst *value)
{
    return value->op == IR_UNDEFINED && specialiser->optimizer->effort == EFFORT_FULL &&
           !(value->type->flags & TYPE_HOLDS_BOOL &&
             pointer->type->length == SpvStorageClassOutput);
}

void memory_store(Specialiser *specialiser, Inst *pointer, Inst *value)
{
    Values *values = specialiser->values;
    if (pointer->op == IR_SPLIT) {
        for (uint32_t i = 0; i < pointer->count; i++)
            memory_store(specialiser, pointer->operands[i], value_extract(values, value, i));
        return;
    }
    if (specialiser->optimizer->has_precise && is_precise(inst_root(pointer)))
        VEC_PUSH(specialiser->arena, specialiser->precise_values, value);
    if (!memory_is_promoted(pointer)) {
        if (!is_idle_store(specialiser, pointer, value))
            value_append(values, SpvOpStore, NULL, OPERANDS(pointer, value));
        return;
    }
    const Inst *part = pointer;
    for (; part->op != IR_SLOT; part = part->operands[0])
        value = with_part(specialiser, peek(specialiser, part->operands[0]),
                          inst_resolve(part->operands[1]), value);
    slot_write(specialiser, part->slot, value);
    if (specialiser->builder->scope)
        show_debugger(specialiser, pointer);
}

Inst *memory_lend(Specialiser *specialiser, const Inst *source, Inst *const *operands)
{
    Builder *builder = specialiser->builder;
    Inst *inst = ir_new(builder, source->op, source->type, operands, source->count);
    inst->value = source->value;
    builder->flags = 0;
    for (uint32_t i = 0; i < inst->count; i++) {
        if (!memory_is_promoted(operands[i]))
            continue;
        inst->operands[i] = home_in_memory(specialiser, operands[i]->type->element->value, NULL);
        memory_store(specialiser, inst->operands[i], memory_load(specialiser, operands[i]));
    }
    ir_append(builder, inst);
    inst->mark = specialiser->output->count;
    for (uint32_t i = 0; i < inst->count; i++) {
        bool is_written = source->op != IR_CALL || source->callee->facts->writes_parameter[i];
        if (inst->operands[i] != operands[i] && is_written)
            memory_store(specialiser, operands[i], memory_load(specialiser, inst->operands[i]));
    }
    return inst;
}
