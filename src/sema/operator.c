/* The built-in operators: the type in which each works, and the conversions of its operands. */
#include "sema/typing.h"

typedef enum {
    WORKS_ON_NUMBERS, /* A bool becomes an int. */
    WORKS_ON_INTEGERS,
    WORKS_ON_BOOLS,
    WORKS_ON_ANY,
} Operands;

typedef struct {
    char spelling[3];
    uint8_t operands; /* Operands */
    bool wraps;       /* On integers, the result's low bits depend on the operands' alone. */
} OperatorInfo;

static const OperatorInfo operators[] = {
    [OPERATOR_PLUS] = {"+", WORKS_ON_NUMBERS, true},
    [OPERATOR_NEGATE] = {"-", WORKS_ON_NUMBERS, true},
    [OPERATOR_LOGICAL_NOT] = {"!", WORKS_ON_BOOLS, false},
    [OPERATOR_BIT_NOT] = {"~", WORKS_ON_INTEGERS, true},
    [OPERATOR_PRE_INCREMENT] = {"++", WORKS_ON_NUMBERS, true},
    [OPERATOR_PRE_DECREMENT] = {"--", WORKS_ON_NUMBERS, true},
    [OPERATOR_POST_INCREMENT] = {"++", WORKS_ON_NUMBERS, true},
    [OPERATOR_POST_DECREMENT] = {"--", WORKS_ON_NUMBERS, true},
    [OPERATOR_ADD] = {"+", WORKS_ON_NUMBERS, true},
    [OPERATOR_SUBTRACT] = {"-", WORKS_ON_NUMBERS, true},
    [OPERATOR_MULTIPLY] = {"*", WORKS_ON_NUMBERS, true},
    [OPERATOR_DIVIDE] = {"/", WORKS_ON_NUMBERS, false},
    [OPERATOR_REMAINDER] = {"%", WORKS_ON_NUMBERS, false},
    [OPERATOR_SHIFT_LEFT] = {"<<", WORKS_ON_INTEGERS, false},
    [OPERATOR_SHIFT_RIGHT] = {">>", WORKS_ON_INTEGERS, false},
    [OPERATOR_BIT_AND] = {"&", WORKS_ON_INTEGERS, true},
    [OPERATOR_BIT_OR] = {"|", WORKS_ON_INTEGERS, true},
    [OPERATOR_BIT_XOR] = {"^", WORKS_ON_INTEGERS, true},
    [OPERATOR_LOGICAL_AND] = {"&&", WORKS_ON_BOOLS, false},
    [OPERATOR_LOGICAL_OR] = {"||", WORKS_ON_BOOLS, false},
    [OPERATOR_EQUAL] = {"==", WORKS_ON_ANY, false},
    [OPERATOR_NOT_EQUAL] = {"!=", WORKS_ON_ANY, false},
    [OPERATOR_LESS] = {"<", WORKS_ON_NUMBERS, false},
    [OPERATOR_GREATER] = {">", WORKS_ON_NUMBERS, false},
    [OPERATOR_LESS_EQUAL] = {"<=", WORKS_ON_NUMBERS, false},
    [OPERATOR_GREATER_EQUAL] = {">=", WORKS_ON_NUMBERS, false},
};

static bool is_shift(Operator op)
{
    return op == OPERATOR_SHIFT_LEFT || op == OPERATOR_SHIFT_RIGHT;
}

static bool is_scoped_enum(const Type *type)
{
    return type->kind == TYPE_ENUM && type->record->is_scoped;
}

static bool accepts(Operator op, const Type *type)
{
    return type_has_scalars(type) &&
           (operators[op].operands != WORKS_ON_INTEGERS || !scalar_info[type->scalar].is_float);
}

static ScalarKind operating_scalar(Operator op, ScalarKind common)
{
    if (operators[op].operands == WORKS_ON_BOOLS)
        return SCALAR_BOOL;
    return common == SCALAR_BOOL && operators[op].operands != WORKS_ON_ANY ? SCALAR_INT : common;
}

/* A buffer pointer is an operand of the logical operators as a bool. */
static Expr *logical_operand(Sema *sema, Operator op, Expr *operand)
{
    bool is_tested = operators[op].operands == WORKS_ON_BOOLS &&
                     type_is_object_of(operand->type, CLASS_BUFFER_POINTER);
    return is_tested ? sema_condition(sema, operand) : operand;
}

/* Unary operators. */

static Expr *unary_node(Sema *sema, SourceLoc loc, Operator op, Expr *operand)
{
    Expr *expr = expr_new(sema->arena, EXPR_UNARY, loc, operand->type);
    expr->op = (uint8_t)op;
    expr->flags =
        op == OPERATOR_PRE_INCREMENT || op == OPERATOR_PRE_DECREMENT ? EXPR_PLACE_FLAGS : 0;
    expr->operand = operand;
    return sema_fold(sema, expr);
}

Expr *sema_unary(Sema *sema, SourceLoc loc, Operator op, Expr *operand)
{
    if (expr_is_error(operand))
        return operand;
    operand = logical_operand(sema, op, operand);
    const Type *type = operand->type;
    bool steps = op >= OPERATOR_PRE_INCREMENT;
    if (!accepts(op, type) || is_scoped_enum(type) ||
        (steps && (type->kind == TYPE_ENUM || type->scalar == SCALAR_BOOL)))
        return sema_error(sema, loc, "operator '%s' cannot be applied to '%s'",
                          operators[op].spelling, sema_type_name(sema, type));
    if (steps) {
        operand = sema_cast_as_place(operand);
        return sema_require_writable(sema, operand) ? unary_node(sema, loc, op, operand)
                                                    : sema_poison(sema, loc);
    }
    operand = sema_convert_scalars(sema, operand, operating_scalar(op, type->scalar));
    Expr *result = unary_node(sema, loc, op, operand);
    return type->kind == TYPE_ENUM && op == OPERATOR_BIT_NOT ? sema_cast(sema, loc, type, result)
                                                             : result;
}

/* Binary operators. */

/* The left operand alone gives a shift its type, unless it has none yet. */
static ScalarKind shift_scalar(Sema *sema, SourceLoc loc, ScalarKind left, ScalarKind right)
{
    if (left != SCALAR_LITERAL_INT || right == SCALAR_LITERAL_INT)
        return left;
    report_warning(sema->compilation, WARNING_AMBIGUOUS_SHIFT, loc,
                   "ambiguous type for bit shift; give the literal a suffix, such as 'u'");
    return right == SCALAR_UINT ? SCALAR_UINT : SCALAR_INT;
}

/* The type that both operands take; null, with an error, if there is none. */
static const Type *operating_type(Sema *sema, SourceLoc loc, Operator op, const Type *left,
                                  const Type *right)
{
    bool mixes_enum = left != right && (is_scoped_enum(left) || is_scoped_enum(right));
    const Type *common = NULL;
    if (accepts(op, left) && accepts(op, right) && !mixes_enum)
        common = left == right ? left : sema_common_type(sema, left, right);
    if (!common) {
        sema_error(sema, loc, "operator '%s' cannot be applied to '%s' and '%s'",
                   operators[op].spelling, sema_type_name(sema, left), sema_type_name(sema, right));
        return NULL;
    }
    ScalarKind scalar =
        is_shift(op) ? shift_scalar(sema, loc, left->scalar, right->scalar) : common->scalar;
    return type_with_scalar(sema->types, common, operating_scalar(op, scalar));
}

static Expr *convert_operand(Sema *sema, Expr *operand, const Type *type, bool warns)
{
    if (operand->type->kind == TYPE_ENUM)
        operand = sema_convert_scalars(sema, operand, type->scalar);
    return warns ? sema_convert(sema, operand, type) : sema_convert_quietly(sema, operand, type);
}

static Expr *compare_aggregates(Sema *sema, SourceLoc loc, Operator op, Expr *left, Expr *right)
{
    Exprs lefts = {0}, rights = {0};
    if (!sema_scatter(sema, left, UINT32_MAX, &lefts) ||
        !sema_scatter(sema, right, UINT32_MAX, &rights))
        return sema_poison(sema, loc);
    Operator joint = op == OPERATOR_EQUAL ? OPERATOR_LOGICAL_AND : OPERATOR_LOGICAL_OR;
    Expr *result = sema_integer(sema, loc, SCALAR_BOOL, op == OPERATOR_EQUAL);
    VEC_EACH (i, lefts) {
        Expr *one = sema_binary(sema, loc, op, lefts.items[i], rights.items[i]);
        result = i ? sema_binary(sema, loc, joint, result, one) : one;
    }
    return result;
}

static Expr *short_circuit(Sema *sema, Expr *expr, const Type *operand_type)
{
    if (operand_type->components > 1)
        return sema_error(
            sema, expr->loc, "the operands of '%s' must be scalars in HLSL 2021; use '%s' for '%s'",
            operators[expr->op].spelling, expr->op == OPERATOR_LOGICAL_AND ? "and" : "or",
            sema_type_name(sema, operand_type));
    expr->flags = EXPR_SHORT_CIRCUITS;
    return sema_fold(sema, expr);
}

/* A comparison's result says nothing of its operands' type, so they settle here. */
static void settle_compared(Sema *sema, Expr **left, Expr **right)
{
    if (scalar_is_literal((*left)->type->scalar) && scalar_is_literal((*right)->type->scalar) &&
        ((*left)->kind != EXPR_CONSTANT || (*right)->kind != EXPR_CONSTANT)) {
        *left = sema_settle(sema, *left);
        *right = sema_settle(sema, *right);
    }
}

static Expr *binary_node(Sema *sema, SourceLoc loc, Operator op, Expr *left, Expr *right)
{
    const Type *type = left->type;
    if (operator_compares(op))
        type = type_with_scalar(sema->types, type, SCALAR_BOOL);
    return expr_pair(sema->arena, EXPR_BINARY, op, loc, type, left, right);
}

/* The commonest case: the operator works in the type that its operand already has. */
static bool needs_no_conversion(Operator op, const Type *type)
{
    return type_is_numeric(type) && type->scalar != SCALAR_BOOL &&
           !scalar_is_literal(type->scalar) && operators[op].operands != WORKS_ON_BOOLS &&
           accepts(op, type);
}

Expr *sema_binary(Sema *sema, SourceLoc loc, Operator op, Expr *left, Expr *right)
{
    if (left->type == right->type && needs_no_conversion(op, left->type))
        return sema_fold(sema, binary_node(sema, loc, op, left, right));
    if (expr_is_error(left) || expr_is_error(right))
        return sema_poison(sema, loc);
    if (operators[op].operands == WORKS_ON_ANY && type_is_aggregate(left->type) &&
        left->type == right->type && sema->rules->compares_aggregates)
        return compare_aggregates(sema, loc, op, left, right);
    if (operator_compares(op))
        settle_compared(sema, &left, &right);
    left = logical_operand(sema, op, left);
    right = logical_operand(sema, op, right);

    const Type *shared = left->type == right->type ? left->type : NULL;
    const Type *type = operating_type(sema, loc, op, left->type, right->type);
    if (!type)
        return sema_poison(sema, loc);
    left = convert_operand(sema, left, type, true);
    right = convert_operand(sema, right, type, !is_shift(op));
    if (expr_is_error(left) || expr_is_error(right))
        return sema_poison(sema, loc);
    Expr *expr = binary_node(sema, loc, op, left, right);
    if (operators[op].operands == WORKS_ON_BOOLS && sema_is_at_least(sema, 2021))
        return short_circuit(sema, expr, type);
    expr = sema_fold(sema, expr);
    bool stays_enum = shared && shared->kind == TYPE_ENUM && op < OPERATOR_LOGICAL_AND;
    return stays_enum ? sema_cast(sema, loc, shared, expr) : expr;
}

/* Assignments. */

static const Type *compound_type(Sema *sema, SourceLoc loc, Operator op, const Type *left,
                                 const Type *right)
{
    const Type *type = operating_type(sema, loc, op, left, right);
    if (!type)
        return NULL;
    bool may_narrow = operators[op].wraps && scalar_info[left->scalar].is_integer &&
                      scalar_info[type->scalar].is_integer;
    return type_with_scalar(sema->types, left, may_narrow ? left->scalar : type->scalar);
}

Expr *sema_assign(Sema *sema, SourceLoc loc, Operator op, Expr *left, Expr *right)
{
    if (expr_is_error(left) || expr_is_error(right))
        return sema_poison(sema, loc);
    left = sema_cast_as_place(left);
    if (!sema_require_writable(sema, left))
        return sema_poison(sema, loc);
    if (op == OPERATOR_NONE) {
        right = sema_convert(sema, right, left->type);
    } else {
        const Type *type = compound_type(sema, loc, op, left->type, right->type);
        right = type ? convert_operand(sema, right, type, !is_shift(op)) : sema_poison(sema, loc);
    }
    if (expr_is_error(right))
        return right;
    Expr *expr = expr_pair(sema->arena, EXPR_ASSIGN, op, loc, left->type, left, right);
    expr->flags = EXPR_PLACE_FLAGS;
    return expr;
}

/* The conditional and comma operators. */

static const Type *choice_type(Sema *sema, const Type *left, const Type *right)
{
    if (left == right)
        return left;
    if (type_has_scalars(left))
        return sema_common_type(sema, left, right);
    if (sema_route(sema, right, left, false))
        return left;
    return sema_route(sema, left, right, false) ? right : NULL;
}

/* The type of a choice that is made for each component; null if the shapes do not meet. */
static const Type *componentwise_type(Sema *sema, const Type *condition, const Type *type)
{
    const Type *shape = sema_common_type(sema, type, condition);
    return shape ? type_with_scalar(sema->types, shape, type->scalar) : NULL;
}

Expr *sema_conditional(Sema *sema, SourceLoc loc, Expr *condition, Expr *if_true, Expr *if_false)
{
    if (expr_is_error(condition) || expr_is_error(if_true) || expr_is_error(if_false))
        return sema_poison(sema, loc);
    bool short_circuits = sema_is_at_least(sema, 2021);
    bool is_componentwise = type_is_numeric(condition->type) && condition->type->components > 1;
    if (is_componentwise && short_circuits)
        return sema_error(sema, loc,
                          "the condition of '?:' must be a scalar in HLSL 2021; use 'select' for "
                          "'%s'",
                          sema_type_name(sema, condition->type));
    const Type *type = choice_type(sema, if_true->type, if_false->type);
    if (type && is_componentwise)
        type = componentwise_type(sema, condition->type, type);
    if (!type)
        return sema_error(sema, loc, "'?:' cannot choose between '%s' and '%s' by '%s'",
                          sema_type_name(sema, if_true->type), sema_type_name(sema, if_false->type),
                          sema_type_name(sema, condition->type));

    Expr *expr = expr_new(sema->arena, EXPR_CONDITIONAL, loc, type);
    expr->flags = short_circuits ? EXPR_SHORT_CIRCUITS : 0;
    expr->choice.condition =
        is_componentwise
            ? sema_convert(sema, condition, type_with_scalar(sema->types, type, SCALAR_BOOL))
            : sema_condition(sema, condition);
    expr->choice.if_true = sema_convert(sema, if_true, type);
    expr->choice.if_false = sema_convert(sema, if_false, type);
    for (uint32_t i = 0; i < expr_child_count(expr); i++) {
        if (expr_is_error(expr_child(expr, i)))
            return sema_poison(sema, loc);
    }
    return sema_fold(sema, expr);
}

Expr *sema_comma(Sema *sema, SourceLoc loc, Expr *left, Expr *right)
{
    left = sema_settle(sema, left);
    if (right->kind == EXPR_INITIALIZER_LIST)
        right = sema_settle(sema, right);
    if (expr_is_error(left) || expr_is_error(right))
        return sema_poison(sema, loc);
    Expr *expr = expr_pair(sema->arena, EXPR_COMMA, OPERATOR_NONE, loc, right->type, left, right);
    expr->flags = right->flags & EXPR_PLACE_FLAGS;
    return expr;
}
