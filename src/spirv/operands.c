/* Finds the ids of operands, and writes the instructions that need nothing more. */
#include "spirv/places.h"

Id spirv_find_value(Emitter *emitter, Inst *inst)
{
    if (inst->op == SpvOpSampledImage)
        return spirv_sampled_image(emitter, inst);
    if (inst_is_interned(inst) && inst->op != IR_GLOBAL && inst->op != IR_RESOURCE)
        return inst->mark = spirv_declare_interned(emitter, inst);

    Id id = spirv_deferred_value(emitter, inst);
    if (id)
        return id;

    Place *place = spirv_place(emitter, inst);
    bool is_handle =
        inst->type->kind != TYPE_POINTER && place->storage == SpvStorageClassUniformConstant;
    return is_handle ? spirv_handle(emitter, place) : spirv_pointer(emitter, place);
}

Id spirv_data(Emitter *emitter, Inst *inst)
{
    if (!inst->mark && type_is_resources(inst->type))
        return spirv_declare(emitter, SpvOpUndef, spirv_type(emitter, inst->type), NO_WORDS);
    return spirv_value(emitter, inst);
}

void spirv_push_operands(Emitter *emitter, const Inst *inst, uint32_t first)
{
    for (uint32_t i = first; i < inst->count; i++) {
        Inst *operand = inst->operands[i];
        if (operand->op == IR_LITERAL)
            spirv_push(emitter, (uint32_t)operand->value.u);
        else if (operand->op == SpvOpLabel)
            spirv_push(emitter, spirv_target(emitter, operand));
        else if (operand->op == IR_LITERAL_STRING)
            spirv_push_text(emitter, operand->text);
        else
            spirv_push(emitter, spirv_value(emitter, operand));
    }
}

Id spirv_finish(Emitter *emitter, SpvOp op, const Type *type, uint32_t base)
{
    if (type)
        return spirv_define_pushed(emitter, SECTION_CODE, op, spirv_type(emitter, type), base);
    spirv_write_pushed(emitter, SECTION_CODE, op, base);
    return 0;
}

Id spirv_write_as_is(Emitter *emitter, const Inst *inst)
{
    uint32_t base = emitter->operands.count;
    spirv_push_operands(emitter, inst, 0);
    return spirv_finish(emitter, inst->op, inst->type, base);
}
