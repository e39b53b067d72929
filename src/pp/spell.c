/* Tokens that no file holds: those made by # and ##, and by the macros that count and locate. */
#include "pp/preprocessor.h"

static Text *empty_scratch(Preprocessor *pp)
{
    pp->scratch.bytes.count = 0;
    return &pp->scratch;
}

static void charge_for_scratch(Preprocessor *pp, SourceLoc loc)
{
    uint32_t length = pp->scratch.bytes.count;
    if (length > MAX_TOKEN_LENGTH)
        report_fatal(pp->compilation, loc,
                     "a macro makes a token longer than the limit of %d bytes", MAX_TOKEN_LENGTH);
    expand_charge(pp, loc, 1 + length / (uint32_t)sizeof(Token));
}

static Token token_from_scratch(Preprocessor *pp, TokenKind kind, SourceLoc loc)
{
    charge_for_scratch(pp, loc);
    uint16_t length = (uint16_t)pp->scratch.bytes.count;
    return (Token){.kind = (uint8_t)kind,
                   .length = length,
                   .loc = loc,
                   .text = arena_copy(pp->arena, pp->scratch.bytes.items, length)};
}

bool spell_paste(Preprocessor *pp, Token *left, const Token *right)
{
    static const char padding[FILE_PADDING] = {0};
    Text *text = empty_scratch(pp);
    token_write(text, left);
    token_write(text, right);
    charge_for_scratch(pp, left->loc);
    text_add_bytes(text, padding, sizeof padding);
    text->bytes.count -= FILE_PADDING;

    const char *start = text->bytes.items;
    Lexer lexer = {.compilation = pp->compilation,
                   .start = start,
                   .next = start,
                   .end = start + text->bytes.count};
    bool is_comment = start[0] == '/' && (start[1] == '/' || start[1] == '*');
    Token joined = is_comment ? *left : lexer_next(&lexer);
    if (lexer.next != lexer.end) {
        report_error(pp->compilation, left->loc, "'##' makes '%s', which is not one token", start);
        return false;
    }
    if (joined.length)
        joined = token_from_scratch(pp, joined.kind, left->loc);
    joined.loc = left->loc;
    joined.flags = left->flags & TOKEN_AFTER_SPACE;
    *left = joined;
    return true;
}

static void add_escaped(Text *text, const char *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        if (bytes[i] == '"' || bytes[i] == '\\')
            text_add_char(text, '\\');
        if (bytes[i] == '\n')
            text_add(text, "\\n");
        else
            text_add_char(text, bytes[i]);
    }
}

Token spell_stringify(Preprocessor *pp, SourceLoc loc, const Token *tokens, uint32_t count)
{
    Text *text = empty_scratch(pp);
    text_add_char(text, '"');
    for (uint32_t i = 0; i < count && text->bytes.count <= MAX_TOKEN_LENGTH; i++) {
        const Token *token = &tokens[i];
        if (i && (token->flags & TOKEN_AFTER_SPACE))
            text_add_char(text, ' ');
        /* A final backslash would escape the closing quote. */
        if (token->kind == TOKEN_STRING || token->kind == TOKEN_CHARACTER ||
            (token->kind == TOKEN_STRAY && (i + 1 == count || token->text[0] != '\\')))
            add_escaped(text, token->text, token->length);
        else
            token_write(text, token);
    }
    text_add_char(text, '"');
    return token_from_scratch(pp, TOKEN_STRING, loc);
}

Token spell_string(Preprocessor *pp, SourceLoc loc, const char *contents)
{
    Text *text = empty_scratch(pp);
    text_add_char(text, '"');
    add_escaped(text, contents, strlen(contents));
    text_add_char(text, '"');
    return token_from_scratch(pp, TOKEN_STRING, loc);
}

Token spell_number(Preprocessor *pp, SourceLoc loc, uint32_t value)
{
    text_add_unsigned(empty_scratch(pp), value);
    return token_from_scratch(pp, TOKEN_NUMBER, loc);
}

char *spell_unquote(Preprocessor *pp, const Token *string)
{
    char *contents = arena_alloc(pp->arena, (size_t)string->length + FILE_PADDING);
    char *out = contents;
    const char *end = string->text + string->length - 1;
    for (const char *next = string->text + 1; next < end; next++) {
        next += next[0] == '\\' && (next[1] == '\\' || next[1] == '"');
        *out++ = *next;
    }
    return contents;
}
