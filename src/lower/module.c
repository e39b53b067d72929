/* Lowers the entry points and exports, and then each function that they reach. A call only adds its
 * callee to a list, so the depth of the call graph takes no stack. */
#include "driver/stages.h"
#include "lower/core.h"

static const LowerRules lower_rules[DIALECT_COUNT] = {
    [DIALECT_DXC] = {.assigns_right_to_left = true, .shares_memory_arguments = true},
    [DIALECT_GLSLANG] = {.assigns_right_to_left = false, .shares_memory_arguments = false},
};

static IrFunction *add_callee(Lowering *lowering, Function *function, Linkage **outputs)
{
    const char *name = function->name;
    if (function->scope_name)
        name = arena_format(lowering->arena, "%s%s", function->scope_name, name);
    IrFunction *lowered = ir_new_function(lowering->module, name, function->result.type);
    lowered->source = function;
    lowered->is_noinline = attribute_find(function->attributes, ATTRIBUTE_NOINLINE);
    VEC_PUSH(lowering->arena, lowering->callees, (Callee){function, lowered, outputs});
    return lowered;
}

IrFunction *lower_callee(Lowering *lowering, Function *function)
{
    if (!function->lowered)
        function->lowered = add_callee(lowering, function, NULL);
    return function->lowered;
}

IrFunction *lower_bound_callee(Lowering *lowering, Function *function, Linkage **outputs)
{
    VEC_EACH (i, lowering->callees) {
        const Callee *callee = &lowering->callees.items[i];
        if (callee->function == function && callee->outputs &&
            !memcmp((void *)callee->outputs, (void *)outputs,
                    function->parameters.count * sizeof *outputs))
            return callee->lowered;
    }
    return add_callee(lowering, function, outputs);
}

static void bind_outputs(const Callee *callee, bool is_bound)
{
    for (uint32_t i = 0; callee->outputs && i < callee->function->parameters.count; i++) {
        if (callee->outputs[i])
            callee->function->parameters.items[i]->linkage = is_bound ? callee->outputs[i] : NULL;
    }
}

static void lower_function(Lowering *lowering, const Function *function, IrFunction *lowered)
{
    lowering->function = function;
    lowering->builder = (Builder){
        .module = lowering->module,
        .function = lowered,
        .flags = lowering->compilation->options->ieee_strict ? INST_PRECISE : 0,
    };
    enter_scope(lowering, function->loc);
    VEC_EACH (i, function->parameters)
        declare_parameter(lowering, function->parameters.items[i]);
    /* An export runs many times, so it may set only the statics that never change. */
    if (lowered->entry_point || lowered->is_exported)
        initialize_statics(lowering, function, lowered->is_exported);
    lower_statements(lowering, function->body->body);

    lowering->builder.loc = function->end_loc;
    if (function->result.type->kind == TYPE_VOID)
        ir_add(&lowering->builder, SpvOpReturn, NULL, NO_OPERANDS);
    warn_of_unset_reads(lowering);
    while (lowering->locals.count)
        VEC_POP(lowering->locals)->lowered = NULL;
}

static void lower_pending(Lowering *lowering)
{
    VEC_EACH (i, lowering->callees) {
        Callee callee = lowering->callees.items[i];
        bind_outputs(&callee, true);
        lower_function(lowering, callee.function, callee.lowered);
        bind_outputs(&callee, false);
    }
    /* What a function may do, and how, depends on the entry point, so each has its own copies. */
    while (lowering->callees.count)
        VEC_POP(lowering->callees).function->lowered = NULL;
}

IrModule *lower_interface(Interface *interface)
{
    Compilation *compilation = interface->tree->compilation;
    Lowering lowering = {
        .compilation = compilation,
        .arena = compilation->arena,
        .types = interface->tree->types,
        .interface = interface,
        .module = ir_new_module(interface),
        .rules = &lower_rules[compilation->dialect],
    };
    VEC_EACH (i, interface->entry_points) {
        const EntryPoint *entry_point = interface->entry_points.items[i];
        lowering.entry_point = entry_point;
        lowering.stage = entry_point->stage;
        lower_callee(&lowering, entry_point->wrapper)->entry_point = entry_point;
        lower_pending(&lowering);
    }

    lowering.entry_point = NULL;
    lowering.stage = STAGE_LIBRARY;
    VEC_EACH (i, interface->exports)
        lower_callee(&lowering, interface->exports.items[i])->is_exported = true;
    lower_pending(&lowering);
    order_call_graph(lowering.module);
    return lowering.module;
}
