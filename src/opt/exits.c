/* Leaves only the jumps that SPIR-V has. It can leave the innermost switch, which is what a block
 * becomes, and it can leave or continue the innermost loop.
 *
 * Any other jump leaves the region that is in its way, with a flag and its values in new phis, and
 * a test after that region sends it on. */
#include "opt/optimizer.h"

/* The jumps that leave one region on their way to one label. */
typedef struct Detour {
    struct Detour *next;
    Label *target;
    VEC(Edge *) edges;
    uint32_t first_phi; /* Its flag; the values follow. */
} Detour;

typedef struct {
    Builder *builder;
    Arena *arena;
    Region *open;
} Structurer;

static bool returns_at(const Insts *body, const Label *label)
{
    return !label->phis.count && body->items[label->position]->lanes;
}

/* A block behind which the function only returns is not needed: its jumps can return themselves.
 * An IR_END's `lanes` says whether that is all that follows it. */
static void return_directly(Insts *body)
{
    for (uint32_t i = body->count - 1; i-- > 0;) {
        Inst *inst = body->items[i];
        Inst *next = body->items[i + 1];
        if (inst->op == IR_END) {
            inst->lanes = next->op == SpvOpReturn ||
                          (next->op == IR_JUMP && returns_at(body, next->edge->target));
        } else if (inst->op == IR_JUMP && label_is_exit_of(inst->edge->target, IR_BLOCK) &&
                   returns_at(body, inst->edge->target)) {
            inst->op = SpvOpReturn;
        } else if (inst->op == IR_BLOCK && returns_at(body, &inst->label->region->exit)) {
            uint32_t end = inst->label->region->exit.position;
            inst->op = body->items[end]->op = body->items[end + 1]->op = SpvOpNop;
        }
    }
}

/* A loop's last block can be left through the continue target, if no branch follows it. */
static bool ends_trip(const Insts *body, const Region *block)
{
    const Region *loop = block->parent;
    if (!loop || loop->kind != IR_LOOP || !block->exit.edges.count)
        return false;
    uint32_t at = block->exit.position + 1;
    while (!inst_is_marker(body->items[at]) && body->items[at]->op != IR_CALL &&
           inst_effect(body->items[at]) != EFFECT_EXIT)
        at++;
    return inst_jumps_to(body->items[at], &loop->entry);
}

/* The region that a jump must leave first, or null if it can go straight to its target. */
static Region *obstacle_of(const Structurer *structurer, const Label *target)
{
    const Region *goal = target->region;
    Region *breakable = NULL;
    for (Region *region = structurer->open; region != goal; region = region->parent) {
        if (region->kind == IR_LOOP)
            return region;
        if (!breakable && region->kind != IR_IF && !region->is_continue)
            breakable = region;
    }
    return goal->kind == IR_LOOP || goal->is_continue ? NULL : breakable;
}

static void route(Structurer *structurer, Edge *edge)
{
    Region *obstacle = obstacle_of(structurer, edge->target);
    if (!obstacle) {
        if (edge->target == &edge->target->region->exit)
            label_add_edge(structurer->arena, edge->target, edge);
        return;
    }
    Detour *detour = obstacle->detours;
    while (detour && detour->target != edge->target)
        detour = detour->next;
    if (!detour) {
        detour = ARENA_NEW(structurer->arena, Detour);
        *detour = (Detour){.next = obstacle->detours, .target = edge->target};
        obstacle->detours = detour;
    }
    VEC_PUSH(structurer->arena, detour->edges, edge);
}

/* Gives an edge a value for each phi that it lacks: false for a flag, else any. */
static void pad_values(Structurer *structurer, Edge *edge, const Label *label, uint32_t count)
{
    IrModule *module = structurer->builder->module;
    while (edge->values.count < count) {
        const Type *type = label->phis.items[edge->values.count]->type;
        bool is_bool = type->kind == TYPE_SCALAR && type->scalar == SCALAR_BOOL;
        VEC_PUSH(structurer->arena, edge->values,
                 is_bool ? ir_bool(module, false) : ir_undefined(module, type));
    }
}

static void receive(Structurer *structurer, Label *exit, Detour *detour)
{
    Builder *builder = structurer->builder;
    detour->first_phi = exit->phis.count;
    label_add_phi(builder, exit, type_scalar(builder->module->types, SCALAR_BOOL));
    VEC_EACH (i, detour->target->phis)
        label_add_phi(builder, exit, detour->target->phis.items[i]->type);
    VEC_EACH (i, detour->edges) {
        Edge *edge = detour->edges.items[i];
        Insts carried = edge->values;
        edge->values = (Insts){0};
        pad_values(structurer, edge, exit, detour->first_phi);
        VEC_PUSH(structurer->arena, edge->values, ir_bool(builder->module, true));
        VEC_EACH (j, carried)
            VEC_PUSH(structurer->arena, edge->values, carried.items[j]);
        label_add_edge(structurer->arena, exit, edge);
    }
}

static void send_on(Structurer *structurer, const Label *exit, const Detour *detour)
{
    Builder *builder = structurer->builder;
    Inst *const *phis = exit->phis.items + detour->first_phi;
    Region *test = ir_if(builder, phis[0], SpvSelectionControlNoneMask);
    Edge *edge = region_jump(builder, detour->target);
    VEC_EACH (i, detour->target->phis)
        VEC_PUSH(structurer->arena, edge->values, phis[1 + i]);
    route(structurer, edge);
    region_mark(builder, IR_ELSE, region_new_label(builder, test), NO_OPERANDS);
    label_add_edge(structurer->arena, &test->exit, region_jump(builder, &test->exit));
    region_mark(builder, IR_END, &test->exit, NO_OPERANDS);
}

static void end_region(Structurer *structurer, Region *region)
{
    Label *exit = &region->exit;
    structurer->open = region->parent;
    for (Detour *detour = region->detours; detour; detour = detour->next)
        receive(structurer, exit, detour);
    VEC_EACH (i, exit->edges)
        pad_values(structurer, exit->edges.items[i], exit, exit->phis.count);
    for (const Detour *detour = region->detours; detour; detour = detour->next)
        send_on(structurer, exit, detour);
}

static void start_region(Structurer *structurer, const Insts *body, Region *region)
{
    region->parent = structurer->open;
    region->is_continue = region->kind == IR_BLOCK && ends_trip(body, region);
    region->detours = NULL;
    region->exit.edges.count = 0; /* They are listed again as they are routed. */
    structurer->open = region;
}

void structure_exits(Optimizer *optimizer)
{
    Structurer structurer = {.builder = &optimizer->values.builder, .arena = optimizer->arena};
    Insts body = ir_take_body(optimizer->module, optimizer->function);
    return_directly(&body);
    VEC_EACH (i, body) {
        Inst *inst = body.items[i];
        if (inst_opens_region(inst))
            start_region(&structurer, &body, inst->label->region);
        if (!value_is_op(inst, SpvOpNop))
            ir_move(structurer.builder, inst);

        ir_locate_at(structurer.builder, inst);
        if (inst->op == IR_JUMP)
            route(&structurer, inst->edge);
        else if (inst->op == IR_END)
            end_region(&structurer, inst->label->region);
    }
    ir_discard(optimizer->module, &body);
}
