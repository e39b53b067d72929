/* Instructions that hlslc passes through without knowing them: those of inline SPIR-V, and those
 * for debuggers. */
#include "lower/intrinsic.h"

/* Starts the operands of an SpvOpExtInst. */
static void name_instruction(const Use *use, Insts *operands, const char *set, uint32_t number)
{
    Lowering *lowering = use->lowering;
    VEC_PUSH(lowering->arena, *operands, ir_text(lowering->module, IR_INSTRUCTION_SET, set));
    VEC_PUSH(lowering->arena, *operands, use_literal(use, number));
}

static Inst *add_foreign(const Use *use, IrOp op, const Type *type, const Insts *operands)
{
    Inst *inst = ir_add(use->builder, op, type, operands->items, operands->count);
    inst->flags |= INST_FOREIGN;
    return inst;
}

void use_call_debugger(const Use *use, const char *set)
{
    Insts operands = {0};
    name_instruction(use, &operands, set, 1);
    for (uint32_t i = 0; i < use->count; i++)
        VEC_PUSH(use->lowering->arena, operands, use->values[i]);
    add_foreign(use, SpvOpExtInst, use->type, &operands);
}

static void add_literal(const Use *use, Insts *operands, const Expr *argument)
{
    Lowering *lowering = use->lowering;
    if (argument->kind == EXPR_STRING) {
        VEC_PUSH(lowering->arena, *operands,
                 ir_text(lowering->module, IR_LITERAL_STRING, argument->string));
    } else if (argument->kind == EXPR_CONSTANT && argument->type->components == 1) {
        uint64_t bits = scalar_to_bits(argument->scalars[0], argument->type->scalar);
        for (uint32_t done = 0; done < scalar_info[argument->type->scalar].bits; done += 32)
            VEC_PUSH(lowering->arena, *operands, use_literal(use, (uint32_t)(bits >> done)));
    } else {
        lower_error(lowering, argument->type, "a vk::ext_literal argument must be a constant");
    }
}

static void add_operand(const Use *use, Insts *operands, const Variable *parameter,
                        const Expr *argument)
{
    Lowering *lowering = use->lowering;
    if (attribute_find(parameter->attributes, ATTRIBUTE_EXT_LITERAL)) {
        add_literal(use, operands, argument);
        return;
    }
    Inst *operand;
    if (!attribute_find(parameter->attributes, ATTRIBUTE_EXT_REFERENCE))
        operand = lower_expr(lowering, argument);
    else if (argument->flags & EXPR_IS_LVALUE)
        operand = place_pointer(lowering, lower_place(lowering, argument));
    else
        operand =
            lower_error(lowering, argument->type, "a vk::ext_reference argument must be an lvalue");
    VEC_PUSH(lowering->arena, *operands, operand);
}

Inst *lower_spirv_call(Lowering *lowering, const Expr *call)
{
    Use use = use_begin(lowering);
    const Function *function = call->call.function;
    const Attribute *instruction = attribute_find(function->attributes, ATTRIBUTE_EXT_INSTRUCTION);
    uint32_t number = (uint32_t)attribute_integer(instruction, 0);
    const char *set = instruction->arguments.count > 1 ? attribute_string(instruction, 1) : "";
    if (!*set && number >= IR_FIRST_GLSL)
        return lower_error(lowering, call->type, "%u is not a SPIR-V opcode", number);
    lower_require_features(lowering, function->attributes);

    Insts operands = {0};
    if (*set)
        name_instruction(&use, &operands, set, number);
    for (uint32_t i = 0; i < call->call.arguments.count; i++)
        add_operand(&use, &operands, function->parameters.items[i], call->call.arguments.items[i]);
    lowering->builder.loc = call->loc;
    bool is_void = call->type->kind == TYPE_VOID;
    Inst *result = add_foreign(&use, *set ? SpvOpExtInst : (IrOp)number,
                               is_void && !*set ? NULL : call->type, &operands);
    return is_void ? NULL : result;
}
