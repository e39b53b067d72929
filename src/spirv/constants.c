/* Constants and specialisation constants. */
#include "spirv/forms.h"

void spirv_push_scalar(Emitter *emitter, ScalarKind kind, Scalar value)
{
    /* A narrow signed integer is extended by its sign, as a Scalar already is. */
    uint64_t bits = scalar_info[kind].is_float ? scalar_to_bits(value, kind) : value.u;
    spirv_push(emitter, (uint32_t)bits);
    if (scalar_info[kind].bits == 64)
        spirv_push(emitter, (uint32_t)(bits >> 32));
}

Id spirv_scalar(Emitter *emitter, ScalarKind kind, Scalar value)
{
    kind = scalar_info[kind].stored_as;
    Id type = spirv_scalar_type(emitter, kind);
    if (kind == SCALAR_BOOL)
        return spirv_declare(emitter, value.u ? SpvOpConstantTrue : SpvOpConstantFalse, type,
                             NO_WORDS);
    uint32_t base = emitter->operands.count;
    spirv_push_scalar(emitter, kind, value);
    return spirv_declare_pushed(emitter, SpvOpConstant, type, base);
}

Id spirv_uint(Emitter *emitter, uint32_t value)
{
    return spirv_declare(emitter, SpvOpConstant, spirv_scalar_type(emitter, SCALAR_UINT),
                         WORDS(value));
}

Id spirv_constant_string(Emitter *emitter, const char *text)
{
    uint32_t base = emitter->operands.count;
    spirv_push_text(emitter, text);
    return spirv_declare_pushed(emitter, SpvOpConstantStringAMDX, 0, base);
}

static Id declare_composite(Emitter *emitter, const Inst *inst)
{
    Id type = spirv_type(emitter, inst->type);
    uint32_t base = emitter->operands.count;
    spirv_push_operands(emitter, inst, 0);
    return spirv_declare_pushed(emitter, SpvOpConstantComposite, type, base);
}

Id spirv_declare_interned(Emitter *emitter, Inst *inst)
{
    switch (inst->op) {
    case IR_STRING:
        return spirv_declare_text(emitter, SpvOpString, inst->text);
    case IR_INSTRUCTION_SET:
        return spirv_declare_text(emitter, SpvOpExtInstImport, inst->text);
    case IR_CONSTANT:
        return spirv_scalar(emitter, inst->type->scalar, inst->value);
    case IR_COMPOSITE:
        return declare_composite(emitter, inst);
    case IR_SPEC_CONSTANT:
        return spirv_spec_constant(emitter, inst->global);
    default:
        return spirv_declare_blank(emitter, inst, spirv_value_form(emitter, inst->type));
    }
}

Id spirv_declare_blank(Emitter *emitter, const Inst *inst, const Form *form)
{
    /* A physical pointer has no null constant, and SPIR-V leaves one in a struct unspecified. */
    bool is_null = inst->op == IR_ZERO && !(form->flags & FORM_HOLDS_POINTER);
    return spirv_declare(emitter, is_null ? SpvOpConstantNull : SpvOpUndef, form->id, NO_WORDS);
}

static Scalar default_of(const Global *global)
{
    const Expr *initializer = global->source ? global->source->initializer : NULL;
    return initializer && initializer->kind == EXPR_CONSTANT ? initializer->scalars[0]
                                                             : (Scalar){0};
}

Id spirv_spec_constant(Emitter *emitter, Global *global)
{
    Id id = spirv_recall(&emitter->spec_constants, global);
    if (id)
        return id;

    ScalarKind kind = global->type->value->scalar;
    Scalar value = default_of(global);
    Id type = spirv_scalar_type(emitter, kind);
    uint32_t base = emitter->operands.count;
    SpvOp op = SpvOpSpecConstant;
    if (kind == SCALAR_BOOL)
        op = value.u ? SpvOpSpecConstantTrue : SpvOpSpecConstantFalse;
    else
        spirv_push_scalar(emitter, kind, value);
    id = spirv_define_pushed(emitter, SECTION_DECLARATIONS, op, type, base);
    spirv_remember(emitter, &emitter->spec_constants, global, id);
    spirv_name(emitter, id, NO_MEMBER, global->name);
    VEC_EACH (i, global->decorations)
        spirv_apply_decoration(emitter, id, NO_MEMBER, &global->decorations.items[i]);
    return id;
}

static bool is_32_bit_integer(const Type *type)
{
    const Type *value = type->value;
    return value->kind == TYPE_SCALAR &&
           (value->scalar == SCALAR_INT || value->scalar == SCALAR_UINT);
}

static SpvOp integer_operation(const Expr *expr)
{
    static const uint16_t ops[OPERATOR_LOGICAL_AND][2] = {
        [OPERATOR_ADD] = {SpvOpIAdd, SpvOpIAdd},
        [OPERATOR_SUBTRACT] = {SpvOpISub, SpvOpISub},
        [OPERATOR_MULTIPLY] = {SpvOpIMul, SpvOpIMul},
        [OPERATOR_DIVIDE] = {SpvOpUDiv, SpvOpSDiv},
        [OPERATOR_REMAINDER] = {SpvOpUMod, SpvOpSRem},
        [OPERATOR_SHIFT_LEFT] = {SpvOpShiftLeftLogical, SpvOpShiftLeftLogical},
        [OPERATOR_SHIFT_RIGHT] = {SpvOpShiftRightLogical, SpvOpShiftRightArithmetic},
        [OPERATOR_BIT_AND] = {SpvOpBitwiseAnd, SpvOpBitwiseAnd},
        [OPERATOR_BIT_OR] = {SpvOpBitwiseOr, SpvOpBitwiseOr},
        [OPERATOR_BIT_XOR] = {SpvOpBitwiseXor, SpvOpBitwiseXor},
    };
    if (expr->kind != EXPR_BINARY || expr->op >= COUNT_OF(ops) || !is_32_bit_integer(expr->type))
        return SpvOpNop;
    return ops[expr->op][scalar_info[expr->type->scalar].is_signed];
}

static Id declare_operation(Emitter *emitter, SpvOp op, const Type *type, Id left, Id right)
{
    return spirv_declare(emitter, SpvOpSpecConstantOp, spirv_type(emitter, type),
                         WORDS(op, left, right));
}

static Id declare_named_constant(Emitter *emitter, const Variable *variable)
{
    Id id = spirv_recall(&emitter->spec_constants, variable);
    if (id)
        return id;
    id = spirv_constant_expression(emitter, variable->initializer);
    return spirv_remember(emitter, &emitter->spec_constants, variable, id);
}

static Id declare_expression(Emitter *emitter, const Expr *expr)
{
    if (expr->kind == EXPR_CONSTANT && expr->type->value->kind == TYPE_SCALAR)
        return spirv_scalar(emitter, expr->type->scalar, expr->scalars[0]);
    if (expr->kind == EXPR_STRING)
        return spirv_constant_string(emitter, expr->string);
    if (expr->kind == EXPR_VARIABLE) {
        const Variable *variable = expr->variable;
        Global *global = variable_global(variable);
        if (global && global->is_spec_constant)
            return spirv_spec_constant(emitter, global);
        if (variable->qualifiers & QUALIFIER_CONST && variable->initializer)
            return declare_named_constant(emitter, variable);
    }
    if (expr->kind == EXPR_CONVERT && is_32_bit_integer(expr->type) &&
        is_32_bit_integer(expr->operand->type)) {
        /* Shaders cannot specialise OpBitcast, but a sum may change the signedness. */
        Id operand = spirv_constant_expression(emitter, expr->operand);
        return declare_operation(emitter, SpvOpIAdd, expr->type, operand, spirv_uint(emitter, 0));
    }
    SpvOp op = integer_operation(expr);
    if (op != SpvOpNop) {
        Id left = spirv_constant_expression(emitter, expr->left);
        Id right = spirv_constant_expression(emitter, expr->right);
        return declare_operation(emitter, op, expr->type, left, right);
    }
    report_error(emitter->compilation, expr->loc,
                 "this must be a scalar constant, or integer arithmetic on specialisation "
                 "constants");
    return spirv_uint(emitter, 1);
}

Id spirv_constant_expression(Emitter *emitter, const Expr *expr)
{
    nesting_enter(emitter->compilation, expr->loc);
    Id id = declare_expression(emitter, expr);
    nesting_leave(emitter->compilation);
    return id;
}
