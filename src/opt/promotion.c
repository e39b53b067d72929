/* Decides which arrays are promoted. A store at an unknown index needs memory. A load at one does
 * not, as long as the array is complete by then: it reads the original, if the array is a copy, or
 * else one spill.
 *
 * Before the first round, that is judged for each type, from all of the module's code. After a
 * round, with loops unrolled and dead code gone, it is judged for each variable. */
#include "opt/optimizer.h"

enum { MAX_PROMOTED_COMPONENTS = 256, MAX_GUESSED_LENGTH = 16, MAX_GUESS_DEPTH = 3 };

/* Kept in a variable's `lanes`. */
enum { IS_SEEN = 1, IS_INDEXED = 2, NEEDS_MEMORY = 4 };

/* Kept in `Optimizer.type_uses`. */
enum { TYPE_IS_INDEXED = 1, TYPE_IS_STORED_IN_PART = 2, TYPE_IS_JUDGED = 4, TYPE_NEEDS_MEMORY = 8 };

/* The variable that a loop's last statement changes is taken for its counter. */
void note_loop(const Insts *body, const Region *loop)
{
    const Inst *step = body->items[loop->exit.position - 2];
    if (loop->control & SpvLoopControlUnrollMask && step->op == SpvOpStore &&
        step->operands[0]->op == IR_VARIABLE)
        step->operands[0]->flags |= INST_COUNTS_TRIPS;
}

/* A guess: if it is wrong, a store to a short array costs a select for each element. */
static bool will_be_known(const Inst *index, uint32_t depth)
{
    if (index->op == SpvOpLoad)
        return index->operands[0]->flags & INST_COUNTS_TRIPS;
    if (inst_is_constant(index))
        return true;
    bool is_known = depth && inst_effect(index) <= EFFECT_GUARDED && index->count;
    for (uint32_t i = 0; is_known && i < index->count; i++)
        is_known = will_be_known(index->operands[i], depth - 1);
    return is_known;
}

void note_array_uses(Optimizer *optimizer, const Inst *pointer, bool is_written)
{
    SpvStorageClass storage = pointer->type->length;
    if (storage != SpvStorageClassFunction && storage != SpvStorageClassPrivate)
        return;
    for (; pointer->op == SpvOpAccessChain; pointer = pointer->operands[0]) {
        const Type *whole = pointer->operands[0]->type->element->value;
        const Inst *index = pointer->operands[1];
        uint8_t *uses = &optimizer->type_uses[whole->id];
        if (is_written)
            *uses |= TYPE_IS_STORED_IN_PART;
        if (index->op != IR_CONSTANT &&
            (whole->length > MAX_GUESSED_LENGTH || !will_be_known(index, MAX_GUESS_DEPTH)))
            *uses |= TYPE_IS_INDEXED;
    }
}

bool type_needs_memory(Optimizer *optimizer, const Type *type)
{
    if (type->kind != TYPE_ARRAY && type->kind != TYPE_STRUCT)
        return false;
    uint8_t *uses = &optimizer->type_uses[type->id];
    if (!(*uses & TYPE_IS_JUDGED)) {
        bool is_array = type->kind == TYPE_ARRAY;
        bool needs = is_array && *uses & TYPE_IS_STORED_IN_PART &&
                     (*uses & TYPE_IS_INDEXED || type->components > MAX_PROMOTED_COMPONENTS);
        for (uint32_t i = 0; !needs && i < (is_array ? 1 : type_part_count(type)); i++)
            needs = type_needs_memory(optimizer, type_part(type, i)->value);
        if (needs && !(is_array && type->flags & TYPE_HOLDS_RESOURCE))
            *uses |= TYPE_NEEDS_MEMORY;
        *uses |= TYPE_IS_JUDGED;
    }
    return *uses & TYPE_NEEDS_MEMORY;
}

static bool has_unknown_array_index(const Inst *pointer)
{
    for (; pointer->op == SpvOpAccessChain; pointer = pointer->operands[0])
        if (pointer->operands[1]->op != IR_CONSTANT &&
            pointer->operands[0]->type->element->value->kind != TYPE_VECTOR)
            return true;
    return false;
}

static uint8_t demands_of(const Inst *inst, const Inst *pointer, const Inst *root)
{
    if (value_is_op(inst, SpvOpLoad))
        return has_unknown_array_index(pointer) ? IS_INDEXED : 0;
    if (!value_is_op(inst, SpvOpStore) || root->lanes & IS_INDEXED ||
        has_unknown_array_index(pointer))
        return NEEDS_MEMORY;
    bool is_large = root->type->element->components > MAX_PROMOTED_COMPONENTS;
    return is_large && pointer != root ? NEEDS_MEMORY : 0;
}

static bool is_candidate(const Optimizer *optimizer, const Inst *root)
{
    if (root->op != IR_VARIABLE && !(inst_is_static(root) && !optimizer->keeps_calls))
        return false;
    const Type *type = root->type->element->value;
    return type->kind == TYPE_ARRAY &&
           !(type->flags & (TYPE_HOLDS_RAY_QUERY | TYPE_HOLDS_SPECIALISED_ARRAY));
}

/* Returns whether there are any. */
bool find_promotable_arrays(Optimizer *optimizer)
{
    const Insts *body = &optimizer->function->body;
    Insts arrays = {0};
    VEC_EACH (i, *body) {
        const Inst *inst = body->items[i];
        for (uint32_t j = 0; j < inst->count; j++) {
            if (!inst_is_pointer(inst->operands[j]))
                continue;
            Inst *root = inst_root(inst->operands[j]);
            if (!is_candidate(optimizer, root))
                continue;
            if (!root->lanes)
                VEC_PUSH(optimizer->arena, arrays, root);
            root->lanes |= IS_SEEN | demands_of(inst, inst->operands[j], root);
        }
    }

    bool found = false;
    VEC_EACH (i, arrays) {
        Inst *array = arrays.items[i];
        array->flags &= (uint8_t)~INST_PROMOTE;
        if (!(array->lanes & NEEDS_MEMORY)) {
            array->flags |= INST_PROMOTE;
            found = true;
        }
        array->lanes = 0;
    }
    return found;
}
