/* Names ids after their OpName, or else after the type or constant that they declare. */
#include "spirv/id_names.h"

#include <string.h>

#include "ast/scalar.h"
#include "base/map.h"

enum { MAX_DERIVED_NAME = 80 };

typedef struct {
    const char *name;
    uint32_t repeats;
} Taken;

typedef struct {
    Decoder *decoder;
    const char **names;
    Map taken;
    Text scratch;
} Namer;

static void add_float(Text *text, uint64_t bits, uint32_t width)
{
    ScalarKind kind = width == 16 ? SCALAR_FLOAT16 : width == 32 ? SCALAR_FLOAT : SCALAR_DOUBLE;
    uint32_t fraction_bits = width == 16 ? 10 : width == 32 ? 23 : 52;
    uint64_t fraction = bits & (((uint64_t)1 << fraction_bits) - 1);
    uint32_t exponent_limit = (1U << (width - 1 - fraction_bits)) - 1;
    uint32_t exponent = (uint32_t)(bits >> fraction_bits) & exponent_limit;
    bool is_zero = !exponent && !fraction;
    if (is_zero || (exponent && exponent != exponent_limit && width != 16)) {
        text_add_float(text, 'g', width == 64 ? 17 : 9, scalar_from_bits(bits, kind).f);
        return;
    }
    /* Infinities, NaNs, subnormals and halves have an exact form only in hexadecimal. */
    int power = (int)exponent - (int)(exponent_limit / 2);
    if (!exponent) {
        for (power++; !(fraction >> fraction_bits); power--)
            fraction <<= 1;
        fraction -= (uint64_t)1 << fraction_bits;
    }
    uint32_t digits = (fraction_bits + 3) / 4;
    fraction <<= 4 * digits - fraction_bits;
    text_format(text, "%s0x1.%0*llxp%+d", bits >> (width - 1) & 1 ? "-" : "", (int)digits,
                (unsigned long long)fraction, power);
}

void spirv_add_number(Text *text, const Decoder *decoder, DecodedOperand operand)
{
    IdTraits traits = decoder->traits[decoder->words[1]];
    const uint32_t *words = decoder->words + operand.first;
    uint64_t bits = operand.count == 2 ? (uint64_t)words[1] << 32 | words[0] : words[0];
    if (traits.is_float && (traits.bits == 16 || traits.bits == 32 || traits.bits == 64)) {
        add_float(text, bits, traits.bits);
    } else if (traits.is_signed && words[operand.count - 1] >> 31) {
        text_add_char(text, '-');
        text_add_unsigned(text, operand.count == 2 ? 0 - bits : (uint32_t)(0 - bits));
    } else {
        text_add_unsigned(text, bits);
    }
}

static Taken *find_taken(Namer *namer, const char *name)
{
    Arena *arena = namer->decoder->arena;
    size_t size = strlen(name);
    uint64_t hash = hash_bytes(name, size);
    Taken *taken;
    for (MapProbe probe = map_probe(&namer->taken, hash); (taken = map_next(&probe));)
        if (strcmp(taken->name, name) == 0)
            return taken;
    taken = ARENA_NEW(arena, Taken);
    taken->name = arena_copy(arena, name, size);
    map_add(arena, &namer->taken, hash, taken);
    return taken;
}

/* Names `id` after the scratch text, made a unique identifier. */
static void assign(Namer *namer, uint32_t id)
{
    Text *text = &namer->scratch;
    if (!text->bytes.count || namer->names[id])
        return;
    VEC_EACH (i, text->bytes) {
        char *byte = &text->bytes.items[i];
        char letter = (char)(*byte | 0x20);
        if (!(letter >= 'a' && letter <= 'z') && !(*byte >= '0' && *byte <= '9' && i > 0))
            *byte = *byte == '-' ? 'n' : '_';
    }
    Taken *first = find_taken(namer, text_string(text));
    Taken *taken = first;
    for (uint32_t size = text->bytes.count; taken->repeats; text->bytes.count = size) {
        text_add_char(text, '_');
        text_add_unsigned(text, first->repeats++ - 1);
        taken = find_taken(namer, text_string(text));
    }
    taken->repeats = 1;
    namer->names[id] = taken->name;
}

static void add_part(Namer *namer, const char *prefix, uint32_t id)
{
    text_add(&namer->scratch, prefix);
    if (namer->names[id] && strlen(namer->names[id]) < MAX_DERIVED_NAME)
        text_add(&namer->scratch, namer->names[id]);
    else
        text_add_unsigned(&namer->scratch, id);
}

static void describe_number_type(Text *text, IdTraits traits)
{
    static const char integers[][8] = {"char", "short", "int", "long"};
    static const char floats[][8] = {"float8", "half", "float", "double"};
    size_t size = (size_t)(traits.bits > 8) + (traits.bits > 16) + (traits.bits > 32);
    if (!traits.is_float && !traits.is_signed)
        text_add_char(text, 'u');
    text_add(text, traits.is_float ? floats[size] : integers[size]);
}

/* Of an instruction with at least two operands after its result. */
static void describe_compound(Namer *namer)
{
    Text *text = &namer->scratch;
    const Decoder *decoder = namer->decoder;
    const uint32_t *words = decoder->words;
    if (decoder->op == SpvOpTypeVector || decoder->op == SpvOpTypeMatrix) {
        text_add(text, decoder->op == SpvOpTypeVector ? "v" : "mat");
        text_add_unsigned(text, words[3]);
        add_part(namer, "", words[2]);
    } else if (decoder->op == SpvOpTypeArray) {
        add_part(namer, "_arr_", words[2]);
        add_part(namer, "_", words[3]);
    } else if (decoder->op == SpvOpTypePointer) {
        text_add(text, "_ptr_");
        text_add(text, spirv_enumerant_name(KIND_STORAGE_CLASS, words[2]));
        add_part(namer, "_", words[3]);
    } else if (decoder->op == SpvOpConstant) {
        add_part(namer, "", words[1]);
        text_add_char(text, '_');
        spirv_add_number(text, decoder, VEC_LAST(decoder->operands));
    }
}

static void describe(Namer *namer)
{
    Text *text = &namer->scratch;
    const Decoder *decoder = namer->decoder;
    SpvOp op = decoder->op;
    if (op == SpvOpTypeVoid || op == SpvOpTypeBool)
        text_add(text, op == SpvOpTypeVoid ? "void" : "bool");
    else if (op == SpvOpConstantTrue || op == SpvOpConstantFalse)
        text_add(text, op == SpvOpConstantTrue ? "true" : "false");
    else if (op == SpvOpTypeSampler)
        text_add(text, "sampler");
    else if (op == SpvOpTypeImage || op == SpvOpTypeSampledImage)
        text_add(text, op == SpvOpTypeImage ? "image" : "sampled_image");
    else if (op == SpvOpTypeInt || op == SpvOpTypeFloat)
        describe_number_type(text, decoder->traits[decoder->result]);
    else if (op == SpvOpTypeRuntimeArray && decoder->size == 3)
        add_part(namer, "_runtimearr_", decoder->words[2]);
    else if (decoder->size >= 4)
        describe_compound(namer);
}

/* Whether each id that is new in this instruction is the next number. */
static bool continues_order(const Decoder *decoder, uint32_t *next_id)
{
    VEC_EACH (i, decoder->operands) {
        DecodedOperand operand = decoder->operands.items[i];
        if (operand_is_id(operand) && decoder->words[operand.first] >= *next_id &&
            decoder->words[operand.first] != (*next_id)++)
            return false;
    }
    return decoder->is_understood;
}

const char **spirv_name_ids(Arena *arena, const uint32_t *words, uint32_t count)
{
    Decoder *decoder = decoder_new(arena, words, count);
    Namer namer = {.decoder = decoder, .scratch = {.arena = arena}};
    namer.names = ARENA_ARRAY(arena, const char *, decoder->bound + 1);
    for (uint32_t next_id = 1; decoder_next(decoder);) {
        if (!continues_order(decoder, &next_id))
            return ARENA_ARRAY(arena, const char *, decoder->bound + 1);
        namer.scratch.bytes.count = 0;
        if (decoder->op == SpvOpName && decoder->size > 2) {
            text_add(&namer.scratch, decoder_string(decoder, 2));
            assign(&namer, decoder->words[1]);
        } else if (decoder->result && decoder->op <= SpvOpConstant) {
            describe(&namer);
            assign(&namer, decoder->result);
        }
    }
    return namer.names;
}
