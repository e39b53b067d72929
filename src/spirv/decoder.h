/* Splits a module into instructions, and those into operands of known kinds. */
#ifndef HLSLC_SPIRV_DECODER_H
#define HLSLC_SPIRV_DECODER_H

#include "base/vec.h"
#include "spirv/grammar.h"

typedef struct {
    /* An SpirvKind, never a pair. KIND_NONE is a word that the grammar does not explain. */
    uint16_t kind;
    uint16_t first, count; /* Its words in the instruction. */
} DecodedOperand;

/* What later operands depend on. A value has the traits of its type. */
typedef struct {
    uint8_t bits; /* Of a scalar number, else 0. */
    bool is_float, is_signed;
    uint8_t set; /* Of an import: the SpirvKind of its instructions. */
} IdTraits;

typedef struct {
    Arena *arena;
    const uint32_t *next, *end;
    uint32_t bound;
    IdTraits *traits;

    /* The current instruction. Its ids are all below `bound`. */
    const uint32_t *words;
    uint32_t size;
    SpvOp op;
    const GrammarEntry *entry;    /* Null for an unknown opcode. */
    uint32_t type, result;        /* Each 0 if it has none. */
    VEC(DecodedOperand) operands; /* The type and the result included. */
    bool is_understood;           /* No operand is of KIND_NONE. */
    uint32_t position;
} Decoder;

/* Null if the words do not start with a header. */
Decoder *decoder_new(Arena *arena, const uint32_t *words, uint32_t count);
/* False at the end, or at an instruction whose length is wrong. */
bool decoder_next(Decoder *decoder);
/* The text of a KIND_LITERAL_STRING that starts at that word of the current instruction. */
char *decoder_string(const Decoder *decoder, uint32_t first);

static inline bool operand_is_id(DecodedOperand operand)
{
    return operand.kind != KIND_NONE && grammar_kinds[operand.kind].category == CATEGORY_ID;
}

#endif
