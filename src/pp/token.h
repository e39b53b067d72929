/* The tokens that the preprocessor hands to the parser. */
#ifndef HLSLC_PP_TOKEN_H
#define HLSLC_PP_TOKEN_H

#include "base/name.h"
#include "base/source.h"
#include "base/text.h"

typedef enum {
    TOKEN_END,
    TOKEN_NAME,      /* Keywords too. */
    TOKEN_NUMBER,    /* C's preprocessing number: the parser finds its value. */
    TOKEN_STRING,    /* With its quotes and escapes. */
    TOKEN_CHARACTER, /* Likewise. */
    TOKEN_STRAY,     /* A byte that starts no token. */
#define PUNCTUATOR(identifier, spelling) TOKEN_##identifier,
#include "pp/punctuators.def"
#undef PUNCTUATOR
    TOKEN_KIND_COUNT
} TokenKind;

typedef enum {
    TOKEN_AFTER_SPACE = 1 << 0,
    TOKEN_STARTS_LINE = 1 << 1,
    TOKEN_NO_EXPAND = 1 << 2,
    /* The `#pragma pack_matrix` in force at this token, if any. */
    TOKEN_PACK_ROW_MAJOR = 1 << 3,
    TOKEN_PACK_COLUMN_MAJOR = 1 << 4,
    /* Marks that never reach the parser. */
    TOKEN_PARAMETER = 1 << 5, /* In a macro's body; `length` is the parameter's index. */
    TOKEN_PRAGMA = 1 << 6,    /* A stray whose text is a whole #pragma, kept for printing. */
} TokenFlags;

typedef struct {
    uint8_t kind;    /* TokenKind */
    uint8_t flags;   /* TokenFlags */
    uint16_t length; /* Of `text`. */
    SourceLoc loc;
    union {
        Name *name;       /* TOKEN_NAME */
        const char *text; /* Numbers, strings, characters and strays; not zero-terminated. */
    };
} Token;

typedef VEC(Token) Tokens;

/* The token as written, for messages. */
const char *token_spelling(Arena *arena, const Token *token);
const char *token_kind_spelling(TokenKind kind);
void token_write(Text *text, const Token *token);
/* Whether the two are spelt alike. */
bool token_equals(const Token *token, const Token *other);

#endif
