/* Lists a module as the assembly language of SPIRV-Tools. */
#include <string.h>

#include "spirv/id_names.h"
#include "spirv/listing.h"

enum { OPCODE_COLUMN = 15 };

typedef struct {
    Text *text;
    Decoder *decoder;
    const char **names;
} Lister;

static void add_id(const Lister *lister, uint32_t id)
{
    text_add_char(lister->text, '%');
    if (lister->names[id])
        text_add(lister->text, lister->names[id]);
    else
        text_add_unsigned(lister->text, id);
}

static void add_result(const Lister *lister, uint32_t id)
{
    size_t length = strlen("% = ");
    if (lister->names[id])
        length += strlen(lister->names[id]);
    else
        for (uint32_t rest = id; rest; rest /= 10)
            length++;
    text_add_spaces(lister->text, length < OPCODE_COLUMN ? OPCODE_COLUMN - (uint32_t)length : 0);
    add_id(lister, id);
    text_add(lister->text, " = ");
}

static void add_quoted(Text *text, const char *string)
{
    text_add_char(text, '"');
    while (*string) {
        size_t plain = strcspn(string, "\"\\");
        text_add_bytes(text, string, plain);
        string += plain;
        if (*string) {
            text_add_char(text, '\\');
            text_add_char(text, *string++);
        }
    }
    text_add_char(text, '"');
}

static void add_mask(Text *text, SpirvKind kind, uint32_t mask)
{
    if (!mask)
        text_add(text, spirv_enumerant_name(kind, 0));
    for (uint32_t bit = 1; mask; bit++, mask >>= 1) {
        if (mask & 1) {
            text_add(text, spirv_enumerant_name(kind, bit));
            if (mask > 1)
                text_add_char(text, '|');
        }
    }
}

/* The assembler knows these sets' instructions only by number. */
static bool is_spelled_out(SpirvKind kind)
{
    return kind != KIND_PRINTF_SET && kind != KIND_BREAK_SET;
}

static void add_operand(const Lister *lister, DecodedOperand operand)
{
    Text *text = lister->text;
    SpirvKind kind = operand.kind;
    uint32_t word = lister->decoder->words[operand.first];
    GrammarCategory category = grammar_kinds[kind].category;
    if (category == CATEGORY_ID)
        add_id(lister, word);
    else if (category == CATEGORY_VALUE && is_spelled_out(kind))
        text_add(text, spirv_enumerant_name(kind, word) + (kind == KIND_OP ? strlen("Op") : 0));
    else if (category == CATEGORY_MASK)
        add_mask(text, kind, word);
    else if (kind == KIND_LITERAL_STRING)
        add_quoted(text, decoder_string(lister->decoder, operand.first));
    else if (kind == KIND_LITERAL_CONTEXT_DEPENDENT_NUMBER)
        spirv_add_number(text, lister->decoder, operand);
    else if (kind == KIND_LITERAL_FLOAT)
        text_format(text, "!%u", word);
    else
        text_add_unsigned(text, word);
}

static void add_instruction(const Lister *lister)
{
    const Decoder *decoder = lister->decoder;
    if (decoder->result)
        add_result(lister, decoder->result);
    else
        text_add_spaces(lister->text, OPCODE_COLUMN);
    text_add(lister->text, grammar_name(decoder->entry->name));
    VEC_EACH (i, decoder->operands) {
        if (decoder->operands.items[i].kind != KIND_ID_RESULT) {
            text_add_char(lister->text, ' ');
            add_operand(lister, decoder->operands.items[i]);
        }
    }
}

/* Inline SPIR-V may be newer than the grammar. */
static void add_raw_instruction(const Lister *lister)
{
    const Decoder *decoder = lister->decoder;
    text_add_spaces(lister->text, OPCODE_COLUMN);
    text_format(lister->text, "OpUnknown(%u, %u)", decoder->op, decoder->size);
    for (uint32_t i = 1; i < decoder->size; i++)
        text_format(lister->text, " %u", decoder->words[i]);
}

void spirv_list_standard(Text *text, const uint32_t *words, uint32_t count)
{
    Decoder *decoder = decoder_new(text->arena, words, count);
    if (!decoder)
        return;
    Lister lister = {text, decoder, spirv_name_ids(text->arena, words, count)};
    text_format(text, "; SPIR-V\n; Version: %u.%u\n; Generator: hlslc\n; Bound: %u\n; Schema: 0\n",
                words[1] >> 16 & 0xFF, words[1] >> 8 & 0xFF, words[3]);
    while (decoder_next(decoder)) {
        if (decoder->is_understood)
            add_instruction(&lister);
        else
            add_raw_instruction(&lister);
        text_add_char(text, '\n');
    }
}
