/* Making expression nodes. */
#include "ast/tree.h"

#define SIZE_UP_TO(field) (offsetof(Expr, field) + sizeof(((Expr *)0)->field))

static const uint8_t node_sizes[] = {
    [EXPR_ERROR] = offsetof(Expr, operand),
    [EXPR_CONSTANT] = SIZE_UP_TO(scalars),
    [EXPR_STRING] = SIZE_UP_TO(string),
    [EXPR_VARIABLE] = SIZE_UP_TO(variable),
    [EXPR_MEMBER] = SIZE_UP_TO(member),
    [EXPR_INDEX] = SIZE_UP_TO(right),
    [EXPR_SWIZZLE] = SIZE_UP_TO(swizzle),
    [EXPR_UNARY] = SIZE_UP_TO(operand),
    [EXPR_BINARY] = SIZE_UP_TO(right),
    [EXPR_ASSIGN] = SIZE_UP_TO(right),
    [EXPR_CONDITIONAL] = SIZE_UP_TO(choice),
    [EXPR_COMMA] = SIZE_UP_TO(right),
    [EXPR_CONVERT] = SIZE_UP_TO(operand),
    [EXPR_CONSTRUCT] = SIZE_UP_TO(call.arguments),
    [EXPR_CALL] = SIZE_UP_TO(call),
    [EXPR_INTRINSIC] = SIZE_UP_TO(call),
    [EXPR_INITIALIZER_LIST] = SIZE_UP_TO(call.arguments),
};

Expr *expr_new(Arena *arena, ExprKind kind, SourceLoc loc, const Type *type)
{
    Expr *expr = arena_alloc(arena, node_sizes[kind]);
    expr->kind = (uint8_t)kind;
    expr->loc = loc;
    expr->type = type;
    return expr;
}

Expr *expr_constant(Arena *arena, SourceLoc loc, const Type *type, const Scalar *scalars)
{
    Expr *expr = expr_new(arena, EXPR_CONSTANT, loc, type);
    expr->scalars = scalars;
    return expr;
}

Expr *expr_scalar(Arena *arena, SourceLoc loc, const Type *type, Scalar value)
{
    Scalar *scalars = ARENA_ARRAY(arena, Scalar, type->components);
    for (uint32_t i = 0; i < type->components; i++)
        scalars[i] = value;
    return expr_constant(arena, loc, type, scalars);
}

Expr *expr_variable(Arena *arena, SourceLoc loc, Variable *variable)
{
    Expr *expr = expr_new(arena, EXPR_VARIABLE, loc, variable->type);
    bool is_read_only =
        variable->qualifiers & QUALIFIER_CONST || variable->kind == VARIABLE_UNIFORM;
    expr->flags = is_read_only ? EXPR_IS_LVALUE : EXPR_PLACE_FLAGS;
    expr->variable = variable;
    return expr;
}

Expr *expr_member(Arena *arena, SourceLoc loc, Expr *base, uint32_t field)
{
    bool is_block = base->type->kind == TYPE_OBJECT;
    const Variable *member =
        (is_block ? base->type->element : base->type)->record->fields.items[field];
    Expr *expr = expr_new(arena, EXPR_MEMBER, loc, member->type);
    expr->flags = is_block ? EXPR_IS_LVALUE : base->flags & EXPR_PLACE_FLAGS;
    if (member->qualifiers & QUALIFIER_CONST)
        expr->flags &= EXPR_IS_LVALUE;
    expr->member.base = base;
    expr->member.field = field;
    return expr;
}

Expr *expr_pair(Arena *arena, ExprKind kind, Operator op, SourceLoc loc, const Type *type,
                Expr *left, Expr *right)
{
    Expr *expr = expr_new(arena, kind, loc, type);
    if (kind == EXPR_INDEX)
        expr->flags = left->flags & EXPR_PLACE_FLAGS;
    expr->op = (uint8_t)op;
    expr->left = left;
    expr->right = right;
    return expr;
}
