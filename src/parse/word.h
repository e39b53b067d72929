/* Keywords and the names of built-in types. Each Name carries its Word. */
#ifndef HLSLC_PARSE_WORD_H
#define HLSLC_PARSE_WORD_H

#include "ast/tree.h"

typedef enum {
    WORD_NONE,

    /* Reserved: these never name anything. */
    WORD_BREAK,
    WORD_CASE,
    WORD_CBUFFER,
    WORD_CLASS,
    WORD_CONTINUE,
    WORD_DEFAULT,
    WORD_DISCARD,
    WORD_DO,
    WORD_ELSE,
    WORD_FALSE,
    WORD_FOR,
    WORD_IF,
    WORD_NAMESPACE,
    WORD_RETURN,
    WORD_STRUCT,
    WORD_SWITCH,
    WORD_TBUFFER,
    WORD_TRUE,
    WORD_TYPEDEF,
    WORD_WHILE,
    WORD_VOID,

    /* Keywords only where their construct can stand. */
    WORD_ACCESS,
    WORD_AUTO,
    WORD_CPLUSPLUS, /* Kept by HLSL without a meaning. */
    WORD_DECLTYPE,
    WORD_EFFECT_OBJECT,
    WORD_ENUM,
    WORD_INTERFACE,
    WORD_LAYOUT,
    WORD_OPERATOR,
    WORD_PACKOFFSET,
    WORD_REGISTER,
    WORD_SAMPLER_STATE,
    WORD_SIZEOF,
    WORD_STATIC_ASSERT,
    WORD_SUBOBJECT, /* Of a Direct3D ray-tracing state object. */
    WORD_TECHNIQUE,
    WORD_TEMPLATE,
    WORD_THIS,
    WORD_TYPENAME,
    WORD_UNSIGNED,
    WORD_USING,

#define QUALIFIER_WORD(identifier, qualifiers, is_reserved) WORD_##identifier,
#include "parse/qualifiers.def"
#undef QUALIFIER_WORD

    /* Types, which a declaration of the same name hides. */
    WORD_SAMPLER,
    WORD_STRING,
    WORD_VECTOR,
    WORD_MATRIX,
    WORD_IS_SAME,
    WORD_INTEGRAL_CONSTANT,
    WORD_LITERAL,
    WORD_EXT_TYPE,
    WORD_EXT_RESULT_ID,
    WORD_DIRECT3D_ONLY,
    WORD_OBJECT,                                    /* Plus an ObjectKind. */
    WORD_NUMERIC = WORD_OBJECT + OBJECT_KIND_COUNT, /* Plus a packed NumericWord. */

    WORD_FIRST_QUALIFIER = WORD_USING + 1,
    WORD_FIRST_TYPE = WORD_SAMPLER,
} Word;

typedef struct {
    ScalarKind scalar;
    uint32_t rows, columns; /* 0 where the name has no such digit: `float3` has 3 columns. */
} NumericWord;

void word_classify(Name *name);
/* All names that are newer than `classified`, which may be null. */
void word_classify_since(const Names *names, const Name *classified);
NumericWord word_numeric(Word word);
bool word_is_reserved(Word word);
uint32_t word_qualifiers(Word word);

static inline Word name_word(const Name *name)
{
    return (Word)name->word;
}

static inline bool word_is_qualifier(Word word)
{
    return word >= WORD_FIRST_QUALIFIER && word < WORD_FIRST_TYPE;
}

static inline bool word_is_type(Word word)
{
    return word >= WORD_FIRST_TYPE || word == WORD_VOID;
}

#endif
