/* Follows the source's control flow, on a stack of frames.
 *
 * A choice whose condition is known runs one arm, as a block. A loop is first tried as a block too,
 * running trip after trip while its tests have known results; if they do not, or it takes too
 * long, all of that is undone and the loop is kept. A block that nothing leaves early dissolves. */
#include "opt/specialiser.h"

enum {
    /* In source instructions run. Any loop gets enough to show that it makes no trip at all. */
    GLANCE_STEPS = 40,
    UNROLL_STEPS = 1 << 19,
    MAX_WASTED_STEPS = 1 << 21,
};

Frame *frame_push(Specialiser *specialiser, FrameKind kind)
{
    Frame *frame = specialiser->spare_frames;
    if (frame)
        specialiser->spare_frames = frame->outer;
    else
        frame = ARENA_NEW(specialiser->arena, Frame);
    Frame *outer = specialiser->frame;
    *frame = (Frame){
        .kind = kind,
        .outer = outer,
        .function = kind == FRAME_FUNCTION ? frame : outer->function,
        .body = outer ? outer->body : NULL,
        .exit.frame = frame,
        .inner.frame = frame,
        .position = specialiser->output->count,
        .log_count = specialiser->log.count,
        .available_count = specialiser->values->available.count,
        .outer_arm_start = specialiser->arm_start,
    };
    if (kind != FRAME_FUNCTION)
        slots_start_arm(specialiser);
    frame->start = specialiser->clock;
    return specialiser->frame = frame;
}

void frame_pop(Specialiser *specialiser)
{
    Frame *frame = specialiser->frame;
    if (frame->kind == FRAME_UNROLLED)
        specialiser->deadline = frame->trial.outer_deadline;
    specialiser->arm_start = frame->outer_arm_start;
    specialiser->frame = frame->outer;
    frame->outer = specialiser->spare_frames;
    specialiser->spare_frames = frame;
}

static bool is_block(const Frame *frame)
{
    return frame->kind == FRAME_BLOCK || frame->kind == FRAME_UNROLLED;
}

static Frame *push_region(Specialiser *specialiser, FrameKind kind, Region *source, Inst *head)
{
    Frame *frame = frame_push(specialiser, kind);
    frame->source = source;
    frame->exit.phis = slots_new(specialiser, &source->exit.phis);
    source->exit.join = &frame->exit;
    if (is_block(frame))
        ir_append(specialiser->builder, specialiser->nothing);
    else
        frame->region = region_open(specialiser->builder, source->kind, head, source->control);
    return frame;
}

/* The source's phis are slots, which each edge writes and the label reads. */
static void pass_values(Specialiser *specialiser, const Edge *edge)
{
    VEC_EACH (i, edge->values)
        slot_write(specialiser, &edge->target->join->phis[i],
                   translate(specialiser, edge->values.items[i]));
}

static void resume_at(Specialiser *specialiser, Inst *const *body, const Label *label)
{
    VEC_EACH (i, label->phis)
        label->phis.items[i]->copy = label->join->phis[i].value;
    specialiser->next = body + label->position + 1;
}

/* Readies a loop's start or a case to be jumped to. */
static void expect_jumps(Specialiser *specialiser, Frame *frame, Label *label)
{
    frame->inner.phis = slots_new(specialiser, &label->phis);
    label->join = &frame->inner;
}

static void enter_from_outside(Specialiser *specialiser, const Label *label)
{
    if (label->phis.count)
        pass_values(specialiser, label->edges.items[0]);
}

static void run_arm(Specialiser *specialiser, Frame *frame, Label *arm)
{
    frame->arm = arm;
    resume_at(specialiser, frame->body, arm);
    if (frame->source->kind == IR_SWITCH && arm->next->next)
        expect_jumps(specialiser, frame, arm->next);
}

static void enter_known_arm(Specialiser *specialiser, Region *source, Label *arm)
{
    Frame *frame = push_region(specialiser, FRAME_BLOCK, source, NULL);
    expect_jumps(specialiser, frame, arm);
    enter_from_outside(specialiser, arm);
    run_arm(specialiser, frame, arm);
}

/* Starts an `else` or a case, into which the case before may fall. */
static void start_arm(Specialiser *specialiser, Frame *frame, Label *arm)
{
    slots_rewind(specialiser, frame);
    slots_start_arm(specialiser);
    const Inst *marker = frame->body[arm->position];
    locate_at_source(specialiser, marker);
    Label *label = region_new_label(specialiser->builder, frame->region);
    label->is_default = arm->is_default;
    region_mark(specialiser->builder, marker->op, label, marker->operands, marker->count);
    enter_from_outside(specialiser, arm);

    Arrival *falling = frame->inner.latest;
    if (falling) {
        frame->inner.latest = NULL;
        join_arrive(specialiser, &frame->inner, ARENA_NEW(specialiser->arena, Edge));
        falling->earlier = frame->inner.latest;
        frame->inner.latest = falling;
        slots_rewind(specialiser, frame);
        join_merge(specialiser, &frame->inner, label, NULL);
    }
    run_arm(specialiser, frame, arm);
}

static void enter_rolled_loop(Specialiser *specialiser, Region *source)
{
    Frame *frame = push_region(specialiser, FRAME_LOOP, source, NULL);
    expect_jumps(specialiser, frame, &source->entry);
    enter_from_outside(specialiser, &source->entry);
    loop_start_phis(specialiser, frame);
    run_arm(specialiser, frame, &source->entry);
}

static void enter_loop(Specialiser *specialiser, Region *source)
{
    const Optimizer *optimizer = specialiser->optimizer;
    if (optimizer->effort == EFFORT_LEAST || optimizer->wasted_steps > MAX_WASTED_STEPS) {
        enter_rolled_loop(specialiser, source);
        return;
    }
    enter_known_arm(specialiser, source, &source->entry);
    Frame *frame = specialiser->frame;
    frame->kind = FRAME_UNROLLED;
    frame->trial.first_step = optimizer->steps;
    frame->trial.outer_deadline = specialiser->deadline;
    uint64_t deadline = optimizer->steps +
                        (source->control & SpvLoopControlUnrollMask ? UNROLL_STEPS : GLANCE_STEPS);
    if (deadline < specialiser->deadline)
        specialiser->deadline = deadline;
}

static void give_up_unrolling(Specialiser *specialiser, Frame *frame)
{
    Optimizer *optimizer = specialiser->optimizer;
    Region *source = frame->source;
    if (source->control & SpvLoopControlUnrollMask)
        optimizer->wasted_steps += optimizer->steps - frame->trial.first_step;
    while (specialiser->frame != frame)
        frame_pop(specialiser);
    slots_rewind(specialiser, frame);
    specialiser->output->count = frame->position;
    for (Frame *outer = frame->outer; outer != frame->function; outer = outer->outer)
        while (outer->exit.latest && outer->exit.latest->position > frame->position)
            outer->exit.latest = outer->exit.latest->earlier;

    frame_pop(specialiser);
    locate_at_source(specialiser, specialiser->frame->body[source->entry.position]);
    enter_rolled_loop(specialiser, source);
}

void control_pass_deadline(Specialiser *specialiser)
{
    /* The deadline is that of the outermost loop which has it. */
    Frame *frame = specialiser->frame;
    while (frame->kind != FRAME_UNROLLED || frame->trial.outer_deadline == specialiser->deadline)
        frame = frame->outer;
    give_up_unrolling(specialiser, frame);
}

/* The loop that is being unrolled, if an arm of this `if` leaves it. */
static Frame *tested_loop(const Specialiser *specialiser, const Region *choice)
{
    for (const Label *arm = &choice->entry; arm->next; arm = arm->next) {
        const Inst *last = specialiser->frame->body[arm->next->position - 1];
        /* In a lowered body, dead code may follow the jump that counts. */
        const Inst *first = specialiser->frame->body[arm->position + 1];
        const Inst *jump = first->op == IR_JUMP ? first : last;
        if (jump->op == IR_JUMP && label_is_exit_of(jump->edge->target, IR_LOOP)) {
            Frame *loop = jump->edge->target->join->frame;
            return loop->kind == FRAME_UNROLLED ? loop : NULL;
        }
    }
    return NULL;
}

static void enter_if(Specialiser *specialiser, Region *source, Inst *condition)
{
    Frame *loop = tested_loop(specialiser, source);
    if (condition->op == IR_CONSTANT) {
        if (loop)
            loop->trial.is_counted = true;
        enter_known_arm(specialiser, source,
                        condition->value.u ? &source->entry : source->entry.next);
    } else if (loop && !loop->trial.is_counted) {
        give_up_unrolling(specialiser, loop);
    } else {
        run_arm(specialiser, push_region(specialiser, FRAME_CHOICE, source, condition),
                &source->entry);
    }
}

static Label *chosen_case(Inst *const *body, Region *source, const Inst *selector)
{
    Label *fallback = NULL;
    for (Label *arm = region_first_arm(source); arm->next; arm = arm->next) {
        const Inst *marker = body[arm->position];
        for (uint32_t i = 0; i < marker->count; i++)
            if (marker->operands[i]->value.u == selector->value.u)
                return arm;
        if (arm->is_default)
            fallback = arm;
    }
    return fallback;
}

static void enter_switch(Specialiser *specialiser, Region *source, Inst *selector)
{
    if (selector->op == IR_CONSTANT) {
        enter_known_arm(specialiser, source,
                        chosen_case(specialiser->frame->body, source, selector));
        return;
    }
    Frame *frame = push_region(specialiser, FRAME_CHOICE, source, selector);
    expect_jumps(specialiser, frame, source->entry.next);
    start_arm(specialiser, frame, source->entry.next);
}

void control_enter(Specialiser *specialiser, const Inst *marker)
{
    Region *source = marker->label->region;
    if (marker->op == IR_IF)
        enter_if(specialiser, source, translate(specialiser, marker->operands[0]));
    else if (marker->op == IR_SWITCH)
        enter_switch(specialiser, source, translate(specialiser, marker->operands[0]));
    else if (marker->op == IR_LOOP)
        enter_loop(specialiser, source);
    else
        enter_known_arm(specialiser, source, &source->entry);
}

static bool can_dissolve(const Frame *frame)
{
    return is_block(frame) && !frame->exit.latest;
}

static void dissolve(Specialiser *specialiser)
{
    specialiser->output->items[specialiser->frame->position] = specialiser->nothing;
    slots_commit(specialiser, specialiser->frame);
    frame_pop(specialiser);
}

/* Writes the marker whose place a block has held. */
static void open_late(Specialiser *specialiser, Frame *frame)
{
    uint32_t count = specialiser->output->count;
    specialiser->output->count = frame->position;
    frame->region = region_open(specialiser->builder, IR_BLOCK, NULL, 0);
    specialiser->output->count = count;
}

static void jump_out(Specialiser *specialiser, Frame *target)
{
    const Frame *obstacle = specialiser->frame;
    while (obstacle != target && can_dissolve(obstacle))
        obstacle = obstacle->outer;
    if (obstacle == target && can_dissolve(target)) {
        while (specialiser->frame != target)
            dissolve(specialiser);
        resume_at(specialiser, target->body, &target->source->exit);
        dissolve(specialiser);
        return;
    }
    if (!target->region)
        open_late(specialiser, target);
    join_arrive(specialiser, &target->exit,
                region_jump(specialiser->builder, &target->region->exit));
    control_leave_arm(specialiser);
}

static void repeat_unrolled(Specialiser *specialiser, Frame *frame)
{
    if (!frame->trial.is_counted || frame->source->control & SpvLoopControlDontUnrollMask) {
        give_up_unrolling(specialiser, frame);
        return;
    }
    frame->trial.is_counted = false;
    run_arm(specialiser, frame, &frame->source->entry);
}

void control_jump(Specialiser *specialiser, const Edge *edge)
{
    Label *target = edge->target;
    Frame *frame = target->join->frame;
    pass_values(specialiser, edge);
    if (target == &frame->source->exit) {
        jump_out(specialiser, frame);
    } else if (frame->kind == FRAME_UNROLLED) {
        repeat_unrolled(specialiser, frame);
    } else if (frame->kind == FRAME_BLOCK) {
        run_arm(specialiser, frame, target);
    } else {
        Edge *new_edge = region_jump(specialiser->builder, &frame->region->entry);
        if (frame->kind == FRAME_LOOP)
            loop_finish_phis(specialiser, frame, new_edge);
        else
            join_arrive(specialiser, &frame->inner, new_edge);
        control_leave_arm(specialiser);
    }
}

static void make_loop_a_block(Specialiser *specialiser, Frame *frame)
{
    Region *region = frame->region;
    loop_finish_phis(specialiser, frame, NULL);
    region->kind = specialiser->output->items[frame->position]->op = IR_BLOCK;
    region->control = 0;
    region->entry.phis.count = region->entry.edges.count = 0;
    specialiser->optimizer->wants_round = true;
}

/* Returns whether anything reaches the region's end. */
static bool close_region(Specialiser *specialiser, Frame *frame)
{
    Region *region = frame->region;
    if (frame->kind == FRAME_LOOP && region->entry.edges.count == 1)
        make_loop_a_block(specialiser, frame);
    slots_rewind(specialiser, frame);
    specialiser->arm_start = frame->outer_arm_start;

    const Inst *marker = specialiser->output->items[frame->position];
    locate_at_source(specialiser, frame->body[frame->source->exit.position]);
    bool is_flat = flatten_choice(specialiser, frame);
    if (!is_flat)
        region_mark(specialiser->builder, IR_END, &region->exit, NO_OPERANDS);
    bool is_reached = frame->exit.latest;
    if (is_reached) {
        join_merge(specialiser, &frame->exit, &region->exit, is_flat ? marker->operands[0] : NULL);
        resume_at(specialiser, frame->body, &frame->source->exit);
    } else {
        ir_add(specialiser->builder, SpvOpUnreachable, NULL, NO_OPERANDS);
    }
    frame_pop(specialiser);
    return is_reached;
}

void control_leave_arm(Specialiser *specialiser)
{
    specialiser->builder->flags = 0;
    for (Frame *frame; (frame = specialiser->frame);) {
        if (frame->kind == FRAME_FUNCTION) {
            frame_pop(specialiser);
        } else if (can_dissolve(frame)) {
            dissolve(specialiser);
        } else if (frame->kind == FRAME_CHOICE && frame->arm->next->next) {
            start_arm(specialiser, frame, frame->arm->next);
            return;
        } else if (close_region(specialiser, frame)) {
            return;
        }
    }
}
