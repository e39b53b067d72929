/* Removes what no effect depends on: instructions, phis, whole regions, the components of vectors,
 * and stores to variables that are never read. Everything is dead until shown to be live, so loops
 * that only feed themselves go too.
 *
 * It also narrows a load of which only some parts are used to loads of those parts.
 *
 * While it runs, a variable's `copy` heads the list of the stores to it, and another value's heads
 * the list of its extracts. */
#include "opt/optimizer.h"

enum {
    ALL_LANES = 0x0F,
    USED_WHOLE = 0x10, /* By something other than an extract. */
    USED_IN_PARTS = 0x20,
    USED = ALL_LANES | USED_WHOLE,
};

typedef struct {
    Optimizer *optimizer;
    Values *values;
    Insts body;
    Inst **owners; /* For each position, the first marker of the region around it. */
    Insts live;    /* An instruction is listed again whenever more of it is found to be used. */
    Insts statics;
} Pruner;

static void need(Pruner *pruner, Inst *inst, uint8_t lanes)
{
    if (inst->op == IR_UNDEFINED && inst->type->flags & TYPE_HOLDS_RESOURCE)
        pruner->optimizer->has_unknown_resources = true;
    if ((inst->lanes | lanes) == inst->lanes || (inst_is_interned(inst) && !inst_is_static(inst)))
        return;
    inst->lanes |= lanes;
    VEC_PUSH(pruner->optimizer->arena, pruner->live, inst);
}

static void need_region(Pruner *pruner, const Region *region)
{
    need(pruner, pruner->body.items[region->entry.position], USED);
}

/* A region that stays keeps every way out of it. */
static void visit_region(Pruner *pruner, const Region *region)
{
    VEC_EACH (i, region->exit.edges)
        need(pruner, region->exit.edges.items[i]->source, USED);
}

/* What a value needs of an operand whose components line up with its own. */
static uint8_t matching_lanes(const Inst *inst, const Inst *operand)
{
    bool are_vectors = inst->type->kind == TYPE_VECTOR && operand->type->kind == TYPE_VECTOR;
    return are_vectors ? (inst->lanes & ALL_LANES) | USED_WHOLE : USED;
}

static void visit_phi(Pruner *pruner, const Inst *phi)
{
    need_region(pruner, phi->label->region);
    VEC_EACH (i, phi->label->edges) {
        Inst *value = phi->label->edges.items[i]->values.items[inst_literal(phi, 0)];
        need(pruner, value, matching_lanes(phi, value));
    }
}

static void visit_extract(Pruner *pruner, Inst *extract)
{
    Inst *whole = inst_resolve(extract->operands[0]);
    uint32_t index = inst_literal(extract, 1);
    if (whole != extract->operands[0]) {
        /* It was taken from a phi that has turned out to be some other value. */
        inst_replace(extract, value_extract(pruner->values, whole, index));
        need(pruner, extract->operands[0], USED);
        return;
    }
    if (!extract->sibling && !inst_is_interned(whole)) {
        extract->sibling = whole->copy ? whole->copy : extract; /* The last is its own. */
        whole->copy = extract;
    }
    uint8_t lanes = whole->type->kind == TYPE_VECTOR ? (uint8_t)(1U << index) : ALL_LANES;
    need(pruner, whole, lanes | USED_IN_PARTS);
}

static void visit_operands(Pruner *pruner, const Inst *inst)
{
    bool is_plain = !(inst->flags & INST_FOREIGN);
    bool is_vector = is_plain && inst->type && inst->type->kind == TYPE_VECTOR;
    bool is_per_lane = is_vector && (inst->op == IR_ALIAS || op_info(inst->op).flags & OP_PER_LANE);
    bool is_construct = is_vector && inst->op == SpvOpCompositeConstruct;
    for (uint32_t i = 0; i < inst->count; i++) {
        Inst *operand = inst->operands[i];
        if (!is_construct || inst->lanes & (1U << i))
            need(pruner, operand, is_per_lane ? matching_lanes(inst, operand) : USED);
    }
}

static void visit(Pruner *pruner, Inst *inst)
{
    if ((inst->op == IR_PHI || inst->op == SpvOpSelect) && inst->type->flags & TYPE_HOLDS_RESOURCE)
        pruner->optimizer->has_unknown_resources = true;
    /* Its users were written without knowing that it is constant. */
    if (inst->op == IR_ALIAS && inst_is_constant(inst_resolve(inst)))
        pruner->optimizer->wants_round = true;
    if (inst->op == IR_PHI) {
        visit_phi(pruner, inst);
        return;
    }
    if (inst->op == IR_VARIABLE || inst->op == IR_GLOBAL)
        for (Inst *store = inst->copy; store; store = store->copy)
            need(pruner, store, USED);
    if (inst_opens_region(inst))
        visit_region(pruner, inst->label->region);

    if (value_is_op(inst, SpvOpCompositeExtract))
        visit_extract(pruner, inst);
    else
        visit_operands(pruner, inst);
    bool is_in_body = inst->mark && inst->op != IR_ALIAS && !(inst->flags & INST_FLOATING);
    if (is_in_body && pruner->owners[inst->mark - 1])
        need(pruner, pruner->owners[inst->mark - 1], USED);
}

/* Returns false if others may see the store. */
static bool defer_store(Pruner *pruner, Inst *store)
{
    const Optimizer *optimizer = pruner->optimizer;
    Inst *root = inst_root(store->operands[0]);
    if (inst_is_static(root) && !optimizer->keeps_calls && optimizer->effort != EFFORT_LEAST)
        VEC_PUSH(optimizer->arena, pruner->statics, root);
    else if (root->op != IR_VARIABLE)
        return false;
    store->copy = root->copy;
    root->copy = store;
    return true;
}

static bool is_root(Pruner *pruner, Inst *inst)
{
    Effort effort = pruner->optimizer->effort;
    switch (inst->op) {
    case IR_JUMP:
    case IR_DEBUG_VALUE:
    case SpvOpUnreachable:
        return false;
    case IR_VARIABLE:
        return effort == EFFORT_LEAST && inst->variable;
    case SpvOpStore:
        return inst->flags & INST_FOREIGN || !defer_store(pruner, inst);
    default:
        return inst_effect(inst) >= (effort == EFFORT_FULL ? EFFECT_WRITE : EFFECT_GUARDED) &&
               !inst_copies_ray_query(inst);
    }
}

/* A loop that only reads may be waiting for another invocation to write. */
static bool may_wait(const Inst *inst)
{
    if (inst->op != SpvOpLoad && inst->op != SpvOpImageRead)
        return false;
    const Inst *root = inst_root(inst->operands[0]);
    const Variable *source =
        root->op == IR_GLOBAL || root->op == IR_RESOURCE ? root->global->source : NULL;
    return source && source->qualifiers & (QUALIFIER_COHERENT | QUALIFIER_VOLATILE);
}

static void find_roots(Pruner *pruner)
{
    Inst *owner = NULL;
    VEC_EACH (i, pruner->body) {
        Inst *inst = pruner->body.items[i];
        inst->mark = i + 1;
        pruner->owners[i] = owner;
        if (inst_opens_region(inst)) {
            owner = inst;
            /* Nothing may run after a loop that never ends. */
            if (!inst->label->region->exit.edges.count || pruner->optimizer->effort == EFFORT_LEAST)
                need(pruner, inst, USED);
        } else if (inst->op == IR_END) {
            owner = pruner->owners[inst->label->region->entry.position];
        } else if (!inst_is_marker(inst) && is_root(pruner, inst)) {
            need(pruner, inst, USED);
        } else if (owner && owner->op == IR_LOOP && may_wait(inst)) {
            need(pruner, owner, USED);
        }
    }
}

static void remove_dead_phis(IrModule *module, Label *label)
{
    uint32_t kept = 0;
    VEC_EACH (i, label->phis) {
        Inst *phi = label->phis.items[i];
        if (phi->op != IR_PHI || !phi->lanes)
            continue;
        VEC_EACH (j, label->edges)
            label->edges.items[j]->values.items[kept] = label->edges.items[j]->values.items[i];
        phi->operands[0] = ir_literal(module, kept);
        label->phis.items[kept++] = phi;
    }
    label->phis.count = kept;
    VEC_EACH (j, label->edges)
        label->edges.items[j]->values.count = kept;
}

static Inst *next_extract(const Inst *extract)
{
    return extract->sibling == extract ? NULL : extract->sibling;
}

/* One load and an extract for each part are fewer instructions than an address and a load for
 * each, but a struct or an array would also have to be converted from its layout. */
static bool is_best_narrowed(const Inst *value, const Inst *pointer)
{
    if (value->lanes & USED_WHOLE || !value->copy)
        return false;
    return !type_is_numeric(value->type) ||
           (!next_extract(value->copy) && pointer->op == SpvOpAccessChain);
}

static void load_parts(Pruner *pruner, const Inst *whole, Inst *pointer)
{
    Values *values = pruner->values;
    for (Inst *part = whole->copy; part; part = next_extract(part)) {
        Inst *index = ir_uint(pruner->optimizer->module, inst_literal(part, 1));
        Inst *address = value_access(values, pointer, index);
        if (is_best_narrowed(part, address))
            load_parts(pruner, part, address);
        else
            inst_replace(part, value_append(values, SpvOpLoad, part->type, OPERANDS(address)));
    }
}

static bool is_fully_live(const Inst *value)
{
    uint32_t lanes = ((1U << value->type->components) - 1) | USED_WHOLE;
    return inst_is_constant(value) || (value->lanes & lanes) == lanes;
}

static bool is_kept(const Inst *inst)
{
    if (inst->op == IR_DEBUG_VALUE)
        return is_fully_live(inst_resolve(inst->operands[0]));
    return inst->op == IR_JUMP || inst->op == SpvOpUnreachable ||
           (inst->lanes && inst->op != IR_ALIAS);
}

static void sweep(Pruner *pruner)
{
    Builder *builder = &pruner->values->builder;
    VEC_EACH (i, pruner->body) {
        Inst *inst = pruner->body.items[i];
        if (inst_opens_region(inst) && !inst->lanes) {
            i = inst->label->region->exit.position;
        } else if (inst_is_marker(inst)) {
            remove_dead_phis(builder->module, inst->label);
            ir_move(builder, inst);
        } else if (value_is_op(inst, SpvOpLoad) && inst->count == 1 &&
                   is_best_narrowed(inst, inst->operands[0])) {
            ir_locate_at(builder, inst);
            load_parts(pruner, inst, inst->operands[0]);
        } else if (is_kept(inst)) {
            ir_append(builder, inst);
        }
    }
}

/* Leaves no mention of what was removed, and no scratch. */
static void tidy(IrModule *module, Inst *inst)
{
    if (!inst->lanes)
        return;
    bool is_vector = value_is_op(inst, SpvOpCompositeConstruct) && inst->type->kind == TYPE_VECTOR;
    for (uint32_t i = 0; i < inst->count; i++)
        inst->operands[i] = is_vector && !(inst->lanes & (1U << i))
                                ? ir_undefined(module, inst->type->element)
                                : inst_resolve(inst->operands[i]);
    if (inst->op == SpvOpCompositeExtract)
        inst->sibling = NULL;
    inst->lanes = 0;
    inst->copy = NULL;
}

void prune(Optimizer *optimizer)
{
    IrFunction *function = optimizer->function;
    Pruner pruner = {.optimizer = optimizer, .values = &optimizer->values, .body = function->body};
    pruner.owners = ARENA_ARRAY(optimizer->arena, Inst *, pruner.body.count);
    VEC_RESERVE(optimizer->arena, pruner.live, pruner.body.count * 2);
    optimizer->has_unknown_resources = false;
    find_roots(&pruner);
    VEC_EACH (i, pruner.live)
        visit(&pruner, pruner.live.items[i]);

    /* The new body takes the place of the owners, which are no longer needed. */
    function->body = (Insts){.items = pruner.owners, .capacity = pruner.body.count};
    sweep(&pruner);
    VEC_EACH (i, pruner.live)
        tidy(optimizer->module, pruner.live.items[i]);
    VEC_EACH (i, pruner.statics)
        pruner.statics.items[i]->copy = NULL;
    ir_discard(optimizer->module, &pruner.live);
    ir_discard(optimizer->module, &pruner.body);
}
