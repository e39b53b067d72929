/* The parts of a declaration around its name: qualifiers, the type and any `Owner::`. */
#include "parse/template.h"

bool at_qualifier(Parser *parser)
{
    Word word = token_word(parser->token);
    if (!word_is_qualifier(word))
        return false;
    if (word_is_reserved(word))
        return true;
    /* `sample` and its like qualify only what follows them, and only if they name no type. */
    return peek(parser)->kind == TOKEN_NAME &&
           !scope_lookup(parser, parser->token->name, FIND_TYPES);
}

static bool at_layout(const Parser *parser)
{
    return token_word(parser->token) == WORD_LAYOUT && parser->rules->has_layout_qualifiers &&
           peek(parser)->kind == TOKEN_LEFT_PAREN;
}

static void parse_qualifiers(Parser *parser, Specifiers *specifiers)
{
    for (;;) {
        if (at_qualifier(parser))
            specifiers->qualifiers |= word_qualifiers(token_word(advance(parser)));
        else if (accept_word(parser, WORD_TYPEDEF))
            specifiers->is_typedef = true;
        else if (at_layout(parser))
            specifiers->attributes =
                attributes_join(parser, specifiers->attributes, parse_layout(parser));
        else if (at_double_bracket(parser))
            specifiers->attributes =
                attributes_join(parser, specifiers->attributes, parse_bracketed_attributes(parser));
        else
            return;
    }
}

static QualifiedType parse_named_type(Parser *parser)
{
    if (token_word(parser->token) >= WORD_NUMERIC && !parser->has_hidden_builtins) {
        const Token *token = advance(parser);
        return parse_builtin_type(parser, token->name, token->loc);
    }
    if (!at(parser, TOKEN_NAME) && !at(parser, TOKEN_COLON_COLON)) {
        syntax_error_expected(parser, "a type");
        return (QualifiedType){parser->types->error, 0};
    }
    Reference reference;
    parse_reference(parser, &reference, FIND_TYPES);
    if (reference.type.type)
        return reference.type;
    if (!reference.is_error)
        report_unknown_name(parser, &reference, "type");
    if (at(parser, TOKEN_LESS))
        skip_template_arguments(parser);
    return (QualifiedType){parser->types->error, 0};
}

static const Type *parse_unsigned(Parser *parser)
{
    SourceLoc loc = advance(parser)->loc;
    Word word = token_word(parser->token);
    if (word < WORD_NUMERIC && word != WORD_VECTOR && word != WORD_MATRIX)
        return type_scalar(parser->types, SCALAR_UINT);
    const Type *type = parse_named_type(parser).type;
    if (!type_is_numeric(type))
        return type;
    const ScalarInfo *info = &scalar_info[type->scalar];
    if (!info->is_integer) {
        report_error(parser->compilation, loc, "'%s' cannot be unsigned",
                     type_name(parser->arena, type));
        return type;
    }
    ScalarKind scalar = info->is_relaxed   ? SCALAR_MIN16UINT
                        : info->bits == 16 ? SCALAR_UINT16
                        : info->bits == 64 ? SCALAR_UINT64
                                           : SCALAR_UINT;
    return type_with_scalar(parser->types, type, scalar);
}

/* Reads `(name)` if the name is a variable or a field; else reads nothing and gives null. */
static const Variable *parse_declared_name(Parser *parser)
{
    if (peek(parser)->kind != TOKEN_NAME)
        return NULL;
    const Token *end = after_qualified_name(parser, peek(parser));
    if (!end || end->kind != TOKEN_RIGHT_PAREN)
        return NULL;
    Replay trial;
    Reference reference;
    replay_begin_trial(parser, &trial);
    advance(parser);
    parse_reference(parser, &reference, FIND_ANY);
    bool is_whole = parser->token == end;
    const Symbol *symbol = replay_end(parser, &trial) && is_whole ? reference.symbol : NULL;
    if (!symbol || symbol->kind > SYMBOL_FIELD || !symbol->variable->type)
        return NULL;
    parser->token = end + 1;
    return symbol->variable;
}

static QualifiedType parse_decltype(Parser *parser)
{
    advance(parser);
    if (!at(parser, TOKEN_LEFT_PAREN))
        expect(parser, TOKEN_LEFT_PAREN);
    const Variable *variable = parse_declared_name(parser);
    if (variable)
        return (QualifiedType){variable->type, variable->qualifiers & QUALIFIER_CONST};
    bool is_parenthesized = peek(parser)->kind == TOKEN_LEFT_PAREN;
    const Expr *expr = parse_unevaluated(parser, parse_primary);
    bool is_element =
        (expr->kind == EXPR_INDEX || expr->kind == EXPR_SWIZZLE) && expr->flags & EXPR_IS_LVALUE;
    bool is_named = expr->kind == EXPR_VARIABLE || expr->kind == EXPR_MEMBER;
    if (!is_element && !(is_named && is_parenthesized))
        return (QualifiedType){expr->type, 0};
    return (QualifiedType){expr->type, QUALIFIER_REFERENCE |
                                           (expr->flags & EXPR_IS_WRITABLE ? 0 : QUALIFIER_CONST)};
}

static QualifiedType parse_base_type(Parser *parser, const Specifiers *specifiers)
{
    Word word = token_word(parser->token);
    if (word < WORD_FIRST_TYPE && word > WORD_VOID &&
        scope_lookup(parser, parser->token->name, FIND_TYPES))
        word = WORD_NONE;
    switch (word) {
    case WORD_STRUCT:
    case WORD_CLASS:
    case WORD_INTERFACE:
    case WORD_ENUM: {
        nesting_enter(parser->compilation, parser->token->loc);
        const Type *type =
            word == WORD_ENUM ? parse_enum(parser) : parse_record(parser, specifiers->attributes);
        nesting_leave(parser->compilation);
        return (QualifiedType){type, 0};
    }
    case WORD_UNSIGNED:
        return (QualifiedType){parse_unsigned(parser), 0};
    case WORD_DECLTYPE:
        return parse_decltype(parser);
    case WORD_AUTO:
        advance(parser);
        return (QualifiedType){NULL, 0};
    case WORD_TYPENAME:
        advance(parser);
        return parse_named_type(parser);
    default:
        return parse_named_type(parser);
    }
}

static void check_qualifiers(Parser *parser, const Specifiers *specifiers)
{
    uint32_t qualifiers = specifiers->qualifiers;
    const Type *type = type_without_arrays(specifiers->type);
    const char *problem = NULL;
    if ((qualifiers & MAJORNESS_QUALIFIERS) == MAJORNESS_QUALIFIERS)
        problem = "a matrix cannot be both 'row_major' and 'column_major'";
    else if ((qualifiers & QUALIFIER_SNORM) && (qualifiers & QUALIFIER_UNORM))
        problem = "a type cannot be both 'snorm' and 'unorm'";
    else if ((qualifiers & (QUALIFIER_SNORM | QUALIFIER_UNORM)) && type_is_numeric(type) &&
             !scalar_info[type->scalar].is_float)
        problem = "'snorm' and 'unorm' apply only to floating-point types";
    if (problem)
        report_error(parser->compilation, specifiers->loc, "%s", problem);
}

static uint32_t pragma_majorness(const Token *token)
{
    return token->flags & TOKEN_PACK_ROW_MAJOR      ? QUALIFIER_ROW_MAJOR
           : token->flags & TOKEN_PACK_COLUMN_MAJOR ? QUALIFIER_COLUMN_MAJOR
                                                    : 0;
}

void parse_specifiers(Parser *parser, Specifiers *specifiers)
{
    const Token *start = parser->token;
    specifiers->loc = start->loc;
    parse_qualifiers(parser, specifiers);
    Word word = token_word(parser->token);
    if (word == WORD_CBUFFER || word == WORD_TBUFFER) {
        specifiers->is_block = true;
        return;
    }

    QualifiedType base = parse_base_type(parser, specifiers);
    specifiers->type = base.type;
    specifiers->has_default_element =
        word >= WORD_OBJECT && word < WORD_NUMERIC && token_word(parser->token - 1) == word;
    if (token_word(parser->token) != WORD_NONE)
        parse_qualifiers(parser, specifiers);
    if (!base.type)
        return;

    if (specifiers->qualifiers & MAJORNESS_QUALIFIERS)
        base.qualifiers &= ~(uint32_t)MAJORNESS_QUALIFIERS;
    specifiers->qualifiers |= base.qualifiers;
    if (specifiers->qualifiers)
        check_qualifiers(parser, specifiers);
    if (pragma_majorness(start) && !(specifiers->qualifiers & MAJORNESS_QUALIFIERS) &&
        type_without_arrays(base.type)->kind == TYPE_MATRIX)
        specifiers->qualifiers |= pragma_majorness(start);
}

void specifiers_require_type(Parser *parser, Specifiers *specifiers)
{
    if (specifiers->is_block)
        syntax_error_expected(parser, "a type");
    else if (!specifiers->type)
        report_error(parser->compilation, specifiers->loc,
                     "'auto' needs a variable with an initializer");
    if (!specifiers->type)
        specifiers->type = parser->types->error;
}

QualifiedType parse_type(Parser *parser)
{
    Specifiers specifiers = {0};
    parse_specifiers(parser, &specifiers);
    specifiers_require_type(parser, &specifiers);
    if (specifiers.qualifiers & QUALIFIER_REFERENCE && at(parser, TOKEN_LEFT_BRACKET))
        report_error(parser->compilation, specifiers.loc,
                     "an array's elements cannot be references");
    return (QualifiedType){parse_dimensions(parser, specifiers.type),
                           specifiers.qualifiers & TYPE_QUALIFIERS};
}

bool at_qualifier_name(Parser *parser)
{
    if (!at(parser, TOKEN_NAME) || peek(parser)->kind != TOKEN_LESS)
        return at(parser, TOKEN_NAME) && peek(parser)->kind == TOKEN_COLON_COLON;
    const Token *after = after_template_arguments(parser, peek(parser));
    return after && after->kind == TOKEN_COLON_COLON;
}

void parse_declarator_name(Parser *parser, Declarator *declarator)
{
    if (at(parser, TOKEN_LEFT_PAREN) && peek(parser)->kind == TOKEN_NAME &&
        parser->token[2].kind == TOKEN_RIGHT_PAREN) {
        advance(parser);
        declarator->loc = parser->token->loc;
        declarator->name = expect_name(parser);
        expect(parser, TOKEN_RIGHT_PAREN);
        return;
    }
    if (accept(parser, TOKEN_COLON_COLON))
        declarator->qualifier = parser->file_scope;
    while (at_qualifier_name(parser)) {
        declarator->qualifier = parse_qualifier_part(parser, declarator->qualifier);
        if (!declarator->qualifier)
            syntax_abandon(parser);
    }
    declarator->loc = parser->token->loc;
    declarator->name =
        token_word(parser->token) == WORD_OPERATOR && peek(parser)->kind != TOKEN_SEMICOLON
            ? parse_operator_name(parser)
            : expect_name(parser);
    if (at_template_arguments(parser)) {
        declarator->template_arguments = parser->token;
        skip_template_arguments(parser);
    }
}

Majorness majorness_in_force(const Parser *parser, uint32_t qualifiers)
{
    if (qualifiers & MAJORNESS_QUALIFIERS)
        return qualifiers & QUALIFIER_ROW_MAJOR ? MAJOR_ROW : MAJOR_COLUMN;
    return parser->compilation->options->row_major ? MAJOR_ROW : MAJOR_COLUMN;
}

void type_instantiate(Parser *parser, const Type *type, SourceLoc loc)
{
    if (type->kind != TYPE_STRUCT || type->record->is_complete)
        return;
    const RecordScope *record = type->record->scope;
    if (record->instance && !record->is_defined)
        instance_define_record(parser, record->instance, loc);
}

const Type *type_require_complete(Parser *parser, const Type *type, SourceLoc loc)
{
    type_instantiate(parser, type, loc);
    if (type->kind != TYPE_VOID && (type->kind != TYPE_STRUCT || type->record->is_complete))
        return type;
    report_error(parser->compilation, loc, "no value can have the incomplete type '%s'",
                 type_name(parser->arena, type));
    return parser->types->error;
}
