/* Constructors and initialiser lists. In HLSL, braces mean nothing: a list is the sequence of its
 * items' components, which must fill the type exactly. Where the items line up with the type's
 * parts, the nodes follow its structure, so that whole structs and vectors move in one step. */
#include "sema/typing.h"

#include <inttypes.h>

Expr *sema_assemble(Sema *sema, SourceLoc loc, const Type *type, Expr **items, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        if (expr_is_error(items[i]))
            return items[i];
    }
    Expr *expr = expr_new(sema->arena, EXPR_CONSTRUCT, loc, type);
    expr->call.arguments = (ExprList){items, count};
    return sema_fold(sema, expr);
}

/* The items of a list, without its inner braces. */
typedef struct {
    Exprs values;
    uint64_t components;
    Expr *effects; /* Items that have no components, but must still be evaluated. */
    bool has_bit_fields, has_error;
    bool wants_objects; /* Otherwise a ConstantBuffer stands for its contents. */
} Items;

static void add_item(Sema *sema, Items *items, Expr *item)
{
    if (item->kind == EXPR_INITIALIZER_LIST) {
        nesting_enter(sema->compilation, item->loc);
        for (uint32_t i = 0; i < item->call.arguments.count; i++)
            add_item(sema, items, item->call.arguments.items[i]);
        nesting_leave(sema->compilation);
        return;
    }
    if (item->type->kind == TYPE_VOID)
        item = sema_error(sema, item->loc, "a 'void' expression cannot initialize anything");
    if (type_is_object_of(item->type, CLASS_BLOCK) && item->type->element && !items->wants_objects)
        item = sema_convert(sema, item, item->type->element);
    items->has_error |= expr_is_error(item);
    items->has_bit_fields |= (item->type->flags & TYPE_HOLDS_BIT_FIELD) != 0;
    items->components += sema_source_components(sema, item->type);
    if (item->type->components)
        VEC_PUSH(sema->arena, items->values, item);
    else if (item->kind == EXPR_CALL)
        items->effects = items->effects ? sema_comma(sema, item->loc, items->effects, item) : item;
}

static Items collect_items(Sema *sema, const Type *type, ExprList list)
{
    Items items = {.wants_objects = type->flags & TYPE_HOLDS_RESOURCE};
    VEC_RESERVE(sema->arena, items.values, list.count);
    for (uint32_t i = 0; i < list.count; i++)
        add_item(sema, &items, list.items[i]);
    return items;
}

/* Exact lists: in these functions, the items have as many components as the type. */

/* How many of the first items make up `components`; UINT32_MAX if the last would be split. */
static uint32_t items_spanning(Expr *const *items, uint32_t components)
{
    uint32_t count = 0;
    for (; components; count++) {
        if (items[count]->type->components > components)
            return UINT32_MAX;
        components -= items[count]->type->components;
    }
    return count;
}

static bool items_align(const Type *type, Expr *const *items)
{
    for (uint32_t i = 0; i < type_part_count(type); i++) {
        uint32_t span = items_spanning(items, type_part(type, i)->components);
        if (span == UINT32_MAX)
            return false;
        items += span;
    }
    return true;
}

static Expr *build_flat(Sema *sema, SourceLoc loc, const Type *type, Expr **items, uint32_t count)
{
    uint32_t offset = 0;
    for (uint32_t i = 0; i < count; i++) {
        const Type *from = items[i]->type;
        if (!sema_leaves_convert(sema, from, type, offset, false))
            return sema_error(sema, items[i]->loc, "a '%s' cannot initialize this part of a '%s'",
                              sema_type_name(sema, from), sema_type_name(sema, type));
        items[i] = type_has_scalars(from) && type_is_numeric(type)
                       ? sema_convert_scalars(sema, items[i], type->scalar)
                       : sema_settle(sema, items[i]);
        offset += from->components;
    }
    return sema_assemble(sema, loc, type, items, count);
}

static Expr *build_exact(Sema *sema, SourceLoc loc, const Type *type, Expr **items, uint32_t count)
{
    if (count == 1 && type->kind == TYPE_ENUM)
        return sema_cast(sema, loc, type, items[0]);
    if (count == 1 && sema_route(sema, items[0]->type, type, false))
        return sema_convert(sema, items[0], type);
    if (!type_is_aggregate(type) || !count || !items_align(type, items))
        return build_flat(sema, loc, type, items, count);

    Expr **parts = ARENA_ARRAY(sema->arena, Expr *, type_part_count(type));
    nesting_enter(sema->compilation, loc);
    for (uint32_t i = 0; i < type_part_count(type); i++) {
        const Type *part = type_part(type, i);
        uint32_t span = items_spanning(items, part->components);
        parts[i] = build_exact(sema, span ? items[0]->loc : loc, part, items, span);
        items += span;
    }
    nesting_leave(sema->compilation);
    return sema_assemble(sema, loc, type, parts, type_part_count(type));
}

/* Whether the items are the type's own fields or elements, so that their bit-fields stay put. */
static bool items_are_parts(const Type *type, const Exprs *values)
{
    if (values->count == 1 && values->items[0]->type == type)
        return true;
    if (!type_is_aggregate(type) || values->count != type_part_count(type) ||
        (type->kind == TYPE_STRUCT && type->record->bit_fields.count))
        return false;
    VEC_EACH (i, *values) {
        if (values->items[i]->type != type_part(type, i))
            return false;
    }
    return true;
}

static Expr *build_with_bit_fields(Sema *sema, SourceLoc loc, const Type *type, const Exprs *values)
{
    Exprs components = {0};
    VEC_EACH (i, *values) {
        if (!sema_scatter(sema, values->items[i], UINT32_MAX, &components))
            return sema_poison(sema, loc);
    }
    return sema_gather(sema, loc, type, &components);
}

static Expr *build_items(Sema *sema, SourceLoc loc, const Type *type, const Items *items)
{
    uint64_t needed = sema_source_components(sema, type);
    if (items->components != needed || needed >= UINT32_MAX)
        return sema_error(sema, loc,
                          "too %s elements to initialize '%s': it has %" PRIu64
                          " components, and the elements have %" PRIu64,
                          items->components < needed ? "few" : "many", sema_type_name(sema, type),
                          needed, items->components);
    bool has_bit_fields = items->has_bit_fields || type->flags & TYPE_HOLDS_BIT_FIELD;
    Expr *value = has_bit_fields && !items_are_parts(type, &items->values)
                      ? build_with_bit_fields(sema, loc, type, &items->values)
                      : build_exact(sema, loc, type, items->values.items, items->values.count);
    return items->effects ? sema_comma(sema, loc, items->effects, value) : value;
}

/* Loose lists, which the braces structure, and zeros complete. */

static Expr *build_list(Sema *sema, SourceLoc loc, const Type *type, ExprList list);

static Expr *zero(Sema *sema, SourceLoc loc, const Type *type)
{
    if (type->flags & TYPE_HOLDS_OBJECT)
        return sema_error(sema, loc, "the list has no element for a '%s', which cannot be zero",
                          sema_type_name(sema, type));
    Expr *value = sema_integer(sema, loc, SCALAR_INT, 0);
    return sema_cast(sema, loc, type, value);
}

static Expr *build_loose_part(Sema *sema, const Type *type, Expr **item)
{
    Expr *value = *item;
    if (value->kind == EXPR_INITIALIZER_LIST)
        return build_list(sema, value->loc, type, value->call.arguments);
    if (value->type->kind == TYPE_SCALAR && type->components > 1)
        return build_list(sema, value->loc, type, (ExprList){item, 1});
    return sema_convert(sema, value, type);
}

static Expr *build_loose(Sema *sema, SourceLoc loc, const Type *type, ExprList list)
{
    uint32_t count = type_part_count(type);
    Expr **parts = ARENA_ARRAY(sema->arena, Expr *, count);
    nesting_enter(sema->compilation, loc);
    for (uint32_t i = 0; i < count; i++) {
        const Type *part = type_part(type, i);
        parts[i] =
            i < list.count ? build_loose_part(sema, part, &list.items[i]) : zero(sema, loc, part);
    }
    nesting_leave(sema->compilation);
    return sema_assemble(sema, loc, type, parts, count);
}

/* A vector or matrix ignores what its last item has to spare. */
static void trim_last_item(Sema *sema, Items *items, const Type *type)
{
    Expr **last = &VEC_LAST(items->values);
    uint64_t before = items->components - (*last)->type->components;
    uint64_t wanted = type->components - before;
    if (before >= type->components || wanted > 4 || !type_is_numeric((*last)->type))
        return;
    Expr *trimmed = expr_new(sema->arena, EXPR_CONVERT, (*last)->loc, NULL);
    trimmed->type = type_scalar_or_vector(sema->types, (*last)->type->scalar, (uint32_t)wanted);
    trimmed->conversion = (*last)->type->kind == TYPE_VECTOR ? CONVERT_TRUNCATE : CONVERT_FLAT;
    trimmed->operand = *last;
    *last = sema_fold(sema, trimmed);
    items->components = type->components;
}

static Expr *build_list(Sema *sema, SourceLoc loc, const Type *type, ExprList list)
{
    Items items = collect_items(sema, type, list);
    if (items.has_error)
        return sema_poison(sema, loc);
    if (!sema->rules->loose_initializers || items.components == sema_source_components(sema, type))
        return build_items(sema, loc, type, &items);
    if (!items.components)
        return zero(sema, loc, type);
    bool has_structure = type_is_aggregate(type) || type->kind == TYPE_MATRIX;
    if (has_structure && list.count <= type_part_count(type) &&
        !(type->flags & TYPE_HOLDS_BIT_FIELD))
        return build_loose(sema, loc, type, list);
    if (type_is_numeric(type) && items.components > type->components)
        trim_last_item(sema, &items, type);
    while (type_is_numeric(type) && items.components < type->components)
        add_item(sema, &items, zero(sema, loc, type_scalar(sema->types, type->scalar)));
    return build_items(sema, loc, type, &items);
}

/* Unsized arrays. */

static bool has_only_lists(ExprList list)
{
    for (uint32_t i = 0; i < list.count; i++) {
        if (list.items[i]->kind != EXPR_INITIALIZER_LIST)
            return false;
    }
    return true;
}

static const Type *sized_array(Sema *sema, const Type *type, const Expr *value)
{
    if (!type_is_unsized_array(type))
        return type;
    if (value->kind != EXPR_INITIALIZER_LIST)
        return value->type->kind == TYPE_ARRAY
                   ? type_array(sema->types, type->element, value->type->length)
                   : type;

    ExprList list = value->call.arguments;
    bool is_loose = sema->rules->loose_initializers;
    const Type *element = type->element;
    if (is_loose && list.count) {
        nesting_enter(sema->compilation, value->loc);
        element = sized_array(sema, element, list.items[0]);
        nesting_leave(sema->compilation);
    }
    uint64_t each = sema_source_components(sema, element);
    uint64_t total = collect_items(sema, type, list).components;
    if (!each || (is_loose && (total % each || has_only_lists(list))))
        return type_array(sema->types, element, list.count);
    uint64_t length = (total + each - 1) / each;
    return type_array(sema->types, element, length < UINT32_MAX ? (uint32_t)length : UINT32_MAX);
}

static bool is_initializable(const Type *type)
{
    type = type_without_arrays(type);
    return type->kind != TYPE_VOID && (type->kind != TYPE_STRUCT || type->record->is_complete);
}

Expr *sema_initialize(Sema *sema, const Type *type, Expr *value)
{
    bool is_list = value->kind == EXPR_INITIALIZER_LIST;
    if (type->kind == TYPE_ERROR || (!is_list && expr_is_error(value)))
        return sema_poison(sema, value->loc);
    if (!is_initializable(type))
        return sema_error(sema, value->loc, "cannot initialize '%s', which is incomplete",
                          sema_type_name(sema, type));
    if (type->flags & TYPE_HOLDS_SPECIALISED_ARRAY)
        return sema_error(sema, value->loc,
                          "cannot initialize an array that a specialisation constant sizes");
    if (value->kind == EXPR_COMMA && value->right->type->kind == TYPE_SCALAR &&
        type->kind == TYPE_VECTOR)
        report_warning(
            sema->compilation, WARNING_COMMA_IN_INIT, value->loc,
            "this is the comma operator, which keeps only the last value; write '%s(...)'",
            sema_type_name(sema, type));
    type = sized_array(sema, type, value);
    if (is_list && type_is_unsized_array(type))
        return sema_error(sema, value->loc, "an empty list cannot give an array its length");
    value = is_list ? build_list(sema, value->loc, type, value->call.arguments)
                    : sema_convert(sema, value, type);
    Expr *constant = type_is_aggregate(type) ? sema_evaluate(sema, value) : NULL;
    return constant ? constant : value;
}

/* Constructors. */

static Expr *construct_numeric(Sema *sema, SourceLoc loc, const Type *type, ExprList arguments)
{
    Items items = collect_items(sema, type, arguments);
    if (items.has_error)
        return sema_poison(sema, loc);
    if (sema->rules->loose_initializers && items.components > type->components)
        trim_last_item(sema, &items, type);
    return build_items(sema, loc, type, &items);
}

static bool is_cast(Sema *sema, const Type *type, const Expr *argument)
{
    if (argument->kind == EXPR_INITIALIZER_LIST)
        return false;
    if (expr_is_error(argument) || (type->kind != TYPE_VECTOR && type->kind != TYPE_MATRIX))
        return true;
    return (sema->rules->loose_initializers || argument->type->components == type->components) &&
           sema_route(sema, argument->type, type, true);
}

/* `RayQuery<0>()` is a query that nothing else names. */
static Expr *construct_ray_query(Sema *sema, SourceLoc loc, const Type *type)
{
    Variable *query = ARENA_NEW(sema->arena, Variable);
    *query = (Variable){.type = type, .loc = loc, .kind = VARIABLE_STATIC};
    VEC_PUSH(sema->arena, sema->tree->declarations, (Declaration){.variable = query});
    return expr_variable(sema->arena, loc, query);
}

Expr *sema_construct(Sema *sema, SourceLoc loc, const Type *type, ExprList arguments)
{
    if (type->kind == TYPE_ERROR)
        return sema_poison(sema, loc);
    if (arguments.count == 1 && !type_is_unsized_array(type) &&
        is_cast(sema, type, arguments.items[0]))
        return sema_cast(sema, loc, type, arguments.items[0]);
    if (type_is_numeric(type))
        return construct_numeric(sema, loc, type, arguments);
    if (type_is_object_of(type, CLASS_RAY_QUERY) && !arguments.count)
        return construct_ray_query(sema, loc, type);
    if (!type_is_aggregate(type) || (type->components && !sema->rules->loose_initializers))
        return sema_error(sema, loc, "'%s' has no constructor; only numeric types do",
                          sema_type_name(sema, type));
    Expr *list = expr_new(sema->arena, EXPR_INITIALIZER_LIST, loc, sema->types->void_type);
    list->call.arguments = arguments;
    return sema_initialize(sema, type, list);
}
