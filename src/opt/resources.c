/* Vulkan cannot choose between resources at run time, but it can index an array of them. So a phi
 * or a select over elements of one array becomes that array, at a phi or a select of the indices.
 *
 * Between different resources, the choice is also one of a key, and the result an IR_PICK:
 * picks.c branches on that at each use. */
#include "opt/optimizer.h"

enum { KEY = -1 };

/* One of the choices between numbers that replace a choice between resources. */
typedef struct {
    Inst *number;
    int32_t dimension; /* That it indexes, or KEY. */
    Inst *inputs[2];   /* The select's. */
    uint32_t phi;      /* The phi's place at its label. */
} Rewrite;

typedef struct {
    Optimizer *optimizer;
    Values *values;
    Map keys;    /* Of the resources. */
    Insts group; /* Choices that feed each other. */
    Insts roots; /* The resources that they choose between. */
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

/* Members of both lists are marked in `lanes`. */
static void add_once(Merger *merger, Insts *list, Inst *inst)
{
    if (!inst->lanes)
        VEC_PUSH(merger->optimizer->arena, *list, inst);
    inst->lanes = 1;
}

static void add_input(Merger *merger, Inst *input)
{
    if (is_choice(input))
        add_once(merger, &merger->group, input);
    else if (input->op != IR_PICK && input->op != IR_UNDEFINED)
        add_once(merger, &merger->roots, inst_root(input));
    for (uint32_t i = 2; input->op == IR_PICK && i < input->count; i += 2)
        add_input(merger, input->operands[i]);
}

/* Returns false unless all of the roots are global resources. */
static bool collect_group(Merger *merger, Inst *first)
{
    merger->group.count = merger->roots.count = 0;
    add_input(merger, first);
    VEC_EACH (i, merger->group)
        for (uint32_t way = 0; way < input_count(merger->group.items[i]); way++)
            add_input(merger, input_of(merger->group.items[i], way));
    VEC_EACH (i, merger->group)
        merger->group.items[i]->lanes = 0;
    bool are_global = true;
    VEC_EACH (i, merger->roots) {
        merger->roots.items[i]->lanes = 0;
        are_global &= merger->roots.items[i]->op == IR_RESOURCE;
    }
    return are_global;
}

static Inst *key_of(Merger *merger, const Inst *root)
{
    Inst *key = map_get(&merger->keys, pointer_key(root));
    if (!key) {
        key = ir_uint(merger->optimizer->module, merger->keys.count);
        map_put(merger->optimizer->arena, &merger->keys, pointer_key(root), key);
    }
    return key;
}

/* Its inputs are filled in later: in a loop, they depend on it. */
static Inst *new_number_choice(Merger *merger, Inst *choice, int32_t dimension)
{
    Builder *builder = &merger->values->builder;
    const Type *type = type_scalar(builder->module->types, SCALAR_UINT);
    Rewrite rewrite = {.dimension = dimension};
    ir_locate_at(builder, choice);
    if (choice->op == IR_PHI) {
        rewrite.phi = inst_literal(choice, 0);
        rewrite.number = label_add_phi(builder, choice->label, type);
    } else {
        rewrite.inputs[0] = choice->operands[1];
        rewrite.inputs[1] = choice->operands[2];
        rewrite.number = ir_new(builder, SpvOpSelect, type, choice->operands, 3);
        rewrite.number->copy = choice->copy;
        choice->copy = rewrite.number;
    }
    VEC_PUSH(merger->optimizer->arena, merger->rewrites, rewrite);
    return rewrite.number;
}

/* The indices of `choice` are the rewrites from `first` on, which all of the roots share. */
static Inst *element_of(Merger *merger, Inst *element, Inst *choice, uint32_t first)
{
    for (uint32_t i = first; element->type != choice->type && element->type->kind == TYPE_ARRAY;
         i++) {
        Inst *index = i < merger->rewrites.count
                          ? merger->rewrites.items[i].number
                          : new_number_choice(merger, choice, (int32_t)(i - first));
        element =
            value_float(merger->values, IR_INDEX, element->type->element, OPERANDS(element, index));
    }
    return element;
}

static Inst *replacement_of(Merger *merger, Inst *choice)
{
    Values *values = merger->values;
    if (!merger->roots.count)
        return ir_undefined(values->builder.module, choice->type);
    if (merger->roots.count == 1)
        return element_of(merger, merger->roots.items[0], choice, merger->rewrites.count);

    values->stack.count = 0;
    values_push(values, new_number_choice(merger, choice, KEY));
    uint32_t first = merger->rewrites.count;
    VEC_EACH (i, merger->roots) {
        values_push(values, key_of(merger, merger->roots.items[i]));
        values_push(values, element_of(merger, merger->roots.items[i], choice, first));
    }
    return value_float(values, IR_PICK, choice->type, values->stack.items, values->stack.count);
}

static int32_t dimensions_of(const Inst *element)
{
    int32_t count = 0;
    for (; element->op == IR_INDEX; element = inst_resolve(element->operands[0]))
        count++;
    return count;
}

/* Null if it has no such dimension. */
static Inst *index_of(const Inst *element, int32_t dimension)
{
    for (uint32_t i = 2; element->op == IR_PICK && i < element->count; i += 2)
        if (dimensions_of(element->operands[i]) > dimension)
            return index_of(element->operands[i], dimension);
    while (dimensions_of(element) > dimension + 1)
        element = inst_resolve(element->operands[0]);
    return dimensions_of(element) > dimension ? element->operands[1] : NULL;
}

static Inst *number_of(Merger *merger, Inst *element, const Rewrite *rewrite)
{
    const Type *type = rewrite->number->type;
    element = inst_resolve(element);
    Inst *number = NULL;
    if (rewrite->dimension != KEY)
        number = index_of(element, rewrite->dimension);
    else if (element->op != IR_UNDEFINED)
        number = element->op == IR_PICK ? element->operands[0] : key_of(merger, inst_root(element));
    if (!number)
        return ir_zero(merger->optimizer->module, type);
    if (number->type == type)
        return number;
    IrOp op = scalar_info[number->type->scalar].bits == 32 ? SpvOpBitcast : SpvOpUConvert;
    return value_float(merger->values, op, type, OPERANDS(number));
}

static void fill_inputs(Merger *merger, const Rewrite *rewrite)
{
    Inst *number = rewrite->number;
    for (uint32_t way = 0; way < input_count(number); way++) {
        if (number->op == IR_PHI) {
            Insts *values = &number->label->edges.items[way]->values;
            Inst *input = number_of(merger, values->items[rewrite->phi], rewrite);
            VEC_PUSH(merger->optimizer->arena, *values, input);
        } else {
            number->operands[1 + way] = number_of(merger, rewrite->inputs[way], rewrite);
        }
    }
}

static bool merge_group(Merger *merger, Inst *first, bool may_pick)
{
    if (!is_choice(first) || !collect_group(merger, first) ||
        (merger->roots.count > 1 && !may_pick))
        return false;
    merger->rewrites.count = 0;
    VEC_EACH (i, merger->group)
        inst_replace(merger->group.items[i], replacement_of(merger, merger->group.items[i]));
    VEC_EACH (i, merger->rewrites)
        fill_inputs(merger, &merger->rewrites.items[i]);
    return true;
}

/* A replaced select's `copy` heads the list of those that take its place. */
static void place_selects(Optimizer *optimizer)
{
    Builder *builder = &optimizer->values.builder;
    Insts body = ir_take_body(optimizer->module, optimizer->function);
    VEC_EACH (i, body) {
        for (Inst *inst = body.items[i], *next = NULL; inst; inst = next) {
            next = inst->copy;
            inst->copy = NULL;
            ir_move(builder, inst);
        }
    }
    ir_discard(optimizer->module, &body);
}

/* Returns whether it changed anything. */
bool merge_resources(Optimizer *optimizer, bool may_pick)
{
    Merger merger = {.optimizer = optimizer, .values = &optimizer->values};
    const Insts *body = &optimizer->function->body;
    bool has_changed = false;
    VEC_EACH (i, *body) {
        Inst *inst = body->items[i];
        has_changed |= merge_group(&merger, inst, may_pick);
        for (uint32_t j = 0; inst_is_marker(inst) && j < inst->label->phis.count; j++)
            has_changed |= merge_group(&merger, inst->label->phis.items[j], may_pick);
    }
    if (has_changed)
        place_selects(optimizer);
    return has_changed;
}
