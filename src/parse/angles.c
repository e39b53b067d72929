/* Template arguments as bare tokens, where their meaning is not known yet. */
#include "parse/template.h"

#include <string.h>

bool opens_template_arguments(const Parser *parser, const Token *token)
{
    const Token *name = token - 1;
    if (token->kind != TOKEN_LESS || name->kind != TOKEN_NAME)
        return false;
    if (word_is_type(token_word(name)) || map_get(&parser->template_names, pointer_key(name->name)))
        return true;
    if (name == parser->first || name - 1 == parser->first)
        return false;
    return token_word(name - 1) == WORD_TEMPLATE ||
           (name[-1].kind == TOKEN_COLON_COLON && name[-2].kind == TOKEN_NAME &&
            (!strcmp(name[-2].name->text, "vk") || !strcmp(name[-2].name->text, "std")));
}

const Token *after_template_arguments(const Parser *parser, const Token *open)
{
    int32_t angles = 1;
    uint32_t parentheses = 0;
    for (const Token *token = open + 1;; token++) {
        switch (token->kind) {
        case TOKEN_END:
        case TOKEN_SEMICOLON:
        case TOKEN_LEFT_BRACE:
        case TOKEN_RIGHT_BRACE:
            return NULL;
        case TOKEN_LEFT_PAREN:
            parentheses++;
            break;
        case TOKEN_RIGHT_PAREN:
            if (!parentheses--)
                return NULL;
            break;
        case TOKEN_LESS:
            angles += !parentheses && opens_template_arguments(parser, token);
            break;
        case TOKEN_GREATER:
        case TOKEN_SHIFT_RIGHT:
            if (!parentheses)
                angles -= token->kind == TOKEN_GREATER ? 1 : 2;
            /* The second half of a `>>` may belong to an outer list. */
            if (angles <= 0)
                return angles ? token : token + 1;
            break;
        default:
            break;
        }
    }
}

bool at_template_arguments(const Parser *parser)
{
    return at(parser, TOKEN_LESS) && after_template_arguments(parser, parser->token);
}

void skip_template_arguments(Parser *parser)
{
    const Token *after = after_template_arguments(parser, parser->token);
    if (!after) {
        syntax_error(parser, parser->token->loc, "this '<' is never closed");
        return;
    }
    nesting_enter(parser->compilation, advance(parser)->loc);
    do
        skip_list_item(parser);
    while (accept(parser, TOKEN_COMMA));
    expect_closing_angle(parser);
    nesting_leave(parser->compilation);
}

void skip_list_item(Parser *parser)
{
    while (before(parser, TOKEN_COMMA) && !at_closing_angle(parser) && !at(parser, TOKEN_EQUAL) &&
           !at(parser, TOKEN_RIGHT_PAREN) && !at(parser, TOKEN_RIGHT_BRACKET) &&
           !at(parser, TOKEN_SEMICOLON)) {
        if (opens_template_arguments(parser, parser->token))
            skip_template_arguments(parser);
        else
            skip_group(parser);
    }
}

bool names_template_parameter(const Parser *parser, const Token *start, const Token *end)
{
    const Scope *scope = parser->scope;
    while (scope && scope->kind != SCOPE_TEMPLATE)
        scope = scope->parent;
    for (const Token *token = start; scope && token < end; token++) {
        if (token->kind == TOKEN_NAME && scope_find_own(scope, token->name, FIND_ANY))
            return true;
    }
    return false;
}

const Token *after_qualified_name(const Parser *parser, const Token *token)
{
    while (token && token->kind == TOKEN_NAME) {
        token++;
        if (opens_template_arguments(parser, token))
            token = after_template_arguments(parser, token);
        if (!token || token->kind != TOKEN_COLON_COLON)
            break;
        token += token_word(token + 1) == WORD_TEMPLATE ? 2 : 1;
    }
    return token;
}
