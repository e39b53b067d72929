/* Gives each floating value that is used a place in the body, in its packed form: right after its
 * latest operand, where it dominates all of its uses. Afterwards nothing floats and no alias is
 * left.
 *
 * A floating value's `copy` is what stands for it. A placed one's is the one placed before it at
 * the same position. */
#include "opt/optimizer.h"

typedef struct {
    Values *values;
    Inst **placed; /* For the function's start and each position, the latest one placed after it. */
    uint32_t count;
} Scheduler;

static Inst *settle(Scheduler *scheduler, Inst *value);

static void place(Scheduler *scheduler, Inst *inst)
{
    inst->flags &= (uint8_t)~INST_FLOATING;
    inst->mark = 0;
    for (uint32_t i = 0; i < inst->count; i++)
        if (inst->operands[i]->mark > inst->mark)
            inst->mark = inst->operands[i]->mark;
    inst->copy = scheduler->placed[inst->mark];
    scheduler->placed[inst->mark] = inst;
    scheduler->count++;
}

static bool is_unchanged(const Inst *shape, const Operation *form)
{
    if (form->op != shape->op || form->count != shape->count)
        return false;
    for (uint32_t i = 0; i < form->count; i++)
        if (form->operands[i] != shape->operands[i])
            return false;
    return true;
}

static Inst *settle_shape(Scheduler *scheduler, Inst *shape)
{
    Values *values = scheduler->values;
    uint32_t first = values->stack.count;
    Operation form = pack(values, shape);
    uint32_t start = values->stack.count - form.count;
    for (uint32_t i = start; i < start + form.count; i++) {
        Inst *operand = settle(scheduler, values->stack.items[i]);
        values->stack.items[i] = operand;
    }
    form.operands = values->stack.items + start;

    Inst *settled = shape;
    if (form.op == IR_ALIAS)
        settled = form.operands[0];
    else if (!is_unchanged(shape, &form))
        settled = value_float(values, form.op, form.type, form.operands, form.count);
    values->stack.count = first;
    if (settled != shape && settled->flags & INST_FLOATING && settled->copy)
        settled = settled->copy;
    if (settled->flags & INST_FLOATING)
        place(scheduler, settled);
    if (settled != shape)
        shape->copy = settled;
    return settled;
}

static Inst *settle(Scheduler *scheduler, Inst *value)
{
    value = inst_resolve(value);
    if (!(value->flags & INST_FLOATING))
        return value;
    return value->copy ? value->copy : settle_shape(scheduler, value);
}

static void settle_all(Scheduler *scheduler, Inst **values, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        values[i] = settle(scheduler, values[i]);
}

static void number_positions(const Insts *body)
{
    VEC_EACH (i, *body) {
        Inst *inst = body->items[i];
        inst->mark = i + 1;
        for (uint32_t j = 0; inst_is_marker(inst) && j < inst->label->phis.count; j++)
            inst->label->phis.items[j]->mark = i + 1;
    }
}

/* They take the place in the source of what they follow, so a debugger does not jump about. */
static void append_placed(Insts *body, Inst *latest, const Inst *neighbour)
{
    for (const Inst *inst = latest; inst; inst = inst->copy)
        body->count++;
    for (uint32_t at = body->count; latest;) {
        Inst *earlier = latest->copy;
        latest->copy = NULL;
        latest->loc = neighbour->loc;
        latest->scope = neighbour->scope;
        body->items[--at] = latest;
        latest = earlier;
    }
}

void schedule(Optimizer *optimizer)
{
    IrFunction *function = optimizer->function;
    Insts body = function->body;
    Scheduler scheduler = {&optimizer->values,
                           ARENA_ARRAY(optimizer->arena, Inst *, body.count + 1), 0};
    number_positions(&body);
    VEC_EACH (i, body) {
        Inst *inst = body.items[i];
        settle_all(&scheduler, inst->operands, inst->count);
        for (uint32_t j = 0; inst_is_marker(inst) && j < inst->label->edges.count; j++) {
            Insts *values = &inst->label->edges.items[j]->values;
            settle_all(&scheduler, values->items, values->count);
        }
    }

    function->body = (Insts){0};
    VEC_RESERVE(optimizer->arena, function->body, body.count + scheduler.count);
    append_placed(&function->body, scheduler.placed[0], body.items[0]);
    VEC_EACH (i, body) {
        Inst *inst = body.items[i];
        if (inst_is_marker(inst))
            inst->label->position = function->body.count;
        function->body.items[function->body.count++] = inst;
        append_placed(&function->body, scheduler.placed[i + 1], inst);
    }
    ir_discard(optimizer->module, &(Insts){.items = scheduler.placed, .capacity = body.count});
    ir_discard(optimizer->module, &body);
}
