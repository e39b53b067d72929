/* Namespaces, `using` and `typedef`: the declarations that only give names. */
#include "parse/template.h"

static Scope *open_namespace(Parser *parser, Name *name, SourceLoc loc)
{
    /* Searching the file's scope brings a built-in namespace into being. */
    Symbol *symbol = reference_find(parser, parser->scope, name, FIND_TYPES);
    if (!symbol || symbol->kind != SYMBOL_NAMESPACE || symbol->scope != parser->scope) {
        symbol = scope_declare(parser, parser->scope, SYMBOL_NAMESPACE, name, loc);
        symbol->members = scope_new(parser, SCOPE_NAMESPACE, parser->scope);
        symbol->members->name = name->text;
    }
    return symbol->members;
}

/* Null after an error. */
static Scope *parse_namespace_name(Parser *parser)
{
    Reference reference;
    parse_reference(parser, &reference, FIND_TYPES);
    expect(parser, TOKEN_SEMICOLON);
    if (reference.symbol && reference.symbol->kind == SYMBOL_NAMESPACE)
        return reference.symbol->members;
    if (!reference.is_error)
        report_unknown_name(parser, &reference, "namespace");
    return NULL;
}

static void parse_namespace_alias(Parser *parser)
{
    SourceLoc loc = parser->token->loc;
    Name *name = expect_name(parser);
    expect(parser, TOKEN_EQUAL);
    Scope *members = parse_namespace_name(parser);
    if (members)
        scope_declare(parser, parser->scope, SYMBOL_NAMESPACE, name, loc)->members = members;
}

void parse_namespace(Parser *parser)
{
    SourceLoc loc = advance(parser)->loc;
    if (peek(parser)->kind == TOKEN_EQUAL) {
        parse_namespace_alias(parser);
        return;
    }
    Scope *outer = parser->scope;
    if (outer != scope_enclosing_namespace(outer)) {
        syntax_error(parser, loc, "a namespace cannot be inside a function or a struct");
        return;
    }

    /* A file is compiled alone, so an unnamed namespace hides nothing. */
    uint32_t depth = parser->compilation->depth;
    for (bool is_named = !at(parser, TOKEN_LEFT_BRACE); is_named;
         is_named = accept(parser, TOKEN_COLON_COLON)) {
        loc = parser->token->loc;
        parser->scope = open_namespace(parser, expect_name(parser), loc);
        parser->has_namespaces = true;
        nesting_enter(parser->compilation, loc);
    }
    expect(parser, TOKEN_LEFT_BRACE);
    parse_declarations(parser);
    expect(parser, TOKEN_RIGHT_BRACE);
    parser->compilation->depth = depth;
    parser->scope = outer;
}

void declare_alias(Parser *parser, const Declarator *declarator, uint32_t qualifiers)
{
    if (declarator->attributes && type_is_object_of(declarator->type, CLASS_SPIRV))
        spirv_type_add_attributes(parser, declarator->type, declarator->attributes);
    scope_declare_type(parser, parser->scope, declarator->name, declarator->loc,
                       (QualifiedType){declarator->type, qualifiers & TYPE_QUALIFIERS});
}

static void import_functions(Parser *parser, const Symbol *symbol, SourceLoc loc)
{
    const Overloads *source = symbol->overloads;
    Overloads *target = scope_overloads(parser, parser->scope, symbol->name, loc);
    if (source == target)
        return;
    VEC_EACH (i, source->functions) {
        if (!overloads_find_same(target, source->functions.items[i]))
            overloads_add(parser, target, source->functions.items[i]);
    }
    VEC_EACH (i, source->templates)
        VEC_PUSH(parser->arena, target->templates, source->templates.items[i]);
}

/* `using Qualifier::name;` */
static void parse_using_declaration(Parser *parser)
{
    Declarator declarator = {0};
    accept_word(parser, WORD_TYPENAME);
    parse_declarator_name(parser, &declarator);
    expect(parser, TOKEN_SEMICOLON);
    const Symbol *symbol = reference_find(parser, declarator.qualifier, declarator.name, FIND_ANY);
    if (!symbol) {
        Reference reference = {
            .name = declarator.name, .loc = declarator.loc, .qualifier = declarator.qualifier};
        report_unknown_name(parser, &reference, "name");
    } else if (symbol->kind == SYMBOL_FUNCTIONS) {
        import_functions(parser, symbol, declarator.loc);
    } else if (symbol->kind != SYMBOL_FIELD && symbol->scope != parser->scope) {
        Symbol *copy = scope_add(parser, parser->scope, (SymbolKind)symbol->kind, symbol->name,
                                 declarator.loc);
        copy->variable = symbol->variable; /* Whichever member of the union it is. */
        copy->qualifiers = symbol->qualifiers;
    }
}

void parse_using(Parser *parser, Attribute *attributes)
{
    advance(parser);
    if (accept_word(parser, WORD_NAMESPACE)) {
        Scope *members = parse_namespace_name(parser);
        parser->uses_namespaces = true;
        if (members)
            scope_import(parser, parser->scope, members);
        return;
    }
    if (peek(parser)->kind != TOKEN_EQUAL && peek(parser)->kind != TOKEN_LEFT_BRACKET) {
        parse_using_declaration(parser);
        return;
    }
    Declarator declarator = {.loc = parser->token->loc};
    declarator.name = expect_name(parser);
    declarator.attributes = attributes_join(parser, attributes, parse_attributes(parser));
    expect(parser, TOKEN_EQUAL);
    QualifiedType type = parse_type(parser);
    declarator.type = type.type;
    declare_alias(parser, &declarator, type.qualifiers);
    expect(parser, TOKEN_SEMICOLON);
}
