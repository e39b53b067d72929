/* What follows a dot, and the values that names denote. */
#include "parse/template.h"
#include "sema/intrinsic.h"

#include <string.h>

static const Type *contents_of(const Type *type)
{
    return type_is_object_of(type, CLASS_BLOCK) ? type->element : type;
}

bool type_has_base(const Type *type, const Type *base)
{
    type = contents_of(type);
    if (type == base || type->kind != TYPE_STRUCT)
        return type == base;
    const Variables *fields = &type->record->fields;
    for (uint32_t i = 0; i < fields->count && fields->items[i]->is_base; i++) {
        if (type_has_base(fields->items[i]->type, base))
            return true;
    }
    return false;
}

Expr *member_this(Parser *parser, SourceLoc loc)
{
    const Function *function = parser->body ? parser->body->function : NULL;
    if (!function || !function_has_this(function))
        return NULL;
    return sema_variable(&parser->sema, loc, function->parameters.items[0]);
}

static Expr *field_value(Parser *parser, SourceLoc loc, Expr *object, const Symbol *symbol)
{
    Sema *sema = &parser->sema;
    const Type *owner = scope_as_record(symbol->scope)->type;
    if (!object)
        object = member_this(parser, loc);
    if (!object || !type_has_base(object->type, owner))
        return sema_error(sema, loc, "the field '%s' needs an object of type '%s'",
                          symbol->name->text, type_name(parser->arena, owner));
    if (contents_of(object->type) != owner)
        object = sema_convert(sema, object, owner);

    const Variable *field = symbol->variable;
    if (!symbol->bit_width)
        return sema_member(sema, loc, object, field->field);
    BitField bits = {field->type, field->field, symbol->bit_offset, symbol->bit_width};
    return sema_bit_field(sema, loc, object, &bits);
}

Expr *variable_value(Parser *parser, SourceLoc loc, const Symbol *symbol)
{
    Variable *variable = symbol->variable;
    Expr *expr = sema_variable(&parser->sema, loc, variable);
    bool is_automatic = variable->kind == VARIABLE_LOCAL || variable->kind == VARIABLE_PARAMETER;
    /* A local struct's method sees the locals around the struct, but cannot reach them. */
    if (is_automatic && expr->kind == EXPR_VARIABLE && parser->body &&
        symbol->order <= parser->body->first_order)
        return sema_error(&parser->sema, loc, "'%s' belongs to the enclosing function",
                          variable->name);
    return expr;
}

Expr *symbol_value(Parser *parser, const Reference *reference, Expr *object)
{
    const Symbol *symbol = reference->symbol;
    switch (symbol->kind) {
    case SYMBOL_VARIABLE:
        return variable_value(parser, reference->loc, symbol);
    case SYMBOL_FIELD:
        return field_value(parser, reference->loc, object, symbol);
    case SYMBOL_CONSTANT:
        if (symbol->constant->kind == EXPR_STRING)
            return string_new(parser, reference->loc, symbol->constant->string);
        return expr_constant(parser->arena, reference->loc, symbol->constant->type,
                             symbol->constant->scalars);
    default:
        return sema_error(&parser->sema, reference->loc, "'%s' is not a value",
                          reference->name->text);
    }
}

static Expr *parse_failed_member(Parser *parser, SourceLoc loc)
{
    const Token *after =
        at(parser, TOKEN_LESS) ? after_template_arguments(parser, parser->token) : NULL;
    if (after && after->kind == TOKEN_LEFT_PAREN)
        parser->token = after;
    return sema_poison(&parser->sema, loc);
}

static Expr *parse_record_member(Parser *parser, Expr *base, Scope *members)
{
    Reference reference = {.loc = parser->token->loc, .qualifier = members};
    /* `object.Base::member` */
    if (peek(parser)->kind == TOKEN_COLON_COLON) {
        Scope *outer = parser->scope;
        if (at(parser, TOKEN_NAME) && scope_find(parser, members, parser->token->name, FIND_TYPES))
            parser->scope = members;
        parse_reference(parser, &reference, FIND_ANY);
        parser->scope = outer;
    } else {
        reference.name = token_word(parser->token) == WORD_OPERATOR ? parse_operator_name(parser)
                                                                    : expect_name(parser);
        reference.symbol = scope_find(parser, members, reference.name, FIND_ANY);
    }
    if (!reference.symbol) {
        if (!reference.is_error)
            report_unknown_name(parser, &reference, "member");
        return parse_failed_member(parser, reference.loc);
    }
    return reference.symbol->kind == SYMBOL_FUNCTIONS ? parse_call(parser, &reference, base)
                                                      : symbol_value(parser, &reference, base);
}

static bool at_image_slice(const Parser *parser, const Expr *base, const Name *name)
{
    return type_is_object_of(base->type, CLASS_IMAGE) && at(parser, TOKEN_LEFT_BRACKET) &&
           (!strcmp(name->text, "mips") || !strcmp(name->text, "sample"));
}

static Expr *parse_image_slice(Parser *parser, SourceLoc loc, Expr *image, const Name *name)
{
    advance(parser);
    Expr *slice = parse_enclosed_expression(parser, TOKEN_RIGHT_BRACKET);
    expect(parser, TOKEN_LEFT_BRACKET);
    Expr *position = parse_enclosed_expression(parser, TOKEN_RIGHT_BRACKET);
    return sema_image_slice(&parser->sema, loc, image, name, slice, position);
}

Expr *parse_member(Parser *parser, Expr *base)
{
    if (peek(parser)->kind == TOKEN_NAME)
        accept_word(parser, WORD_TEMPLATE);
    const Type *contents = contents_of(base->type);
    if (contents->kind == TYPE_STRUCT) {
        type_instantiate(parser, contents, parser->token->loc);
        return parse_record_member(parser, base, &scope_of_type(parser, contents)->scope);
    }

    SourceLoc loc = parser->token->loc;
    Name *name = expect_name(parser);
    if (expr_is_error(base))
        return parse_failed_member(parser, loc);
    if (contents->kind != TYPE_OBJECT)
        return sema_swizzle(&parser->sema, loc, base, name);
    if (at_image_slice(parser, base, name))
        return parse_image_slice(parser, loc, base, name);
    if (at(parser, TOKEN_LEFT_PAREN) || (at(parser, TOKEN_LESS) && !contents->length))
        return parse_call(parser, &(Reference){.name = name, .loc = loc}, base);
    return sema_swizzle(&parser->sema, loc, base, name);
}
