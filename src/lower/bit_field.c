/* Reading and writing a bit-field within the word that holds it. */
#include "lower/core.h"

/* An integer as wide as the word that holds the bits, and as signed as they are. */
static const Type *bits_word_type(Lowering *lowering, const Place *place)
{
    uint32_t width = scalar_info[place->base->type->scalar].bits;
    bool is_signed = scalar_info[place->type->scalar].is_signed;
    return type_scalar(lowering->types, ir_integer_kind(width, is_signed));
}

/* Vulkan allows SPIR-V's bit-field operations on 32-bit words only. */
Inst *load_bits(Lowering *lowering, const Place *place)
{
    const Type *type = bits_word_type(lowering, place);
    const ScalarInfo *info = &scalar_info[type->scalar];
    uint32_t offset = place->bits.offset, width = place->bits.width;
    Inst *word =
        lower_convert(lowering, place_load(lowering, place->base), place->base->type, type);
    if (info->bits == 32) {
        word = ir_add(
            &lowering->builder, info->is_signed ? SpvOpBitFieldSExtract : SpvOpBitFieldUExtract,
            type,
            OPERANDS(word, ir_uint(lowering->module, offset), ir_uint(lowering->module, width)));
    } else {
        word = apply_constant(lowering, OPERATOR_SHIFT_LEFT, word, info->bits - offset - width);
        word = apply_constant(lowering, OPERATOR_SHIFT_RIGHT, word, info->bits - width);
    }
    return lower_convert(lowering, word, type, place->type);
}

void store_bits(Lowering *lowering, const Place *place, Inst *value)
{
    const Type *type = place->base->type;
    uint32_t offset = place->bits.offset, width = place->bits.width;
    Inst *word = place_load(lowering, place->base);
    value = lower_convert(lowering, value, place->type, type);
    if (scalar_info[type->scalar].bits == 32 && type->scalar != SCALAR_BOOL) {
        word = ir_add(&lowering->builder, SpvOpBitFieldInsert, type,
                      OPERANDS(word, value, ir_uint(lowering->module, offset),
                               ir_uint(lowering->module, width)));
    } else {
        uint64_t mask = UINT64_MAX >> (64 - width) << offset;
        value = apply_constant(lowering, OPERATOR_SHIFT_LEFT, value, offset);
        value = apply_constant(lowering, OPERATOR_BIT_AND, value, mask);
        word = apply_constant(lowering, OPERATOR_BIT_AND, word, ~mask);
        word = lower_operator(lowering, OPERATOR_BIT_OR, type, word, value);
    }
    place_store(lowering, place->base, word);
}
