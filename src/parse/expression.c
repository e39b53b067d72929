/* Operators, by precedence climbing. Chains that lean left, such as `a + b + c`, take no stack. */
#include "parse/grammar.h"

enum { PRECEDENCE_ASSIGNMENT = 1, PRECEDENCE_LOWEST_BINARY };

static const struct {
    uint8_t precedence;             /* 0 if it does not stand between operands. */
    uint8_t infix, prefix, postfix; /* Operator */
} operators[TOKEN_KIND_COUNT] = {
    [TOKEN_EQUAL] = {1, OPERATOR_NONE, 0, 0},
    [TOKEN_PLUS_EQUAL] = {1, OPERATOR_ADD, 0, 0},
    [TOKEN_MINUS_EQUAL] = {1, OPERATOR_SUBTRACT, 0, 0},
    [TOKEN_STAR_EQUAL] = {1, OPERATOR_MULTIPLY, 0, 0},
    [TOKEN_SLASH_EQUAL] = {1, OPERATOR_DIVIDE, 0, 0},
    [TOKEN_PERCENT_EQUAL] = {1, OPERATOR_REMAINDER, 0, 0},
    [TOKEN_AMP_EQUAL] = {1, OPERATOR_BIT_AND, 0, 0},
    [TOKEN_PIPE_EQUAL] = {1, OPERATOR_BIT_OR, 0, 0},
    [TOKEN_CARET_EQUAL] = {1, OPERATOR_BIT_XOR, 0, 0},
    [TOKEN_SHIFT_LEFT_EQUAL] = {1, OPERATOR_SHIFT_LEFT, 0, 0},
    [TOKEN_SHIFT_RIGHT_EQUAL] = {1, OPERATOR_SHIFT_RIGHT, 0, 0},
    [TOKEN_PIPE_PIPE] = {2, OPERATOR_LOGICAL_OR, 0, 0},
    [TOKEN_AMP_AMP] = {3, OPERATOR_LOGICAL_AND, 0, 0},
    [TOKEN_PIPE] = {4, OPERATOR_BIT_OR, 0, 0},
    [TOKEN_CARET] = {5, OPERATOR_BIT_XOR, 0, 0},
    [TOKEN_AMP] = {6, OPERATOR_BIT_AND, 0, 0},
    [TOKEN_EQUAL_EQUAL] = {7, OPERATOR_EQUAL, 0, 0},
    [TOKEN_BANG_EQUAL] = {7, OPERATOR_NOT_EQUAL, 0, 0},
    [TOKEN_LESS] = {8, OPERATOR_LESS, 0, 0},
    [TOKEN_GREATER] = {8, OPERATOR_GREATER, 0, 0},
    [TOKEN_LESS_EQUAL] = {8, OPERATOR_LESS_EQUAL, 0, 0},
    [TOKEN_GREATER_EQUAL] = {8, OPERATOR_GREATER_EQUAL, 0, 0},
    [TOKEN_SHIFT_LEFT] = {9, OPERATOR_SHIFT_LEFT, 0, 0},
    [TOKEN_SHIFT_RIGHT] = {9, OPERATOR_SHIFT_RIGHT, 0, 0},
    [TOKEN_PLUS] = {10, OPERATOR_ADD, OPERATOR_PLUS, 0},
    [TOKEN_MINUS] = {10, OPERATOR_SUBTRACT, OPERATOR_NEGATE, 0},
    [TOKEN_STAR] = {11, OPERATOR_MULTIPLY, 0, 0},
    [TOKEN_SLASH] = {11, OPERATOR_DIVIDE, 0, 0},
    [TOKEN_PERCENT] = {11, OPERATOR_REMAINDER, 0, 0},
    [TOKEN_BANG] = {0, 0, OPERATOR_LOGICAL_NOT, 0},
    [TOKEN_TILDE] = {0, 0, OPERATOR_BIT_NOT, 0},
    [TOKEN_PLUS_PLUS] = {0, 0, OPERATOR_PRE_INCREMENT, OPERATOR_POST_INCREMENT},
    [TOKEN_MINUS_MINUS] = {0, 0, OPERATOR_PRE_DECREMENT, OPERATOR_POST_DECREMENT},
};

/* The call of the user's own operator, or null. `right` is null if there is one operand. */
static Expr *call_operator_token(Parser *parser, const Token *token, Expr *left, Expr *right)
{
    ExprList arguments = {0};
    if (right) {
        arguments = (ExprList){ARENA_NEW(parser->arena, Expr *), 1};
        arguments.items[0] = right;
    }
    return call_operator(parser, token->loc, operator_name(parser, (TokenKind)token->kind), left,
                         arguments);
}

static inline Expr *overloaded(Parser *parser, const Token *token, Expr *left, Expr *right)
{
    bool is_possible = left->type->kind == TYPE_STRUCT || parser->has_free_operators;
    return is_possible ? call_operator_token(parser, token, left, right) : NULL;
}

static Expr *parse_subscript(Parser *parser, Expr *base)
{
    const Token *open = advance(parser);
    Expr *index = parse_enclosed_expression(parser, TOKEN_RIGHT_BRACKET);
    Expr *call = overloaded(parser, open, base, index);
    return call ? call : sema_index(&parser->sema, open->loc, base, index);
}

static Expr *parse_object_call(Parser *parser, Expr *object)
{
    SourceLoc loc = advance(parser)->loc;
    ExprList arguments = parse_expression_list(parser, TOKEN_RIGHT_PAREN);
    if (expr_is_error(object))
        return object;
    Expr *call =
        call_operator(parser, loc, operator_name(parser, TOKEN_LEFT_PAREN), object, arguments);
    return call ? call
                : sema_error(&parser->sema, loc, "a value of type '%s' cannot be called",
                             type_name(parser->arena, object->type));
}

static Expr *parse_postfix(Parser *parser, Expr *expr)
{
    /* Later stages recurse along a chain of postfix operators. */
    uint32_t depth = parser->compilation->depth;
    for (;; nesting_enter(parser->compilation, expr->loc)) {
        const Token *token = parser->token;
        if (accept(parser, TOKEN_DOT))
            expr = parse_member(parser, expr);
        else if (token->kind == TOKEN_LEFT_BRACKET)
            expr = parse_subscript(parser, expr);
        else if (token->kind == TOKEN_LEFT_PAREN)
            expr = parse_object_call(parser, expr);
        else if (operators[token->kind].postfix)
            expr = sema_unary(&parser->sema, advance(parser)->loc,
                              (Operator)operators[token->kind].postfix, expr);
        else
            break;
    }
    parser->compilation->depth = depth;
    return expr;
}

/* Reads `(type)` and gives the type, or reads nothing and gives null. */
static const Type *parse_cast_type(Parser *parser)
{
    const Token *open = advance(parser);
    if (peek(parser)->kind != TOKEN_LEFT_PAREN && at_type(parser)) {
        const Type *type = parse_type(parser).type;
        if (!at(parser, TOKEN_LEFT_PAREN)) {
            expect(parser, TOKEN_RIGHT_PAREN);
            type_instantiate(parser, type, open->loc);
            return type;
        }
        replay_count_step(parser);
    }
    parser->token = open;
    return NULL;
}

static Expr *parse_nested(Parser *parser, Expr *(*rule)(Parser *))
{
    nesting_enter(parser->compilation, parser->token->loc);
    Expr *expr = rule(parser);
    nesting_leave(parser->compilation);
    return expr;
}

static Expr *parse_prefixed(Parser *parser)
{
    const Token *token = parser->token;
    if (operators[token->kind].prefix) {
        advance(parser);
        Expr *operand = parse_nested(parser, parse_unary);
        Expr *call = overloaded(parser, token, operand, NULL);
        return call ? call
                    : sema_unary(&parser->sema, token->loc, (Operator)operators[token->kind].prefix,
                                 operand);
    }
    const Type *type = token->kind == TOKEN_LEFT_PAREN ? parse_cast_type(parser) : NULL;
    if (type)
        return sema_cast(&parser->sema, token->loc, type, parse_nested(parser, parse_unary));
    return parse_postfix(parser, parse_primary(parser));
}

Expr *parse_unary(Parser *parser)
{
    if (!at(parser, TOKEN_NAME) && !at(parser, TOKEN_NUMBER))
        return parse_prefixed(parser);
    Expr *expr = parse_primary(parser);
    bool continues = at(parser, TOKEN_DOT) || at(parser, TOKEN_LEFT_BRACKET) ||
                     at(parser, TOKEN_LEFT_PAREN) || operators[parser->token->kind].postfix;
    return continues ? parse_postfix(parser, expr) : expr;
}

static uint32_t precedence_at(const Parser *parser)
{
    return parser->in_angles && at_closing_angle(parser)
               ? 0
               : operators[parser->token->kind].precedence;
}

/* The operators after `left` that bind at least as tightly as `least_precedence`. */
static Expr *parse_binary(Parser *parser, Expr *left, uint32_t least_precedence)
{
    for (uint32_t precedence; (precedence = precedence_at(parser)) >= least_precedence;) {
        const Token *token = parser->token++;
        Expr *right = parse_unary(parser);
        if (precedence_at(parser) > precedence) {
            nesting_enter(parser->compilation, token->loc);
            right = parse_binary(parser, right, precedence + 1);
            nesting_leave(parser->compilation);
        }
        Expr *call = overloaded(parser, token, left, right);
        left = call ? call
                    : sema_binary(&parser->sema, token->loc, (Operator)operators[token->kind].infix,
                                  left, right);
    }
    return left;
}

static Expr *parse_choices(Parser *parser, Expr *condition)
{
    SourceLoc loc = advance(parser)->loc;
    Expr *if_true = parse_enclosed_expression(parser, TOKEN_COLON);
    Expr *if_false = parse_nested(parser, parse_assignment);
    return sema_conditional(&parser->sema, loc, condition, if_true, if_false);
}

static inline Expr *parse_operators(Parser *parser)
{
    Expr *expr = parse_unary(parser);
    if (operators[parser->token->kind].precedence >= PRECEDENCE_LOWEST_BINARY)
        expr = parse_binary(parser, expr, PRECEDENCE_LOWEST_BINARY);
    return at(parser, TOKEN_QUESTION) ? parse_choices(parser, expr) : expr;
}

Expr *parse_conditional(Parser *parser)
{
    return parse_operators(parser);
}

static Expr *parse_assigned_value(Parser *parser, Expr *left)
{
    const Token *token = advance(parser);
    Operator op = (Operator)operators[token->kind].infix;
    Expr *right = parse_nested(parser, op ? parse_assignment : parse_initializer);
    Expr *call = op ? overloaded(parser, token, left, right) : NULL;
    if (right->kind == EXPR_INITIALIZER_LIST)
        right = sema_initialize(&parser->sema, left->type, right);
    return call ? call : sema_assign(&parser->sema, token->loc, op, left, right);
}

Expr *parse_assignment(Parser *parser)
{
    Expr *left = parse_operators(parser);
    bool is_assigned = operators[parser->token->kind].precedence == PRECEDENCE_ASSIGNMENT;
    return is_assigned ? parse_assigned_value(parser, left) : left;
}

Expr *parse_expression(Parser *parser)
{
    Expr *expr = parse_assignment(parser);
    while (at(parser, TOKEN_COMMA)) {
        SourceLoc loc = advance(parser)->loc;
        expr = sema_comma(&parser->sema, loc, expr, parse_assignment(parser));
    }
    return expr;
}

Expr *parse_enclosed_expression(Parser *parser, TokenKind closer)
{
    bool was_in_angles = parser->in_angles;
    parser->in_angles = false;
    Expr *expr = parse_nested(parser, parse_expression);
    parser->in_angles = was_in_angles;
    expect(parser, closer);
    return expr;
}

Expr *parse_initializer(Parser *parser)
{
    if (!at(parser, TOKEN_LEFT_BRACE))
        return parse_assignment(parser);
    Expr *list = expr_new(parser->arena, EXPR_INITIALIZER_LIST, advance(parser)->loc,
                          parser->types->void_type);
    list->call.arguments = parse_expression_list(parser, TOKEN_RIGHT_BRACE);
    return list;
}

ExprList parse_expression_list(Parser *parser, TokenKind closer)
{
    bool was_in_angles = parser->in_angles;
    bool is_braced = closer == TOKEN_RIGHT_BRACE;
    uint32_t first = parser->operands.count;
    parser->in_angles = false;
    nesting_enter(parser->compilation, parser->token->loc);
    for (bool has_more = !at(parser, closer); has_more;) {
        Expr *item =
            (is_braced || parser->rules->has_list_arguments) && at(parser, TOKEN_LEFT_BRACE)
                ? parse_initializer(parser)
                : parse_assignment(parser);
        VEC_PUSH(parser->arena, parser->operands, item);
        has_more = accept(parser, TOKEN_COMMA) && !(is_braced && at(parser, closer));
    }
    nesting_leave(parser->compilation);
    parser->in_angles = was_in_angles;
    expect(parser, closer);

    ExprList list = {.count = parser->operands.count - first};
    list.items = ARENA_ARRAY(parser->arena, Expr *, list.count);
    for (uint32_t i = 0; i < list.count; i++)
        list.items[i] = parser->operands.items[first + i];
    parser->operands.count = first;
    return list;
}

Expr *parse_unevaluated(Parser *parser, Expr *(*rule)(Parser *))
{
    bool was_unevaluated = parser->is_unevaluated;
    parser->is_unevaluated = true;
    Expr *expr = parse_nested(parser, rule);
    parser->is_unevaluated = was_unevaluated;
    return sema_settle(&parser->sema, expr);
}

Expr *parse_constant_expression(Parser *parser)
{
    bool was_in_angles = parser->in_angles;
    parser->in_angles = false;
    Expr *expr = parse_nested(parser, parse_conditional);
    parser->in_angles = was_in_angles;
    return expr;
}

bool parse_integer(Parser *parser, const char *what, int64_t *value)
{
    Expr *expr = parse_constant_expression(parser);
    if (expr->kind == EXPR_VARIABLE &&
        attribute_find(expr->variable->attributes, ATTRIBUTE_CONSTANT_ID))
        expr = sema_error(&parser->sema, expr->loc, "a specialisation constant cannot be %s", what);
    return sema_require_integer(&parser->sema, expr, what, value);
}
