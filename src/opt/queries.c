/* SPIR-V cannot load or store a ray query. In HLSL a copy is another name for the same query, so
 * each use of a copy becomes a use of the original. */
#include "opt/optimizer.h"

typedef struct {
    Inst *original;
    /* Where it holds: in this arm, which is open at this depth. */
    const Label *arm;
    uint32_t depth;
} Alias;

typedef struct {
    Optimizer *optimizer;
    Map aliases;             /* By variable. One that was used before any copy is its own. */
    VEC(const Label *) arms; /* Those that are open, after a null for the function. */
} Joiner;

static void refuse_copy(Joiner *joiner, const Inst *inst)
{
    optimizer_refuse(joiner->optimizer, inst,
                     "Vulkan cannot copy a ray query, and this is not always the same one; "
                     "pass it as an 'inout' argument");
}

static void add_alias(Joiner *joiner, const Inst *variable, Inst *original, uint32_t depth)
{
    Arena *arena = joiner->optimizer->arena;
    Alias *alias = ARENA_NEW(arena, Alias);
    *alias = (Alias){original, joiner->arms.items[depth], depth};
    map_put(arena, &joiner->aliases, pointer_key(variable), alias);
}

static void redirect(Joiner *joiner, Inst *use)
{
    Inst *variable = use->operands[0];
    const Alias *alias = map_get(&joiner->aliases, pointer_key(variable));
    if (!alias)
        add_alias(joiner, variable, variable, 0);
    else if (alias->depth < joiner->arms.count && joiner->arms.items[alias->depth] == alias->arm)
        use->operands[0] = alias->original;
    else
        refuse_copy(joiner, use);
}

/* `RayQuery<0>()` reads a variable without a name. */
static bool is_fresh(const Inst *value)
{
    if (value->op != SpvOpLoad)
        return value->op == IR_UNDEFINED;
    const Inst *source = value->operands[0];
    return source->op == IR_GLOBAL && !source->global->name;
}

static bool is_whole_query(const Inst *pointer)
{
    return (pointer->op == IR_VARIABLE || pointer->op == IR_GLOBAL) &&
           type_is_object_of(pointer->type->element, CLASS_RAY_QUERY);
}

static void join_copy(Joiner *joiner, const Inst *store)
{
    const Inst *copy = store->operands[0], *value = inst_resolve(store->operands[1]);
    const Alias *earlier = map_get(&joiner->aliases, pointer_key(copy));
    if (is_fresh(value) && (!earlier || earlier->original == copy))
        return;
    if (!earlier && copy->op == IR_VARIABLE && value->op == SpvOpLoad &&
        is_whole_query(value->operands[0]))
        add_alias(joiner, copy, value->operands[0], joiner->arms.count - 1);
    else
        refuse_copy(joiner, store);
}

void join_ray_queries(Optimizer *optimizer)
{
    Builder *builder = &optimizer->values.builder;
    Insts body = ir_take_body(optimizer->module, optimizer->function);
    Joiner joiner = {.optimizer = optimizer};
    VEC_PUSH(optimizer->arena, joiner.arms, NULL);
    VEC_EACH (i, body) {
        Inst *inst = body.items[i];
        if (inst_is_marker(inst)) {
            joiner.arms.count -= !inst_opens_region(inst);
            if (inst->op != IR_END)
                VEC_PUSH(optimizer->arena, joiner.arms, inst->label);
        } else if (inst_handles_ray_query(inst)) {
            if (inst->op == SpvOpStore) {
                join_copy(&joiner, inst);
                continue;
            }
            redirect(&joiner, inst);
        }
        ir_move(builder, inst);
    }
    ir_discard(optimizer->module, &body);

    prune(optimizer);
    VEC_EACH (i, optimizer->function->body)
        if (inst_copies_ray_query(optimizer->function->body.items[i]))
            refuse_copy(&joiner, optimizer->function->body.items[i]);
}
