/* Marks as precise every instruction that a `precise` variable's value depends on. */
#include "opt/optimizer.h"

static void mark_sources(Arena *arena, Insts *pending)
{
    while (pending->count) {
        Inst *value = inst_resolve(VEC_POP(*pending));
        if (value->flags & INST_PRECISE || (inst_is_interned(value) && !inst_is_static(value)))
            continue;
        value->flags |= INST_PRECISE;
        for (uint32_t i = 0; i < value->count; i++)
            VEC_PUSH(arena, *pending, value->operands[i]);
        if (value->op != IR_PHI)
            continue;
        VEC_EACH (i, value->label->edges)
            VEC_PUSH(arena, *pending,
                     value->label->edges.items[i]->values.items[inst_literal(value, 0)]);
    }
}

void propagate_precise(Optimizer *optimizer, Insts *roots)
{
    const Insts *body = &optimizer->function->body;
    /* A value is not followed through a call, so then any might be one that matters. */
    if (optimizer->has_precise && optimizer->keeps_calls) {
        VEC_EACH (i, *body)
            body->items[i]->flags |= INST_PRECISE;
        return;
    }
    while (roots->count) {
        mark_sources(optimizer->arena, roots);
        /* A load's value comes from the stores to its variable, which mostly stand earlier. */
        for (uint32_t i = body->count; i-- > 0;) {
            Inst *store = body->items[i];
            if (store->op != SpvOpStore || store->flags & INST_PRECISE ||
                !(inst_root(store->operands[0])->flags & INST_PRECISE))
                continue;
            VEC_PUSH(optimizer->arena, *roots, store);
            mark_sources(optimizer->arena, roots);
            VEC_PUSH(optimizer->arena, *roots, store); /* Asks for one more walk. */
        }
    }
}
