/* Decodes instructions by walking their operand lists in the grammar. An enumerant may bring
 * operands of its own, so the walk is recursive, as deep as the grammar. */
#include "spirv/decoder.h"

static void decode_list(Decoder *decoder, const uint16_t *kinds);

Decoder *decoder_new(Arena *arena, const uint32_t *words, uint32_t count)
{
    if (count < SPIRV_HEADER_WORDS || words[0] != SPIRV_MAGIC || words[3] > SPIRV_MAX_IDS)
        return NULL;
    Decoder *decoder = ARENA_NEW(arena, Decoder);
    decoder->arena = arena;
    decoder->next = words + SPIRV_HEADER_WORDS;
    decoder->end = words + count;
    decoder->bound = words[3];
    decoder->traits = ARENA_ARRAY(arena, IdTraits, decoder->bound + 1);
    return decoder;
}

char *decoder_string(const Decoder *decoder, uint32_t first)
{
    char *text = NULL;
    for (uint32_t end = first; !text; end++)
        if (end >= decoder->size || !(decoder->words[end] >> 24))
            text = ARENA_ARRAY(decoder->arena, char, 4 * (end - first + 1) + 1);
    for (uint32_t i = 0; first + i / 4 < decoder->size; i++)
        if (!(text[i] = (char)(decoder->words[first + i / 4] >> (i % 4 * 8))))
            break;
    return text;
}

static inline void take(Decoder *decoder, SpirvKind kind, uint32_t count)
{
    decoder->operands.items[decoder->operands.count++] =
        (DecodedOperand){(uint16_t)kind, (uint16_t)decoder->position, (uint16_t)count};
    decoder->position += count;
}

static void take_rest_unexplained(Decoder *decoder)
{
    while (decoder->position < decoder->size) {
        decoder->is_understood = false;
        take(decoder, KIND_NONE, 1);
    }
}

static void decode_string(Decoder *decoder)
{
    for (uint32_t last = decoder->position; last < decoder->size; last++) {
        if (!(decoder->words[last] >> 24)) {
            take(decoder, KIND_LITERAL_STRING, last + 1 - decoder->position);
            return;
        }
    }
    take_rest_unexplained(decoder);
}

/* A constant's value has the width of its type, and a case's that of the selector. Either is the
 * instruction's first operand. */
static void decode_number(Decoder *decoder)
{
    uint32_t count = decoder->traits[decoder->words[1]].bits > 32 ? 2 : 1;
    if (decoder->position + count <= decoder->size)
        take(decoder, KIND_LITERAL_CONTEXT_DEPENDENT_NUMBER, count);
    else
        take_rest_unexplained(decoder);
}

static void decode_enumerant(Decoder *decoder, SpirvKind kind, uint32_t value)
{
    const GrammarEntry *entry = grammar_find(kind, value);
    if (!entry) {
        take_rest_unexplained(decoder);
        return;
    }
    take(decoder, kind, 1);
    const uint16_t *kinds = &grammar_lists[entry->operands];
    while (*kinds == KIND_ID_RESULT_TYPE || *kinds == KIND_ID_RESULT)
        kinds++; /* OpSpecConstantOp has its own. */
    decode_list(decoder, kinds);
}

static void decode_mask(Decoder *decoder, SpirvKind kind, uint32_t mask)
{
    for (uint32_t bit = 1, rest = mask; rest; bit++, rest >>= 1) {
        if (rest & 1 && !grammar_find(kind, bit)) {
            take_rest_unexplained(decoder);
            return;
        }
    }
    take(decoder, kind, 1);
    for (uint32_t bit = 1, rest = mask; rest; bit++, rest >>= 1)
        if (rest & 1)
            decode_list(decoder, &grammar_lists[grammar_find(kind, bit)->operands]);
}

static void decode_literal(Decoder *decoder, SpirvKind kind, uint32_t word)
{
    if (kind == KIND_LITERAL_STRING) {
        decode_string(decoder);
    } else if (kind == KIND_LITERAL_CONTEXT_DEPENDENT_NUMBER || decoder->op == SpvOpSwitch) {
        decode_number(decoder);
    } else if (kind == KIND_LITERAL_SPEC_CONSTANT_OP_INTEGER) {
        decode_enumerant(decoder, KIND_OP, word == SpvOpSpecConstantOp ? UINT32_MAX : word);
    } else if (kind == KIND_LITERAL_EXT_INST_INTEGER) {
        SpirvKind set = decoder->traits[decoder->words[decoder->position - 1]].set;
        if (set == KIND_NONE)
            take(decoder, kind, 1);
        else
            decode_enumerant(decoder, set, word);
    } else {
        take(decoder, kind, 1);
    }
}

static inline void decode_operand(Decoder *decoder, SpirvKind kind)
{
    uint32_t word = decoder->words[decoder->position];
    switch ((GrammarCategory)grammar_kinds[kind].category) {
    case CATEGORY_ID:
        if (word - 1 < decoder->bound - 1 && decoder->bound)
            take(decoder, kind, 1);
        else
            take_rest_unexplained(decoder);
        break;
    case CATEGORY_LITERAL:
        decode_literal(decoder, kind, word);
        break;
    case CATEGORY_VALUE:
        decode_enumerant(decoder, kind, word);
        break;
    case CATEGORY_MASK:
        decode_mask(decoder, kind, word);
        break;
    case CATEGORY_PAIR:
        decode_list(decoder, &grammar_lists[grammar_find(kind, 0)->operands]);
        break;
    }
}

static void decode_list(Decoder *decoder, const uint16_t *kinds)
{
    while (*kinds && decoder->position < decoder->size) {
        decode_operand(decoder, (SpirvKind)(*kinds & ~OPERAND_REPEATS));
        kinds += !(*kinds & OPERAND_REPEATS);
    }
}

static void note_result(Decoder *decoder)
{
    const DecodedOperand *operand = decoder->operands.items;
    const DecodedOperand *end = operand + decoder->operands.count;
    decoder->type = decoder->result = 0;
    if (operand < end && operand->kind == KIND_ID_RESULT_TYPE)
        decoder->type = decoder->words[operand++->first];
    if (operand == end || operand->kind != KIND_ID_RESULT)
        return;
    decoder->result = decoder->words[operand->first];

    IdTraits *traits = &decoder->traits[decoder->result];
    const uint32_t *words = decoder->words;
    if (decoder->type)
        *traits = decoder->traits[decoder->type];
    else if (decoder->op == SpvOpTypeInt && decoder->size == 4)
        *traits = (IdTraits){.bits = (uint8_t)words[2], .is_signed = words[3] != 0};
    else if (decoder->op == SpvOpTypeFloat && decoder->size == 3)
        *traits = (IdTraits){.bits = (uint8_t)words[2], .is_float = true};
    else if (decoder->op == SpvOpExtInstImport)
        traits->set = (uint8_t)grammar_find_set(decoder_string(decoder, 2));
}

bool decoder_next(Decoder *decoder)
{
    if (decoder->next == decoder->end)
        return false;
    uint32_t size = *decoder->next >> 16;
    if (!size || size > (size_t)(decoder->end - decoder->next))
        return false;
    decoder->words = decoder->next;
    decoder->next += size;
    decoder->size = size;
    decoder->op = (SpvOp)(decoder->words[0] & 0xFFFF);
    decoder->entry = grammar_find(KIND_OP, decoder->op);
    decoder->is_understood = decoder->entry != NULL;
    decoder->position = 1;
    decoder->operands.count = 0;
    VEC_RESERVE(decoder->arena, decoder->operands, size);
    if (decoder->entry)
        decode_list(decoder, &grammar_lists[decoder->entry->operands]);
    take_rest_unexplained(decoder);
    note_result(decoder);
    return true;
}
