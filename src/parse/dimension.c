/* The dimensions of arrays. A length is a constant, or arithmetic on specialisation constants. */
#include "parse/grammar.h"

static Expr *with_defaults(Parser *parser, Expr *expr, Map *known);

static Expr *variable_with_defaults(Parser *parser, Expr *use, Map *known)
{
    const Variable *variable = use->variable;
    bool is_fixed = attribute_find(variable->attributes, ATTRIBUTE_CONSTANT_ID) ||
                    (variable->qualifiers & QUALIFIER_CONST &&
                     (variable->kind == VARIABLE_LOCAL || variable->kind == VARIABLE_STATIC));
    if (!is_fixed || !variable->initializer)
        return use;
    Expr *value = map_get(known, pointer_key(variable));
    if (!value) {
        value = with_defaults(parser, variable->initializer, known);
        map_put(parser->arena, known, pointer_key(variable), value);
    }
    return value;
}

/* Folds `expr` as if each specialisation constant had its default. `known` holds the variables that
 * have been folded. */
static Expr *with_defaults(Parser *parser, Expr *expr, Map *known)
{
    Sema *sema = &parser->sema;
    nesting_enter(parser->compilation, expr->loc);
    if (expr->kind == EXPR_VARIABLE) {
        expr = variable_with_defaults(parser, expr, known);
    } else if (expr->kind == EXPR_CONVERT) {
        expr = sema_cast(sema, expr->loc, expr->type, with_defaults(parser, expr->operand, known));
    } else if (expr->kind == EXPR_BINARY) {
        Expr *left = with_defaults(parser, expr->left, known);
        Expr *right = with_defaults(parser, expr->right, known);
        expr = sema_binary(sema, expr->loc, expr->op, left, right);
    }
    nesting_leave(parser->compilation);
    return expr;
}

/* Sets the length of `array`, unless it is written `[]`. Returns false after an error. */
static bool parse_length(Parser *parser, Type *array)
{
    SourceLoc loc = advance(parser)->loc;
    int64_t length = 0;
    bool is_valid = true;
    if (!at(parser, TOKEN_RIGHT_BRACKET)) {
        Expr *size = parse_constant_expression(parser);
        if (size->kind != EXPR_CONSTANT) {
            array->specialised_length = size;
            size = with_defaults(parser, size, &(Map){0});
        }
        is_valid = sema_require_integer(&parser->sema, size, "an array's size", &length);
        if (is_valid && (length <= 0 || length > UINT32_MAX)) {
            report_error(parser->compilation, loc, "an array's size must be from 1 to %u, not %lld",
                         UINT32_MAX, (long long)length);
            is_valid = false;
        }
    }
    expect(parser, TOKEN_RIGHT_BRACKET);
    array->length = (uint32_t)length;
    return is_valid;
}

uint32_t type_depth(const Type *type)
{
    uint32_t depth = 0;
    for (; type->element && !type_is_object_of(type, CLASS_BUFFER_POINTER); type = type->element)
        depth++;
    return type->kind == TYPE_STRUCT && type->record->scope ? depth + type->record->scope->depth
                                                            : depth;
}

void type_check_depth(Parser *parser, uint32_t depth, SourceLoc loc)
{
    if (depth > MAX_TYPE_DEPTH)
        report_fatal(parser->compilation, loc,
                     "structs and arrays nest deeper than the limit of %d", MAX_TYPE_DEPTH);
}

const Type *parse_dimensions(Parser *parser, const Type *element)
{
    if (!at(parser, TOKEN_LEFT_BRACKET) || at_double_bracket(parser))
        return element;
    SourceLoc loc = parser->token->loc;
    Type array = {.kind = TYPE_ARRAY};
    bool is_valid = parse_length(parser, &array);
    nesting_enter(parser->compilation, loc);
    element = type_require_complete(parser, parse_dimensions(parser, element), loc);
    nesting_leave(parser->compilation);
    if (!is_valid || element->kind == TYPE_ERROR)
        return parser->types->error;
    if (type_is_unsized_array(element)) {
        report_error(parser->compilation, loc, "only an array's first dimension may be unsized");
        return parser->types->error;
    }
    type_check_depth(parser, type_depth(element) + 1, loc);
    return type_array_like(parser->types, &array, element);
}
