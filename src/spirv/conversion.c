/* Converts between the forms that one type has as a value and in memory. */
#include "spirv/forms.h"

static Id splat_uint(Emitter *emitter, const Form *form, uint32_t value)
{
    Id scalar = spirv_uint(emitter, value);
    if (form->kind == FORM_SCALAR)
        return scalar;
    const uint32_t parts[] = {scalar, scalar, scalar, scalar};
    return spirv_declare(emitter, SpvOpConstantComposite, form->id, parts, form->count);
}

static Id convert_bools(Emitter *emitter, Id value, const Form *from, const Form *to)
{
    if (from->flags & FORM_IS_RESHAPED)
        return spirv_compute(emitter, SpvOpINotEqual, to->id,
                             WORDS(value, splat_uint(emitter, from, 0)));
    Id one = splat_uint(emitter, to, 1);
    return spirv_compute(emitter, SpvOpSelect, to->id,
                         WORDS(value, one, splat_uint(emitter, to, 0)));
}

static Id convert_part(Emitter *emitter, Id value, const Form *from, const Form *to, uint32_t index)
{
    const Form *source = from->kind == FORM_SCALAR ? from : form_part(from, index);
    const Form *target = to->kind == FORM_SCALAR ? to : form_part(to, index);
    if (!source)
        return spirv_declare(emitter, SpvOpUndef, target->id, NO_WORDS);
    if (source != from) {
        uint32_t member = from->kind == FORM_STRUCT ? from->fields[index].member : index;
        value = spirv_compute(emitter, SpvOpCompositeExtract, source->id, WORDS(value, member));
    }
    return spirv_convert(emitter, value, source, target);
}

Id spirv_convert(Emitter *emitter, Id value, const Form *from, const Form *to)
{
    if (from->id == to->id)
        return value;
    bool is_numeric =
        from->kind == to->kind && (to->kind == FORM_SCALAR || to->kind == FORM_VECTOR);
    if (is_numeric && to->type->scalar == SCALAR_BOOL)
        return convert_bools(emitter, value, from, to);
    if (is_numeric || to->kind == FORM_POINTER)
        return spirv_compute(emitter, SpvOpBitcast, to->id, WORDS(value));
    if (to->kind == FORM_OPAQUE ||
        (spirv_is_at_least(emitter, 4) && !((from->flags | to->flags) & FORM_IS_RESHAPED)))
        return spirv_compute(emitter, SpvOpCopyLogical, to->id, WORDS(value));
    if (to->kind == FORM_SCALAR)
        return convert_part(emitter, value, from, to, 0);

    /* Nested arrays multiply the work, so this cannot wait until the module is complete. */
    spirv_check_limit(emitter, emitter->bound, SPIRV_MAX_IDS, "ids in a module");
    spirv_check_limit(emitter, to->type->components, SPIRV_MAX_IDS, "ids in a module");
    if (to->count >= SPIRV_MAX_INSTRUCTION_WORDS - 2)
        report_fatal(emitter->compilation, emitter->loc,
                     "an array of %u elements is too long to copy whole to or from a buffer",
                     to->count);
    uint32_t base = emitter->operands.count;
    for (uint32_t i = 0; i < to->count; i++)
        if (form_part(to, i))
            spirv_push(emitter, convert_part(emitter, value, from, to, i));
    return spirv_define_pushed(emitter, SECTION_CODE, SpvOpCompositeConstruct, to->id, base);
}
