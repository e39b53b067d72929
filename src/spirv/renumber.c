/* Numbers a module's ids in the order in which they first appear. An assembler does the same, so a
 * listing can call ids by their names and still assemble to the very same words.
 *
 * In most instructions the opcode alone says which words are ids. Only the rest are decoded. */
#include "spirv/decoder.h"
#include "spirv/emitter.h"

enum { PLAIN_OP_COUNT = SpvOpUnreachable + 1, LAST_POSITION = 7 };

typedef struct {
    uint16_t plain_size; /* The longest instruction that `ids` describes; 0 until it is known. */
    uint8_t ids;         /* A bit for each word. The last stands for all that follow. */
    bool has_type;
} Shape;

typedef struct {
    Decoder *decoder;
    Id *new_ids;
    Id bound;
    Shape shapes[PLAIN_OP_COUNT];
} Renumbering;

static bool is_plain_literal(SpirvKind kind, bool is_last)
{
    return kind == KIND_LITERAL_INTEGER || kind == KIND_LITERAL_EXT_INST_INTEGER ||
           kind == KIND_STORAGE_CLASS || kind == KIND_SELECTION_CONTROL ||
           (is_last &&
            (kind == KIND_LITERAL_STRING || kind == KIND_LITERAL_CONTEXT_DEPENDENT_NUMBER));
}

static Shape find_shape(SpvOp op)
{
    const GrammarEntry *entry = grammar_find(KIND_OP, op);
    Shape shape = {.plain_size = 1};
    /* The decoder learns from these two what it needs for later instructions. */
    if (!entry || op == SpvOpTypeInt || op == SpvOpExtInstImport)
        return shape;
    /* Decorations that take ids have an instruction of their own. */
    if (op == SpvOpDecorate || op == SpvOpMemberDecorate)
        return (Shape){.plain_size = SPIRV_MAX_INSTRUCTION_WORDS, .ids = 1 << 1};
    const uint16_t *kinds = &grammar_lists[entry->operands];
    shape.has_type = *kinds == KIND_ID_RESULT_TYPE;
    for (; *kinds && shape.plain_size < LAST_POSITION; kinds++, shape.plain_size++) {
        SpirvKind kind = (SpirvKind)(*kinds & ~OPERAND_REPEATS);
        bool is_id = grammar_kinds[kind].category == CATEGORY_ID || kind == KIND_PAIR_ID_REF_ID_REF;
        if (!is_id && !is_plain_literal(kind, !kinds[1]))
            return shape;
        if (is_id)
            shape.ids |= (uint8_t)((kinds[1] ? 1U : UINT8_MAX) << shape.plain_size);
    }
    if (!*kinds)
        shape.plain_size = SPIRV_MAX_INSTRUCTION_WORDS;
    /* Any further operands are those of the extended instruction, and are ids. */
    if (op == SpvOpExtInst)
        shape.ids |= (uint8_t)(UINT8_MAX << 5);
    return shape;
}

static inline void renumber(Renumbering *renumbering, uint32_t *word)
{
    Id *id = &renumbering->new_ids[*word];
    if (!*id)
        *id = renumbering->bound++;
    *word = *id;
}

static bool renumber_if_plain(Renumbering *renumbering, uint32_t *words)
{
    uint32_t op = words[0] & 0xFFFF, size = words[0] >> 16;
    if (op >= PLAIN_OP_COUNT)
        return false;
    Shape *shape = &renumbering->shapes[op];
    if (!shape->plain_size)
        *shape = find_shape((SpvOp)op);
    IdTraits *traits = renumbering->decoder->traits;
    if (size > shape->plain_size ||
        (op == SpvOpExtInst && traits[words[3]].set == KIND_OPENCL_DEBUG_SET))
        return false;

    if (shape->has_type)
        traits[words[2]] = traits[words[1]];
    for (uint32_t i = 1, ids = shape->ids; i < size; i++)
        if (ids >> (i < LAST_POSITION ? i : LAST_POSITION) & 1)
            renumber(renumbering, &words[i]);
    return true;
}

static void renumber_decoded(Renumbering *renumbering, uint32_t *words)
{
    Decoder *decoder = renumbering->decoder;
    decoder->next = words;
    decoder_next(decoder);
    VEC_EACH (i, decoder->operands)
        if (operand_is_id(decoder->operands.items[i]))
            renumber(renumbering, &words[decoder->operands.items[i].first]);
}

void spirv_renumber(Arena *arena, Words *module)
{
    Renumbering renumbering = {.decoder = decoder_new(arena, module->items, module->count),
                               .bound = 1};
    renumbering.new_ids = ARENA_ARRAY(arena, Id, renumbering.decoder->bound);
    const uint32_t *end = module->items + module->count;
    for (uint32_t *words = module->items + SPIRV_HEADER_WORDS; words < end; words += *words >> 16)
        if (!renumber_if_plain(&renumbering, words))
            renumber_decoded(&renumbering, words);
    module->items[3] = renumbering.bound;
}
