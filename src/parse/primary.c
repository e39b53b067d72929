/* Operands: literals, names, constructors, parentheses and `sizeof`. */
#include "link/layout.h"
#include "parse/template.h"
#include "sema/intrinsic.h"

Expr *string_new(Parser *parser, SourceLoc loc, const char *text)
{
    Expr *expr = expr_new(parser->arena, EXPR_STRING, loc, parser->types->string);
    expr->string = text;
    return expr;
}

static Expr *parse_string(Parser *parser)
{
    SourceLoc loc = parser->token->loc;
    Text text = {.arena = parser->arena};
    while (at(parser, TOKEN_STRING)) {
        const Token *token = advance(parser);
        sema_string_text(&text, token->text, token->length);
    }
    return string_new(parser, loc, text_string(&text));
}

static const Type *parse_sizeof_operand(Parser *parser)
{
    const Token *start = parser->token;
    if (accept(parser, TOKEN_LEFT_PAREN) && at_type(parser)) {
        const Type *type = parse_type(parser).type;
        if (accept(parser, TOKEN_RIGHT_PAREN) || parser->failed_at)
            return type;
        replay_count_step(parser);
    }
    parser->token = start;
    return parse_unevaluated(parser, parse_unary)->type;
}

static Expr *parse_sizeof(Parser *parser)
{
    SourceLoc loc = advance(parser)->loc;
    const Type *type = type_require_complete(parser, parse_sizeof_operand(parser), loc);
    if (type->kind == TYPE_ERROR)
        return sema_poison(&parser->sema, loc);
    if (type->flags & (TYPE_HOLDS_RESOURCE | TYPE_HOLDS_RAY_QUERY | TYPE_HOLDS_SPECIALISED_ARRAY) ||
        type->kind == TYPE_STRING || type_is_unsized_array(type))
        return sema_error(&parser->sema, loc, "'%s' has no size", type_name(parser->arena, type));
    TypeLayout layout = layout_of(parser->sema.tree, type, LAYOUT_SCALAR, MAJOR_COLUMN);
    /* As in C, a struct ends with the padding that an array of it needs. */
    uint64_t size = layout.size;
    if (layout.alignment)
        size += (layout.alignment - size % layout.alignment) % layout.alignment;
    return sema_integer(&parser->sema, loc, SCALAR_UINT, size);
}

/* The cursor is after the type. */
static Expr *parse_constructor(Parser *parser, const Type *type, SourceLoc loc)
{
    type = parse_dimensions(parser, type);
    type_instantiate(parser, type, loc);
    if (!accept(parser, TOKEN_LEFT_PAREN)) {
        if (type->kind == TYPE_ERROR)
            syntax_abandon(parser);
        syntax_error(parser, loc, "expected a value, not the type '%s'",
                     type_name(parser->arena, type));
        return sema_poison(&parser->sema, loc);
    }
    ExprList arguments = parse_expression_list(parser, TOKEN_RIGHT_PAREN);
    return parser->failed_at ? sema_poison(&parser->sema, loc)
                             : sema_construct(&parser->sema, loc, type, arguments);
}

/* What a name means that nothing declares. */
static Expr *parse_undeclared(Parser *parser, const Reference *reference)
{
    if (at(parser, TOKEN_LEFT_PAREN))
        return parse_call(parser, reference, NULL);
    bool is_global = !reference->qualifier || reference->qualifier == parser->file_scope;
    Expr *value =
        is_global ? sema_builtin_value(&parser->sema, reference->loc, reference->name) : NULL;
    if (value)
        return value;
    const Token *after =
        at(parser, TOKEN_LESS) ? after_template_arguments(parser, parser->token) : NULL;
    if (after && after->kind == TOKEN_LEFT_PAREN)
        return parse_call(parser, reference, NULL);
    report_unknown_name(parser, reference, "identifier");
    return sema_poison(&parser->sema, reference->loc);
}

static bool is_callable(const Symbol *symbol)
{
    bool has_type = symbol->kind == SYMBOL_VARIABLE || symbol->kind == SYMBOL_FIELD;
    return !has_type || !symbol->variable->type || symbol->variable->type->kind == TYPE_STRUCT ||
           symbol->variable->type->kind == TYPE_ERROR;
}

static Expr *parse_name(Parser *parser)
{
    const Token *start = parser->token;
    Reference reference;
    parse_reference(parser, &reference, FIND_ANY);
    if (reference.is_error)
        return sema_poison(&parser->sema, reference.loc);
    /* In `float length = length(v)`, only the function can be called. */
    if (reference.symbol && at(parser, TOKEN_LEFT_PAREN) && !is_callable(reference.symbol)) {
        parser->token = start;
        parse_reference(parser, &reference, FIND_FUNCTIONS);
    }
    if (reference.type.type)
        return parse_constructor(parser, reference.type.type, reference.loc);
    if (!reference.symbol)
        return parse_undeclared(parser, &reference);
    return reference.symbol->kind == SYMBOL_FUNCTIONS ? parse_call(parser, &reference, NULL)
                                                      : symbol_value(parser, &reference, NULL);
}

/* The usual operands, a plain variable and a plain call, skip the general rule for names. */
static Expr *parse_identifier(Parser *parser)
{
    const Token *token = parser->token;
    if (token[1].kind == TOKEN_COLON_COLON)
        return parse_name(parser);
    Symbol *symbol = scope_lookup(parser, token->name, FIND_ANY);
    bool is_called = token[1].kind == TOKEN_LEFT_PAREN;
    if (symbol && symbol->kind == SYMBOL_VARIABLE && !is_called)
        return variable_value(parser, advance(parser)->loc, symbol);
    if (!is_called || (symbol ? symbol->kind != SYMBOL_FUNCTIONS : !intrinsic_exists(token->name)))
        return parse_name(parser);
    Reference callee = {.name = token->name, .loc = advance(parser)->loc, .symbol = symbol};
    return parse_call(parser, &callee, NULL);
}

static Expr *parse_this(Parser *parser)
{
    SourceLoc loc = advance(parser)->loc;
    Expr *object = member_this(parser, loc);
    return object ? object
                  : sema_error(&parser->sema, loc,
                               "'this' exists only in a method that is not static");
}

static Expr *fail_expression(Parser *parser)
{
    SourceLoc loc = parser->token->loc;
    syntax_error_expected(parser, "an expression");
    return sema_poison(&parser->sema, loc);
}

static Expr *parse_word(Parser *parser)
{
    const Token *token = parser->token;
    Word word = token_word(token);
    if (word >= WORD_NUMERIC && !parser->has_hidden_builtins)
        return parse_constructor(
            parser, parse_builtin_type(parser, advance(parser)->name, token->loc).type, token->loc);
    if (word >= WORD_FIRST_TYPE || scope_lookup(parser, token->name, FIND_ANY))
        return parse_name(parser);
    switch (word) {
    case WORD_TRUE:
    case WORD_FALSE:
        return sema_integer(&parser->sema, advance(parser)->loc, SCALAR_BOOL, word == WORD_TRUE);
    case WORD_THIS:
        return parse_this(parser);
    case WORD_SIZEOF:
        return parse_sizeof(parser);
    case WORD_UNSIGNED:
    case WORD_TYPENAME:
    case WORD_DECLTYPE:
    case WORD_SNORM:
    case WORD_UNORM:
        return parse_constructor(parser, parse_type(parser).type, token->loc);
    case WORD_CPLUSPLUS:
        syntax_error(parser, token->loc, "HLSL has no '%s'", token->name->text);
        return sema_poison(&parser->sema, token->loc);
    default:
        return word_is_reserved(word) ? fail_expression(parser) : parse_name(parser);
    }
}

Expr *parse_primary(Parser *parser)
{
    const Token *token = parser->token;
    switch (token->kind) {
    case TOKEN_NAME:
        return name_word(token->name) == WORD_NONE ? parse_identifier(parser) : parse_word(parser);
    case TOKEN_COLON_COLON:
        return parse_name(parser);
    case TOKEN_NUMBER:
        return sema_number(&parser->sema, advance(parser)->loc, token->text, token->length);
    case TOKEN_CHARACTER:
        return sema_character(&parser->sema, advance(parser)->loc, token->text, token->length);
    case TOKEN_STRING:
        return parse_string(parser);
    case TOKEN_LEFT_PAREN:
        advance(parser);
        return parse_enclosed_expression(parser, TOKEN_RIGHT_PAREN);
    default:
        return fail_expression(parser);
    }
}
