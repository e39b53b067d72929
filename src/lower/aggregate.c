/* Taking vectors, matrices, arrays and structs apart, and putting them together.
 *
 * Constructors, initialiser lists and flat casts all pour components from some values into another.
 * The sources wait on a stack, and each is split only when it does not fit the next place whole,
 * so a list of structs fills an array without touching their fields. */
#include "lower/core.h"

enum {
    MAX_PARTS = 65532, /* What one SPIR-V instruction can hold. */
    MAX_FLATTENED_COMPONENTS = 1 << 20,
};

static bool has_parts(const Type *type)
{
    return type->kind >= TYPE_VECTOR && type->kind <= TYPE_STRUCT;
}

uint32_t aggregate_part_count(Lowering *lowering, const Type *type)
{
    uint32_t count = type->kind == TYPE_OBJECT ? type->length : type_part_count(type);
    if (count > MAX_PARTS)
        report_fatal(lowering->compilation, lowering->builder.loc,
                     "'%s' is built part by part, and has more parts than the limit of %d",
                     type_name(lowering->arena, type), MAX_PARTS);
    return count;
}

static void check_flattened_size(Lowering *lowering, const Type *type)
{
    if (type->components > MAX_FLATTENED_COMPONENTS)
        report_fatal(lowering->compilation, lowering->builder.loc,
                     "'%s' is flattened, and has more components than the limit of %d",
                     type_name(lowering->arena, type), MAX_FLATTENED_COMPONENTS);
}

Inst *aggregate_part(Lowering *lowering, Inst *value, const Type *type, uint32_t index)
{
    return type_is_its_part(type) ? value : ir_extract(&lowering->builder, value, index);
}

Inst *aggregate_from_operands(Lowering *lowering, const Type *type, uint32_t first)
{
    uint32_t count = lowering->operands.count - first;
    if (!count)
        return ir_zero(lowering->module, type);
    Inst **parts = lowering->operands.items + first;
    lowering->operands.count = first;
    if (count == 1 && type_has_scalars(type))
        return parts[0];
    return ir_construct(&lowering->builder, type, parts, count);
}

/* Replaces the top piece by its parts, the first on top. */
static void split_piece(Lowering *lowering)
{
    Piece whole = VEC_POP(lowering->pieces);
    for (uint32_t i = aggregate_part_count(lowering, whole.type); i-- > 0;) {
        const Type *type = type_part(whole.type, i);
        if (type->components)
            push_piece(lowering, aggregate_part(lowering, whole.value, whole.type, i), type);
    }
}

static bool fits_whole(const Type *piece, const Type *place)
{
    if (type_has_scalars(piece) && type_has_scalars(place))
        return piece->rows == place->rows && piece->columns == place->columns;
    return piece == place || (!has_parts(piece) && !has_parts(place));
}

static Inst *take_pieces(Lowering *lowering, const Type *type)
{
    if (!type->components)
        return ir_zero(lowering->module, type);
    for (;;) {
        Piece top = VEC_LAST(lowering->pieces);
        if (top.type->components && fits_whole(top.type, type)) {
            lowering->pieces.count--;
            return lower_convert(lowering, top.value, top.type, type);
        }
        /* A smaller piece may still fit a part, and an equal one the only part of an aggregate. */
        bool may_fit_part = top.type->components < type->components ||
                            (top.type->components == type->components && !has_parts(top.type));
        if (top.type->components && may_fit_part)
            break;
        split_piece(lowering);
    }

    nesting_enter(lowering->compilation, lowering->builder.loc);
    uint32_t first = lowering->operands.count, count = aggregate_part_count(lowering, type);
    for (uint32_t i = 0; i < count; i++)
        push_operand(lowering, take_pieces(lowering, type_part(type, i)));
    nesting_leave(lowering->compilation);
    return aggregate_from_operands(lowering, type, first);
}

Inst *aggregate_from_pieces(Lowering *lowering, const Type *type, uint32_t first)
{
    check_flattened_size(lowering, type);
    Piece *pieces = lowering->pieces.items;
    for (uint32_t low = first, high = lowering->pieces.count; low + 1 < high; low++) {
        Piece swapped = pieces[low];
        pieces[low] = pieces[--high];
        pieces[high] = swapped;
    }
    Inst *value = take_pieces(lowering, type);
    lowering->pieces.count = first;
    return value;
}

/* `made` holds the value of each type met so far: a type may occur exponentially often. */
static Inst *splat_once(Lowering *lowering, Piece scalar, const Type *type, Map *made)
{
    if (type_has_scalars(type))
        return lower_convert(lowering, scalar.value, scalar.type, type);
    if (!has_parts(type))
        return ir_undefined(lowering->module, type);
    Inst *value = map_get(made, type->id);
    if (value)
        return value;

    nesting_enter(lowering->compilation, lowering->builder.loc);
    uint32_t first = lowering->operands.count, count = aggregate_part_count(lowering, type);
    for (uint32_t i = 0; i < count; i++) {
        bool repeats = i && type_part(type, i) == type_part(type, i - 1);
        push_operand(lowering, repeats ? VEC_LAST(lowering->operands)
                                       : splat_once(lowering, scalar, type_part(type, i), made));
    }
    nesting_leave(lowering->compilation);
    value = aggregate_from_operands(lowering, type, first);
    map_put(lowering->arena, made, type->id, value);
    return value;
}

Inst *aggregate_splat(Lowering *lowering, Piece scalar, const Type *type)
{
    bool is_zero = scalar.value->op == IR_CONSTANT && scalar.value->value.u == 0;
    if (is_zero && type->flags & TYPE_HOLDS_DATA &&
        !(type->flags & (TYPE_HOLDS_RESOURCE | TYPE_HOLDS_RAY_QUERY)))
        return ir_zero(lowering->module, type);
    Map made = {0};
    return splat_once(lowering, scalar, type, &made);
}

void lower_flatten(Lowering *lowering, Inst *value, const Type *type, Insts *scalars)
{
    check_flattened_size(lowering, type);
    uint32_t first = lowering->pieces.count;
    push_piece(lowering, value, type);
    while (lowering->pieces.count > first) {
        if (has_parts(VEC_LAST(lowering->pieces).type))
            split_piece(lowering);
        else
            VEC_PUSH(lowering->arena, *scalars, VEC_POP(lowering->pieces).value);
    }
}

Inst *lower_assemble(Lowering *lowering, const Type *type, Inst *const *scalars)
{
    uint32_t first = lowering->pieces.count;
    for (uint32_t i = 0; i < type->components; i++)
        push_piece(lowering, scalars[i], scalars[i]->type);
    return aggregate_from_pieces(lowering, type, first);
}
