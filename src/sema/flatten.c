/* Structs and arrays seen as flat sequences of components, as casts and initialiser lists see
 * them. Bit-fields make two such views: memory has a component for each word, and the source has
 * one for each bit-field. Values go between the two by being scattered and gathered. */
#include "sema/typing.h"

enum { MAX_FLAT_COMPONENTS = 1 << 22, REPEATABLE_DEPTH = 16 };

static void require_flattenable(Sema *sema, SourceLoc loc, uint64_t components)
{
    if (components > MAX_FLAT_COMPONENTS)
        report_fatal(sema->compilation, loc,
                     "a struct that is flattened has more than the limit of %d components",
                     MAX_FLAT_COMPONENTS);
}

static Leaves struct_leaves(Sema *sema, const Type *type)
{
    const Record *record = type->record;
    require_flattenable(sema, record->loc, type->components);
    const Type **pattern = ARENA_ARRAY(sema->arena, const Type *, type->components + 1);
    uint32_t count = 0;
    nesting_enter(sema->compilation, record->loc);
    for (uint32_t i = 0; type->components && i < record->fields.count; i++) {
        const Type *field = record->fields.items[i]->type;
        Leaves leaves = sema_leaves(sema, field);
        for (uint32_t j = 0; j < field->components; j++)
            pattern[count++] = leaves_at(leaves, j);
    }
    nesting_leave(sema->compilation);
    return (Leaves){pattern, count ? count : 1};
}

Leaves sema_leaves(Sema *sema, const Type *type)
{
    type = type_without_arrays(type);
    if (type_is_numeric(type)) {
        type_scalar(sema->types, type->scalar);
        return (Leaves){&sema->types->numeric[type->scalar][0][0], 1};
    }
    Leaves *known = map_get(&sema->leaves, pointer_key(type));
    if (known)
        return *known;
    known = ARENA_NEW(sema->arena, Leaves);
    *known = type->kind == TYPE_STRUCT
                 ? struct_leaves(sema, type)
                 : (Leaves){arena_copy(sema->arena, (const void *)&type, sizeof(const Type *)), 1};
    if (type->kind != TYPE_STRUCT || type->record->is_complete)
        map_put(sema->arena, &sema->leaves, pointer_key(type), known);
    return *known;
}

static bool leaf_converts(const Type *from, const Type *to, bool exactly)
{
    if (!type_has_scalars(from) || !type_has_scalars(to))
        return from == to;
    return !exactly || from->value == to->value;
}

bool sema_leaves_convert(Sema *sema, const Type *from, const Type *to, uint32_t offset,
                         bool exactly)
{
    if (!exactly && !((from->flags | to->flags) & TYPE_HOLDS_OBJECT))
        return true;
    Leaves sources = sema_leaves(sema, from), targets = sema_leaves(sema, to);
    uint64_t cycle = (uint64_t)sources.period * targets.period;
    for (uint32_t i = 0; i < from->components && i < to->components - offset && i < cycle; i++) {
        if (!leaf_converts(leaves_at(sources, i), leaves_at(targets, offset + i), exactly))
            return false;
    }
    return true;
}

/* Steps through the bit-fields of a record, word by word. */
static const BitField *next_bit_field(const Record *record, uint32_t field, uint32_t *position)
{
    if (*position == record->bit_fields.count || record->bit_fields.items[*position].field != field)
        return NULL;
    return &record->bit_fields.items[(*position)++];
}

uint64_t sema_source_components(Sema *sema, const Type *type)
{
    if (!(type->flags & TYPE_HOLDS_BIT_FIELD))
        return type->components;
    const Type *inner = type_without_arrays(type);
    const Record *record = inner->record;
    require_flattenable(sema, record->loc, type->components);
    uint64_t count = record->bit_fields.count;
    uint32_t position = 0;
    nesting_enter(sema->compilation, record->loc);
    VEC_EACH (i, record->fields) {
        uint32_t first = position;
        while (next_bit_field(record, i, &position))
            continue;
        if (position == first)
            count += sema_source_components(sema, record->fields.items[i]->type);
    }
    nesting_leave(sema->compilation);
    return inner->components ? count * (type->components / inner->components) : 0;
}

static bool is_repeatable(const Expr *expr, uint32_t depth)
{
    bool increments = expr->kind == EXPR_UNARY && expr->op >= OPERATOR_PRE_INCREMENT;
    if (increments || expr->kind == EXPR_ASSIGN || expr->kind == EXPR_CALL ||
        expr->kind == EXPR_INTRINSIC || depth > REPEATABLE_DEPTH)
        return false;
    for (uint32_t i = 0; i < expr_child_count(expr); i++) {
        if (!is_repeatable(expr_child(expr, i), depth + 1))
            return false;
    }
    return true;
}

bool sema_require_repeatable(Sema *sema, const Expr *value)
{
    if (is_repeatable(value, 0))
        return true;
    sema_error(sema, value->loc,
               "this '%s' is used one component at a time: store it in a variable first",
               sema_type_name(sema, value->type));
    return false;
}

static void scatter(Sema *sema, Expr *value, uint64_t end, Exprs *components)
{
    const Type *type = value->type;
    if (!type_is_aggregate(type) && !type_part_count(type)) {
        VEC_PUSH(sema->arena, *components, value);
        return;
    }
    uint32_t position = 0;
    nesting_enter(sema->compilation, value->loc);
    for (uint32_t i = 0; type->components && i < type_part_count(type) && components->count < end;
         i++) {
        if (type->kind != TYPE_STRUCT) {
            Expr *index = sema_integer(sema, value->loc, SCALAR_INT, i);
            scatter(sema, sema_index(sema, value->loc, value, index), end, components);
            continue;
        }
        uint32_t first = position;
        for (const BitField *bits; (bits = next_bit_field(type->record, i, &position));) {
            if (components->count < end)
                scatter(sema, sema_bit_field(sema, value->loc, value, bits), end, components);
        }
        if (position == first)
            scatter(sema, sema_member(sema, value->loc, value, i), end, components);
    }
    nesting_leave(sema->compilation);
}

bool sema_scatter(Sema *sema, Expr *value, uint64_t limit, Exprs *components)
{
    uint32_t first = components->count;
    require_flattenable(sema, value->loc, value->type->components);
    scatter(sema, value, first + limit, components);
    return components->count - first <= 1 || sema_require_repeatable(sema, value);
}

typedef struct {
    Sema *sema;
    SourceLoc loc;
    const Exprs *components;
    uint32_t taken;
} Gatherer;

static Expr *take_component(Gatherer *gatherer, const Type *type)
{
    Expr *component = gatherer->components->items[gatherer->taken++ % gatherer->components->count];
    return component->type == type ? component
                                   : sema_cast(gatherer->sema, gatherer->loc, type, component);
}

/* `word`, which is null at first, with the next component in the bits of `bit_field`. */
static Expr *gather_bits(Gatherer *gatherer, Expr *word, const BitField *bit_field,
                         const Type *word_type)
{
    Sema *sema = gatherer->sema;
    SourceLoc loc = gatherer->loc;
    Expr *mask = sema_integer(sema, loc, word_type->scalar, UINT64_MAX >> (64 - bit_field->width));
    Expr *offset = sema_integer(sema, loc, word_type->scalar, bit_field->offset);
    Expr *bits = sema_cast(sema, loc, mask->type, take_component(gatherer, bit_field->type));
    bits = sema_binary(sema, loc, OPERATOR_BIT_AND, bits, mask);
    bits = sema_binary(sema, loc, OPERATOR_SHIFT_LEFT, bits, offset);
    return word ? sema_binary(sema, loc, OPERATOR_BIT_OR, word, bits) : bits;
}

static Expr *gather(Gatherer *gatherer, const Type *type)
{
    Sema *sema = gatherer->sema;
    uint32_t count = type->components ? type_part_count(type) : 0, position = 0;
    if (!count && !type_is_aggregate(type))
        return take_component(gatherer, type);
    Expr **parts = ARENA_ARRAY(sema->arena, Expr *, count);
    nesting_enter(sema->compilation, gatherer->loc);
    for (uint32_t i = 0; i < count; i++) {
        const Type *part = type_part(type, i);
        const BitField *bits;
        while (type->kind == TYPE_STRUCT && (bits = next_bit_field(type->record, i, &position)))
            parts[i] = gather_bits(gatherer, parts[i], bits, part);
        if (!parts[i])
            parts[i] = gather(gatherer, part);
    }
    nesting_leave(sema->compilation);
    return sema_assemble(sema, gatherer->loc, type, parts, count);
}

Expr *sema_gather(Sema *sema, SourceLoc loc, const Type *type, const Exprs *components)
{
    require_flattenable(sema, loc, type->components);
    return gather(&(Gatherer){sema, loc, components, 0}, type);
}
