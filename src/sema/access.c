/* Places: variables, members and elements, and which of them may be written. */
#include "sema/intrinsic_table.h"
#include "sema/typing.h"

#include <inttypes.h>

Expr *sema_variable(Sema *sema, SourceLoc loc, Variable *variable)
{
    if (variable->type->kind == TYPE_ERROR)
        return sema_poison(sema, loc);
    Expr *expr = expr_variable(sema->arena, loc, variable);
    return variable->initializer ? sema_fold(sema, expr) : expr;
}

Expr *sema_member(Sema *sema, SourceLoc loc, Expr *base, uint32_t field)
{
    if (expr_is_error(base))
        return base;
    return sema_fold(sema, expr_member(sema->arena, loc, base, field));
}

Expr *sema_bit_field(Sema *sema, SourceLoc loc, Expr *base, const BitField *bit_field)
{
    if (expr_is_error(base))
        return base;
    Expr *expr = expr_member(sema->arena, loc, base, bit_field->field);
    expr->type = bit_field->type;
    expr->member.bit_offset = bit_field->offset;
    expr->member.bit_width = bit_field->width;
    return sema_fold(sema, expr);
}

/* Indexing. */

/* An integer keeps its type, and anything else becomes a uint. */
static Expr *scalar_index(Sema *sema, Expr *index)
{
    index = sema_settle(sema, index);
    bool is_integer = type_has_scalars(index->type) && scalar_info[index->type->scalar].is_integer;
    return sema_convert(sema, index,
                        type_scalar(sema->types, is_integer ? index->type->scalar : SCALAR_UINT));
}

static Expr *index_node(Sema *sema, SourceLoc loc, const Type *type, Expr *base, Expr *index)
{
    if (expr_is_error(index))
        return index;
    return expr_pair(sema->arena, EXPR_INDEX, OPERATOR_NONE, loc, type, base, index);
}

static Expr *index_sequence(Sema *sema, SourceLoc loc, Expr *base, Expr *index)
{
    const Type *type = base->type;
    uint32_t length = type->kind == TYPE_OBJECT ? type->length : type_part_count(type);
    if (type->kind == TYPE_ARRAY && type->specialised_length)
        length = 0;
    index = scalar_index(sema, index);
    if (index->kind == EXPR_CONSTANT && length && index->scalars[0].u >= length) {
        const char *message =
            arena_format(sema->arena, "index %" PRId64 " is out of bounds for '%s'",
                         index->scalars[0].i, sema_type_name(sema, type));
        /* Code that a constant condition leaves out may index past the end of an array. */
        if (type_is_numeric(type))
            return sema_error(sema, index->loc, "%s", message);
        report_warning(sema->compilation, WARNING_ARRAY_BOUNDS, index->loc, "%s", message);
    }
    return expr_is_error(index)
               ? index
               : sema_fold(sema, index_node(sema, loc, type->element, base, index));
}

/* A resource's contents are writable or not whatever holds the resource itself. */
static Expr *index_resource(Sema *sema, SourceLoc loc, Expr *base, Expr *index)
{
    Expr *expr = index_node(sema, loc, base->type->element, base, index);
    bool is_writable = object_info[base->type->object].flags & OBJECT_IS_WRITABLE;
    expr->flags = is_writable ? EXPR_PLACE_FLAGS : EXPR_IS_LVALUE;
    return expr;
}

static Expr *index_image(Sema *sema, SourceLoc loc, Expr *base, Expr *position)
{
    uint32_t size = image_dimension_count(base->type) + image_is(base->type, OBJECT_IS_ARRAYED);
    const Type *type = type_scalar_or_vector(sema->types, SCALAR_UINT, size);
    return index_resource(sema, loc, base, sema_convert(sema, position, type));
}

static Expr *index_heap(Sema *sema, SourceLoc loc, Expr *heap, Expr *index)
{
    Type element = {.kind = TYPE_OBJECT, .object = OBJECT_HEAP_RESOURCE};
    if (heap->type->object == OBJECT_SAMPLER_HEAP)
        element.object = OBJECT_HEAP_SAMPLER;
    Expr *expr =
        index_node(sema, loc, type_intern(sema->types, element), heap, scalar_index(sema, index));
    expr->flags = 0;
    return expr;
}

Expr *sema_index(Sema *sema, SourceLoc loc, Expr *base, Expr *index)
{
    if (expr_is_error(base) || expr_is_error(index))
        return sema_poison(sema, loc);
    const Type *type = base->type;
    if (type->kind == TYPE_VECTOR || type->kind == TYPE_MATRIX || type->kind == TYPE_ARRAY ||
        type_is_object_of(type, CLASS_PATCH))
        return index_sequence(sema, loc, sema_settle(sema, base), index);
    if (type->kind == TYPE_OBJECT) {
        const ObjectInfo *info = &object_info[type->object];
        if (info->object_class == CLASS_STRUCTURED && type->object != OBJECT_APPEND_BUFFER &&
            type->object != OBJECT_CONSUME_BUFFER)
            return index_resource(sema, loc, base, scalar_index(sema, index));
        if (info->object_class == CLASS_NODE_RECORDS && type->element)
            return index_resource(sema, loc, base, scalar_index(sema, index));
        if (info->object_class == CLASS_IMAGE && info->dimension != SpvDimCube &&
            info->dimension != SpvDimSubpassData)
            return index_image(sema, loc, base, index);
        if (type->object == OBJECT_RESOURCE_HEAP || type->object == OBJECT_SAMPLER_HEAP)
            return index_heap(sema, loc, base, index);
    }
    return sema_error(sema, loc, "a value of type '%s' cannot be indexed",
                      sema_type_name(sema, type));
}

/* Writing. */

Expr *sema_cast_as_place(Expr *expr)
{
    if (expr->kind != EXPR_CONVERT || !(expr->operand->flags & EXPR_IS_LVALUE))
        return expr;
    Expr *place = expr->operand;
    if (place->type == expr->type)
        return place;
    bool keeps_components =
        expr->conversion == CONVERT_FLAT && expr->type->components == place->type->components;
    if (keeps_components || expr->conversion == CONVERT_TRUNCATE)
        expr->flags |= place->flags & EXPR_PLACE_FLAGS;
    return expr;
}

static bool is_access(const Expr *expr)
{
    return expr->kind == EXPR_MEMBER || expr->kind == EXPR_INDEX || expr->kind == EXPR_SWIZZLE;
}

/* The step on the way to `expr` that made it read-only. */
static const Expr *read_only_step(const Expr *expr)
{
    while (is_access(expr)) {
        const Expr *base = expr_child(expr, 0);
        if (base->flags & EXPR_IS_WRITABLE || type_is_resource(base->type))
            break;
        expr = base;
    }
    return expr;
}

static const char *read_only_reason(Sema *sema, const Expr *step)
{
    if (step->kind == EXPR_VARIABLE) {
        bool is_uniform = step->variable->kind == VARIABLE_UNIFORM;
        return arena_format(sema->arena, "'%s', which is %s",
                            step->variable->name ? step->variable->name : "a variable",
                            is_uniform ? "a uniform: a global that changes must be 'static'"
                                       : "const");
    }
    if (!is_access(step))
        return step->kind == EXPR_CONSTANT ? "a constant" : "a temporary value";
    const Type *holder = expr_child(step, 0)->type;
    if (holder->kind == TYPE_OBJECT)
        return arena_format(sema->arena, "the contents of a '%s', which is read-only",
                            sema_type_name(sema, holder));
    return step->kind == EXPR_SWIZZLE ? "a swizzle that repeats a component" : "a const member";
}

void sema_note_address_taken(const Expr *expr)
{
    while (expr_child_count(expr))
        expr = expr_child(expr, expr->kind == EXPR_COMMA);
    if (expr->kind == EXPR_VARIABLE)
        expr->variable->is_only_read = false;
}

bool sema_require_writable(Sema *sema, const Expr *expr)
{
    sema_note_address_taken(expr);
    if (expr->flags & EXPR_IS_WRITABLE)
        return true;
    if (!expr_is_error(expr))
        sema_error(sema, expr->loc, "cannot assign to %s",
                   read_only_reason(sema, read_only_step(expr)));
    return false;
}
