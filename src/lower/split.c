/* Places in a variable that the link step has split, so that its parts live apart. */
#include "lower/core.h"

/* Element `index` of an array of scalars that lies within a stage variable. */
static void place_of_slice(Lowering *lowering, const Variable *slice, Inst *index, Place *place)
{
    const Linkage *linkage = slice->linkage;
    Inst *pointer = ir_global(lowering->module, linkage->global);
    if (linkage->stride) {
        index = apply_constant(lowering, OPERATOR_MULTIPLY, index, linkage->stride);
        index = apply_constant(lowering, OPERATOR_ADD, index, linkage->offset);
    } else {
        pointer = ir_access(&lowering->builder, pointer, index);
        index = ir_uint(lowering->module, linkage->offset);
    }
    *place = place_of_pointer(ir_access(&lowering->builder, pointer, index), slice->type->element);
    if (linkage->is_negated)
        place_derive(lowering, place, PLACE_NEGATED, place->type);
}

bool narrow_split(Lowering *lowering, Place *place, Inst *index)
{
    const Linkage *linkage = place->variable->linkage;
    Inst *element = place->index;
    if (linkage->parts_are_arrays && !element) {
        place->type = place->type->element;
        place->index = index;
        return true;
    }
    if (!index_is_within(index, linkage->parts.count))
        return false;
    Variable *part = linkage->parts.items[index->value.u];
    if (part->linkage && part->linkage->is_slice) {
        place_of_slice(lowering, part, element, place);
        return true;
    }
    place_of_variable(lowering, part, place);
    if (element)
        place_narrow_to_part(lowering, place, element);
    return true;
}

/* An empty struct may have no parts, even if it has fields. */
Inst *load_split(Lowering *lowering, const Place *place)
{
    if (!place->type->components)
        return ir_zero(lowering->module, place->type);
    uint32_t first = lowering->operands.count, count = aggregate_part_count(lowering, place->type);
    for (uint32_t i = 0; i < count; i++) {
        Place part = *place;
        place_narrow_to_part(lowering, &part, ir_uint(lowering->module, i));
        push_operand(lowering, place_load(lowering, &part));
    }
    return aggregate_from_operands(lowering, place->type, first);
}

void store_split(Lowering *lowering, const Place *place, Inst *value)
{
    uint32_t count = place->type->components ? aggregate_part_count(lowering, place->type) : 0;
    for (uint32_t i = 0; i < count; i++) {
        Place part = *place;
        place_narrow_to_part(lowering, &part, ir_uint(lowering->module, i));
        place_store(lowering, &part, aggregate_part(lowering, value, place->type, i));
    }
}
