/* Walks a function's regions, keeping the set of values that are in scope. */
#include "ir/verify.h"

#include "ir/ops.h"
#include "ir/region.h"

typedef struct {
    const Region *region;
    uint32_t defined; /* How many values were in scope at its start. */
} OpenRegion;

typedef struct {
    IrModule *module;
    IrOp op; /* Of the instruction that is being checked. */
    SourceLoc loc;
    Map in_scope; /* Each value maps to itself while it is, and then to the module. */
    Insts defined;
    VEC(OpenRegion) open;
} Verifier;

static void require(const Verifier *verifier, bool condition, const char *fault)
{
    if (!condition)
        report_fatal(verifier->module->compilation, verifier->loc,
                     "internal error: IR operation %#x %s", verifier->op, fault);
}

static void define(Verifier *verifier, Inst *value)
{
    map_put(verifier->module->arena, &verifier->in_scope, pointer_key(value), value);
    VEC_PUSH(verifier->module->arena, verifier->defined, value);
}

static void check_use(const Verifier *verifier, const Inst *value)
{
    require(verifier,
            inst_is_interned(value) || map_get(&verifier->in_scope, pointer_key(value)) == value,
            "uses a value that is not in scope");
}

static void check_edge(const Verifier *verifier, const Edge *edge)
{
    const Label *target = edge->target;
    require(verifier, edge->values.count == target->phis.count, "lacks a value for each phi");
    VEC_EACH (i, edge->values) {
        check_use(verifier, edge->values.items[i]);
        require(verifier, edge->values.items[i]->type == target->phis.items[i]->type,
                "gives a phi a value of another type");
    }
}

static void check_jump(const Verifier *verifier, const Edge *edge)
{
    const Region *target = edge->target->region;
    uint32_t depth = verifier->open.count;
    while (depth && verifier->open.items[depth - 1].region != target)
        depth--;
    require(verifier, depth, "jumps to a region that it is not in");
    bool may_be_far = target->kind != IR_IF && edge->target == &target->exit;
    require(verifier, may_be_far || depth == verifier->open.count, "jumps from too deep");
    check_edge(verifier, edge);
}

static void check_marker(Verifier *verifier, const Inst *marker, uint32_t position)
{
    Arena *arena = verifier->module->arena;
    const Label *label = marker->label;
    require(verifier, label->position == position, "is not where its label says");
    if (inst_opens_region(marker))
        VEC_PUSH(arena, verifier->open, (OpenRegion){label->region, verifier->defined.count});
    require(verifier, verifier->open.count && VEC_LAST(verifier->open).region == label->region,
            "belongs to a region that is not the innermost");
    while (verifier->defined.count > VEC_LAST(verifier->open).defined)
        map_put(arena, &verifier->in_scope, pointer_key(VEC_POP(verifier->defined)),
                verifier->module);
    if (marker->op == IR_END)
        verifier->open.count--;
    else if (label->edges.count)
        check_edge(verifier, label->edges.items[0]);
    VEC_EACH (i, label->phis)
        define(verifier, label->phis.items[i]);
}

void ir_verify(IrModule *module, const IrFunction *function)
{
    Verifier verifier = {.module = module};
    VEC_EACH (i, function->parameters)
        define(&verifier, function->parameters.items[i]);
    bool is_between_arms = false;
    VEC_EACH (i, function->body) {
        Inst *inst = function->body.items[i];
        verifier.op = inst->op;
        verifier.loc = inst->loc;
        require(&verifier, is_between_arms == (inst_is_marker(inst) && !inst_opens_region(inst)),
                "stands where an arm should end, or ends one that has no terminator");
        for (uint32_t j = 0; j < inst->count; j++)
            check_use(&verifier, inst->operands[j]);
        if (inst_is_marker(inst))
            check_marker(&verifier, inst, i);
        else if (inst->op == IR_JUMP)
            check_jump(&verifier, inst->edge);
        else
            define(&verifier, inst);
        is_between_arms = inst->op == IR_SWITCH || inst_effect(inst) == EFFECT_EXIT;
    }
    require(&verifier, is_between_arms && !verifier.open.count, "cannot end a function");
}
