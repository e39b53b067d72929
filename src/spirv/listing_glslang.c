/* Lists a module in glslang's notation: columns for the result and the type, ids followed by what
 * is known of them, and indentation inside structured control flow. */
#include <string.h>

#include "spirv/decoder.h"
#include "spirv/listing.h"

enum { RESULT_WIDTH = 16, TYPE_WIDTH = 12, MAX_INDENT = 64 };

typedef struct {
    Text *text;
    Decoder *decoder;
    const char **descriptions; /* By id. */
    Words open_merges;
    uint32_t next_merge;
} Lister;

static void add_id(Lister *lister, uint32_t id)
{
    text_add_unsigned(lister->text, id);
    const char *description = lister->descriptions[id];
    if (description && *description) {
        text_add_char(lister->text, '(');
        text_add(lister->text, description);
        text_add_char(lister->text, ')');
    }
}

static void add_id_in_column(Lister *lister, uint32_t id, uint32_t width)
{
    const char *description = lister->descriptions[id];
    size_t length = id && description && *description ? strlen(description) + 2 : 0;
    for (uint32_t rest = id; rest; rest /= 10)
        length++;
    text_add_spaces(lister->text, length < width ? width - (uint32_t)length : 0);
    if (id)
        add_id(lister, id);
}

static void begin_line(Lister *lister, uint32_t result, uint32_t type)
{
    add_id_in_column(lister, result, RESULT_WIDTH);
    text_add_char(lister->text, result ? ':' : ' ');
    if (result && lister->open_merges.count && VEC_LAST(lister->open_merges) == result)
        lister->open_merges.count--;
    add_id_in_column(lister, type, TYPE_WIDTH);
    uint32_t depth = lister->open_merges.count;
    text_add_spaces(lister->text, 1 + 2 * (depth < MAX_INDENT ? depth : MAX_INDENT));
}

static const char *describe_type(const Lister *lister)
{
    const Decoder *decoder = lister->decoder;
    IdTraits traits = decoder->traits[decoder->result];
    switch (decoder->op) {
    case SpvOpTypeBool:
        return "bool";
    case SpvOpTypeStruct:
        return "struct";
    case SpvOpTypePointer:
        return "ptr";
    case SpvOpTypeInt:
    case SpvOpTypeFloat: {
        const char *name = decoder->op == SpvOpTypeFloat ? "float" : "int";
        return traits.bits == 32 ? name : arena_format(decoder->arena, "%s%u_t", name, traits.bits);
    }
    case SpvOpTypeVector: {
        if (decoder->size != 4 || !decoder->is_understood)
            return NULL;
        const char *scalar = lister->descriptions[decoder->words[2]];
        uint32_t bits = decoder->traits[decoder->words[2]].bits;
        /* With a precision of 0, a width of 0 prints as nothing. */
        return arena_format(decoder->arena, "%.1s%.0uvec%u", scalar ? scalar : "",
                            bits == 32 ? 0 : bits, decoder->words[3]);
    }
    default:
        return NULL;
    }
}

static void add_image_type(Lister *lister)
{
    static const char uses[][12] = {"runtime", "sampled", "nonsampled"};
    const uint32_t *words = lister->decoder->words;
    text_add_char(lister->text, ' ');
    add_id(lister, words[2]);
    text_format(lister->text, " %s%s%s%s %s format:%s", spirv_enumerant_name(KIND_DIM, words[3]),
                words[4] ? " depth" : "", words[5] ? " array" : "",
                words[6] ? " multi-sampled" : "", uses[words[7] % COUNT_OF(uses)],
                spirv_enumerant_name(KIND_IMAGE_FORMAT, words[8]));
}

static void add_mask(Text *text, SpirvKind kind, uint32_t mask)
{
    if (!mask)
        text_add(text, "None");
    for (uint32_t bit = 1; mask; bit++, mask >>= 1) {
        if (mask & 1) {
            text_add(text, spirv_enumerant_name(kind, bit));
            text_add_char(text, ' ');
        }
    }
}

static void add_operand(Lister *lister, DecodedOperand operand)
{
    Text *text = lister->text;
    const uint32_t *words = lister->decoder->words + operand.first;
    SpirvKind kind = operand.kind;
    GrammarCategory category = kind == KIND_NONE ? CATEGORY_LITERAL : grammar_kinds[kind].category;
    if (kind == KIND_LITERAL_STRING) {
        text_format(text, " \"%s\"", decoder_string(lister->decoder, operand.first));
    } else if (kind >= KIND_GLSL_SET || kind == KIND_OP) {
        text_format(text, "%u(%s)", *words, spirv_enumerant_name(kind, *words));
    } else if (category == CATEGORY_ID) {
        add_id(lister, *words);
    } else if (category == CATEGORY_VALUE) {
        text_add(text, spirv_enumerant_name(kind, *words));
    } else if (category == CATEGORY_MASK) {
        add_mask(text, kind, *words);
    } else {
        for (uint32_t i = 0; i < operand.count; i++) {
            text_add_spaces(text, i > 0);
            text_add_unsigned(text, words[i]);
        }
    }
}

static void add_operands(Lister *lister)
{
    const Decoder *decoder = lister->decoder;
    VEC_EACH (i, decoder->operands) {
        DecodedOperand operand = decoder->operands.items[i];
        if (operand.kind == KIND_ID_RESULT || operand.kind == KIND_ID_RESULT_TYPE)
            continue;
        bool is_case =
            decoder->op == SpvOpSwitch && operand.kind == KIND_LITERAL_CONTEXT_DEPENDENT_NUMBER;
        if (is_case) {
            text_add_char(lister->text, '\n');
            begin_line(lister, 0, 0);
            text_add(lister->text, "     case");
        }
        text_add_char(lister->text, ' ');
        add_operand(lister, operand);
        if (is_case)
            text_add_char(lister->text, ':');
    }
}

/* Keeps what later lines show of this instruction. */
static void learn(Lister *lister)
{
    const Decoder *decoder = lister->decoder;
    SpvOp op = decoder->op;
    if (!decoder->is_understood || decoder->size < 2)
        return;
    if (op == SpvOpName || op == SpvOpExtInstImport) {
        lister->descriptions[decoder->words[1]] = decoder_string(decoder, 2);
    } else if (op == SpvOpSelectionMerge || op == SpvOpLoopMerge) {
        lister->next_merge = decoder->words[1];
    } else if ((op == SpvOpBranchConditional || op == SpvOpSwitch) && lister->next_merge) {
        VEC_PUSH(decoder->arena, lister->open_merges, lister->next_merge);
        lister->next_merge = 0;
    } else if (decoder->result && !lister->descriptions[decoder->result]) {
        lister->descriptions[decoder->result] = describe_type(lister);
    }
}

void spirv_list_glslang(Text *text, const uint32_t *words, uint32_t count)
{
    Decoder *decoder = decoder_new(text->arena, words, count);
    if (!decoder)
        return;
    Lister lister = {.text = text, .decoder = decoder};
    lister.descriptions = ARENA_ARRAY(text->arena, const char *, decoder->bound + 1);
    text_format(text,
                "// Module Version %x\n// Generated by (magic number): %x\n"
                "// Id's are bound by %u\n\n",
                words[1], words[2], words[3]);
    while (decoder_next(decoder)) {
        begin_line(&lister, decoder->result, decoder->type);
        text_add(text, decoder->entry ? grammar_name(decoder->entry->name) + strlen("Op") : "Bad");
        bool names_target = decoder->op == SpvOpName;
        if (!names_target)
            learn(&lister);
        if (decoder->op == SpvOpTypeImage && decoder->is_understood && decoder->size == 9)
            add_image_type(&lister);
        else
            add_operands(&lister);
        if (names_target)
            learn(&lister);
        text_add_char(text, '\n');
    }
}
