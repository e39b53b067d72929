/* Prepares a lowered function for inlining: gives it one return, at its end, and turns as many
 * early exits as it can into plain branches.
 *
 *     before:  if (c) return a; rest; return b;
 *     after:   if (c) r = a; else { rest; r = b; } return r;
 *
 * `continue` gets the same treatment. No code is copied, so the same lanes run each wave operation.
 * An exit that is left over costs a switch around its block, and perhaps a flag: see exits.c. */
#include "opt/optimizer.h"

/* Each move nests the rest of an arm one level deeper. */
enum { MAX_SINKING_DEPTH = 24 };

typedef struct {
    Inst *first, *terminator;
    Label *exit; /* Of its region. */
    Label *goal; /* The block's exit to which that leads with nothing in between, or null. */
    uint32_t depth;
} Arm;

typedef struct {
    Builder builder;
    VEC(Arm) arms;
} Tails;

static bool is_return(const Inst *inst)
{
    return inst->op == SpvOpReturn || inst->op == SpvOpReturnValue;
}

static bool leaves_block(const Inst *inst)
{
    return inst->op == IR_JUMP && label_is_exit_of(inst->edge->target, IR_BLOCK);
}

static bool has_early_exit(const Insts *body)
{
    for (uint32_t i = 0; i + 1 < body->count; i++) {
        const Inst *inst = body->items[i];
        if (is_return(inst) || (leaves_block(inst) && inst->edge->target->position != i + 1))
            return true;
    }
    return false;
}

static void count_jump(Label *target)
{
    if (target->jump_count < UINT16_MAX)
        target->jump_count++;
}

static void add_jump(Builder *builder, Label *target)
{
    region_jump(builder, target);
    count_jump(target);
}

/* No arm falls out of the region. Those that leave one block do so from behind it instead. */
static void terminate_after(Builder *builder, Region *region)
{
    Label *goal = NULL;
    bool is_choice = region->kind == IR_IF || region->kind == IR_SWITCH;
    for (Label *arm = region_first_arm(region); is_choice && arm->next; arm = arm->next) {
        Inst *terminator = arm_terminator(&builder->function->body, arm);
        if (!leaves_block(terminator) || (goal && terminator->edge->target != goal))
            continue;
        goal = terminator->edge->target;
        terminator->edge->target = &region->exit;
        count_jump(&region->exit);
    }
    if (goal)
        add_jump(builder, goal);
    else
        ir_add(builder, SpvOpUnreachable, NULL, NO_OPERANDS);
}

/* Returns whether the next instruction can be reached. */
static bool copy_marker(Builder *builder, Inst *marker)
{
    ir_move(builder, marker);
    if (marker->op != IR_END || marker->label->jump_count)
        return true;
    terminate_after(builder, marker->label->region);
    return false;
}

/* Also drops what cannot be reached, so that each arm has one terminator. */
static void gather_returns(Builder *builder)
{
    IrFunction *function = builder->function;
    Insts body = ir_take_body(builder->module, function);
    ir_locate_at(builder, body.items[0]);
    Inst *result =
        function->result->kind == TYPE_VOID ? NULL : ir_variable(builder, function->result, NULL);
    Region *whole = ir_block(builder);
    bool is_reached = true;
    VEC_EACH (i, body) {
        Inst *inst = body.items[i];
        ir_locate_at(builder, inst);
        if (!is_reached && inst_opens_region(inst)) {
            i = inst->label->region->exit.position;
        } else if (inst_is_marker(inst)) {
            is_reached = copy_marker(builder, inst);
        } else if (is_reached && is_return(inst)) {
            if (result && inst->count)
                ir_store(builder, result, inst->operands[0]);
            add_jump(builder, &whole->exit);
            is_reached = false;
        } else if (is_reached) {
            if (inst->op == IR_JUMP)
                count_jump(inst->edge->target);
            ir_append(builder, inst);
            is_reached = inst_effect(inst) != EFFECT_EXIT;
        }
    }
    ir_discard(builder->module, &body);
    region_mark(builder, IR_END, &whole->exit, NO_OPERANDS);
    if (result)
        ir_add(builder, SpvOpReturnValue, NULL, OPERANDS(ir_load(builder, result)));
    else
        ir_add(builder, SpvOpReturn, NULL, NO_OPERANDS);
}

/* The only arm that falls out of the region, provided that another goes to `goal`. */
static Label *only_falling_arm(const Insts *body, Region *region, const Label *goal)
{
    if ((region->kind != IR_IF && region->kind != IR_SWITCH) || region->exit.jump_count != 1)
        return NULL;
    Label *falling = NULL;
    bool reaches_goal = false;
    for (Label *arm = region_first_arm(region); arm->next; arm = arm->next) {
        const Inst *terminator = arm_terminator(body, arm);
        reaches_goal |= inst_jumps_to(terminator, goal);
        if (inst_jumps_to(terminator, &region->exit))
            falling = arm;
    }
    return reaches_goal ? falling : NULL;
}

/* Moves all that follows `end` in `outer` to the end of the arm `falling`. While arms are being
 * moved, each instruction's `copy` is the next one. */
static void sink_rest(Builder *builder, Arm *outer, Inst *end, const Label *falling)
{
    Insts *body = &builder->function->body;
    Inst *moved = outer->terminator;
    Inst *replaced = arm_terminator(body, falling);
    Label *target = moved->edge->target;
    moved->edge->target = end->label;
    replaced->edge->target = target;

    /* The two jumps change places, and a no-op keeps the arm's list whole. */
    Inst *jump = ir_new(builder, IR_JUMP, NULL, NO_OPERANDS);
    *jump = *replaced;
    jump->copy = moved->copy;
    moved->copy = replaced->copy;
    replaced->op = SpvOpNop;
    replaced->copy = end->copy;
    end->copy = jump;
    body->items[falling->next->position - 1] = moved;
    outer->terminator = jump;
}

static void add_arms(Tails *tails, Region *region, Label *goal, uint32_t depth)
{
    const Insts *body = &tails->builder.function->body;
    if (region->kind == IR_BLOCK)
        goal = &region->exit;
    else if (region->kind == IR_LOOP)
        goal = NULL;
    for (Label *arm = region_first_arm(region); arm->next; arm = arm->next)
        VEC_PUSH(tails->builder.module->arena, tails->arms,
                 (Arm){body->items[arm->position]->copy, arm_terminator(body, arm), &region->exit,
                       goal, depth});
}

static void simplify_arm(Tails *tails, Arm arm)
{
    const Insts *body = &tails->builder.function->body;
    if (arm.goal && inst_jumps_to(arm.terminator, arm.goal))
        arm.terminator->edge->target = arm.exit;
    Label *goal = leaves_block(arm.terminator) ? arm.terminator->edge->target : NULL;
    if (inst_jumps_to(arm.terminator, arm.exit))
        goal = arm.goal;

    for (Inst *inst = arm.first; inst != arm.terminator; inst = inst->copy) {
        if (!inst_opens_region(inst))
            continue;
        Region *region = inst->label->region;
        inst = body->items[region->exit.position];
        if (goal && inst->copy != arm.terminator && arm.depth < MAX_SINKING_DEPTH) {
            const Label *falling = only_falling_arm(body, region, goal);
            if (falling)
                sink_rest(&tails->builder, &arm, inst, falling);
        }
        add_arms(tails, region, inst->copy == arm.terminator ? goal : NULL, arm.depth + 1);
    }
}

static void sink_exits(Tails *tails)
{
    Builder *builder = &tails->builder;
    Insts *body = &builder->function->body;
    VEC_EACH (i, *body)
        body->items[i]->copy = i + 1 < body->count ? body->items[i + 1] : NULL;
    Inst *first = body->items[0];
    simplify_arm(tails, (Arm){.first = first, .terminator = VEC_LAST(*body)});
    while (tails->arms.count)
        simplify_arm(tails, VEC_POP(tails->arms));

    body->count = 0;
    for (Inst *inst = first, *next = NULL; inst; inst = next) {
        next = inst->copy;
        inst->copy = NULL;
        if (!value_is_op(inst, SpvOpNop))
            ir_move(builder, inst);
    }
}

void simplify_tails(IrModule *module, IrFunction *function)
{
    Tails tails = {.builder = {.module = module, .function = function}};
    if (!function->body.count || !is_return(VEC_LAST(function->body))) {
        if (function->source)
            tails.builder.loc = function->source->end_loc;
        if (function->result->kind == TYPE_VOID)
            ir_add(&tails.builder, SpvOpReturn, NULL, NO_OPERANDS);
        else
            ir_add(&tails.builder, SpvOpReturnValue, NULL,
                   OPERANDS(ir_undefined(module, function->result)));
    }
    if (has_early_exit(&function->body)) {
        gather_returns(&tails.builder);
        sink_exits(&tails);
    }
}
