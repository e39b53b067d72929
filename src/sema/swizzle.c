/* Swizzles. Each reader fills in the node's components, or returns what is wrong. */
#include "base/character.h"
#include "sema/typing.h"

#include <string.h>

enum { MAX_SWIZZLE = 4 };

static const char *add_component(Expr *swizzle, uint32_t row, uint32_t column)
{
    const Type *type = swizzle->swizzle.base->type;
    if (row >= type->rows || column >= type->columns)
        return "names a component that is not there";
    if (swizzle->swizzle.count == MAX_SWIZZLE)
        return "has more than four components";
    uint8_t component = (uint8_t)(row * type->columns + column);
    for (uint32_t i = 0; i < swizzle->swizzle.count; i++) {
        if (swizzle->swizzle.components[i] == component)
            swizzle->flags &= EXPR_IS_LVALUE;
    }
    swizzle->swizzle.components[swizzle->swizzle.count++] = component;
    return NULL;
}

static const char *read_vector_swizzle(Expr *swizzle, const char *text)
{
    /* From 1: the positions, then the colours. */
    static const uint8_t letters[256] = {
        ['x'] = 1, ['y'] = 2, ['z'] = 3, ['w'] = 4, ['r'] = 5, ['g'] = 6, ['b'] = 7, ['a'] = 8};
    bool names_colours = letters[(uint8_t)*text] > MAX_SWIZZLE;
    const char *problem = NULL;
    for (; *text && !problem; text++) {
        uint32_t letter = letters[(uint8_t)*text];
        if (!letter)
            return "has a letter that is in neither 'xyzw' nor 'rgba'";
        if ((letter > MAX_SWIZZLE) != names_colours)
            return "mixes 'xyzw' with 'rgba'";
        problem = add_component(swizzle, 0, (letter - 1) % MAX_SWIZZLE);
    }
    return problem;
}

static const char *read_matrix_swizzle(Expr *swizzle, const char *text)
{
    bool counts_from_zero = text[0] == '_' && text[1] == 'm';
    const char *prefix = counts_from_zero ? "_m" : "_", *problem = NULL;
    size_t prefix_length = counts_from_zero ? 2 : 1;
    char first = counts_from_zero ? '0' : '1';
    for (; *text && !problem; text += prefix_length + 2) {
        if (strncmp(text, prefix, prefix_length) != 0 || !is_digit(text[prefix_length]) ||
            !is_digit(text[prefix_length + 1]))
            return "is written like neither '_m00_m01' nor '_11_12'";
        problem = add_component(swizzle, (uint32_t)(text[prefix_length] - first),
                                (uint32_t)(text[prefix_length + 1] - first));
    }
    return problem;
}

Expr *sema_swizzle(Sema *sema, SourceLoc loc, Expr *base, const Name *name)
{
    const Type *type = base->type;
    if (expr_is_error(base))
        return base;
    if ((type->kind == TYPE_ARRAY || type_is_object_of(type, CLASS_PATCH)) && type->length &&
        !strcmp(name->text, "Length")) {
        const Type *result = type_scalar(sema->types, SCALAR_INT);
        return type->specialised_length
                   ? sema_cast(sema, loc, result, type->specialised_length)
                   : expr_scalar(sema->arena, loc, result, (Scalar){.u = type->length});
    }
    if (!type_is_numeric(type))
        return sema_error(sema, loc, "'%s' has no member named '%s'", sema_type_name(sema, type),
                          name->text);

    Expr *swizzle = expr_new(sema->arena, EXPR_SWIZZLE, loc, NULL);
    if (base->kind == EXPR_CONVERT && base->conversion == CONVERT_TRUNCATE)
        base = sema_cast_as_place(base);
    swizzle->flags = base->flags & EXPR_PLACE_FLAGS;
    swizzle->swizzle.base = base;
    const char *problem = type->kind == TYPE_MATRIX ? read_matrix_swizzle(swizzle, name->text)
                                                    : read_vector_swizzle(swizzle, name->text);
    if (problem)
        return sema_error(sema, loc, "the swizzle '%s' of a '%s' %s", name->text,
                          sema_type_name(sema, type), problem);
    swizzle->type = type_scalar_or_vector(sema->types, type->scalar, swizzle->swizzle.count);
    return sema_fold(sema, swizzle);
}
