/* Turns a short `if` into selects. Branching takes five instructions or more, and a device would
 * mostly run both arms anyway. */
#include "opt/specialiser.h"

enum { MAX_FLATTENED_COST = 12, MAX_FLATTENED_LENGTH = 64 };

/* Constant indices into a block or an input stay within it, whatever the condition was. */
static bool is_always_valid(const Inst *pointer)
{
    for (; pointer->op == SpvOpAccessChain; pointer = pointer->operands[0])
        if (pointer->operands[1]->op != IR_CONSTANT)
            return false;
    if (pointer->op == IR_BUFFER_DATA)
        return pointer->operands[0]->op == IR_RESOURCE &&
               pointer->type->element->kind == TYPE_STRUCT;
    return pointer->op == IR_GLOBAL;
}

static bool may_run_unasked(const Inst *inst)
{
    Effect effect = inst_effect(inst);
    if (inst->op == SpvOpLoad)
        return effect == EFFECT_GUARDED && is_always_valid(inst->operands[0]);
    return effect <= EFFECT_NONE;
}

/* What disappears with the branch. A debugger must not see a value that was not asked for. */
static bool is_scaffolding(const Inst *inst, const Region *region)
{
    if (inst_is_marker(inst))
        return inst->label->region == region;
    return inst->op == SpvOpNop || inst->op == IR_DEBUG_VALUE || inst_jumps_to(inst, &region->exit);
}

static bool is_cheap(const Insts *body, const Region *region)
{
    uint32_t cost = 0;
    uint32_t length = 0;
    for (uint32_t i = region->entry.position; i < body->count; i++) {
        const Inst *inst = body->items[i];
        length += inst->op != IR_DEBUG_VALUE;
        if (length > MAX_FLATTENED_LENGTH)
            return false;
        if (!is_scaffolding(inst, region) &&
            (!may_run_unasked(inst) || ++cost > MAX_FLATTENED_COST))
            return false;
    }
    return true;
}

bool flatten_choice(Specialiser *specialiser, const Frame *frame)
{
    const Region *region = frame->region;
    Insts *body = specialiser->output;
    if (region->kind != IR_IF || region->control & SpvSelectionControlDontFlattenMask ||
        specialiser->optimizer->effort == EFFORT_LEAST || !is_cheap(body, region))
        return false;
    for (uint32_t i = region->entry.position; i < body->count; i++) {
        if (is_scaffolding(body->items[i], region))
            body->items[i] = specialiser->nothing;
        else
            values_recall(specialiser->values, body->items[i]);
    }
    return true;
}
