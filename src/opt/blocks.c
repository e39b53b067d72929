/* Turns regions into SPIR-V's blocks, with as few of them as its rules allow. */
#include "opt/optimizer.h"

enum { MAX_CONTROL_DEPTH = 1023 }; /* SPIR-V's. */

typedef struct {
    Inst *phi;
    const Label *label;
    uint32_t index;
} OpenPhi;

typedef struct {
    Builder *builder;
    Arena *arena;
    Insts body;
    Inst *block; /* The label of the one that is being written. */
    bool is_merge_block;
    Inst *loop_merge;  /* Waits for the end of its header. */
    Insts loop_merges; /* Of the open loops. */
    VEC(OpenPhi) phis;
    uint32_t depth;
} Former;

static Inst *new_block(Former *former)
{
    return ir_new(former->builder, SpvOpLabel, NULL, NO_OPERANDS);
}

static Inst *block_of(Former *former, Label *label)
{
    if (!label->block)
        label->block = new_block(former);
    return label->block;
}

static void append(Former *former, Inst *inst)
{
    for (uint32_t i = 0; i < inst->count; i++)
        inst->operands[i] = inst_resolve(inst->operands[i]);
    inst->mark = 0;
    ir_append(former->builder, inst);
}

static void add(Former *former, IrOp op, Inst *const *operands, uint32_t count)
{
    append(former, ir_new(former->builder, op, NULL, operands, count));
}

static void start_block(Former *former, Inst *block, bool is_merge_block)
{
    ir_locate_at(former->builder, block);
    append(former, block);
    former->block = block;
    former->is_merge_block = is_merge_block;
}

/* A value that arrives along every edge dominates the label. */
static Inst *only_value(const Label *label, uint32_t index)
{
    Inst *value = inst_resolve(label->edges.items[0]->values.items[index]);
    VEC_EACH (i, label->edges)
        if (inst_resolve(label->edges.items[i]->values.items[index]) != value)
            return NULL;
    return value;
}

static void add_phis(Former *former, const Label *label)
{
    VEC_EACH (i, label->phis) {
        Inst *source = label->phis.items[i];
        Inst *value = label->edges.count ? only_value(label, i)
                                         : ir_undefined(former->builder->module, source->type);
        if (!value) {
            value = ir_add(former->builder, SpvOpPhi, source->type, NULL, 2 * label->edges.count);
            VEC_PUSH(former->arena, former->phis, (OpenPhi){value, label, i});
        }
        inst_replace(source, value);
    }
}

static void start_label(Former *former, Label *label)
{
    Inst *block = block_of(former, label);
    block->loc = former->builder->loc;
    block->scope = former->builder->scope;
    start_block(former, block, label == &label->region->exit && !label->region->is_continue);
    add_phis(former, label);
}

static void add_loop_merge(Former *former)
{
    if (former->loop_merge)
        ir_append(former->builder, former->loop_merge);
    former->loop_merge = NULL;
}

static void branch_to_new_block(Former *former)
{
    Inst *next = new_block(former);
    add_loop_merge(former);
    add(former, SpvOpBranch, OPERANDS(next));
    start_block(former, next, false);
}

/* A loop's header ends with a branch, and can head nothing else. */
static void leave_header(Former *former)
{
    if (former->loop_merge)
        branch_to_new_block(former);
}

static Inst *take_edge(Former *former, Edge *edge)
{
    edge->source = former->block;
    return block_of(former, edge->target);
}

/* The edge of an arm that has nothing but its jump, or null. */
static Edge *only_edge(const Former *former, const Label *arm)
{
    const Inst *first = former->body.items[arm->position + 1];
    return first->op == IR_JUMP && !arm->edges.count ? first->edge : NULL;
}

static void branch_on(Former *former, Inst *condition, Inst *if_true, Inst *if_false)
{
    add(former, SpvOpBranchConditional, OPERANDS(condition, if_true, if_false));
}

/* `if (c) break;` and its like need no construct. Returns false for any other `if`. */
static bool form_guard(Former *former, const Inst *marker)
{
    Region *region = marker->label->region;
    Edge *if_true = only_edge(former, &region->entry);
    Edge *if_false = only_edge(former, region->entry.next);
    if (!if_true || !if_false || region->exit.edges.count != 1)
        return false;
    Inst *next = block_of(former, &region->exit);
    add_loop_merge(former);
    Inst *true_block = take_edge(former, if_true);
    branch_on(former, marker->operands[0], true_block, take_edge(former, if_false));
    start_block(former, next, false);
    add_phis(former, &region->exit);
    return true;
}

static void add_selection_merge(Former *former, Region *region)
{
    leave_header(former);
    add(former, SpvOpSelectionMerge,
        OPERANDS(block_of(former, &region->exit),
                 ir_literal(former->builder->module, region->control)));
}

/* One empty arm can be a branch straight to the merge block. Two could not have different values
 * there. Such an arm's `block` is the merge block. */
static void skip_empty_arm(Former *former, Region *region)
{
    for (Label *arm = region_first_arm(region); arm->next; arm = arm->next) {
        Edge *edge = only_edge(former, arm);
        if (edge && edge->target == &region->exit) {
            arm->block = take_edge(former, edge);
            return;
        }
    }
}

static void form_if(Former *former, const Inst *marker)
{
    Region *region = marker->label->region;
    add_selection_merge(former, region);
    skip_empty_arm(former, region);
    Inst *if_true = block_of(former, &region->entry);
    branch_on(former, marker->operands[0], if_true, block_of(former, region->entry.next));
}

static void form_switch(Former *former, const Inst *marker)
{
    Region *region = marker->label->region;
    add_selection_merge(former, region);
    skip_empty_arm(former, region);
    Insts operands = {0};
    VEC_PUSH(former->arena, operands, marker->operands[0]);
    VEC_PUSH(former->arena, operands, NULL);
    for (Label *arm = region_first_arm(region); arm->next; arm = arm->next) {
        const Inst *labels = former->body.items[arm->position];
        Inst *block = block_of(former, arm);
        if (arm->is_default)
            operands.items[1] = block;
        if (arm->edges.count)
            arm->edges.items[0]->source = former->block;
        for (uint32_t i = 0; i < labels->count; i++) {
            VEC_PUSH(former->arena, operands, labels->operands[i]);
            VEC_PUSH(former->arena, operands, block);
        }
    }
    add(former, SpvOpSwitch, operands.items, operands.count);
}

static void form_block(Former *former, Region *region)
{
    if (region->is_continue) {
        VEC_LAST(former->loop_merges)->operands[1] = block_of(former, &region->exit);
        return;
    }
    add_selection_merge(former, region);
    add(former, SpvOpSwitch,
        OPERANDS(ir_uint(former->builder->module, 0), block_of(former, &region->entry)));
    start_label(former, &region->entry);
}

static void form_loop(Former *former, Region *region)
{
    leave_header(former);
    add(former, SpvOpBranch, OPERANDS(take_edge(former, region->entry.edges.items[0])));
    start_label(former, &region->entry);
    former->loop_merge = ir_new(former->builder, SpvOpLoopMerge, NULL,
                                OPERANDS(block_of(former, &region->exit), NULL,
                                         ir_literal(former->builder->module, region->control)));
    VEC_PUSH(former->arena, former->loop_merges, former->loop_merge);
}

/* Whether the block that is being written calls a function, which might discard. */
static bool has_call(const Former *former)
{
    const Insts *written = &former->builder->function->body;
    for (uint32_t i = written->count - 1; written->items[i] != former->block; i--)
        if (written->items[i]->op == IR_CALL)
            return true;
    return false;
}

static void form_jump(Former *former, Edge *edge)
{
    const Region *region = edge->target->region;
    leave_header(former);
    if (region->kind == IR_LOOP && edge->target == &region->entry) {
        Inst **continue_target = &VEC_LAST(former->loop_merges)->operands[1];
        if (!*continue_target && (former->is_merge_block || has_call(former)))
            branch_to_new_block(former);
        if (!*continue_target)
            *continue_target = former->block;
    }
    add(former, SpvOpBranch, OPERANDS(take_edge(former, edge)));
}

/* Each returns the position of the last instruction that it has dealt with. */
static uint32_t form_arm(Former *former, Label *arm)
{
    if (arm->block == arm->region->exit.block)
        return arm->position + 1;
    start_label(former, arm);
    return arm->position;
}

static uint32_t form_opening(Former *former, const Inst *marker)
{
    Region *region = marker->label->region;
    if (marker->op == IR_IF && form_guard(former, marker))
        return region->exit.position;
    if (++former->depth > MAX_CONTROL_DEPTH)
        report_fatal(former->builder->module->compilation, marker->loc,
                     "once inlined, control flow is nested deeper than the limit of %d",
                     MAX_CONTROL_DEPTH);
    if (marker->op == IR_IF) {
        form_if(former, marker);
        return form_arm(former, &region->entry);
    }
    if (marker->op == IR_SWITCH)
        form_switch(former, marker);
    else if (marker->op == IR_LOOP)
        form_loop(former, region);
    else
        form_block(former, region);
    return region->entry.position;
}

static void form_end(Former *former, Region *region)
{
    former->depth--;
    if (region->kind == IR_LOOP)
        former->loop_merges.count--;
    start_label(former, &region->exit);
}

static void form_other(Former *former, Inst *inst)
{
    if (inst->op == IR_JUMP) {
        form_jump(former, inst->edge);
    } else if (inst->op == IR_SPILL) {
        add(former, SpvOpStore, OPERANDS(inst->copy, inst->operands[0]));
        inst_replace(inst, inst->copy);
    } else if (inst->op != IR_VARIABLE) {
        if (inst_effect(inst) == EFFECT_EXIT)
            leave_header(former);
        append(former, inst);
    }
}

static void declare_variables(Former *former)
{
    VEC_EACH (i, former->body) {
        Inst *inst = former->body.items[i];
        if (inst->op == IR_VARIABLE)
            append(former, inst);
        else if (inst->op == IR_SPILL)
            inst->copy = ir_add(former->builder, IR_VARIABLE, inst->type, NO_OPERANDS);
    }
}

static void complete_phi(OpenPhi open)
{
    Inst **operand = open.phi->operands;
    VEC_EACH (i, open.label->edges) {
        const Edge *edge = open.label->edges.items[i];
        *operand++ = inst_resolve(edge->values.items[open.index]);
        *operand++ = edge->source;
    }
}

void form_blocks(Optimizer *optimizer)
{
    Former former = {.builder = &optimizer->values.builder, .arena = optimizer->arena};
    former.body = ir_take_body(optimizer->module, optimizer->function);
    ir_locate_at(former.builder, former.body.items[0]);
    start_block(&former, new_block(&former), false);
    declare_variables(&former);
    VEC_EACH (i, former.body) {
        Inst *inst = former.body.items[i];
        ir_locate_at(former.builder, inst);
        if (inst_opens_region(inst))
            i = form_opening(&former, inst);
        else if (inst->op == IR_END)
            form_end(&former, inst->label->region);
        else if (inst_is_marker(inst))
            i = form_arm(&former, inst->label);
        else
            form_other(&former, inst);
    }
    VEC_EACH (i, former.phis)
        complete_phi(former.phis.items[i]);
    ir_discard(optimizer->module, &former.body);
}
