/* Gives every instruction that uses a resource a definite one. If that is picked at run time, the
 * instruction becomes a switch with a copy of it for each candidate. If it was never set, the
 * instruction can do anything, and does nothing. */
#include "opt/optimizer.h"

/* A texture and its sampler may both be picked, so the copies multiply. */
enum { MAX_COPIES = 1 << 16 };

typedef struct {
    Builder *builder;
    uint32_t copies;
    bool warns;
} Brancher;

static bool may_hold_pick(const Inst *value)
{
    const Type *type = value->type;
    return type && (type->kind == TYPE_POINTER || type->kind == TYPE_SAMPLED_IMAGE ||
                    type_is_resources(type));
}

/* The first pick or undefined resource that the instruction's operands are made from, or null. */
static Inst *find_pick(const Inst *inst)
{
    for (uint32_t i = 0; i < inst->count; i++) {
        Inst *operand = inst_resolve(inst->operands[i]);
        if (!may_hold_pick(operand))
            continue;
        if (operand->op == IR_PICK || operand->op == IR_UNDEFINED)
            return operand;
        Inst *pick = operand->flags & INST_FLOATING ? find_pick(operand) : NULL;
        if (pick)
            return pick;
    }
    return NULL;
}

static Inst *copy_with(Brancher *brancher, const Inst *inst, const Inst *pick, Inst *candidate)
{
    Inst *copy = ir_new(brancher->builder, inst->op, inst->type, inst->operands, inst->count);
    copy->flags = inst->flags;
    copy->value = inst->value;
    for (uint32_t i = 0; i < copy->count; i++) {
        Inst *operand = inst_resolve(copy->operands[i]);
        if (operand == pick)
            copy->operands[i] = candidate;
        else if (may_hold_pick(operand) && operand->flags & INST_FLOATING)
            copy->operands[i] = copy_with(brancher, operand, pick, candidate);
    }
    return copy;
}

static Inst *write_definite(Brancher *brancher, Inst *inst);

static Inst *write_switch(Brancher *brancher, const Inst *inst, const Inst *pick)
{
    Builder *builder = brancher->builder;
    Arena *arena = builder->module->arena;
    Region *region = ir_switch(builder, pick->operands[0], SpvSelectionControlNoneMask);
    bool has_result = inst->type && inst->type->kind != TYPE_VOID;
    for (uint32_t i = 1; i < pick->count; i += 2) {
        if (++brancher->copies > MAX_COPIES)
            report_fatal(builder->module->compilation, inst->loc,
                         "choosing resources at run time takes more branches than the limit of %d",
                         MAX_COPIES);
        Label *label = region_new_label(builder, region);
        label->is_default = i == 1;
        region_mark(builder, IR_CASE, label, pick->operands + i, label->is_default ? 0 : 1);
        Inst *result =
            write_definite(brancher, copy_with(brancher, inst, pick, pick->operands[i + 1]));
        Edge *edge = region_jump(builder, &region->exit);
        label_add_edge(arena, &region->exit, edge);
        if (has_result)
            VEC_PUSH(arena, edge->values, result);
    }
    region_mark(builder, IR_END, &region->exit, NO_OPERANDS);
    return has_result ? label_add_phi(builder, &region->exit, inst->type) : NULL;
}

/* Returns the instruction's result, if it has one. */
static Inst *write_definite(Brancher *brancher, Inst *inst)
{
    IrModule *module = brancher->builder->module;
    /* What only passes a resource on is left for its user. */
    const Inst *pick = may_hold_pick(inst) ? NULL : find_pick(inst);
    if (!pick) {
        ir_append(brancher->builder, inst);
        return inst;
    }
    if (pick->op == IR_PICK)
        return write_switch(brancher, inst, pick);
    if (brancher->warns)
        report_warning(module->compilation, WARNING_UNINITIALIZED, inst->loc,
                       "this uses a '%s' that was never set to a resource",
                       type_name(module->arena, pick->type));
    return inst->type ? ir_undefined(module, inst->type) : NULL;
}

void branch_on_resources(Optimizer *optimizer)
{
    Brancher brancher = {.builder = &optimizer->values.builder,
                         .warns = optimizer->effort != EFFORT_LEAST};
    Insts body = ir_take_body(optimizer->module, optimizer->function);
    VEC_EACH (i, body) {
        Inst *inst = body.items[i];
        ir_locate_at(brancher.builder, inst);
        if (inst_is_marker(inst)) {
            ir_move(brancher.builder, inst);
        } else if (inst->op != IR_ALIAS) {
            Inst *result = write_definite(&brancher, inst);
            if (result && result != inst)
                inst_replace(inst, result);
        }
    }
    ir_discard(optimizer->module, &body);
}
