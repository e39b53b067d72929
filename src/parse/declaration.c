/* Declarations in any scope: telling their kinds apart, and their lists of declarators. */
#include "parse/template.h"

/* Whether the keyword at the cursor has its meaning, and is not some variable's name. */
static bool at_keyword(Parser *parser)
{
    return !scope_lookup(parser, parser->token->name, FIND_ANY);
}

/* Whether the cursor is at something like `a::B<int>(`: a call or a constructor. */
static bool at_called_name(const Parser *parser)
{
    const Token *token = after_qualified_name(parser, parser->token);
    return token && token->kind == TOKEN_LEFT_PAREN;
}

bool at_declaration(Parser *parser)
{
    if (!at(parser, TOKEN_NAME))
        return at_type(parser);
    Word word = token_word(parser->token);
    const Token *next = peek(parser);
    /* Even an unknown name is a type if a name follows it. */
    if (next->kind == TOKEN_NAME && (word != WORD_NONE || !(next->flags & TOKEN_STARTS_LINE)))
        return word != WORD_SIZEOF && word != WORD_TRUE && word != WORD_FALSE && word != WORD_ELSE;
    /* `int (x) = 1` declares `x`. */
    if (word >= WORD_NUMERIC && next->kind == TOKEN_LEFT_PAREN && next[1].kind == TOKEN_NAME &&
        next[2].kind == TOKEN_RIGHT_PAREN)
        return next[3].kind == TOKEN_EQUAL || !scope_lookup(parser, next[1].name, FIND_ANY);
    if (next->kind == TOKEN_LEFT_PAREN)
        return (word == WORD_STATIC_ASSERT || word == WORD_DECLTYPE) && at_keyword(parser);
    if (next->kind == TOKEN_DOT || next->kind == TOKEN_EQUAL || at_called_name(parser))
        return false;
    if (at_type(parser))
        return true;
    const Token *after = next->kind == TOKEN_LESS ? after_template_arguments(parser, next) : NULL;
    return (after && after->kind == TOKEN_NAME && at_keyword(parser)) ||
           (word == WORD_USING && next->kind == TOKEN_COLON_COLON);
}

static void parse_static_assert(Parser *parser)
{
    SourceLoc loc = advance(parser)->loc;
    expect(parser, TOKEN_LEFT_PAREN);
    Expr *condition = sema_condition(&parser->sema, parse_assignment(parser));
    const Expr *message = accept(parser, TOKEN_COMMA) ? parse_assignment(parser) : NULL;
    expect(parser, TOKEN_RIGHT_PAREN);
    expect(parser, TOKEN_SEMICOLON);
    int64_t holds = 1;
    sema_require_integer(&parser->sema, condition, "a static assertion", &holds);
    bool has_text = message && message->kind == EXPR_STRING;
    if (!holds)
        report_error(parser->compilation, loc, "static assertion failed%s%s", has_text ? ": " : "",
                     has_text ? message->string : "");
}

/* False if the declaration at the cursor is an ordinary one, with specifiers. */
static bool parse_keyword_declaration(Parser *parser, Attribute *attributes)
{
    Word word = token_word(parser->token);
    if (word == WORD_NONE || word >= WORD_FIRST_QUALIFIER || !at_keyword(parser))
        return false;
    switch (word) {
    case WORD_NAMESPACE:
        parse_namespace(parser);
        return true;
    case WORD_USING:
        parse_using(parser, attributes);
        return true;
    case WORD_TEMPLATE:
        parse_template(parser, attributes);
        return true;
    case WORD_STATIC_ASSERT:
        parse_static_assert(parser);
        return true;
    case WORD_ACCESS:
        syntax_error(parser, parser->token->loc, "HLSL has no '%s': every member is public",
                     parser->token->name->text);
        return true;
    default:
        return skip_effect_declaration(parser);
    }
}

static void parse_data_declarator(Parser *parser, const Specifiers *specifiers,
                                  Declarator *declarator, StmtList *statements)
{
    if (declarator->type)
        declarator->type = parse_dimensions(parser, declarator->type);
    if (specifiers->is_typedef) {
        declarator->attributes = specifiers->attributes;
        declare_alias(parser, declarator, specifiers->qualifiers);
        return;
    }
    if (parser->scope->kind == SCOPE_RECORD && !(specifiers->qualifiers & QUALIFIER_STATIC)) {
        parse_field(parser, specifiers, declarator);
        return;
    }
    if (!at(parser, TOKEN_EQUAL))
        declarator->attributes = parse_annotations(parser);
    Variable *variable = parse_variable(parser, specifiers, declarator);
    if (variable && statements) {
        Stmt *stmt = stmt_new(parser->arena, STMT_DECLARATION, specifiers->loc);
        stmt->variable = variable;
        stmt_list_add(statements, stmt);
    }
}

static void parse_declarators(Parser *parser, Specifiers *specifiers, StmtList *statements)
{
    do {
        Declarator declarator = {.type = specifiers->type};
        if (parser->scope->kind == SCOPE_RECORD && at_bit_width(parser) &&
            !specifiers->is_typedef && !(specifiers->qualifiers & QUALIFIER_STATIC))
            declarator.loc = parser->token->loc;
        else
            parse_declarator_name(parser, &declarator);
        if (parser->failed_at)
            return;
        bool is_function = at(parser, TOKEN_LEFT_PAREN);
        if (is_function || !at(parser, TOKEN_EQUAL) || specifiers->is_typedef ||
            parser->scope->kind == SCOPE_RECORD) {
            specifiers_require_type(parser, specifiers);
            declarator.type = specifiers->type;
        }
        if (!is_function)
            parse_data_declarator(parser, specifiers, &declarator, statements);
        else if (parse_function(parser, specifiers, &declarator))
            return;
    } while (accept(parser, TOKEN_COMMA));
    expect(parser, TOKEN_SEMICOLON);
}

void parse_declaration(Parser *parser, Specifiers specifiers, StmtList *statements)
{
    if (parse_keyword_declaration(parser, specifiers.attributes))
        return;
    parse_specifiers(parser, &specifiers);
    if (specifiers.is_block)
        parse_block_declaration(parser, &specifiers);
    else if (!accept(parser, TOKEN_SEMICOLON))
        parse_declarators(parser, &specifiers, statements);
}

void parse_declarations(Parser *parser)
{
    nesting_enter(parser->compilation, parser->token->loc);
    while (before(parser, TOKEN_RIGHT_BRACE)) {
        const Token *start = parser->token;
        Attribute *attributes = at(parser, TOKEN_LEFT_BRACKET) ? parse_attributes(parser) : NULL;
        if (!accept(parser, TOKEN_SEMICOLON))
            parse_declaration(parser, (Specifiers){.attributes = attributes}, NULL);
        parser_end_item(parser, start);
    }
    nesting_leave(parser->compilation);
}
