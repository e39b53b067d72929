/* Moving over tokens other than by the grammar: errors, recovery and skipping. */
#include "parse/parser.h"

void syntax_error(Parser *parser, SourceLoc loc, const char *format, ...)
{
    if (parser->failed_at)
        return;
    va_list arguments;
    va_start(arguments, format);
    const char *message = arena_vformat(parser->arena, format, arguments);
    va_end(arguments);
    report_error(parser->compilation, loc, "%s", message);
    syntax_abandon(parser);
}

void syntax_abandon(Parser *parser)
{
    if (parser->failed_at)
        return;
    parser->failed_at = parser->token;
    parser->token = parser->end;
    parser->half_read = NULL;
    parser->compilation->mute_depth++;
}

void syntax_error_expected(Parser *parser, const char *what)
{
    const Token *token = parser->token;
    if (token->kind == TOKEN_END)
        syntax_error(parser, token->loc, "expected %s at the end of the input", what);
    else
        syntax_error(parser, token->loc, "expected %s before '%s'", what,
                     token_spelling(parser->arena, token));
}

void syntax_error_missing(Parser *parser, TokenKind kind)
{
    if (parser->failed_at)
        return;
    const Token *token = parser->token;
    /* A semicolon is missing from the line before. The next line can be read as it stands. */
    if (kind == TOKEN_SEMICOLON && (token->flags & TOKEN_STARTS_LINE) &&
        (token->kind == TOKEN_NAME || token->kind == TOKEN_RIGHT_BRACE)) {
        report_error(parser->compilation, token[-1].loc, "expected ';' after '%s'",
                     token_spelling(parser->arena, token - 1));
        return;
    }
    syntax_error_expected(parser, arena_format(parser->arena, "'%s'", token_kind_spelling(kind)));
}

/* Only braces are trusted to balance. A semicolon in a `for` header does not end the statement
 * if its parenthesis closes before any brace. */
static const Token *skip_parentheses(const Token *open)
{
    uint32_t depth = 0;
    for (const Token *token = open; token->kind != TOKEN_END; token++) {
        if (token->kind == TOKEN_LEFT_BRACE || token->kind == TOKEN_RIGHT_BRACE)
            break;
        depth += token->kind == TOKEN_LEFT_PAREN;
        if (token->kind == TOKEN_RIGHT_PAREN && --depth == 0)
            return token;
    }
    return open;
}

static const Token *find_statement_end(const Token *start, const Token *error)
{
    uint32_t depth = 0;
    const Token *token = start;
    for (; token->kind != TOKEN_END; token++) {
        if (token_word(token) == WORD_FOR && token[1].kind == TOKEN_LEFT_PAREN)
            token = skip_parentheses(token + 1);
        if (token->kind == TOKEN_RIGHT_BRACE && depth == 0)
            return token == start ? token + 1 : token;
        depth += token->kind == TOKEN_LEFT_BRACE;
        depth -= token->kind == TOKEN_RIGHT_BRACE;
        bool ends = token->kind == TOKEN_SEMICOLON || token->kind == TOKEN_RIGHT_BRACE;
        if (ends && depth == 0 && token >= error && token_word(token + 1) != WORD_ELSE)
            return token + 1;
    }
    return token;
}

void parser_recover(Parser *parser, const Token *start)
{
    /* An error at the end of the input is the last: every open list would report it again. */
    if (!parser->failed_at || parser->failed_at == parser->end)
        return;
    parser->token = find_statement_end(start, parser->failed_at);
    parser->failed_at = NULL;
    parser->in_angles = false;
    parser->compilation->mute_depth--;
}

Name *expect_keyword_as_name(Parser *parser)
{
    if (at(parser, TOKEN_NAME) && !word_is_reserved(token_word(parser->token)))
        return advance(parser)->name;
    syntax_error_expected(parser, "a name");
    return parser_intern(parser, "<error>");
}

void expect_closing_angle(Parser *parser)
{
    if (!at(parser, TOKEN_SHIFT_RIGHT)) {
        expect(parser, TOKEN_GREATER);
    } else if (parser->half_read == parser->token) {
        parser->half_read = NULL;
        advance(parser);
    } else {
        parser->half_read = parser->token;
    }
}

bool parser_has_version(const Parser *parser, uint32_t version)
{
    return parser->rules->has_every_feature ||
           parser->compilation->options->hlsl_version >= version;
}

void require_version(Parser *parser, SourceLoc loc, uint32_t version, const char *feature)
{
    if (!parser_has_version(parser, version))
        report_error(parser->compilation, loc, "%s need HLSL %u or later (-HV %u)", feature,
                     version, version);
}

static TokenKind closer_of(TokenKind opener)
{
    switch (opener) {
    case TOKEN_LEFT_PAREN:
        return TOKEN_RIGHT_PAREN;
    case TOKEN_LEFT_BRACKET:
        return TOKEN_RIGHT_BRACKET;
    case TOKEN_LEFT_BRACE:
        return TOKEN_RIGHT_BRACE;
    default:
        return TOKEN_END;
    }
}

void skip_group(Parser *parser)
{
    const Token *open = advance(parser);
    TokenKind closer = closer_of((TokenKind)open->kind);
    if (closer == TOKEN_END)
        return;
    const Token *token = parser->token;
    for (uint32_t depth = 1; token->kind != TOKEN_END; token++) {
        depth += token->kind == open->kind;
        if (token->kind == closer && --depth == 0) {
            parser->token = token + 1;
            return;
        }
    }
    parser->token = token;
    syntax_error(parser, open->loc, "this '%s' is never closed",
                 token_kind_spelling((TokenKind)open->kind));
}

void skip_declaration(Parser *parser)
{
    while (before(parser, TOKEN_SEMICOLON) && !at(parser, TOKEN_RIGHT_BRACE)) {
        bool is_body = at(parser, TOKEN_LEFT_BRACE);
        skip_group(parser);
        if (is_body)
            return;
    }
    expect(parser, TOKEN_SEMICOLON);
}
