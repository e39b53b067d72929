/* Chooses the fewest instructions for a shape: a shuffle, an insert, or a construct from whole
 * vectors. An undefined part fits anything. */
#include "opt/optimizer.h"

/* Where a vector's component comes from. */
typedef struct {
    Inst *scalar;
    Inst *vector; /* Null unless it is extracted from one. */
    uint32_t index;
    bool is_free;
} Lane;

/* The operation whose operands were pushed from `first` on. They stay on the stack. */
static Operation pushed(const Values *values, IrOp op, const Type *type, uint32_t first)
{
    return (Operation){op, values->stack.count - first, type, values->stack.items + first};
}

static Operation same_as(Values *values, Inst *value)
{
    values_push(values, value);
    return pushed(values, IR_ALIAS, value->type, values->stack.count - 1);
}

static Lane lane_of(Inst *scalar)
{
    Lane lane = {.scalar = inst_resolve(scalar)};
    lane.is_free = lane.scalar->op == IR_UNDEFINED;
    if (value_is_op(lane.scalar, SpvOpCompositeExtract) && lane.scalar->count == 2) {
        Inst *whole = inst_resolve(lane.scalar->operands[0]);
        lane.vector = whole->type->kind == TYPE_VECTOR ? whole : NULL;
        lane.index = inst_literal(lane.scalar, 1);
    }
    return lane;
}

/* How many lanes are in their places in `vector`, if it starts at the first. */
static uint32_t count_in_place(const Lane *lanes, uint32_t count, const Inst *vector)
{
    uint32_t matches = 0;
    for (uint32_t i = 0; i < count; i++)
        matches += lanes[i].is_free || (lanes[i].vector == vector && lanes[i].index == i);
    return matches;
}

/* The lanes' constants, in their places in a vector. */
static Inst *constant_source(Values *values, const Type *type, const Lane *lanes)
{
    Inst *parts[4];
    for (uint32_t i = 0; i < type->components; i++)
        parts[i] = lanes[i].scalar->op == IR_CONSTANT
                       ? lanes[i].scalar
                       : ir_zero(values->builder.module, type->element);
    return ir_composite(values->builder.module, type, parts, type->components);
}

/* Pushes nothing unless two vectors are enough. */
static bool push_shuffle(Values *values, const Type *type, const Lane *lanes)
{
    Inst *sources[2] = {0};
    uint32_t indices[4] = {0};
    for (uint32_t i = 0; i < type->components; i++) {
        Lane lane = lanes[i];
        if (lane.is_free)
            continue;
        if (lane.scalar->op == IR_CONSTANT)
            lane = (Lane){.vector = constant_source(values, type, lanes), .index = i};
        uint32_t side = sources[0] && sources[0] != lane.vector;
        if (!lane.vector || (sources[side] && sources[side] != lane.vector))
            return false;
        sources[side] = lane.vector;
        indices[i] = lane.index + (side ? sources[0]->type->components : 0);
    }
    if (!sources[0])
        return false;
    values_push(values, sources[0]);
    values_push(values, sources[1] ? sources[1] : sources[0]);
    for (uint32_t i = 0; i < type->components; i++)
        values_push(values, ir_literal(values->builder.module, indices[i]));
    return true;
}

/* Pushes one operand of a construct for as many lanes as it can, and returns how many. */
static uint32_t push_run(Values *values, const Lane *lanes, uint32_t left)
{
    Inst *vector = lanes[0].vector;
    uint32_t size = vector ? vector->type->components : 0;
    if (vector && size <= left && count_in_place(lanes, size, vector) == size) {
        values_push(values, vector);
        return size;
    }
    Inst *scalars[4] = {lanes[0].scalar};
    uint32_t length = 1;
    for (; vector && length < left && lanes[length].vector == vector; length++)
        scalars[length] = lanes[length].scalar;
    const Type *type =
        type_scalar_or_vector(values->builder.module->types, scalars[0]->type->scalar, length);
    values_push(values, value_construct(values, type, scalars, length));
    return length;
}

static Operation insert_into(Values *values, Inst *whole, uint32_t index, Inst *part)
{
    uint32_t first = values->stack.count;
    values_push(values, part);
    values_push(values, whole);
    values_push(values, ir_literal(values->builder.module, index));
    return pushed(values, SpvOpCompositeInsert, whole->type, first);
}

static Operation pack_vector(Values *values, const Inst *construct)
{
    const Type *type = construct->type;
    uint32_t count = construct->count;
    uint32_t first = values->stack.count;
    Lane lanes[4] = {0};
    for (uint32_t i = 0; i < count; i++)
        lanes[i] = lane_of(construct->operands[i]);

    Inst *base = NULL; /* A vector that has all but one of the lanes in place. */
    for (uint32_t i = 0; i < count; i++) {
        Inst *vector = lanes[i].vector;
        uint32_t matches =
            vector && vector->type == type ? count_in_place(lanes, count, vector) : 0;
        if (matches == count)
            return same_as(values, vector);
        if (matches == count - 1)
            base = vector;
    }
    if (push_shuffle(values, type, lanes))
        return pushed(values, SpvOpVectorShuffle, type, first);
    for (uint32_t i = 0; base && i < count; i++)
        if (!lanes[i].is_free && (lanes[i].vector != base || lanes[i].index != i))
            return insert_into(values, base, i, lanes[i].scalar);
    for (uint32_t i = 0; i < count;)
        i += push_run(values, lanes + i, count - i);
    return pushed(values, SpvOpCompositeConstruct, type, first);
}

/* The aggregate that `part` was taken from, if it has the construct's type and the same place. */
static Inst *origin_of(const Inst *construct, uint32_t index)
{
    const Inst *part = inst_resolve(construct->operands[index]);
    if (!value_is_op(part, SpvOpCompositeExtract) || part->count != 2 ||
        inst_literal(part, 1) != index || part->operands[0]->type != construct->type)
        return NULL;
    return part->operands[0];
}

/* An aggregate that is another with a few parts changed becomes inserts into that one. */
static Inst *as_inserts(Values *values, const Inst *construct)
{
    enum { MAX_INSERTS = 16 };
    Inst *base = NULL;
    uint32_t changed = 0;
    for (uint32_t i = 0; i < construct->count; i++) {
        if (!base)
            base = origin_of(construct, i);
        changed += !base || origin_of(construct, i) != base;
    }
    if (changed > MAX_INSERTS || changed * 2 > construct->count)
        return NULL;
    Inst *value = base;
    for (uint32_t i = 0; i < construct->count; i++) {
        if (origin_of(construct, i) == base)
            continue;
        Operation insert = insert_into(values, value, i, construct->operands[i]);
        value = value_float(values, insert.op, insert.type, insert.operands, insert.count);
    }
    return value;
}

static void push_path(Values *values, Inst *value)
{
    value = inst_resolve(value);
    if (!value_is_op(value, SpvOpCompositeExtract)) {
        values_push(values, value);
        return;
    }
    push_path(values, value->operands[0]);
    for (uint32_t i = 1; i < value->count; i++)
        values_push(values, value->operands[i]);
}

Operation pack(Values *values, const Inst *shape)
{
    uint32_t first = values->stack.count;
    if (shape->op == SpvOpCompositeExtract) {
        push_path(values, (Inst *)shape);
        return pushed(values, shape->op, shape->type, first);
    }
    if (shape->op == SpvOpCompositeConstruct && shape->type->kind == TYPE_VECTOR)
        return pack_vector(values, shape);
    Inst *inserts = shape->op == SpvOpCompositeConstruct ? as_inserts(values, shape) : NULL;
    if (inserts)
        return same_as(values, inserts);
    for (uint32_t i = 0; i < shape->count; i++)
        values_push(values, shape->operands[i]);
    return pushed(values, shape->op, shape->type, values->stack.count - shape->count);
}
