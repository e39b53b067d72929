/* Finds the arrays that the next round can promote, now that loops are unrolled and dead code is
 * gone. A store at an unknown index needs memory. A load at one does not, as long as the array is
 * complete by then: it reads the original, if the array is a copy, or else one spill. */
#include "opt/optimizer.h"

enum { MAX_PROMOTED_COMPONENTS = 256 };

/* Kept in a variable's `lanes`. */
enum { IS_SEEN = 1, IS_INDEXED = 2, NEEDS_MEMORY = 4 };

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
    if (root->op != IR_VARIABLE && !(inst_is_static(root) && !optimizer->shares_statics))
        return false;
    const Type *type = root->type->element->value;
    return type->kind == TYPE_ARRAY && !(type->flags & TYPE_HOLDS_RAY_QUERY);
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
