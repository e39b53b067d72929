/* Writes functions, instruction by instruction. An instruction's `mark` is its id. */
#include "spirv/debug.h"
#include "spirv/places.h"

static Id write_phi(Emitter *emitter, const Inst *inst)
{
    uint32_t base = emitter->operands.count;
    for (uint32_t i = 0; i < inst->count; i++)
        spirv_push(emitter, 0);
    Id id = spirv_finish(emitter, SpvOpPhi, inst->type, base);
    uint32_t position = emitter->sections[SECTION_CODE].count - inst->count;
    for (uint32_t i = 0; i < inst->count; i++)
        VEC_PUSH(emitter->arena, emitter->phi_operands,
                 (PhiOperand){position + i, inst->operands[i]});
    return id;
}

static void complete_phis(Emitter *emitter)
{
    VEC_EACH (i, emitter->phi_operands) {
        PhiOperand operand = emitter->phi_operands.items[i];
        Id id = spirv_data(emitter, operand.value);
        emitter->sections[SECTION_CODE].items[operand.position] = id;
    }
    emitter->phi_operands.count = 0;
}

static void write_switch(Emitter *emitter, const Inst *inst)
{
    spirv_check_limit(emitter, inst->count / 2 - 1, SPIRV_MAX_CASES, "cases in a switch");
    uint32_t base = emitter->operands.count;
    for (uint32_t i = 0; i < inst->count; i++) {
        Inst *operand = inst->operands[i];
        if (operand->op == IR_LITERAL)
            spirv_push(emitter, inst_literal(inst, i));
        else if (operand->op == SpvOpLabel)
            spirv_push(emitter, spirv_target(emitter, operand));
        else if (operand->op == IR_CONSTANT && i > 0)
            spirv_push_scalar(emitter, operand->type->scalar, operand->value);
        else
            spirv_push(emitter, spirv_value(emitter, operand));
    }
    spirv_write_pushed(emitter, SECTION_CODE, SpvOpSwitch, base);
}

/* Names and decorates a local variable or a parameter. */
static void describe_local(Emitter *emitter, const Inst *inst, Id id)
{
    const Variable *source = inst->variable;
    const Form *form = spirv_value_form(emitter, inst->type);
    if (inst->type->kind == TYPE_POINTER)
        spirv_decorate_aliasing(emitter, id, form->element, source);
    else if (form->kind == FORM_POINTER)
        spirv_decorate(emitter, id, NO_MEMBER, WORDS(SpvDecorationAliased));
    if (!source)
        return;
    spirv_name(emitter, id, NO_MEMBER, source->name);
    if (!(source->type->flags & TYPE_HOLDS_RESOURCE))
        spirv_decorate_if_relaxed(emitter, id, NO_MEMBER, source->type);
    /* The decorations of an entry point's parameter belong to its stage variable. */
    spirv_apply_attributes(emitter, source->kind == VARIABLE_LOCAL ? id : 0, NO_MEMBER,
                           source->attributes);
}

static Id write_variable(Emitter *emitter, const Inst *inst)
{
    uint32_t base = emitter->operands.count;
    spirv_push(emitter, SpvStorageClassFunction);
    spirv_push_operands(emitter, inst, 0);
    Id id = spirv_finish(emitter, SpvOpVariable, inst->type, base);
    describe_local(emitter, inst, id);
    return id;
}

static Id write_call(Emitter *emitter, const Inst *inst)
{
    Usage *callee = &emitter->usages.items[inst->callee->mark];
    VEC_PUSH(emitter->arena, emitter->usage->callees, callee);
    uint32_t base = emitter->operands.count;
    spirv_push(emitter, callee->id);
    spirv_push_operands(emitter, inst, 0);
    return spirv_finish(emitter, SpvOpFunctionCall, inst->callee->result, base);
}

static Id write_non_uniform(Emitter *emitter, const Inst *inst)
{
    Inst *value = inst->operands[0];
    if (type_is_resources(inst->type))
        return 0;
    Id id = spirv_value(emitter, value);
    if (inst_is_interned(value)) /* Every other use shares its id. */
        id = spirv_compute(emitter, SpvOpCopyObject, spirv_type(emitter, inst->type), WORDS(id));
    spirv_decorate_non_uniform(emitter, id);
    return id;
}

/* Types that differ to the IR may be one to SPIR-V, as a buffer pointer and its target's are. */
static Id write_cast(Emitter *emitter, const Inst *inst)
{
    Inst *value = inst->operands[0];
    if (value->type->kind != TYPE_OBJECT && inst->type->kind != TYPE_OBJECT)
        return spirv_write_as_is(emitter, inst);
    Id id = spirv_value(emitter, value);
    Id from = spirv_type(emitter, value->type);
    Id to = spirv_type(emitter, inst->type);
    return from == to ? id : spirv_compute(emitter, SpvOpBitcast, to, WORDS(id));
}

static Id write_instruction(Emitter *emitter, Inst *inst)
{
    switch (inst->flags & INST_FOREIGN && inst->op < IR_LITERAL ? SpvOpNop : inst->op) {
    case SpvOpLabel:
        return spirv_write_label(emitter, inst);
    case SpvOpCompositeConstruct:
        return spirv_write_construct(emitter, inst);
    case SpvOpCompositeExtract:
        return spirv_write_extract(emitter, inst);
    case SpvOpCompositeInsert:
        return spirv_write_insert(emitter, inst);
    case SpvOpPhi:
        return write_phi(emitter, inst);
    case SpvOpSwitch:
        write_switch(emitter, inst);
        return 0;
    case SpvOpLoad:
        return spirv_write_load(emitter, inst);
    case SpvOpStore:
        spirv_write_store(emitter, inst);
        return 0;
    case SpvOpCopyObject:
    case SpvOpBitcast:
        return write_cast(emitter, inst);
    case IR_VARIABLE:
        return write_variable(emitter, inst);
    case IR_CALL:
        return write_call(emitter, inst);
    case IR_NON_UNIFORM:
        return write_non_uniform(emitter, inst);
    case IR_BUFFER_LENGTH:
        return spirv_write_buffer_length(emitter, inst);
    case IR_DEBUG_VALUE:
        if (emitter->debug)
            spirv_debug_value(emitter, inst);
        return 0;
    default:
        return spirv_write_operation(emitter, inst);
    }
}

static void decorate_result(Emitter *emitter, const Inst *inst)
{
    bool is_arithmetic =
        (inst->op >= SpvOpSNegate && inst->op <= SpvOpDot) || inst->op == IR_GLSL(Fma);
    if (inst->flags & INST_PRECISE && is_arithmetic)
        spirv_decorate(emitter, inst->mark, NO_MEMBER, WORDS(SpvDecorationNoContraction));
    if (inst->flags & INST_RELAXED && type_is_numeric(inst->type) &&
        inst->type->scalar != SCALAR_BOOL)
        spirv_decorate(emitter, inst->mark, NO_MEMBER, WORDS(SpvDecorationRelaxedPrecision));
}

static void write_body(Emitter *emitter, const IrFunction *function)
{
    const Inst *critical_section = spirv_find_critical_section(emitter, function);
    VEC_EACH (i, function->body) {
        Inst *inst = function->body.items[i];
        if (inst == critical_section) {
            emitter->usage->has_interlock = true;
            spirv_write(emitter, SECTION_CODE, SpvOpBeginInvocationInterlockEXT, NO_WORDS);
        }
        bool is_written_at_uses = op_makes_place(inst->op) || inst->op == SpvOpSampledImage;
        if (is_written_at_uses && !(inst->flags & INST_FOREIGN))
            continue;
        if (inst->loc)
            emitter->loc = inst->loc;
        if (emitter->debug)
            spirv_debug_instruction(emitter, i);
        if (inst->op == SpvOpReturn && emitter->usage->has_interlock)
            spirv_write(emitter, SECTION_CODE, SpvOpEndInvocationInterlockEXT, NO_WORDS);

        Id first_new = emitter->bound;
        inst->mark = write_instruction(emitter, inst);
        if (inst->flags & (INST_PRECISE | INST_RELAXED) && inst->type && inst->mark >= first_new)
            decorate_result(emitter, inst);
    }
}

static Id function_type(Emitter *emitter, const IrFunction *function)
{
    spirv_check_limit(emitter, function->parameters.count, SPIRV_MAX_PARAMETERS,
                      "parameters in a function that is not inlined");
    uint32_t base = emitter->operands.count;
    spirv_push(emitter, spirv_type(emitter, function->result));
    VEC_EACH (i, function->parameters)
        spirv_push(emitter, spirv_type(emitter, function->parameters.items[i]->type));
    return spirv_declare_pushed(emitter, SpvOpTypeFunction, 0, base);
}

static void export_function(Emitter *emitter, const IrFunction *function, Id id)
{
    spirv_need_capability(emitter, SpvCapabilityLinkage);
    uint32_t base = emitter->operands.count;
    spirv_push(emitter, id);
    spirv_push(emitter, SpvDecorationLinkageAttributes);
    spirv_push_text(emitter, function->name);
    spirv_push(emitter, SpvLinkageTypeExport);
    spirv_write_pushed(emitter, SECTION_DECORATIONS, SpvOpDecorate, base);
}

void spirv_write_function(Emitter *emitter, IrFunction *function)
{
    emitter->function = function;
    emitter->usage = &emitter->usages.items[function->mark];
    emitter->loc = function->source ? function->source->loc : 0;
    Id id = emitter->usage->id;
    Id type = function_type(emitter, function);
    spirv_name(emitter, id, NO_MEMBER, function->name);
    if (function->is_exported)
        export_function(emitter, function, id);
    if (emitter->debug)
        spirv_debug_function(emitter);

    uint32_t control = function->is_noinline ? SpvFunctionControlDontInlineMask : 0;
    spirv_write(emitter, SECTION_CODE, SpvOpFunction,
                WORDS(spirv_type(emitter, function->result), id, control, type));
    VEC_EACH (i, function->parameters) {
        Inst *parameter = function->parameters.items[i];
        parameter->mark = spirv_compute(emitter, SpvOpFunctionParameter,
                                        spirv_type(emitter, parameter->type), NO_WORDS);
        describe_local(emitter, parameter, parameter->mark);
    }
    spirv_plan_aggregates(emitter, function);
    write_body(emitter, function);
    complete_phis(emitter);
    spirv_write(emitter, SECTION_CODE, SpvOpFunctionEnd, NO_WORDS);
}
