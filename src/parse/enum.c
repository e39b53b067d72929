/* Enumerations, plain and scoped. */
#include "parse/grammar.h"

static ScalarKind parse_underlying_type(Parser *parser)
{
    if (!accept(parser, TOKEN_COLON))
        return SCALAR_INT;
    SourceLoc loc = parser->token->loc;
    const Type *type = parse_type(parser).type;
    if (type->kind == TYPE_SCALAR && !scalar_info[type->scalar].is_float)
        return (ScalarKind)type->scalar;
    if (type->kind != TYPE_ERROR)
        report_error(parser->compilation, loc, "an enum's type must be an integer, not '%s'",
                     type_name(parser->arena, type));
    return SCALAR_INT;
}

static void parse_enumerators(Parser *parser, const Type *type)
{
    Scope *outer = parser->scope;
    Scope *members = &type->record->scope->scope;
    ScalarKind scalar = (ScalarKind)type->scalar;
    members->parent = outer;
    parser->scope = members;
    for (Scalar value = {0}; before(parser, TOKEN_RIGHT_BRACE); value.u++) {
        SourceLoc loc = parser->token->loc;
        Name *name = expect_name(parser);
        if (accept(parser, TOKEN_EQUAL))
            parse_integer(parser, "an enumerator's value", &value.i);
        if (scalar_info[scalar].bits < 64 && (value.i < INT32_MIN || value.i > UINT32_MAX))
            report_error(parser->compilation, loc,
                         "'%s' needs an enum with a 64-bit type, as in 'enum : uint64_t'",
                         name->text);
        /* Until the closing brace, enumerators are plain integers. */
        Expr *constant = expr_scalar(parser->arena, loc, type_scalar(parser->types, scalar),
                                     scalar_convert(value, SCALAR_INT64, scalar));
        scope_declare(parser, members, SYMBOL_CONSTANT, name, loc)->constant = constant;
        if (!type->record->is_scoped)
            scope_declare(parser, outer, SYMBOL_CONSTANT, name, loc)->constant = constant;
        if (!accept(parser, TOKEN_COMMA))
            break;
    }
    expect(parser, TOKEN_RIGHT_BRACE);
    for (Symbol *symbol = members->last; symbol; symbol = symbol->previous) {
        if (symbol->kind == SYMBOL_CONSTANT)
            symbol->constant->type = type;
    }
    parser->scope = outer;
    scope_outlive_blocks(members);
}

static const Type *enum_new(Parser *parser, const Name *name, SourceLoc loc, ScalarKind underlying,
                            bool is_scoped)
{
    Record *record = ARENA_NEW(parser->arena, Record);
    *record = (Record){.name = name ? name->text : NULL,
                       .loc = loc,
                       .scope = scope_as_record(scope_new(parser, SCOPE_RECORD, parser->scope)),
                       .is_complete = true,
                       .is_scoped = is_scoped};
    record->scope->scope.name = record->name;
    record->scope->type = type_enum(parser->types, record, underlying);
    scope_outlive_blocks(&record->scope->scope);
    return record->scope->type;
}

const Type *parse_enum(Parser *parser)
{
    require_version(parser, advance(parser)->loc, 2017, "enums");
    bool is_scoped = accept_word(parser, WORD_CLASS) || accept_word(parser, WORD_STRUCT);
    TokenKind next = (TokenKind)peek(parser)->kind;
    if (at(parser, TOKEN_NAME) && (next == TOKEN_NAME || next == TOKEN_COLON_COLON))
        return parse_type(parser).type;

    SourceLoc loc = parser->token->loc;
    Name *name = at(parser, TOKEN_NAME) ? expect_name(parser) : NULL;
    ScalarKind underlying = parse_underlying_type(parser);
    const Symbol *earlier = name ? scope_find_own(parser->scope, name, FIND_TYPES) : NULL;
    bool is_declared = earlier && earlier->kind == SYMBOL_TYPE &&
                       earlier->type->kind == TYPE_ENUM &&
                       !(earlier->type->record->scope->is_defined && at(parser, TOKEN_LEFT_BRACE));
    const Type *type =
        is_declared ? earlier->type : enum_new(parser, name, loc, underlying, is_scoped);
    if (name && !is_declared)
        scope_declare_type(parser, parser->scope, name, loc, (QualifiedType){type, 0});
    if (accept(parser, TOKEN_LEFT_BRACE)) {
        type->record->scope->is_defined = true;
        parse_enumerators(parser, type);
    }
    return type;
}
