/* Names and decorations, of ids and of their members. */
#include <string.h>

#include "spirv/forms.h"

enum { MAX_NAME_BYTES = 0x10000 };

static uint32_t push_target(Emitter *emitter, Id target, int32_t member)
{
    uint32_t base = emitter->operands.count;
    spirv_push(emitter, target);
    if (member != NO_MEMBER)
        spirv_push(emitter, (uint32_t)member);
    return base;
}

void spirv_name(Emitter *emitter, Id target, int32_t member, const char *name)
{
    if (!name || emitter->options->strip_names)
        return;
    uint32_t base = push_target(emitter, target, member);
    size_t size = strlen(name);
    spirv_push_bytes(emitter, name, size < MAX_NAME_BYTES ? size : MAX_NAME_BYTES);
    spirv_write_pushed(emitter, SECTION_NAMES, member == NO_MEMBER ? SpvOpName : SpvOpMemberName,
                       base);
}

/* `op` is the one for a whole id. Members have no counterpart of OpDecorateId. */
static void write_decoration(Emitter *emitter, SpvOp op, int32_t member, uint32_t base)
{
    uint32_t kind = emitter->operands.items[base + (member == NO_MEMBER ? 1 : 2)];
    bool is_layout = kind == SpvDecorationOffset || kind == SpvDecorationArrayStride;
    if (!is_layout)
        spirv_need(emitter, KIND_DECORATION, kind);
    if (op != SpvOpDecorate)
        spirv_need(emitter, KIND_OP, op);
    if (member != NO_MEMBER)
        op = op == SpvOpDecorateString ? SpvOpMemberDecorateString : SpvOpMemberDecorate;
    spirv_write_pushed(emitter, SECTION_DECORATIONS, op, base);
}

void spirv_decorate(Emitter *emitter, Id target, int32_t member, const uint32_t *words,
                    uint32_t count)
{
    uint32_t base = push_target(emitter, target, member);
    for (uint32_t i = 0; i < count; i++)
        spirv_push(emitter, words[i]);
    write_decoration(emitter, SpvOpDecorate, member, base);
}

void spirv_decorate_non_uniform(Emitter *emitter, Id target)
{
    if (map_get(&emitter->decorated, target))
        return;
    map_put(emitter->arena, &emitter->decorated, target, emitter);
    spirv_decorate(emitter, target, NO_MEMBER, WORDS(SpvDecorationNonUniform));
}

void spirv_decorate_if_relaxed(Emitter *emitter, Id target, int32_t member, const Type *type)
{
    type = type_without_arrays(type);
    if (type_is_object_of(type, CLASS_IMAGE) && type->element)
        type = type->element;
    if (type_is_numeric(type) && scalar_info[type->scalar].is_relaxed)
        spirv_decorate(emitter, target, member, WORDS(SpvDecorationRelaxedPrecision));
}

void spirv_apply_decoration(Emitter *emitter, Id target, int32_t member,
                            const Decoration *decoration)
{
    uint32_t base = push_target(emitter, target, member);
    spirv_push(emitter, decoration->kind);
    SpvOp op = SpvOpDecorate;
    VEC_EACH (i, decoration->literals)
        spirv_push(emitter, decoration->literals.items[i]);
    if (decoration->text) {
        op = SpvOpDecorateString;
        spirv_push_text(emitter, decoration->text);
    } else if (decoration->attribute) {
        op = SpvOpDecorateId;
        const ExprList *arguments = &decoration->attribute->arguments;
        for (uint32_t i = 1; i < arguments->count; i++)
            spirv_push(emitter, spirv_constant_expression(emitter, arguments->items[i]));
    }
    write_decoration(emitter, op, member, base);
}

void spirv_apply_attributes(Emitter *emitter, Id target, int32_t member, const Attribute *list)
{
    if (!list)
        return;
    for (const Attribute *attribute = list; attribute; attribute = attribute->next) {
        if (attribute->kind == ATTRIBUTE_EXT_CAPABILITY)
            spirv_add_capability(emitter, (uint32_t)attribute_integer(attribute, 0));
        else if (attribute->kind == ATTRIBUTE_EXT_EXTENSION)
            spirv_add_extension(emitter, attribute_string(attribute, 0));
    }
    Decorations decorations = {0};
    if (target)
        decorations_add_inline(emitter->arena, &decorations, list);
    VEC_EACH (i, decorations) {
        emitter->has_inline_spirv = true;
        spirv_apply_decoration(emitter, target, member, &decorations.items[i]);
    }
}
