/* Calls of the user's functions.
 *
 * HLSL copies an `out` or `inout` argument in and out, so aliased arguments do not see each other's
 * writes. The copy is left out where nobody could tell, and where the dialect shares the memory. */
#include "lower/core.h"

/* A parameter that no copy can stand in for. */
static bool needs_identity(const Variable *parameter)
{
    return parameter->is_reference || parameter->type->flags & TYPE_HOLDS_RAY_QUERY ||
           parameter->qualifiers & QUALIFIER_GROUPSHARED ||
           attribute_find(parameter->attributes, ATTRIBUTE_EXT_REFERENCE);
}

bool parameter_is_pointer(const Variable *parameter)
{
    return parameter->qualifiers & QUALIFIER_OUT || needs_identity(parameter);
}

/* The variable that an lvalue lies in, or null. */
static const Variable *root_variable(const Expr *expr)
{
    while (expr->kind != EXPR_VARIABLE) {
        if (expr->kind != EXPR_MEMBER && expr->kind != EXPR_INDEX && expr->kind != EXPR_SWIZZLE &&
            expr->kind != EXPR_CONVERT)
            return NULL;
        expr = expr_child(expr, 0);
    }
    return expr->variable;
}

/* Whether the callee could reach argument `index` through another of its parameters. */
static bool may_be_aliased(const Expr *call, uint32_t index)
{
    const Variables *parameters = &call->call.function->parameters;
    const ExprList *arguments = &call->call.arguments;
    const Variable *variable = root_variable(arguments->items[index]);
    if (!variable || arguments->count != parameters->count)
        return !variable;
    for (uint32_t i = 0; i < arguments->count; i++) {
        if (i == index || !parameter_is_pointer(parameters->items[i]))
            continue;
        const Variable *other = root_variable(arguments->items[i]);
        if (!other || other == variable)
            return true;
    }
    return false;
}

static bool passes_address(const Lowering *lowering, const Expr *call, uint32_t index,
                           const Variable *parameter, const Place *place)
{
    const Expr *argument = call->call.arguments.items[index];
    if (place->kind != PLACE_POINTER || place->type->value != parameter->type->value)
        return false;
    const Inst *root = place_root(place);
    /* A method may write to `this` even when the object is constant. */
    if (needs_identity(parameter))
        return argument->flags & EXPR_IS_WRITABLE || !parameter->is_reference ||
               parameter->type->flags & TYPE_HOLDS_RAY_QUERY;
    if (place->precise)
        return false;
    if (root->op == IR_PARAMETER)
        return !may_be_aliased(call, index);
    /* A call with a pointer to part of a variable has to be inlined. */
    if (root->op == IR_VARIABLE)
        return (root == place->inst || lowering->compilation->options->optimize) &&
               !may_be_aliased(call, index);
    return !root_is_private(root) && lowering->rules->shares_memory_arguments;
}

/* Shaders count on an `out` argument keeping whatever the callee does not write. */
static bool copies_in(const Variable *parameter, const Place *place)
{
    if (parameter->qualifiers & QUALIFIER_IN || !(parameter->qualifiers & QUALIFIER_OUT))
        return true;
    const Inst *root = place_root(place);
    return place->type == parameter->type &&
           (root_is_private(root) || (root && root->op == IR_PARAMETER));
}

static Inst *lower_pointer_argument(Lowering *lowering, const Expr *call, uint32_t index,
                                    const Variable *parameter)
{
    const Expr *argument = call->call.arguments.items[index];
    CopyOut copy = {.type = parameter->type};
    evaluate_place(lowering, argument, &copy.place);
    lowering->builder.loc = call->loc;
    if (type_is_object_of(copy.place.type, CLASS_BLOCK) && copy.type->kind == TYPE_STRUCT)
        place_narrow_to_contents(lowering, &copy.place);
    if (passes_address(lowering, call, index, parameter, &copy.place))
        return copy.place.inst;

    copy.temporary = ir_variable(&lowering->builder, copy.type, NULL);
    if (copies_in(parameter, &copy.place)) {
        Inst *value = place_load(lowering, &copy.place);
        ir_store(&lowering->builder, copy.temporary,
                 lower_convert(lowering, value, copy.place.type, copy.type));
    }
    if (argument->flags & EXPR_IS_WRITABLE)
        VEC_PUSH(lowering->arena, lowering->copy_outs, copy);
    return copy.temporary;
}

static Inst *lower_value_argument(Lowering *lowering, const Expr *argument)
{
    uint32_t reads = lowering->local_reads.count;
    Inst *value = lower_expr(lowering, argument);
    /* Shaders fill a parameter that the callee ignores with a variable that was never set. */
    if (argument->kind == EXPR_VARIABLE)
        lowering->local_reads.count = reads;
    return value;
}

/* The threads of a mesh shader share its outputs, so a copy of a whole array would overwrite what
 * the others have stored. No one pointer can name them, so the callee is made for them instead. */
static bool is_split_output(const Expr *argument, const Variable *parameter)
{
    const Linkage *linkage = argument->kind == EXPR_VARIABLE ? argument->variable->linkage : NULL;
    return linkage && linkage->parts_are_arrays && parameter->qualifiers & QUALIFIER_OUT &&
           argument->type == parameter->type;
}

/* Returns the outputs that the callee is bound to, as a Callee has them. */
static Linkage **push_arguments(Lowering *lowering, const Expr *call)
{
    Linkage **outputs = NULL;
    const Variables *parameters = &call->call.function->parameters;
    uint32_t index = 0;
    VEC_EACH (i, *parameters) {
        const Variable *parameter = parameters->items[i];
        if (parameter->linkage) {
            /* Only an entry point's wrapper leaves these out. */
            index += call->call.arguments.count == parameters->count;
            continue;
        }
        const Expr *argument = call->call.arguments.items[index];
        if (is_split_output(argument, parameter)) {
            if (!outputs)
                outputs = ARENA_ARRAY(lowering->arena, Linkage *, parameters->count);
            outputs[i] = argument->variable->linkage;
        } else {
            push_operand(lowering, parameter_is_pointer(parameter)
                                       ? lower_pointer_argument(lowering, call, index, parameter)
                                       : lower_value_argument(lowering, argument));
        }
        index++;
    }
    return outputs;
}

Inst *lower_call(Lowering *lowering, const Expr *call)
{
    Function *function = call->call.function;
    if (attribute_find(function->attributes, ATTRIBUTE_EXT_INSTRUCTION))
        return lower_spirv_call(lowering, call);
    if (!function->body) {
        Inst *result =
            lower_error(lowering, call->type, "'%s' is called but never defined", function->name);
        report_note(lowering->compilation, function->loc, "it is declared here");
        return result;
    }

    Builder *builder = &lowering->builder;
    uint32_t first = lowering->operands.count, first_copy = lowering->copy_outs.count;
    Linkage **outputs = push_arguments(lowering, call);
    IrFunction *callee = outputs ? lower_bound_callee(lowering, function, outputs)
                                 : lower_callee(lowering, function);
    uint32_t count = lowering->operands.count - first;
    Inst *result = ir_call(builder, callee, count ? lowering->operands.items + first : NULL, count);
    lowering->operands.count = first;

    for (uint32_t i = first_copy; i < lowering->copy_outs.count; i++) {
        const CopyOut *copy = &lowering->copy_outs.items[i];
        place_store_converted(lowering, &copy->place, ir_load(builder, copy->temporary),
                              copy->type);
    }
    lowering->copy_outs.count = first_copy;
    return call->type->kind == TYPE_VOID ? NULL : result;
}
