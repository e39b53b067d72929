/* Slots and their undo log. A slot is logged at most once in an arm, and never in the arm that
 * declares it, so the log is as long as the number of variables that a merge must look at. */
#include "opt/specialiser.h"

Slot *slots_new(Specialiser *specialiser, const Insts *phis)
{
    if (!phis->count)
        return NULL;
    Slot *slots = ARENA_ARRAY(specialiser->arena, Slot, phis->count);
    VEC_EACH (i, *phis) {
        slots[i].value = ir_undefined(specialiser->module, phis->items[i]->type);
        slots[i].born = slots[i].logged = specialiser->frame->start - 1;
    }
    return slots;
}

void slot_write(Specialiser *specialiser, Slot *slot, Inst *value)
{
    if (slot->value == value)
        return;
    if (slot->logged < specialiser->arm_start) {
        VEC_PUSH(specialiser->arena, specialiser->log, (Change){slot, slot->value, slot->logged});
        slot->logged = specialiser->clock;
    }
    slot->value = value;
}

Inst *slot_freeze(Specialiser *specialiser, Inst *value)
{
    if (value->op != IR_DRAFT)
        return inst_resolve(value);
    Values *values = specialiser->values;
    uint32_t first = values->stack.count;
    for (uint32_t i = 0; i < value->count; i++)
        values_push(values, slot_freeze(specialiser, value->operands[i]));
    return value_construct_pushed(values, value->type, first);
}

void slots_start_arm(Specialiser *specialiser)
{
    specialiser->arm_start = ++specialiser->clock;
}

void slots_rewind(Specialiser *specialiser, const Frame *frame)
{
    while (specialiser->log.count > frame->log_count) {
        Change change = VEC_POP(specialiser->log);
        change.slot->value = change.value;
        change.slot->logged = change.logged;
    }
    values_forget(specialiser->values, frame->available_count);
}

void slots_commit(Specialiser *specialiser, const Frame *frame)
{
    Changes *log = &specialiser->log;
    uint32_t kept = frame->log_count;
    for (uint32_t i = kept; i < log->count; i++)
        if (log->items[i].logged < frame->outer_arm_start)
            log->items[kept++] = log->items[i];
    log->count = kept;
}
