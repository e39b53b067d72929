/* Constant expressions. Every node is folded as it is built, so a constant expression is never
 * more than an EXPR_CONSTANT, or a struct or array within a constant variable. Those stay places,
 * so that a table that is indexed at run time is stored once. */
#include "sema/typing.h"

#include <math.h>
#include <string.h>

/* A constant may be this many times as large as the expression that it replaces. */
enum { MAX_FOLDING_GROWTH = 256 };

static const Scalar *variable_scalars(const Variable *variable)
{
    const Expr *value = variable->initializer;
    if (!(variable->qualifiers & QUALIFIER_CONST) || !value || value->kind != EXPR_CONSTANT ||
        (variable->kind != VARIABLE_LOCAL && variable->kind != VARIABLE_STATIC) ||
        attribute_find(variable->attributes, ATTRIBUTE_CONSTANT_ID))
        return NULL;
    return value->scalars;
}

static size_t field_offset(const Type *type, uint32_t field)
{
    size_t offset = 0;
    for (uint32_t i = 0; i < field; i++)
        offset += type_part(type, i)->components;
    return offset;
}

static bool is_constant_step(const Expr *expr)
{
    if (expr->kind == EXPR_MEMBER)
        return true;
    return expr->kind == EXPR_INDEX && expr->right->kind == EXPR_CONSTANT &&
           expr->right->scalars[0].u < type_part_count(expr->left->type);
}

/* The components of a constant, or of a place within a constant variable; else null. */
static const Scalar *known_scalars(const Expr *expr)
{
    const Expr *root = expr;
    while (is_constant_step(root))
        root = expr_child(root, 0);
    const Scalar *scalars = root->kind == EXPR_CONSTANT   ? root->scalars
                            : root->kind == EXPR_VARIABLE ? variable_scalars(root->variable)
                                                          : NULL;
    for (; scalars && expr != root; expr = expr_child(expr, 0)) {
        scalars += expr->kind == EXPR_MEMBER
                       ? field_offset(expr->member.base->type, expr->member.field)
                       : (size_t)expr->right->scalars[0].u * expr->type->components;
    }
    return scalars;
}

static Scalar bit_field_value(const Expr *member, Scalar word)
{
    const Type *type = member->type;
    uint64_t sign = UINT64_C(1) << (member->member.bit_width - 1);
    uint64_t bits = word.u >> member->member.bit_offset & (sign | (sign - 1));
    return scalar_from_bits(scalar_info[type->scalar].is_signed ? (bits ^ sign) - sign : bits,
                            type->scalar);
}

static Expr *fold_place(Sema *sema, Expr *expr)
{
    bool may_be_constant = !(expr->flags & EXPR_IS_WRITABLE) && type_has_scalars(expr->type);
    const Scalar *scalars = may_be_constant ? known_scalars(expr) : NULL;
    if (!scalars)
        return expr;
    if (expr->kind == EXPR_MEMBER && expr->member.bit_width)
        return expr_scalar(sema->arena, expr->loc, expr->type, bit_field_value(expr, *scalars));
    return expr_constant(sema->arena, expr->loc, expr->type, scalars);
}

/* Fills `result` from `start` on with the components of `source`, as far as both reach. */
static void fold_flat(Sema *sema, const Expr *source, const Type *type, Scalar *result,
                      uint32_t start)
{
    const Scalar *scalars = source->kind == EXPR_CONSTANT ? source->scalars : known_scalars(source);
    /* A whole element, or a vector's component, is already in its form. */
    if (source->type == type->element && source->type->components &&
        start % source->type->components == 0) {
        memcpy(result + start, scalars, source->type->components * sizeof *scalars);
        return;
    }
    Leaves from = sema_leaves(sema, source->type), to = sema_leaves(sema, type);
    for (uint32_t i = 0; i < source->type->components && start + i < type->components; i++) {
        result[start + i] = scalar_convert(scalars[i], leaves_at(from, i)->scalar,
                                           leaves_at(to, start + i)->scalar);
    }
}

static void fold_conversion(Sema *sema, const Expr *expr, Scalar *result)
{
    const Expr *operand = expr->operand;
    const Type *type = expr->type;
    if (expr->conversion == CONVERT_SPLAT) {
        for (uint32_t i = 0; i < type->components; i++)
            fold_flat(sema, operand, type, result, i);
    } else if (expr->conversion == CONVERT_TRUNCATE && type->kind == TYPE_MATRIX &&
               operand->type->kind == TYPE_MATRIX) {
        for (uint32_t i = 0; i < type->components; i++)
            result[i] =
                operand->scalars[i / type->columns * operand->type->columns + i % type->columns];
    } else {
        fold_flat(sema, operand, type, result, 0);
    }
}

static void fold_construction(Sema *sema, const Expr *expr, Scalar *result)
{
    uint32_t start = 0;
    for (uint32_t i = 0; i < expr->call.arguments.count; i++) {
        const Expr *argument = expr->call.arguments.items[i];
        fold_flat(sema, argument, expr->type, result, start);
        start += argument->type->components;
    }
}

static bool fold_operator(const Expr *expr, Scalar *result)
{
    const Expr *left = expr_child(expr, 0), *right = expr_child(expr, expr->kind == EXPR_BINARY);
    for (uint32_t i = 0; i < expr->type->components; i++) {
        if (!scalar_evaluate(expr->op, left->type->scalar, left->scalars[i], right->scalars[i],
                             &result[i]))
            return false;
    }
    return true;
}

static void fold_choice(const Expr *expr, Scalar *result)
{
    const Expr *condition = expr->choice.condition;
    for (uint32_t i = 0; i < expr->type->components; i++) {
        bool holds = condition->scalars[i % condition->type->components].u;
        result[i] = known_scalars(holds ? expr->choice.if_true : expr->choice.if_false)[i];
    }
}

static bool fold_components(Sema *sema, const Expr *expr, Scalar *result)
{
    switch (expr->kind) {
    case EXPR_SWIZZLE:
        for (uint32_t i = 0; i < expr->swizzle.count; i++)
            result[i] = expr->swizzle.base->scalars[expr->swizzle.components[i]];
        return true;
    case EXPR_UNARY:
    case EXPR_BINARY:
        return fold_operator(expr, result);
    case EXPR_CONDITIONAL:
        fold_choice(expr, result);
        return true;
    case EXPR_CONVERT:
        fold_conversion(sema, expr, result);
        return true;
    case EXPR_CONSTRUCT:
        fold_construction(sema, expr, result);
        return true;
    default:
        return false;
    }
}

/* The operand that decides a short-circuiting expression alone, if a constant one does. */
static Expr *deciding_constant(Expr *expr)
{
    Expr *first = expr_child(expr, 0);
    if (first->kind != EXPR_CONSTANT)
        return NULL;
    bool holds = first->scalars[0].u;
    if (expr->kind == EXPR_BINARY)
        return holds == (expr->op == OPERATOR_LOGICAL_OR) ? first : NULL;
    Expr *chosen = holds ? expr->choice.if_true : expr->choice.if_false;
    return chosen->kind == EXPR_CONSTANT ? chosen : NULL;
}

Expr *sema_computed_constant(Sema *sema, SourceLoc loc, const Type *type, Scalar *scalars)
{
    const ScalarInfo *info = &scalar_info[type->scalar];
    bool rounds = info->is_relaxed && info->is_float && sema->rules->rounds_relaxed_constants;
    for (uint32_t i = 0; rounds && i < type->components; i++) {
        Scalar rounded = scalar_convert(scalars[i], type->scalar, SCALAR_FLOAT16);
        if (isnormal(rounded.f))
            scalars[i] = rounded;
    }
    return expr_constant(sema->arena, loc, type, scalars);
}

static Expr *fold_operation(Sema *sema, Expr *expr)
{
    Expr *decided = expr->flags & EXPR_SHORT_CIRCUITS ? deciding_constant(expr) : NULL;
    if (decided)
        return decided;

    uint32_t count = expr_child_count(expr);
    for (uint32_t i = 0; i < count; i++) {
        const Expr *child = expr_child(expr, i);
        if (child->kind != EXPR_CONSTANT &&
            !(type_is_aggregate(child->type) && known_scalars(child)))
            return expr;
    }
    const Type *type = expr->type;
    if (!type->components || type->flags & TYPE_HOLDS_OBJECT ||
        type->components > (uint64_t)MAX_FOLDING_GROWTH * count)
        return expr;
    Scalar *result = ARENA_ARRAY(sema->arena, Scalar, type->components);
    return fold_components(sema, expr, result)
               ? sema_computed_constant(sema, expr->loc, type, result)
               : expr;
}

Expr *sema_fold(Sema *sema, Expr *expr)
{
    if (expr->kind == EXPR_VARIABLE || expr->kind == EXPR_MEMBER || expr->kind == EXPR_INDEX)
        return fold_place(sema, expr);
    /* Most nodes are not constant, and their first operand says so. */
    if (expr->kind != EXPR_CONSTRUCT || expr->call.arguments.count) {
        const Expr *first = expr_child(expr, 0);
        if (first->kind != EXPR_CONSTANT && !type_is_aggregate(first->type))
            return expr;
    }
    return fold_operation(sema, expr);
}

Expr *sema_evaluate(Sema *sema, Expr *expr)
{
    if (expr->kind == EXPR_CONSTANT)
        return sema_settle(sema, expr);
    const Scalar *scalars = known_scalars(expr);
    return scalars ? expr_constant(sema->arena, expr->loc, expr->type, scalars) : NULL;
}

bool sema_require_integer(Sema *sema, Expr *expr, const char *what, int64_t *value)
{
    const Type *type = expr->type;
    if (expr->kind == EXPR_CONSTANT && type_has_scalars(type) && type->components == 1 &&
        !scalar_info[type->scalar].is_float) {
        *value = expr->scalars[0].i;
        return true;
    }
    if (!expr_is_error(expr))
        sema_error(sema, expr->loc, "%s must be a constant integer", what);
    return false;
}
