/* Vulkan cannot choose between resources at run time, but it can index an array of them. So a phi
 * or a select over elements of one array becomes that array, at a phi or a select of the indices.
 */
#include "opt/optimizer.h"

typedef struct {
    Inst *choice;
    Inst *index;     /* What takes its place for one dimension. */
    Inst *inputs[2]; /* A select's. */
    uint32_t phi;    /* A phi's place at its label. */
    uint32_t dimension;
} Rewrite;

typedef struct {
    Optimizer *optimizer;
    Insts group; /* Choices that feed each other. */
    VEC(Rewrite) rewrites;
} Merger;

static bool is_choice(const Inst *inst)
{
    return (inst->op == IR_PHI || value_is_op(inst, SpvOpSelect)) &&
           inst->type->flags & TYPE_HOLDS_RESOURCE;
}

static uint32_t input_count(const Inst *choice)
{
    return choice->op == IR_PHI ? choice->label->edges.count : 2;
}

static Inst *input_of(const Inst *choice, uint32_t way)
{
    if (choice->op != IR_PHI)
        return inst_resolve(choice->operands[1 + way]);
    return inst_resolve(choice->label->edges.items[way]->values.items[inst_literal(choice, 0)]);
}

/* Collects the group, and returns the one resource that all of it comes from, or null. */
static Inst *common_root(Merger *merger, Inst *first)
{
    Arena *arena = merger->optimizer->arena;
    Inst *root = NULL;
    bool is_mixed = false;
    merger->group.count = 0;
    VEC_PUSH(arena, merger->group, first);
    first->lanes = 1;
    for (uint32_t i = 0; i < merger->group.count && !is_mixed; i++) {
        const Inst *choice = merger->group.items[i];
        for (uint32_t way = 0; way < input_count(choice); way++) {
            Inst *input = input_of(choice, way);
            if (is_choice(input) && !input->lanes) {
                input->lanes = 1;
                VEC_PUSH(arena, merger->group, input);
            } else if (!is_choice(input) && input->op != IR_UNDEFINED) {
                input = inst_root(input);
                is_mixed |= input->op != IR_RESOURCE || (root && input != root);
                root = input;
            }
        }
    }
    VEC_EACH (i, merger->group)
        merger->group.items[i]->lanes = 0;
    return is_mixed ? NULL : root;
}

/* Its inputs are filled in later: in a loop, they depend on it. */
static Inst *new_index_choice(Merger *merger, Inst *choice, uint32_t dimension)
{
    Optimizer *optimizer = merger->optimizer;
    Builder *builder = &optimizer->values.builder;
    const Type *type = type_scalar(optimizer->module->types, SCALAR_UINT);
    Rewrite rewrite = {.choice = choice, .dimension = dimension};
    if (choice->op == IR_PHI) {
        rewrite.phi = inst_literal(choice, 0);
        rewrite.index = label_add_phi(builder, choice->label, type);
    } else {
        rewrite.inputs[0] = choice->operands[1];
        rewrite.inputs[1] = choice->operands[2];
        rewrite.index = ir_new(builder, SpvOpSelect, type, choice->operands, 3);
        rewrite.index->flags = INST_FLOATING;
    }
    VEC_PUSH(optimizer->arena, merger->rewrites, rewrite);
    return rewrite.index;
}

static uint32_t dimensions_of(const Inst *element)
{
    uint32_t count = 0;
    for (; element->op == IR_INDEX; element = inst_resolve(element->operands[0]))
        count++;
    return count;
}

static Inst *index_of(Values *values, Inst *element, const Rewrite *rewrite)
{
    const Type *type = rewrite->index->type;
    element = inst_resolve(element);
    if (element->op == IR_UNDEFINED)
        return ir_zero(values->builder.module, type);
    while (dimensions_of(element) > rewrite->dimension + 1)
        element = inst_resolve(element->operands[0]);
    Inst *index = element->operands[1];
    if (index->type == type)
        return index;
    IrOp op = scalar_info[index->type->scalar].bits == 32 ? SpvOpBitcast : SpvOpUConvert;
    return value_float(values, op, type, OPERANDS(index));
}

static void fill_inputs(Optimizer *optimizer, const Rewrite *rewrite)
{
    Inst *index = rewrite->index;
    for (uint32_t way = 0; way < input_count(index); way++) {
        if (index->op == IR_PHI) {
            Insts *values = &index->label->edges.items[way]->values;
            Inst *input = index_of(&optimizer->values, values->items[rewrite->phi], rewrite);
            VEC_PUSH(optimizer->arena, *values, input);
        } else {
            index->operands[1 + way] = index_of(&optimizer->values, rewrite->inputs[way], rewrite);
        }
    }
}

static bool merge_group(Merger *merger, Inst *first)
{
    Inst *root = is_choice(first) ? common_root(merger, first) : NULL;
    if (!root)
        return false;
    merger->rewrites.count = 0;
    VEC_EACH (i, merger->group) {
        Inst *choice = merger->group.items[i];
        Inst *element = root;
        for (uint32_t dimension = 0;
             element->type != choice->type && element->type->kind == TYPE_ARRAY; dimension++)
            element = value_float(&merger->optimizer->values, IR_INDEX, element->type->element,
                                  OPERANDS(element, new_index_choice(merger, choice, dimension)));
        inst_replace(choice, element);
    }
    VEC_EACH (i, merger->rewrites)
        fill_inputs(merger->optimizer, &merger->rewrites.items[i]);
    return true;
}

/* Returns whether it changed anything. */
bool merge_resources(Optimizer *optimizer)
{
    Merger merger = {.optimizer = optimizer};
    const Insts *body = &optimizer->function->body;
    bool has_changed = false;
    VEC_EACH (i, *body) {
        Inst *inst = body->items[i];
        has_changed |= merge_group(&merger, inst);
        for (uint32_t j = 0; inst_is_marker(inst) && j < inst->label->phis.count; j++)
            has_changed |= merge_group(&merger, inst->label->phis.items[j]);
    }
    return has_changed;
}
