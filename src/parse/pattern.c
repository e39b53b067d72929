/* Reads the types in a template's declaration as patterns, without instantiating anything. */
#include "parse/template.h"

static const Pattern opaque = {.kind = PATTERN_OPAQUE};

static Pattern *pattern_copy(Parser *parser, Pattern pattern)
{
    return arena_copy(parser->arena, &pattern, sizeof pattern);
}

const Pattern *pattern_of_parameter(Parser *parser, uint32_t index)
{
    return pattern_copy(parser, (Pattern){.kind = PATTERN_PARAMETER, .parameter = index});
}

/* An alias's pattern, with `arguments` for its parameters. */
static const Pattern *substitute(Parser *parser, const Pattern *pattern, Patterns arguments)
{
    if (pattern->kind == PATTERN_PARAMETER)
        return pattern->parameter < arguments.count ? arguments.items[pattern->parameter] : &opaque;
    if (pattern->kind == PATTERN_INSTANCE && !pattern->template)
        return &opaque;
    Pattern *copy = pattern_copy(parser, *pattern);
    copy->parts = (Patterns){0};
    nesting_enter(parser->compilation, parser->token->loc);
    replay_count_step(parser);
    VEC_EACH (i, pattern->parts) {
        const Pattern *part = substitute(parser, pattern->parts.items[i], arguments);
        VEC_PUSH(parser->arena, copy->parts, part);
    }
    nesting_leave(parser->compilation);
    return copy;
}

static const Pattern *parse_application(Parser *parser, const Symbol *symbol, Name *name)
{
    Pattern pattern = {.parts = parse_argument_patterns(parser)};
    const Template *template = symbol ? symbol_type_template(symbol) : NULL;
    if (template && template->kind == TEMPLATE_ALIAS)
        return template->definition
                   ? substitute(parser, template->definition->result, pattern.parts)
                   : &opaque;
    if (template) {
        pattern.kind = PATTERN_INSTANCE;
        pattern.template = template;
    } else if (symbol && symbol->scope == parser->scope) {
        pattern.kind = PATTERN_INSTANCE;
        pattern.parameter = symbol->parameter;
    } else if (!symbol || symbol->kind == SYMBOL_BUILTIN) {
        pattern.kind = PATTERN_BUILTIN;
        pattern.word = name_word(symbol ? symbol->full_name : name);
    } else {
        return &opaque;
    }
    return pattern_copy(parser, pattern);
}

static const Pattern *parse_named_pattern(Parser *parser)
{
    Scope *qualifier = accept(parser, TOKEN_COLON_COLON) ? parser->file_scope : NULL;
    while (at(parser, TOKEN_NAME)) {
        Name *name = advance(parser)->name;
        bool qualifies = at(parser, TOKEN_COLON_COLON);
        const Symbol *symbol =
            reference_find(parser, qualifier, name, qualifies ? FIND_TYPES : FIND_ANY);
        if (opens_template_arguments(parser, parser->token))
            return parse_application(parser, symbol, name);
        if (symbol && symbol->scope == parser->scope && !qualifies)
            return pattern_of_parameter(parser, symbol->parameter);
        if (!qualifies || !symbol || symbol->kind != SYMBOL_NAMESPACE)
            break;
        qualifier = symbol->members;
        advance(parser);
    }
    return &opaque;
}

static const Pattern *parse_dimension_patterns(Parser *parser, const Pattern *element)
{
    if (!accept(parser, TOKEN_LEFT_BRACKET))
        return element;
    Pattern array = {.kind = PATTERN_ARRAY};
    nesting_enter(parser->compilation, parser->token->loc);
    const Pattern *length = at(parser, TOKEN_RIGHT_BRACKET) ? NULL : parse_pattern(parser);
    expect(parser, TOKEN_RIGHT_BRACKET);
    element = parse_dimension_patterns(parser, element);
    nesting_leave(parser->compilation);
    VEC_PUSH(parser->arena, array.parts, element);
    if (length)
        VEC_PUSH(parser->arena, array.parts, length);
    return pattern_copy(parser, array);
}

/* Passes qualifiers and attributes, and says whether `const` was among them. */
static bool skip_qualifiers(Parser *parser)
{
    bool is_const = false;
    while (at_qualifier(parser) || token_word(parser->token) == WORD_TYPENAME ||
           token_word(parser->token) == WORD_STRUCT || at_double_bracket(parser)) {
        is_const |= token_word(parser->token) == WORD_CONST;
        skip_group(parser);
    }
    return is_const;
}

const Pattern *parse_pattern(Parser *parser)
{
    bool is_const = skip_qualifiers(parser);
    const Pattern *pattern = parse_named_pattern(parser);
    is_const |= skip_qualifiers(parser);
    if (is_const) {
        Pattern *qualified = pattern_copy(parser, *pattern);
        qualified->is_const = true;
        pattern = qualified;
    }
    bool is_named = accept(parser, TOKEN_NAME);
    pattern = parse_dimension_patterns(parser, pattern);
    const Token *end = parser->token;
    skip_list_item(parser);
    /* Nothing is deduced from `N + 1` or `T::type`. */
    return is_named || parser->token == end ? pattern : &opaque;
}

const Pattern *parse_result_pattern(Parser *parser)
{
    skip_qualifiers(parser);
    const Pattern *pattern = parse_named_pattern(parser);
    return at(parser, TOKEN_NAME) ? pattern : &opaque;
}

Patterns parse_argument_patterns(Parser *parser)
{
    Patterns patterns = {0};
    nesting_enter(parser->compilation, advance(parser)->loc);
    for (bool has_more = !at_closing_angle(parser); has_more;
         has_more = accept(parser, TOKEN_COMMA)) {
        const Pattern *pattern = parse_pattern(parser);
        VEC_PUSH(parser->arena, patterns, pattern);
    }
    expect_closing_angle(parser);
    nesting_leave(parser->compilation);
    return patterns;
}

Patterns parse_parameter_patterns(Parser *parser)
{
    Patterns patterns = {0};
    expect(parser, TOKEN_LEFT_PAREN);
    for (bool has_more = !at(parser, TOKEN_RIGHT_PAREN); has_more;
         has_more = accept(parser, TOKEN_COMMA)) {
        const Pattern *pattern = parse_pattern(parser);
        VEC_PUSH(parser->arena, patterns, pattern);
        while (accept(parser, TOKEN_EQUAL) || accept(parser, TOKEN_GREATER) ||
               accept(parser, TOKEN_SHIFT_RIGHT))
            skip_list_item(parser);
    }
    expect(parser, TOKEN_RIGHT_PAREN);
    return patterns;
}
