/* Places: narrowing one to a part of it, reading it and writing it.
 *
 * A place stays a pointer for as long as SPIR-V can name it with one. Past that point it is derived
 * from a base, and a store reads the base, changes it and writes it back. */
#include "lower/core.h"

void place_derive(Lowering *lowering, Place *place, PlaceKind kind, const Type *type)
{
    Place *base = ARENA_NEW(lowering->arena, Place);
    *base = *place;
    *place = (Place){.kind = kind, .type = type, .base = base};
}

const Inst *place_root(const Place *place)
{
    while (place->kind >= PLACE_PART)
        place = place->base;
    return place->kind == PLACE_POINTER ? pointer_root(place->inst) : NULL;
}

bool root_is_private(const Inst *root)
{
    return root && (root->op == IR_VARIABLE ||
                    (root->op == IR_GLOBAL && root->global->storage == SpvStorageClassPrivate));
}

static Inst *value_part(Lowering *lowering, Inst *value, const Type *type, Inst *index)
{
    if (type_is_its_part(type))
        return value;
    /* An array of resources is not a composite: it may have no length. */
    bool is_resource_array = value->op == IR_RESOURCE || type_is_resources(type);
    if (!is_resource_array && index_is_within(index, type_part_count(value->type)))
        return ir_extract(&lowering->builder, value, (uint32_t)index->value.u);
    return ir_add(&lowering->builder, IR_INDEX, type_part(type, (uint32_t)index->value.u),
                  OPERANDS(value, index));
}

void place_narrow_to_part(Lowering *lowering, Place *place, Inst *index)
{
    const Type *whole = place->type, *part = type_part(whole, (uint32_t)index->value.u);
    if (place->kind == PLACE_VALUE) {
        *place = place_of_value(value_part(lowering, place->inst, whole, index), part);
    } else if (place->kind == PLACE_POINTER) {
        if (!type_is_its_part(whole))
            place->inst = ir_access(&lowering->builder, place->inst, index);
        place->type = part;
    } else if (place->kind == PLACE_SWIZZLE && index_is_within(index, place->swizzle.count)) {
        uint8_t component = (uint8_t)index->value.u;
        place_narrow_to_swizzle(lowering, place, part, &component);
    } else if (place->kind != PLACE_SPLIT || !narrow_split(lowering, place, index)) {
        place_derive(lowering, place, PLACE_PART, part);
        place->index = index;
    }
}

void place_narrow_to_field(Lowering *lowering, Place *place, uint32_t field)
{
    const Variable *source = place->type->record->fields.items[field];
    place_narrow_to_part(lowering, place, ir_uint(lowering->module, field));
    if (source->qualifiers & QUALIFIER_PRECISE)
        place->precise = source;
}

/* Components count row by row. */
static void narrow_to_component(Lowering *lowering, Place *place, uint32_t component)
{
    if (place->type->kind == TYPE_MATRIX) {
        uint32_t columns = place->type->columns;
        place_narrow_to_part(lowering, place, ir_uint(lowering->module, component / columns));
        component %= columns;
    }
    if (place->type->kind == TYPE_VECTOR)
        place_narrow_to_part(lowering, place, ir_uint(lowering->module, component));
}

void place_narrow_to_swizzle(Lowering *lowering, Place *place, const Type *type,
                             const uint8_t *components)
{
    uint8_t chosen[4], count = (uint8_t)type->components;
    for (uint32_t i = 0; i < count; i++)
        chosen[i] =
            place->kind == PLACE_SWIZZLE ? place->swizzle.components[components[i]] : components[i];
    if (place->kind == PLACE_SWIZZLE)
        *place = *place->base;
    if (count == 1) {
        narrow_to_component(lowering, place, chosen[0]);
        if (place->kind == PLACE_VALUE || place->kind == PLACE_POINTER)
            place->type = type;
        return;
    }
    place_derive(lowering, place, PLACE_SWIZZLE, type);
    place->swizzle.count = count;
    for (uint32_t i = 0; i < count; i++)
        place->swizzle.components[i] = chosen[i];
}

void place_narrow_to_contents(Lowering *lowering, Place *place)
{
    const Type *type = place->type;
    /* Push constants and shader records are plain blocks, whatever they were declared as. */
    if (place->kind == PLACE_POINTER && place->inst->type->element->kind == TYPE_STRUCT) {
        place->type = type->element;
        return;
    }
    Inst *data = lower_buffer_data(lowering, type, place_load(lowering, place));
    *place = place_of_pointer(data, data->type->element);
}

static Inst *load_swizzle(Lowering *lowering, const Place *place)
{
    const Place *base = place->base;
    if (!type_has_rows(base->type))
        return ir_swizzle(&lowering->builder, place_load(lowering, base), place->swizzle.components,
                          place->swizzle.count);

    Place matrix = *base;
    if (matrix.kind != PLACE_POINTER)
        matrix = place_of_value(place_load(lowering, base), base->type);
    uint32_t first = lowering->operands.count;
    for (uint32_t i = 0; i < place->swizzle.count; i++) {
        Place component = matrix;
        narrow_to_component(lowering, &component, place->swizzle.components[i]);
        push_operand(lowering, place_load(lowering, &component));
    }
    return aggregate_from_operands(lowering, place->type, first);
}

void require_fixed_size(Lowering *lowering, const Type *type, SourceLoc loc)
{
    if (type->flags & TYPE_HOLDS_SPECIALISED_ARRAY)
        report_error(
            lowering->compilation, loc,
            "an array that a specialisation constant sizes can only be indexed, not copied");
}

Inst *place_load(Lowering *lowering, const Place *place)
{
    require_fixed_size(lowering, place->type, lowering->builder.loc);
    switch (place->kind) {
    case PLACE_VALUE:
        return place->inst;
    case PLACE_POINTER:
        return ir_load(&lowering->builder, place->inst);
    case PLACE_TEXEL:
        return lower_image_load(lowering, place->image_type, place->inst, place->index);
    case PLACE_SPLIT:
        return load_split(lowering, place);
    case PLACE_PART:
        return value_part(lowering, place_load(lowering, place->base), place->base->type,
                          place->index);
    case PLACE_SWIZZLE:
        return load_swizzle(lowering, place);
    case PLACE_BITS:
        return load_bits(lowering, place);
    case PLACE_NEGATED:
        return lower_operator(lowering, OPERATOR_NEGATE, place->type,
                              place_load(lowering, place->base), NULL);
    case PLACE_CONVERTED:
        break;
    }
    return lower_convert(lowering, place_load(lowering, place->base), place->base->type,
                         place->type);
}

static Inst *copy_to_variable(Lowering *lowering, const Place *place)
{
    Inst *variable = ir_variable(&lowering->builder, place->type, NULL);
    ir_store(&lowering->builder, variable, place_load(lowering, place));
    return variable;
}

Inst *place_pointer(Lowering *lowering, const Place *place)
{
    return place->kind == PLACE_POINTER ? place->inst : copy_to_variable(lowering, place);
}

Inst *make_precise(Lowering *lowering, Inst *value, const Variable *source)
{
    Inst *variable = ir_variable(&lowering->builder, value->type, source);
    ir_store(&lowering->builder, variable, value);
    return ir_load(&lowering->builder, variable);
}

static void store_part(Lowering *lowering, const Place *place, Inst *value)
{
    const Place *base = place->base;
    if (type_is_its_part(base->type)) {
        place_store(lowering, base, value);
        return;
    }
    Inst *copy = copy_to_variable(lowering, base);
    ir_store(&lowering->builder, ir_access(&lowering->builder, copy, place->index), value);
    place_store(lowering, base, ir_load(&lowering->builder, copy));
}

/* The whole of the base's vector, with `value` in the swizzled components. */
static Inst *merge_swizzle(Lowering *lowering, const Place *place, Inst *value)
{
    const Type *type = place->base->type;
    uint32_t size = type->components;
    bool keeps_some = place->swizzle.count < size;
    Inst *operands[6] = {keeps_some ? place_load(lowering, place->base) : value, value};
    for (uint32_t i = 0; i < size; i++)
        operands[2 + i] = ir_literal(lowering->module, i);
    for (uint32_t i = 0; i < place->swizzle.count; i++)
        operands[2 + place->swizzle.components[i]] =
            ir_literal(lowering->module, keeps_some ? size + i : i);
    return ir_add(&lowering->builder, SpvOpVectorShuffle, type, operands, 2 + size);
}

static bool is_in_resource(const Place *place)
{
    const Inst *root = place_root(place);
    return place->kind == PLACE_TEXEL || (root && root->op == IR_BUFFER_DATA);
}

static void store_swizzle(Lowering *lowering, const Place *place, Inst *value)
{
    const Place *base = place->base;
    /* DXC always reads the vector and writes all of it back. Unoptimised code has the same read, so
     * that tools see the same use of the resource, but not the write that would race. */
    if (!lowering->compilation->options->optimize && is_in_resource(base))
        place_load(lowering, base);
    /* Other invocations may own the other components of a vector in memory that they share. */
    bool is_shared = base->kind == PLACE_SPLIT ||
                     (base->kind == PLACE_POINTER && !root_is_private(place_root(base)));
    if (!type_has_rows(base->type) &&
        (!is_shared || place->swizzle.count == base->type->components)) {
        place_store(lowering, base, merge_swizzle(lowering, place, value));
        return;
    }
    for (uint32_t i = 0; i < place->swizzle.count; i++) {
        Place component = *base;
        narrow_to_component(lowering, &component, place->swizzle.components[i]);
        place_store(lowering, &component, ir_extract(&lowering->builder, value, i));
    }
}

/* Where the conversion dropped components, the base keeps them. */
static void store_converted(Lowering *lowering, const Place *place, Inst *value)
{
    const Place *base = place->base;
    const Type *whole = base->type, *type = place->type;
    if (type->components >= whole->components) {
        place_store_converted(lowering, base, value, type);
        return;
    }
    bool is_corner = whole->kind == TYPE_MATRIX && type->kind == TYPE_MATRIX;
    Insts scalars = {0}, changed = {0};
    lower_flatten(lowering, place_load(lowering, base), whole, &scalars);
    lower_flatten(lowering, value, type, &changed);
    VEC_EACH (i, changed)
        scalars.items[is_corner ? i / type->columns * whole->columns + i % type->columns : i] =
            changed.items[i];
    place_store(lowering, base, lower_assemble(lowering, whole, scalars.items));
}

void place_store(Lowering *lowering, const Place *place, Inst *value)
{
    require_fixed_size(lowering, place->type, lowering->builder.loc);
    if (place->precise)
        value = make_precise(lowering, value, place->precise);
    switch (place->kind) {
    case PLACE_VALUE:
        /* Such as a global resource that is passed to an `inout` parameter. */
        break;
    case PLACE_POINTER:
        ir_store(&lowering->builder, place->inst, value);
        break;
    case PLACE_TEXEL:
        lower_image_store(lowering, place->image_type, place->inst, place->index, value);
        break;
    case PLACE_SPLIT:
        store_split(lowering, place, value);
        break;
    case PLACE_PART:
        store_part(lowering, place, value);
        break;
    case PLACE_SWIZZLE:
        store_swizzle(lowering, place, value);
        break;
    case PLACE_BITS:
        store_bits(lowering, place, value);
        break;
    case PLACE_NEGATED:
        place_store(lowering, place->base,
                    lower_operator(lowering, OPERATOR_NEGATE, place->type, value, NULL));
        break;
    case PLACE_CONVERTED:
        store_converted(lowering, place, value);
        break;
    }
}

void place_store_converted(Lowering *lowering, const Place *place, Inst *value, const Type *type)
{
    if (type->components > 1 && type->components < place->type->components) {
        Place start = {.kind = PLACE_CONVERTED, .type = type, .base = place};
        store_converted(lowering, &start, value);
    } else {
        place_store(lowering, place, lower_convert(lowering, value, type, place->type));
    }
}
