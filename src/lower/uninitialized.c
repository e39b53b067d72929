/* The warning for a local that is read before anything can have written any part of it.
 *
 * One pass goes through a function's instructions in order. A read is suspect if no write comes
 * before it. A later write clears it if a loop can run that write first: the write is in a loop
 * with the read, and outside the read's own arm. */
#include "ir/region.h"
#include "lower/core.h"

typedef struct {
    Inst *variable;
    uint32_t declared_at;
    bool is_written;
    const LocalRead *suspect;
    uint32_t arm_end, loop_end; /* Positions after the suspect read. */
} Tracked;

typedef struct {
    Arena *arena;
    VEC(Tracked) locals; /* A variable's `mark` is its index here, plus 1. */
    VEC(const Label *) arms;
} Scan;

static bool starts_unset(const Inst *root)
{
    const Variable *source = root && root->op == IR_VARIABLE ? root->variable : NULL;
    return source && source->kind == VARIABLE_LOCAL && !source->initializer &&
           source->type->components && !(source->type->flags & TYPE_HOLDS_OBJECT);
}

void note_read(Lowering *lowering, const Place *place)
{
    const Inst *root = place_root(place);
    const Builder *builder = &lowering->builder;
    if (starts_unset(root) && place->type->components && !builder->function->entry_point)
        VEC_PUSH(lowering->arena, lowering->local_reads,
                 (LocalRead){root, builder->function->body.count, builder->loc});
}

static void scan_read(Scan *scan, const LocalRead *read)
{
    Tracked *local = &scan->locals.items[read->variable->mark - 1];
    if (local->is_written || local->suspect)
        return;
    local->suspect = read;
    for (uint32_t i = scan->arms.count; i-- > 0;) {
        const Label *arm = scan->arms.items[i];
        if (arm->position < local->declared_at)
            break;
        if (!local->arm_end)
            local->arm_end = arm->next->position;
        if (arm->region->kind == IR_LOOP)
            local->loop_end = arm->region->exit.position;
    }
}

/* Anything but a load that takes a variable's address may write to it. */
static void scan_writes(Scan *scan, const Inst *inst, uint32_t position)
{
    for (uint32_t i = 0; i < inst->count; i++) {
        const Inst *root = pointer_root(inst->operands[i]);
        if (root->op != IR_VARIABLE || !root->mark)
            continue;
        Tracked *local = &scan->locals.items[root->mark - 1];
        local->is_written = true;
        if (position > local->arm_end && position < local->loop_end)
            local->suspect = NULL;
    }
}

static void scan_instruction(Scan *scan, Inst *inst, uint32_t position)
{
    if (inst_is_marker(inst)) {
        if (!inst_opens_region(inst))
            scan->arms.count--;
        if (inst->op != IR_END)
            VEC_PUSH(scan->arena, scan->arms, inst->label);
    } else if (starts_unset(inst)) {
        VEC_PUSH(scan->arena, scan->locals, (Tracked){.variable = inst, .declared_at = position});
        inst->mark = scan->locals.count;
    } else if (inst->op != SpvOpLoad && inst->op != SpvOpAccessChain) {
        scan_writes(scan, inst, position);
    }
}

void warn_of_unset_reads(Lowering *lowering)
{
    if (!lowering->local_reads.count)
        return;
    const Insts *body = &lowering->builder.function->body;
    const LocalRead *read = lowering->local_reads.items, *end = read + lowering->local_reads.count;
    Scan scan = {.arena = lowering->arena};
    VEC_EACH (i, *body) {
        for (; read < end && read->position == i; read++)
            scan_read(&scan, read);
        scan_instruction(&scan, body->items[i], i);
    }
    VEC_EACH (i, scan.locals) {
        const Tracked *local = &scan.locals.items[i];
        const Variable *source = local->variable->variable;
        local->variable->mark = 0;
        if (!local->suspect)
            continue;
        report_warning(lowering->compilation, WARNING_UNINITIALIZED, local->suspect->loc,
                       "'%s' is read before it has a value", source->name);
        report_note(lowering->compilation, source->loc, "it is declared here, with no initializer");
    }
    lowering->local_reads.count = 0;
}
