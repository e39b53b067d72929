/* From text to tokens, and past text whose tokens nobody needs. */
#ifndef HLSLC_PP_LEXER_H
#define HLSLC_PP_LEXER_H

#include "base/compilation.h"
#include "pp/token.h"

enum { MAX_TOKEN_LENGTH = UINT16_MAX };

/* A copy remembers a place. The text is padded like a file's, and the names are watched. */
typedef struct {
    Compilation *compilation;
    const char *start, *next, *end;
    SourceLoc start_loc;
    uint8_t flags;     /* Of the next token. */
    bool in_directive; /* The line's end is a TOKEN_END, and is not passed. */
} Lexer;

static inline SourceLoc lexer_loc(const Lexer *lexer, const char *position)
{
    return lexer->start_loc + (SourceLoc)(position - lexer->start);
}

/* Writes tokens from `token` on and returns the last: a macro's name, a '#', the end, or `last`. */
Token *lexer_fill(Lexer *lexer, Token *token, Token *last);

static inline Token lexer_next(Lexer *lexer)
{
    Token token;
    lexer_fill(lexer, &token, &token);
    return token;
}

static inline bool token_starts_directive(const Token *token)
{
    return token->kind == TOKEN_HASH && (token->flags & TOKEN_STARTS_LINE);
}

/* Stops at the end of the logical line. Returns whether it passed a '#'. */
bool lexer_skip_line(Lexer *lexer);
/* From the end of a line to just after the '#' of the next directive. False at the text's end. */
bool lexer_skip_to_directive(Lexer *lexer);

#endif
