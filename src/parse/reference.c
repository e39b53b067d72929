/* Names with their qualifiers and template arguments. */
#include "parse/template.h"
#include "sema/intrinsic.h"

#include <string.h>

static Symbol *find_builtin_namespace(Parser *parser, Name *name)
{
    if (strcmp(name->text, "vk") != 0 && strcmp(name->text, "dx") != 0 &&
        strcmp(name->text, "std") != 0)
        return NULL;
    Symbol *symbol = scope_add(parser, parser->file_scope, SYMBOL_NAMESPACE, name, 0);
    symbol->order = 0;
    symbol->members = scope_new(parser, SCOPE_NAMESPACE, parser->file_scope);
    symbol->members->name = name->text;
    symbol->members->is_builtin = true;
    return symbol;
}

Symbol *reference_find(Parser *parser, Scope *qualifier, Name *name, SymbolFilter filter)
{
    Symbol *symbol = qualifier ? scope_find(parser, qualifier, name, filter)
                               : scope_lookup(parser, name, filter);
    if (!symbol && filter == FIND_TYPES && (!qualifier || qualifier == parser->file_scope))
        return find_builtin_namespace(parser, name);
    return symbol;
}

Name *operator_name(Parser *parser, TokenKind kind)
{
    const char *closer = kind == TOKEN_LEFT_PAREN ? ")" : kind == TOKEN_LEFT_BRACKET ? "]" : "";
    return parser_intern(
        parser, arena_format(parser->arena, "operator%s%s", token_kind_spelling(kind), closer));
}

Name *parse_operator_name(Parser *parser)
{
    require_version(parser, advance(parser)->loc, 2021, "overloaded operators");
    TokenKind kind = (TokenKind)parser->token->kind;
    if (kind <= TOKEN_STRAY) {
        syntax_error(parser, parser->token->loc, "HLSL has no conversion operators");
        return expect_name(parser);
    }
    advance(parser);
    if (kind == TOKEN_LEFT_PAREN)
        expect(parser, TOKEN_RIGHT_PAREN);
    else if (kind == TOKEN_LEFT_BRACKET)
        expect(parser, TOKEN_RIGHT_BRACKET);
    return operator_name(parser, kind);
}

/* Reads a template's name that is a whole argument, or reads nothing and gives null. */
static Template *parse_bare_template(Parser *parser)
{
    Scope *qualifier = at(parser, TOKEN_COLON_COLON) ? parser->file_scope : NULL;
    for (const Token *token = parser->token + (qualifier != NULL); token->kind == TOKEN_NAME;
         token += 2) {
        TokenKind next = (TokenKind)token[1].kind;
        bool ends = next == TOKEN_COMMA || next == TOKEN_GREATER || next == TOKEN_SHIFT_RIGHT;
        if (!ends && next != TOKEN_COLON_COLON)
            break;
        const Symbol *symbol =
            reference_find(parser, qualifier, token->name, ends ? FIND_ANY : FIND_TYPES);
        if (ends && symbol && symbol->kind == SYMBOL_TYPE_TEMPLATE) {
            parser->token = token + 1;
            return symbol->template;
        }
        if (ends || !symbol || symbol->kind != SYMBOL_NAMESPACE)
            break;
        qualifier = symbol->members;
    }
    return NULL;
}

TemplateArgument parse_template_argument(Parser *parser)
{
    Template *template = parse_bare_template(parser);
    if (template)
        return (TemplateArgument){.type = template_as_argument(parser, template)};
    bool was_in_angles = parser->in_angles;
    parser->in_angles = true;
    TemplateArgument argument = {0};
    const Token *start = parser->token;
    if (at_type(parser)) {
        QualifiedType type = parse_type(parser);
        argument = (TemplateArgument){.type = type.type, .qualifiers = type.qualifiers};
    }
    /* `uint(3)` only starts like a type. */
    if (!argument.type || at(parser, TOKEN_LEFT_PAREN)) {
        if (argument.type)
            replay_count_step(parser);
        parser->token = start;
        Expr *value = parse_conditional(parser);
        Expr *constant = expr_is_error(value) ? NULL : sema_evaluate(&parser->sema, value);
        if (!constant && !expr_is_error(value))
            report_error(parser->compilation, start->loc,
                         "a template argument must be a type or a constant");
        argument = (TemplateArgument){.type = constant ? NULL : parser->types->error,
                                      .constant = constant};
    }
    parser->in_angles = was_in_angles;
    return argument;
}

TemplateArguments parse_template_arguments(Parser *parser)
{
    VEC(TemplateArgument) arguments = {0};
    nesting_enter(parser->compilation, parser->token->loc);
    expect(parser, TOKEN_LESS);
    if (!at_closing_angle(parser)) {
        do {
            TemplateArgument argument = parse_template_argument(parser);
            VEC_PUSH(parser->arena, arguments, argument);
        } while (accept(parser, TOKEN_COMMA));
    }
    expect_closing_angle(parser);
    nesting_leave(parser->compilation);
    return (TemplateArguments){arguments.items, arguments.count};
}

Template *symbol_type_template(const Symbol *symbol)
{
    if (symbol->kind == SYMBOL_TYPE_TEMPLATE)
        return symbol->template;
    /* Inside an instance, the template's name is the instance's until a `<` follows. */
    if (symbol->kind == SYMBOL_TYPE && symbol->scope->kind == SCOPE_RECORD) {
        const Instance *instance = scope_as_record(symbol->scope)->instance;
        if (instance && instance->template->name == symbol->name)
            return instance->template;
    }
    return NULL;
}

static void resolve_template(Parser *parser, Reference *reference, Template *template)
{
    TemplateArguments arguments = {0};
    if (at(parser, TOKEN_LESS))
        arguments = parse_template_arguments(parser);
    reference->symbol = template_apply(parser, template, arguments, reference->loc);
    reference->is_error = !reference->symbol;
}

/* Reads any template arguments, and finds the type if the name is one. */
static void resolve_part(Parser *parser, Reference *reference)
{
    Symbol *symbol = reference->symbol;
    if (symbol && symbol->kind == SYMBOL_BUILTIN) {
        reference->name = symbol->full_name;
        reference->symbol = symbol = NULL;
        reference->qualifier = NULL;
    }
    if (!symbol) {
        if (reference->qualifier && reference->qualifier != parser->file_scope)
            return;
        if (word_is_type(name_word(reference->name)))
            reference->type = parse_builtin_type(parser, reference->name, reference->loc);
        else
            reference->type.type = sema_builtin_type(&parser->sema, reference->name);
        return;
    }

    if (symbol->kind == SYMBOL_TYPE_TEMPLATE || symbol->kind == SYMBOL_VARIABLE_TEMPLATE)
        resolve_template(parser, reference, symbol->template);
    else if (at(parser, TOKEN_LESS) && symbol_type_template(symbol))
        resolve_template(parser, reference, symbol_type_template(symbol));

    symbol = reference->symbol;
    if (symbol && symbol->kind == SYMBOL_TYPE)
        reference->type = (QualifiedType){symbol->type, symbol->qualifiers};
}

/* The scope that a `::` after the reference opens, or null with an error. */
static Scope *scope_named_by(Parser *parser, const Reference *reference)
{
    const Type *type = reference->type.type;
    if (reference->is_error || (type && type->kind == TYPE_ERROR))
        return NULL;
    if (reference->symbol && reference->symbol->kind == SYMBOL_NAMESPACE)
        return reference->symbol->members;
    if (!type) {
        report_unknown_name(parser, reference, "namespace or struct");
        return NULL;
    }
    type_instantiate(parser, type, reference->loc);
    RecordScope *record = scope_of_type(parser, type);
    if (record && record->is_defined)
        return &record->scope;
    report_error(parser->compilation, reference->loc,
                 record ? "'%s' is declared but not defined" : "'%s' has no members",
                 type_name(parser->arena, type));
    return NULL;
}

static void skip_rest_of_reference(Parser *parser)
{
    while (accept(parser, TOKEN_COLON_COLON)) {
        accept_word(parser, WORD_TEMPLATE);
        accept(parser, TOKEN_NAME);
        if (at_template_arguments(parser))
            skip_template_arguments(parser);
    }
}

void parse_reference(Parser *parser, Reference *reference, SymbolFilter filter)
{
    Scope *qualifier = accept(parser, TOKEN_COLON_COLON) ? parser->file_scope : NULL;
    for (;;) {
        if (qualifier)
            accept_word(parser, WORD_TEMPLATE);
        *reference = (Reference){.loc = parser->token->loc, .qualifier = qualifier};
        Word word = token_word(parser->token);
        reference->name = word == WORD_OPERATOR ? parse_operator_name(parser)
                          : word == WORD_VOID   ? advance(parser)->name
                                                : expect_name(parser);
        reference->symbol = reference_find(parser, qualifier, reference->name,
                                           at(parser, TOKEN_COLON_COLON) ? FIND_TYPES : filter);
        resolve_part(parser, reference);
        /* In `float ::f()`, the colons belong to the next name. */
        if (!at(parser, TOKEN_COLON_COLON) || (!reference->symbol && word >= WORD_NUMERIC))
            return;

        qualifier = scope_named_by(parser, reference);
        if (!qualifier) {
            *reference =
                (Reference){.name = reference->name, .loc = reference->loc, .is_error = true};
            skip_rest_of_reference(parser);
            return;
        }
        advance(parser);
    }
}

Scope *parse_qualifier_part(Parser *parser, Scope *qualifier)
{
    Reference reference = {.loc = parser->token->loc, .qualifier = qualifier};
    reference.name = expect_name(parser);
    reference.symbol = reference_find(parser, qualifier, reference.name, FIND_TYPES);
    resolve_part(parser, &reference);
    expect(parser, TOKEN_COLON_COLON);
    return scope_named_by(parser, &reference);
}
