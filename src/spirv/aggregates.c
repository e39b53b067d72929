/* Keeps arrays and structs in the form that memory has them in, for as long as possible.
 *
 * Before SPIR-V 1.4, converting one costs an instruction for each part. So a loaded aggregate is
 * taken apart, changed and stored as it was loaded, one that is built to be stored is built in the
 * form of its destination, and only other uses convert. Such an instruction has no `mark`. */
#include "spirv/places.h"

typedef struct {
    Id id; /* 0 for a construction, which is written where it is used. */
    Form *form;
    bool feeds_phi; /* No code can be written at that use, so it converts at once. */
    LocalId value;
} Deferred;

static Deferred *find_deferred(const Emitter *emitter, const Inst *inst)
{
    return inst->mark ? NULL : map_get(&emitter->deferred, pointer_key(inst));
}

static Deferred *add_deferred(Emitter *emitter, const Inst *inst)
{
    Deferred *deferred = find_deferred(emitter, inst);
    if (!deferred) {
        deferred = ARENA_NEW(emitter->arena, Deferred);
        map_add(emitter->arena, &emitter->deferred, pointer_key(inst), deferred);
    }
    return deferred;
}

static bool is_construction(const Inst *inst)
{
    return inst->op == SpvOpCompositeConstruct && type_is_aggregate(inst->type) &&
           !(inst->flags & INST_FOREIGN);
}

static void defer_if_construction(Emitter *emitter, const Inst *inst)
{
    if (is_construction(inst))
        add_deferred(emitter, inst);
}

void spirv_plan_aggregates(Emitter *emitter, const IrFunction *function)
{
    for (uint32_t i = function->body.count; i--;) {
        const Inst *inst = function->body.items[i];
        if (inst->op == SpvOpStore && inst->operands[0]->type->layout != LAYOUT_NONE) {
            defer_if_construction(emitter, inst->operands[1]);
        } else if (is_construction(inst) && find_deferred(emitter, inst)) {
            for (uint32_t j = 0; j < inst->count; j++)
                defer_if_construction(emitter, inst->operands[j]);
        } else if (inst->op == SpvOpPhi && type_is_aggregate(inst->type)) {
            for (uint32_t j = 0; j < inst->count; j += 2)
                if (!inst_is_interned(inst->operands[j]))
                    add_deferred(emitter, inst->operands[j])->feeds_phi = true;
        }
    }
}

Id spirv_keep_stored(Emitter *emitter, const Inst *inst, Id id, Form *form)
{
    const Form *value_form = spirv_value_form(emitter, inst->type);
    if (form->id != value_form->id && type_is_aggregate(inst->type)) {
        Deferred *deferred = add_deferred(emitter, inst);
        deferred->id = id;
        deferred->form = form;
        if (!deferred->feeds_phi)
            return 0;
    }
    return spirv_convert(emitter, id, form, value_form);
}

static Id construct_as(Emitter *emitter, const Inst *inst, const Form *form)
{
    uint32_t base = emitter->operands.count;
    for (uint32_t i = 0; i < inst->count; i++)
        if (form_part(form, i))
            spirv_push(emitter, spirv_value_as(emitter, inst->operands[i], form_part(form, i)));
    if (inst->op == IR_COMPOSITE)
        return spirv_declare_pushed(emitter, SpvOpConstantComposite, form->id, base);
    return spirv_define_pushed(emitter, SECTION_CODE, SpvOpCompositeConstruct, form->id, base);
}

/* 0 if the form has another shape than the constant. */
static Id constant_as(Emitter *emitter, const Inst *constant, const Form *form)
{
    if (constant->op == IR_COMPOSITE)
        return construct_as(emitter, constant, form);
    if (constant->op != IR_CONSTANT)
        return spirv_declare_blank(emitter, constant, form);
    if (form->kind != FORM_SCALAR)
        return 0;
    return spirv_declare(emitter, SpvOpConstant, form->id, WORDS((uint32_t)constant->value.u));
}

Id spirv_value_as(Emitter *emitter, Inst *inst, const Form *form)
{
    const Form *value_form = spirv_value_form(emitter, inst->type);
    if (form->id == value_form->id)
        return spirv_data(emitter, inst);
    const Deferred *deferred = find_deferred(emitter, inst);
    if (deferred)
        return deferred->id ? spirv_convert(emitter, deferred->id, deferred->form, form)
                            : construct_as(emitter, inst, form);
    bool is_known = inst_is_constant(inst) || inst->op == IR_UNDEFINED;
    Id id = is_known ? constant_as(emitter, inst, form) : 0;
    return id ? id : spirv_convert(emitter, spirv_data(emitter, inst), value_form, form);
}

Id spirv_deferred_value(Emitter *emitter, const Inst *inst)
{
    Deferred *deferred = find_deferred(emitter, inst);
    if (!deferred)
        return 0;
    if (!local_id_is_usable(deferred->value)) {
        const Form *form = spirv_value_form(emitter, inst->type);
        Id id = deferred->id ? spirv_convert(emitter, deferred->id, deferred->form, form)
                             : construct_as(emitter, inst, form);
        deferred->value = (LocalId){id, emitter->block};
    }
    return deferred->value.id;
}

Id spirv_write_construct(Emitter *emitter, const Inst *inst)
{
    if (!type_is_aggregate(inst->type))
        return spirv_write_as_is(emitter, inst);
    const Deferred *deferred = find_deferred(emitter, inst);
    if (deferred && !deferred->feeds_phi)
        return 0;
    return construct_as(emitter, inst, spirv_value_form(emitter, inst->type));
}

/* Pushes the indices that start at operand `first` as `form` has them, and gives the form of the
 * part. That is null if the part is not stored. */
static Form *push_indices(Emitter *emitter, const Inst *inst, uint32_t first, Form *form)
{
    for (uint32_t i = first; form && i < inst->count; i++) {
        uint32_t index = inst_literal(inst, i);
        spirv_push(emitter, form->kind == FORM_STRUCT ? form->fields[index].member : index);
        form = form_part(form, index);
    }
    return form;
}

/* Pushes the composite in the form that it has, and gives that form. */
static Form *push_composite(Emitter *emitter, Inst *composite)
{
    const Deferred *deferred = find_deferred(emitter, composite);
    bool is_stored = deferred && deferred->id && !(composite->type->flags & TYPE_HOLDS_RESOURCE);
    spirv_push(emitter, is_stored ? deferred->id : spirv_data(emitter, composite));
    return is_stored ? deferred->form : spirv_value_form(emitter, composite->type);
}

Id spirv_write_extract(Emitter *emitter, const Inst *inst)
{
    if (!type_is_aggregate(inst->operands[0]->type))
        return spirv_write_as_is(emitter, inst);
    uint32_t base = emitter->operands.count;
    Form *part = push_indices(emitter, inst, 1, push_composite(emitter, inst->operands[0]));
    Id id = spirv_define_pushed(emitter, SECTION_CODE, SpvOpCompositeExtract, part->id, base);
    return spirv_keep_stored(emitter, inst, id, part);
}

Id spirv_write_insert(Emitter *emitter, const Inst *inst)
{
    if (!type_is_aggregate(inst->type))
        return spirv_write_as_is(emitter, inst);
    uint32_t base = emitter->operands.count;
    spirv_push(emitter, 0);
    Form *whole = push_composite(emitter, inst->operands[1]);
    Id part = spirv_value_as(emitter, inst->operands[0], push_indices(emitter, inst, 2, whole));
    emitter->operands.items[base] = part;
    Id id = spirv_define_pushed(emitter, SECTION_CODE, SpvOpCompositeInsert, whole->id, base);
    return spirv_keep_stored(emitter, inst, id, whole);
}
