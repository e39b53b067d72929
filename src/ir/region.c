/* Writes regions. Each fall through a marker becomes a jump, so later passes see only jumps. */
#include "ir/region.h"

void ir_move(Builder *builder, Inst *inst)
{
    if (inst_is_marker(inst))
        inst->label->position = builder->function->body.count;
    ir_append(builder, inst);
}

void region_mark(Builder *builder, IrOp op, Label *label, Inst *const *operands, uint32_t count)
{
    Region *region = label->region;
    if (region->latest)
        region->latest->next = label;
    region->latest = label;

    Inst *marker = ir_new(builder, op, NULL, operands, count);
    marker->label = label;
    ir_move(builder, marker);
}

Region *region_open(Builder *builder, IrOp kind, Inst *head, uint32_t control)
{
    Region *region = ARENA_NEW(builder->module->arena, Region);
    region->kind = kind;
    region->control = control;
    region->entry.region = region->exit.region = region;
    region_mark(builder, kind, &region->entry, &head, head ? 1 : 0);
    return region;
}

Label *region_new_label(Builder *builder, Region *region)
{
    Label *label = ARENA_NEW(builder->module->arena, Label);
    label->region = region;
    return label;
}

Edge *region_jump(Builder *builder, Label *target)
{
    Edge *edge = ARENA_NEW(builder->module->arena, Edge);
    edge->target = target;
    edge->source = ir_add(builder, IR_JUMP, NULL, NO_OPERANDS);
    edge->source->edge = edge;
    return edge;
}

void label_add_edge(Arena *arena, Label *label, Edge *edge)
{
    edge->target = label;
    VEC_PUSH(arena, label->edges, edge);
}

Inst *label_add_phi(Builder *builder, Label *label, const Type *type)
{
    Inst *index = ir_literal(builder->module, label->phis.count);
    Inst *phi = ir_new(builder, IR_PHI, type, OPERANDS(index));
    phi->flags = 0;
    phi->label = label;
    phi->mark = label->position + 1;
    VEC_PUSH(builder->module->arena, label->phis, phi);
    return phi;
}

Region *ir_block(Builder *builder)
{
    return region_open(builder, IR_BLOCK, NULL, 0);
}

Region *ir_if(Builder *builder, Inst *condition, SpvSelectionControlMask control)
{
    return region_open(builder, IR_IF, condition, control);
}

void ir_else(Builder *builder, Region *region)
{
    region_jump(builder, &region->exit);
    region_mark(builder, IR_ELSE, region_new_label(builder, region), NO_OPERANDS);
}

Region *ir_loop(Builder *builder, SpvLoopControlMask control)
{
    Region *loop = region_open(builder, IR_LOOP, NULL, control);
    loop->continue_block = ir_block(builder);
    return loop;
}

void ir_continuing(Builder *builder, Region *loop)
{
    ir_end(builder, loop->continue_block);
    loop->continue_block = NULL;
}

Region *ir_switch(Builder *builder, Inst *selector, SpvSelectionControlMask control)
{
    return region_open(builder, IR_SWITCH, selector, control);
}

void ir_case(Builder *builder, Region *region, Inst *const *values, uint32_t count, bool is_default)
{
    Label *label = region_new_label(builder, region);
    label->is_default = is_default;
    region->has_default |= is_default;
    if (region->latest == &region->entry)
        builder->function->body.count = region->entry.position + 1; /* Nothing reaches that. */
    else
        region_jump(builder, label);
    region_mark(builder, IR_CASE, label, values, count);
}

void ir_end(Builder *builder, Region *region)
{
    if (region->kind == IR_IF && region->latest == &region->entry)
        ir_else(builder, region);
    if (region->kind == IR_SWITCH && !region->has_default) {
        ir_break(builder, region);
        ir_case(builder, region, NULL, 0, true);
    }
    region_jump(builder, region->kind == IR_LOOP ? &region->entry : &region->exit);
    region_mark(builder, IR_END, &region->exit, NO_OPERANDS);
}

void ir_break(Builder *builder, Region *region)
{
    region_jump(builder, &region->exit);
}

void ir_continue(Builder *builder, Region *loop)
{
    ir_break(builder, loop->continue_block);
}
