/* The specialiser's main loop, and calls. */
#include "opt/specialiser.h"

/* Of source instructions run, and of instructions written. */
enum { MAX_STEPS = 1 << 25, MAX_FUNCTION_LENGTH = 1 << 21 };

Inst *translate(Specialiser *specialiser, Inst *source)
{
    if (!inst_is_interned(source))
        return inst_resolve(source->copy);
    return inst_is_static(source) ? home_of_static(specialiser, source) : source;
}

static const IrScope *inlined_scope(Arena *arena, Frame *function, const IrScope *scope)
{
    if (!scope || !function->call.caller_scope)
        return scope;
    IrScope *copy = map_get(&function->call.scopes, pointer_key(scope));
    if (!copy) {
        copy = ARENA_NEW(arena, IrScope);
        *copy = *scope;
        copy->parent = inlined_scope(arena, function, scope->parent);
        copy->original = scope;
        copy->caller = function->call.caller_scope;
        copy->call_loc = function->call.resume[-1]->loc;
        map_put(arena, &function->call.scopes, pointer_key(scope), copy);
    }
    return copy;
}

void locate_at_source(Specialiser *specialiser, const Inst *source)
{
    Builder *builder = specialiser->builder;
    builder->loc = source->loc;
    if (source->scope)
        builder->scope =
            inlined_scope(specialiser->arena, specialiser->frame->function, source->scope);
}

/* SPIR-V passes only whole local variables by pointer. A promoted one is lent as a copy. */
static bool can_pass(const Inst *argument, const Inst *parameter)
{
    if (!inst_is_pointer(argument))
        return true;
    if (memory_is_promoted(argument))
        return !(argument->type->element->flags & TYPE_HOLDS_RAY_QUERY);
    return (argument->op == IR_VARIABLE || argument->op == IR_PARAMETER) &&
           argument->type->element->value == parameter->type->element->value;
}

static bool keeps_call(const Specialiser *specialiser, const Inst *call, Inst *const *arguments)
{
    const FunctionFacts *callee = call->callee->facts;
    if (!specialiser->is_first_round)
        return true;
    for (uint32_t i = 0; callee->is_kept && i < call->count; i++)
        if (!can_pass(arguments[i], callee->parameters.items[i]))
            return false;
    return callee->is_kept;
}

static void enter_function(Specialiser *specialiser, const Insts *body)
{
    Frame *frame = frame_push(specialiser, FRAME_FUNCTION);
    frame->call.resume = specialiser->next;
    frame->call.caller_scope = specialiser->builder->scope;
    specialiser->next = frame->body = body->items;
}

static void run_call(Specialiser *specialiser, Inst *call, Inst *const *arguments)
{
    const FunctionFacts *callee = call->callee->facts;
    if (keeps_call(specialiser, call, arguments)) {
        call->copy = memory_lend(specialiser, call, arguments);
        return;
    }
    VEC_EACH (i, callee->parameters)
        callee->parameters.items[i]->copy = arguments[i];
    enter_function(specialiser, &callee->body);
}

/* A function that is inlined has one return, outside all of its regions. */
static void return_to_caller(Specialiser *specialiser, Inst *result)
{
    specialiser->next = specialiser->frame->call.resume;
    specialiser->next[-1]->copy = result;
    frame_pop(specialiser);
}

static void run_other(Specialiser *specialiser, Inst *inst, Inst *const *operands)
{
    Effect effect = op_info(inst->op).effect;
    if (effect <= EFFECT_GUARDED && !(inst->flags & INST_FOREIGN) && inst->op != SpvOpLoad) {
        inst->copy = value_add(specialiser->values, inst->op, inst->type, operands, inst->count);
        return;
    }
    inst->copy = memory_lend(specialiser, inst, operands);
    if (effect == EFFECT_EXIT)
        control_leave_arm(specialiser);
}

static void run_operation(Specialiser *specialiser, Inst *inst, Inst *const *operands)
{
    IrOp op = inst->flags & INST_FOREIGN ? SpvOpNop : inst->op;
    bool is_return = op == SpvOpReturn || op == SpvOpReturnValue;
    if (op == SpvOpLoad && inst->count == 1)
        inst->copy = memory_load(specialiser, operands[0]);
    else if (op == SpvOpStore && inst->count == 2)
        memory_store(specialiser, operands[0], operands[1]);
    else if (op == SpvOpAccessChain)
        inst->copy = memory_access(specialiser, inst->type, operands[0], operands[1]);
    else if (op == IR_CALL)
        run_call(specialiser, inst, operands);
    else if (is_return && specialiser->frame->function->outer)
        return_to_caller(specialiser, inst->count ? operands[0] : NULL);
    else
        run_other(specialiser, inst, operands);
}

static void run(Specialiser *specialiser, Inst *inst)
{
    locate_at_source(specialiser, inst);
    specialiser->builder->flags = inst->flags & (INST_PRECISE | INST_RELAXED | INST_FOREIGN);

    if (inst->op == IR_VARIABLE) {
        inst->copy = home_of_local(specialiser, inst);
    } else if (inst->op == IR_JUMP) {
        control_jump(specialiser, inst->edge);
    } else if (inst_is_marker(inst)) {
        control_enter(specialiser, inst);
    } else {
        Insts *stack = &specialiser->values->stack;
        stack->count = 0;
        VEC_RESERVE(specialiser->arena, *stack, inst->count + 1);
        for (uint32_t i = 0; i < inst->count; i++)
            stack->items[stack->count++] = translate(specialiser, inst->operands[i]);
        run_operation(specialiser, inst, stack->items);
    }
}

static void check_limits(const Specialiser *specialiser)
{
    Compilation *compilation = specialiser->module->compilation;
    if (specialiser->optimizer->steps > MAX_STEPS)
        report_fatal(compilation, specialiser->builder->loc,
                     "inlining and unrolling take more steps than the limit of %d", MAX_STEPS);
    if (specialiser->output->count > MAX_FUNCTION_LENGTH)
        report_fatal(compilation, specialiser->builder->loc,
                     "once inlined, the function has more instructions than the limit of %d",
                     MAX_FUNCTION_LENGTH);
}

/* Writes the function in hand anew, from these parameters and this body. */
void specialise(Optimizer *optimizer, Insts parameters, Insts body)
{
    IrFunction *function = optimizer->function;
    Values *values = &optimizer->values;
    Specialiser specialiser = {
        .optimizer = optimizer,
        .arena = optimizer->arena,
        .module = optimizer->module,
        .values = values,
        .builder = &values->builder,
        .output = &function->body,
        .deadline = UINT64_MAX,
        .nothing = ir_new(&values->builder, SpvOpNop, NULL, NO_OPERANDS),
        .is_first_round = body.items == function->facts->body.items,
    };
    function->parameters = function->body = (Insts){0};
    values_expect(values, specialiser.is_first_round ? function->facts->inlined_size : body.count);
    VEC_EACH (i, parameters) {
        Inst *parameter = parameters.items[i];
        ir_locate_at(specialiser.builder, parameter);
        parameter->copy = ir_parameter(specialiser.builder, parameter->type, parameter->variable);
    }

    specialiser.builder->scope = NULL;
    slots_start_arm(&specialiser);
    enter_function(&specialiser, &body);
    while (specialiser.frame) {
        if (++optimizer->steps > specialiser.deadline)
            control_pass_deadline(&specialiser);
        check_limits(&specialiser);
        run(&specialiser, *specialiser.next++);
    }
    specialiser.builder->flags = 0;
    propagate_precise(optimizer, &specialiser.precise_values);
}
