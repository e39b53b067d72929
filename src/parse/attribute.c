/* Attributes in single and double brackets: their names and arguments. */
#include "base/character.h"
#include "parse/grammar.h"

#include <string.h>

/* Joining copies a list, so the work grows with the square of its length. */
enum { MAX_ATTRIBUTES = 1024 };

static const struct {
    char name[40];
    char arguments[8];
} attributes[ATTRIBUTE_KIND_COUNT] = {
#define ATTRIBUTE(identifier, name, arguments) {name, arguments},
#include "ast/attributes.def"
#undef ATTRIBUTE
};

const char *attribute_name(AttributeKind kind)
{
    return attributes[kind].name;
}

static Attribute *attribute_new(Parser *parser, AttributeKind kind, SourceLoc loc, uint32_t count)
{
    Attribute *attribute = ARENA_NEW(parser->arena, Attribute);
    attribute->kind = kind;
    attribute->loc = loc;
    attribute->arguments = (ExprList){ARENA_ARRAY(parser->arena, Expr *, count), count};
    return attribute;
}

Attribute *attribute_of_string(Parser *parser, AttributeKind kind, SourceLoc loc, const char *text)
{
    Attribute *attribute = attribute_new(parser, kind, loc, 1);
    attribute->arguments.items[0] = string_new(parser, loc, text);
    return attribute;
}

static Expr *integer_new(Parser *parser, SourceLoc loc, int64_t value)
{
    ScalarKind scalar = value == (int32_t)value ? SCALAR_INT : SCALAR_INT64;
    return sema_integer(&parser->sema, loc, scalar, (uint64_t)value);
}

Attribute *attribute_of_integers(Parser *parser, AttributeKind kind, SourceLoc loc,
                                 const int64_t *values, uint32_t count)
{
    Attribute *attribute = attribute_new(parser, kind, loc, count);
    for (uint32_t i = 0; i < count; i++)
        attribute->arguments.items[i] = integer_new(parser, loc, values[i]);
    return attribute;
}

Attribute *attributes_join(Parser *parser, Attribute *first, Attribute *second)
{
    if (!first || !second)
        return first ? first : second;
    Attribute *list = NULL;
    Attribute **link = &list;
    for (uint32_t count = 1; first; first = first->next, link = &(*link)->next) {
        if (++count > MAX_ATTRIBUTES)
            report_fatal(parser->compilation, second->loc,
                         "a declaration has more attributes than the limit of %d", MAX_ATTRIBUTES);
        *link = arena_copy(parser->arena, first, sizeof *first);
    }
    *link = second;
    return list;
}

/* ATTRIBUTE_KIND_COUNT if there is none. */
static AttributeKind find_attribute(const char *name)
{
    AttributeKind kind = 0;
    size_t length = strlen(name);
    while (kind < ATTRIBUTE_KIND_COUNT &&
           !text_equals_any_case(name, length, attributes[kind].name))
        kind++;
    return kind;
}

/* Null after an error. */
static Expr *check_argument(Parser *parser, const char *name, char form, Expr *argument)
{
    Sema *sema = &parser->sema;
    int64_t value;
    if (expr_is_error(argument))
        return NULL;
    if (form == 'e')
        return sema_settle(sema, argument);
    if (form == 'i')
        return sema_require_integer(sema, argument, "an attribute's argument", &value)
                   ? integer_new(parser, argument->loc, value)
                   : NULL;
    if (form == 'f' && argument->kind == EXPR_CONSTANT && argument->type->kind == TYPE_SCALAR)
        return sema_convert(sema, argument, type_scalar(parser->types, SCALAR_FLOAT));
    if (form == 's' && argument->kind == EXPR_STRING)
        return argument;
    report_error(parser->compilation, argument->loc, "this argument of '%s' must be a %s", name,
                 form == 's' ? "string" : "constant number");
    return NULL;
}

/* Holds the arguments to their form in attributes.def. */
static bool check_arguments(Parser *parser, Attribute *attribute)
{
    const char *name = attributes[attribute->kind].name;
    const char *form = attributes[attribute->kind].arguments;
    ExprList arguments = attribute->arguments;
    bool is_optional = false;
    for (uint32_t i = 0;; i++) {
        is_optional |= *form == '?' || (*form && form[1] == '*');
        form += *form == '?';
        if (i == arguments.count && (is_optional || !*form))
            return true;
        if (i == arguments.count || !*form) {
            report_error(parser->compilation, attribute->loc, "too %s arguments for '%s'",
                         *form ? "few" : "many", name);
            return false;
        }
        arguments.items[i] = check_argument(parser, name, *form, arguments.items[i]);
        if (!arguments.items[i])
            return false;
        form += form[1] != '*';
    }
}

/* A workgroup's missing dimensions are 1. */
static void complete_thread_counts(Parser *parser, Attribute *attribute)
{
    static const int64_t ones[] = {1, 1, 1};
    if (attribute->arguments.count >= COUNT_OF(ones))
        return;
    ExprList all =
        attribute_of_integers(parser, attribute->kind, attribute->loc, ones, COUNT_OF(ones))
            ->arguments;
    for (uint32_t i = 0; i < attribute->arguments.count; i++)
        all.items[i] = attribute->arguments.items[i];
    attribute->arguments = all;
}

static const char *parse_attribute_name(Parser *parser)
{
    if (!at(parser, TOKEN_NAME))
        return expect_name(parser)->text;
    const char *name = advance(parser)->name->text;
    if (accept(parser, TOKEN_COLON_COLON))
        name = name_qualified(parser, name, expect_name(parser))->text;
    return name;
}

/* Null if it is unknown or wrong. */
static Attribute *parse_attribute(Parser *parser)
{
    static const char format_prefix[] = "spv::format_";
    SourceLoc loc = parser->token->loc;
    const char *name = parse_attribute_name(parser);
    if (!strncmp(name, format_prefix, strlen(format_prefix)))
        return attribute_of_string(parser, ATTRIBUTE_IMAGE_FORMAT, loc,
                                   name + strlen(format_prefix));
    AttributeKind kind = find_attribute(name);
    if (kind == ATTRIBUTE_KIND_COUNT ||
        (kind == ATTRIBUTE_IMAGE_FORMAT && parser->rules->lacks_image_format)) {
        report_warning(parser->compilation, WARNING_UNKNOWN_ATTRIBUTES, loc,
                       "the unknown attribute '%s' is ignored", name);
        if (at(parser, TOKEN_LEFT_PAREN))
            skip_group(parser);
        return NULL;
    }

    if (kind == ATTRIBUTE_MAX_RECORDS_SHARED_WITH && accept(parser, TOKEN_LEFT_PAREN)) {
        const char *parameter = expect_name(parser)->text;
        expect(parser, TOKEN_RIGHT_PAREN);
        return attribute_of_string(parser, kind, loc, parameter);
    }

    Attribute *attribute = attribute_new(parser, kind, loc, 0);
    if (accept(parser, TOKEN_LEFT_PAREN))
        attribute->arguments = parse_expression_list(parser, TOKEN_RIGHT_PAREN);
    if (kind == ATTRIBUTE_NUM_THREADS && parser->rules->has_loose_attributes)
        complete_thread_counts(parser, attribute);
    return check_arguments(parser, attribute) ? attribute : NULL;
}

static Attribute *parse_attribute_groups(Parser *parser, bool accepts_single)
{
    Attribute *list = NULL;
    Attribute **link = &list;
    while (accepts_single ? at(parser, TOKEN_LEFT_BRACKET) : at_double_bracket(parser)) {
        advance(parser);
        bool is_double = accept(parser, TOKEN_LEFT_BRACKET);
        while (before(parser, TOKEN_RIGHT_BRACKET)) {
            *link = parse_attribute(parser);
            link = *link ? &(*link)->next : link;
            if (!accept(parser, TOKEN_COMMA))
                break;
        }
        expect(parser, TOKEN_RIGHT_BRACKET);
        if (is_double)
            expect(parser, TOKEN_RIGHT_BRACKET);
    }
    return list;
}

Attribute *parse_attributes(Parser *parser)
{
    return parse_attribute_groups(parser, true);
}

Attribute *parse_bracketed_attributes(Parser *parser)
{
    return parse_attribute_groups(parser, false);
}
