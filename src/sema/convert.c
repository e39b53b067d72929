/* Conversions, implicit and by cast: which are allowed, and the nodes that carry them out. */
#include "sema/typing.h"

#include <math.h>

/* Routes. */

static bool is_line(const Type *type)
{
    return type->rows == 1 || type->columns == 1;
}

static Route shape_route(const Type *from, const Type *to)
{
    bool is_from_matrix = from->kind == TYPE_MATRIX, is_to_matrix = to->kind == TYPE_MATRIX;
    if (from->components == 1) {
        bool are_plain = from->kind != TYPE_VECTOR && to->kind != TYPE_VECTOR && !is_from_matrix &&
                         !is_to_matrix;
        if (to->components == 1 && (from->kind == to->kind || are_plain))
            return ROUTE_COMPONENTS;
        return to->components == 1 ? ROUTE_RESHAPE : ROUTE_SPLAT;
    }
    if (to->components == 1)
        return ROUTE_TRUNCATE;
    if (is_from_matrix == is_to_matrix) {
        if (to->rows > from->rows || to->columns > from->columns)
            return ROUTE_NONE;
        return to->components == from->components ? ROUTE_COMPONENTS : ROUTE_TRUNCATE;
    }
    if (to->components == from->components)
        return ROUTE_RESHAPE;
    bool shortens = is_line(from) && is_line(to) && to->components < from->components;
    return shortens ? ROUTE_TRUNCATE : ROUTE_NONE;
}

static Route scalars_route(const Sema *sema, const Type *from, const Type *to, bool is_explicit)
{
    bool needs_cast = to->kind == TYPE_ENUM || (from->kind == TYPE_ENUM && from->record->is_scoped);
    if (needs_cast && !is_explicit)
        return ROUTE_NONE;
    Route route = shape_route(from, to);
    if (route || !is_explicit || !sema->rules->loose_initializers || from->kind != TYPE_MATRIX)
        return route;
    if (to->kind == TYPE_MATRIX)
        return ROUTE_EXTEND;
    return to->components < from->components ? ROUTE_RESHAPE : ROUTE_NONE;
}

/* The field of `derived` that is, or derives from, `base`; null if there is none. */
static const Variable *field_towards_base(Sema *sema, const Type *derived, const Type *base)
{
    const Variables *fields = &derived->record->fields;
    const Variable *found = NULL;
    nesting_enter(sema->compilation, derived->record->loc);
    for (uint32_t i = 0; !found && i < fields->count && fields->items[i]->is_base; i++) {
        const Type *parent = fields->items[i]->type;
        if (parent == base || field_towards_base(sema, parent, base))
            found = fields->items[i];
    }
    nesting_leave(sema->compilation);
    return found;
}

static bool is_flattenable(const Type *type)
{
    return type_has_scalars(type) || type->kind == TYPE_STRUCT ||
           (type->kind == TYPE_ARRAY && type->length);
}

static Route aggregate_route(Sema *sema, const Type *from, const Type *to, bool is_explicit)
{
    bool are_structs = from->kind == TYPE_STRUCT && to->kind == TYPE_STRUCT;
    if (are_structs && field_towards_base(sema, from, to))
        return ROUTE_BASE;
    if (!is_flattenable(from) || !is_flattenable(to))
        return ROUTE_NONE;
    if (!is_explicit) {
        bool names_struct =
            from->kind == TYPE_STRUCT || (to->kind == TYPE_STRUCT && to->record->name);
        bool is_anonymous = are_structs && !to->record->name;
        if (!type_is_aggregate(from) || !type_is_aggregate(to) ||
            from->components != to->components ||
            (names_struct && !is_anonymous && sema_is_at_least(sema, 2021)))
            return ROUTE_NONE;
    } else if (type_has_scalars(from) && from->components == 1) {
        return to->flags & TYPE_HOLDS_OBJECT ? ROUTE_NONE : ROUTE_FILL;
    }
    bool fits = sema_source_components(sema, to) <= sema_source_components(sema, from);
    return fits && sema_leaves_convert(sema, from, to, 0, !is_explicit) ? ROUTE_FLAT : ROUTE_NONE;
}

/* Objects that differ only in how their elements are qualified or spelt. */
static bool objects_are_alike(const Type *a, const Type *b)
{
    if (type_is_resource(a))
        return a->value == b->value;
    return a->kind == b->kind && a->object == b->object && a->length == b->length &&
           !type_is_object_of(a, CLASS_SPIRV) && a->element && b->element &&
           a->element->value == b->element->value && a->element->kind == b->element->kind;
}

static bool is_patch_and_array(const Type *patch, const Type *array)
{
    return type_is_object_of(patch, CLASS_PATCH) && array->kind == TYPE_ARRAY &&
           patch->value == array->value;
}

static bool is_heap_element_for(const Type *element, const Type *resource)
{
    return element->kind == TYPE_OBJECT && type_is_resource(resource) &&
           (element->object == OBJECT_HEAP_RESOURCE || element->object == OBJECT_HEAP_SAMPLER);
}

static bool is_address_conversion(const Type *from, const Type *to)
{
    if (type_is_object_of(from, CLASS_BUFFER_POINTER))
        return to->kind == TYPE_SCALAR &&
               (to->scalar == SCALAR_UINT64 || to->scalar == SCALAR_BOOL);
    return type_is_object_of(to, CLASS_BUFFER_POINTER) && from->kind == TYPE_SCALAR &&
           scalar_info[from->scalar].is_integer;
}

static Route object_route(Sema *sema, const Type *from, const Type *to, bool is_explicit)
{
    if (objects_are_alike(from, to) || is_heap_element_for(from, to) ||
        is_patch_and_array(from, to) || is_patch_and_array(to, from))
        return ROUTE_OBJECT;
    if (is_address_conversion(from, to))
        return is_explicit || to->kind == TYPE_SCALAR ? ROUTE_OBJECT : ROUTE_NONE;
    if (type_is_object_of(from, CLASS_BLOCK) && from->element &&
        sema_route(sema, from->element, to, is_explicit))
        return ROUTE_CONTENTS;
    bool wraps = is_explicit && from->kind == TYPE_OBJECT && type_is_aggregate(to) &&
                 to->components == 1 &&
                 sema_route(sema, from, leaves_at(sema_leaves(sema, to), 0), false);
    return wraps ? ROUTE_WRAP : ROUTE_NONE;
}

Route sema_route(Sema *sema, const Type *from, const Type *to, bool is_explicit)
{
    if (from == to)
        return ROUTE_IDENTITY;
    if (type_has_scalars(from) && type_has_scalars(to))
        return scalars_route(sema, from, to, is_explicit);
    if (to->kind == TYPE_VOID)
        return is_explicit ? ROUTE_DISCARD : ROUTE_NONE;
    if (from->kind == TYPE_OBJECT || to->kind == TYPE_OBJECT)
        return object_route(sema, from, to, is_explicit);
    return aggregate_route(sema, from, to, is_explicit);
}

/* Nodes. */

static Expr *conversion_node(Sema *sema, Conversion conversion, const Type *type, Expr *operand)
{
    Expr *expr = expr_new(sema->arena, EXPR_CONVERT, operand->loc, type);
    expr->conversion = (uint8_t)conversion;
    expr->operand = operand;
    return sema_fold(sema, expr);
}

static Expr *convert_constant(Sema *sema, const Expr *constant, const Type *type)
{
    Scalar *scalars = ARENA_ARRAY(sema->arena, Scalar, type->components);
    for (uint32_t i = 0; i < type->components; i++)
        scalars[i] = scalar_convert(constant->scalars[i], constant->type->scalar, type->scalar);
    return sema_computed_constant(sema, constant->loc, type, scalars);
}

/* The type in which operators on literals work when their result goes to `target`. */
static ScalarKind working_scalar(ScalarKind literal, ScalarKind target)
{
    const ScalarInfo *info = &scalar_info[target];
    if (literal == SCALAR_LITERAL_FLOAT)
        return info->is_float ? target : SCALAR_FLOAT;
    bool is_wide = info->is_integer && info->bits == 64;
    return is_wide ? SCALAR_INT64 : SCALAR_INT;
}

/* Gives `scalar` to an expression of a literal type that is not constant, such as
 * `(a ? 1 : 2) + 3`, and to its operands. First operands may form a long chain. */
static void retype_literal(Sema *sema, Expr *expr, ScalarKind scalar)
{
    ScalarKind literal = expr->type->scalar;
    while (expr) {
        Expr *first = NULL;
        expr->type = type_with_scalar(sema->types, expr->type, scalar);
        for (uint32_t i = 0; i < expr_child_count(expr); i++) {
            Expr **child = expr_child_slot(expr, i);
            if ((*child)->type->scalar != literal)
                continue;
            if (i == 0 && (*child)->kind != EXPR_CONSTANT)
                first = *child;
            else
                *child = sema_convert_scalars(sema, *child, scalar);
        }
        expr = first;
    }
}

/* `type` has the shape of `expr`. */
static Expr *convert_components(Sema *sema, Expr *expr, const Type *type)
{
    if (expr->kind == EXPR_CONSTANT)
        return expr->type == type ? expr : convert_constant(sema, expr, type);
    ScalarKind from = expr->type->scalar, to = type->scalar;
    if (scalar_is_literal(from) && from != to) {
        /* A choice between literals can be made in any type. */
        retype_literal(sema, expr, expr->kind == EXPR_CONDITIONAL ? to : working_scalar(from, to));
    }
    return expr->type == type ? expr : conversion_node(sema, CONVERT_COMPONENTS, type, expr);
}

Expr *sema_convert_scalars(Sema *sema, Expr *expr, ScalarKind scalar)
{
    return convert_components(sema, expr, type_with_scalar(sema->types, expr->type, scalar));
}

static Expr *convert_shape(Sema *sema, Expr *expr, const Type *type, Conversion conversion)
{
    const Type *plain = type_with_scalar(sema->types, type, type->scalar);
    expr = sema_convert_scalars(sema, expr, type->scalar);
    return convert_components(sema, conversion_node(sema, conversion, plain, expr), type);
}

static Expr *convert_to_base(Sema *sema, Expr *expr, const Type *base)
{
    while (expr->type != base)
        expr =
            sema_member(sema, expr->loc, expr, field_towards_base(sema, expr->type, base)->field);
    return expr;
}

static bool is_zero(const Expr *expr)
{
    return expr->kind == EXPR_CONSTANT && expr->scalars[0].u == 0;
}

static Expr *convert_flat(Sema *sema, Expr *expr, const Type *type, Conversion conversion)
{
    bool fills = conversion == CONVERT_SPLAT;
    if (expr->kind != EXPR_CONSTANT || type->components > 1)
        expr = sema_settle(sema, expr);
    if (!((expr->type->flags | type->flags) & TYPE_HOLDS_BIT_FIELD) || (fills && is_zero(expr)))
        return conversion_node(sema, conversion, type, expr);

    Exprs components = {0};
    if (!sema_scatter(sema, expr, sema_source_components(sema, type), &components) ||
        (fills && !sema_require_repeatable(sema, expr)))
        return sema_poison(sema, expr->loc);
    return sema_gather(sema, expr->loc, type, &components);
}

static Expr *extend_matrix(Sema *sema, Expr *expr, const Type *type)
{
    const Type *from = expr->type;
    Exprs given = {0}, components = {0};
    if (!sema_scatter(sema, expr, from->components, &given))
        return sema_poison(sema, expr->loc);
    for (uint32_t i = 0; i < type->components; i++) {
        uint32_t row = i / type->columns, column = i % type->columns;
        Expr *component = row < from->rows && column < from->columns
                              ? given.items[row * from->columns + column]
                              : sema_integer(sema, expr->loc, SCALAR_INT, row == column);
        VEC_PUSH(sema->arena, components, component);
    }
    return sema_gather(sema, expr->loc, type, &components);
}

static Expr *follow_route(Sema *sema, Expr *expr, const Type *type, Route route)
{
    switch (route) {
    case ROUTE_COMPONENTS:
        return convert_components(sema, expr, type);
    case ROUTE_SPLAT:
        return convert_shape(sema, expr, type, CONVERT_SPLAT);
    case ROUTE_TRUNCATE:
        return convert_shape(sema, expr, type, CONVERT_TRUNCATE);
    case ROUTE_RESHAPE:
        return convert_shape(sema, expr, type, CONVERT_FLAT);
    case ROUTE_EXTEND:
        return extend_matrix(sema, expr, type);
    case ROUTE_BASE:
        return convert_to_base(sema, expr, type);
    case ROUTE_FLAT:
        return convert_flat(sema, expr, type, CONVERT_FLAT);
    case ROUTE_FILL:
        return convert_flat(sema, expr, type, CONVERT_SPLAT);
    case ROUTE_OBJECT:
        if (expr->type->kind == TYPE_SCALAR)
            expr = sema_convert_scalars(sema, expr, SCALAR_UINT64);
        return conversion_node(sema, CONVERT_OBJECT, type, expr);
    case ROUTE_CONTENTS:
        expr = conversion_node(sema, CONVERT_OBJECT, expr->type->element, expr);
        return follow_route(sema, expr, type, sema_route(sema, expr->type, type, true));
    case ROUTE_WRAP:
        return sema_gather(sema, expr->loc, type, &(Exprs){&expr, 1, 1});
    case ROUTE_DISCARD:
        return conversion_node(sema, CONVERT_DISCARD, type, sema_settle(sema, expr));
    default:
        return expr;
    }
}

static Expr *cannot_convert(Sema *sema, SourceLoc loc, const Type *from, const Type *to)
{
    bool needs_cast = sema_route(sema, from, to, true) != ROUTE_NONE;
    return sema_error(sema, loc, "cannot %sconvert from '%s' to '%s'%s",
                      needs_cast ? "implicitly " : "", sema_type_name(sema, from),
                      sema_type_name(sema, to), needs_cast ? "; a cast would" : "");
}

static void check_lost_fraction(Sema *sema, const Expr *literal, const Type *type)
{
    double value = literal->scalars[0].f;
    if (scalar_info[literal->type->scalar].is_float && scalar_info[type->scalar].is_integer &&
        value != trunc(value))
        report_warning(sema->compilation, WARNING_LITERAL_CONVERSION, literal->loc,
                       "this literal loses its fraction in the implicit conversion to '%s'",
                       sema_type_name(sema, type));
}

static Expr *convert_implicitly(Sema *sema, Expr *expr, const Type *type, bool warns)
{
    if (expr->type->kind == TYPE_SCALAR && type->kind == TYPE_SCALAR) {
        if (expr->flags & EXPR_IS_LITERAL && warns)
            check_lost_fraction(sema, expr, type);
        return convert_components(sema, expr, type);
    }
    if (expr->kind == EXPR_INITIALIZER_LIST)
        return sema_initialize(sema, type, expr);
    if (expr->type == type)
        return expr;
    if (expr_is_error(expr) || type->kind == TYPE_ERROR)
        return sema_poison(sema, expr->loc);
    Route route = sema_route(sema, expr->type, type, false);
    if (route == ROUTE_NONE)
        return cannot_convert(sema, expr->loc, expr->type, type);
    if (route == ROUTE_TRUNCATE && warns)
        report_warning(sema->compilation, WARNING_CONVERSION, expr->loc,
                       "implicit truncation of vector type, from '%s' to '%s'",
                       sema_type_name(sema, expr->type), sema_type_name(sema, type));
    return follow_route(sema, expr, type, route);
}

Expr *sema_convert(Sema *sema, Expr *expr, const Type *type)
{
    if (expr->type == type && type->kind != TYPE_VOID)
        return expr;
    return convert_implicitly(sema, expr, type, true);
}

Expr *sema_convert_quietly(Sema *sema, Expr *expr, const Type *type)
{
    return convert_implicitly(sema, expr, type, false);
}

Expr *sema_cast(Sema *sema, SourceLoc loc, const Type *type, Expr *operand)
{
    if (operand->kind == EXPR_INITIALIZER_LIST)
        return sema_initialize(sema, type, operand);
    if (expr_is_error(operand) || type->kind == TYPE_ERROR)
        return sema_poison(sema, loc);
    if (type->kind == TYPE_STRUCT && !type->record->is_complete)
        return sema_error(sema, loc, "cannot cast to '%s', which is incomplete",
                          sema_type_name(sema, type));
    Route route = sema_route(sema, operand->type, type, true);
    if (route == ROUTE_NONE)
        return cannot_convert(sema, loc, operand->type, type);
    Expr *result = route == ROUTE_IDENTITY && type_is_numeric(type)
                       ? conversion_node(sema, CONVERT_COMPONENTS, type, operand)
                       : follow_route(sema, operand, type, route);
    if (result != operand && result->kind == EXPR_CONVERT) {
        result->flags |= EXPR_IS_EXPLICIT;
        result->loc = loc;
    }
    return result;
}

Expr *sema_condition(Sema *sema, Expr *expr)
{
    if (type_has_scalars(expr->type) && expr->type->components > 1)
        return sema_error(sema, expr->loc,
                          "a condition must be a scalar, not '%s'; use 'any' or 'all'",
                          sema_type_name(sema, expr->type));
    return sema_convert(sema, expr, type_scalar(sema->types, SCALAR_BOOL));
}

static ScalarKind settled_integer(const Expr *expr)
{
    int64_t value = expr->kind == EXPR_CONSTANT ? expr->scalars[0].i : 0;
    if (value >= INT32_MIN && value <= INT32_MAX)
        return SCALAR_INT;
    return value > 0 && value <= UINT32_MAX ? SCALAR_UINT : SCALAR_INT64;
}

Expr *sema_settle(Sema *sema, Expr *expr)
{
    if (expr->kind == EXPR_INITIALIZER_LIST)
        return sema_error(sema, expr->loc, "an initializer list needs a type to initialize");
    if (!scalar_is_literal(expr->type->scalar))
        return expr;
    bool is_float = expr->type->scalar == SCALAR_LITERAL_FLOAT;
    return sema_convert_scalars(sema, expr, is_float ? SCALAR_FLOAT : settled_integer(expr));
}
