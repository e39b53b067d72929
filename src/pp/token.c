/* How tokens are spelt. */
#include "pp/token.h"

const char *token_kind_spelling(TokenKind kind)
{
    static const char spellings[TOKEN_KIND_COUNT][12] = {
        [TOKEN_END] = "end of file", [TOKEN_NAME] = "identifier",     [TOKEN_NUMBER] = "number",
        [TOKEN_STRING] = "string",   [TOKEN_CHARACTER] = "character", [TOKEN_STRAY] = "stray byte",
#define PUNCTUATOR(identifier, spelling) [TOKEN_##identifier] = {spelling},
#include "pp/punctuators.def"
#undef PUNCTUATOR
    };
    return spellings[kind];
}

static bool token_has_text(const Token *token)
{
    return token->kind >= TOKEN_NUMBER && token->kind <= TOKEN_STRAY;
}

const char *token_spelling(Arena *arena, const Token *token)
{
    if (token_has_text(token))
        return arena_copy(arena, token->text, token->length);
    return token->kind == TOKEN_NAME ? token->name->text : token_kind_spelling(token->kind);
}

void token_write(Text *text, const Token *token)
{
    if (token_has_text(token))
        text_add_bytes(text, token->text, token->length);
    else if (token->kind == TOKEN_NAME)
        text_add_bytes(text, token->name->text, token->name->length);
    else
        text_add(text, token_kind_spelling(token->kind));
}

bool token_equals(const Token *token, const Token *other)
{
    if (token->kind != other->kind)
        return false;
    if (token_has_text(token))
        return token->length == other->length && !memcmp(token->text, other->text, token->length);
    return token->kind != TOKEN_NAME || token->name == other->name;
}
