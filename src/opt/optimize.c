/* The optimiser's pipeline. */
#include "driver/stages.h"
#include "ir/verify.h"
#include "opt/optimizer.h"

enum { MAX_ROUNDS = 4 };

static void start_round(Optimizer *optimizer)
{
    optimizer->wants_round = false;
    optimizer->values = (Values){
        .builder = {.module = optimizer->module, .function = optimizer->function},
        .stack = optimizer->values.stack,
        .uses_algebra = optimizer->effort != EFFORT_LEAST,
        .is_exact = optimizer->has_precise,
    };
}

static void run_round(Optimizer *optimizer, Insts parameters, Insts body)
{
    start_round(optimizer);
    specialise(optimizer, parameters, body);
    prune(optimizer);
    if (optimizer->chooses_resources && merge_resources(optimizer)) {
        prune(optimizer);
        optimizer->wants_round = true;
    }
}

static bool deserves_round(Optimizer *optimizer)
{
    return optimizer->effort != EFFORT_LEAST &&
           (find_promotable_arrays(optimizer) || optimizer->wants_round);
}

static void optimize_function(Optimizer *optimizer, IrFunction *function)
{
    optimizer->function = function;
    run_round(optimizer, function->facts->parameters, function->facts->body);
    for (uint32_t round = 1; round < MAX_ROUNDS && deserves_round(optimizer); round++) {
        schedule(optimizer);
        IR_VERIFY(optimizer->module, function);
        find_loop_writes(optimizer->arena, &function->body, ARENA_NEW(optimizer->arena, Insts));
        run_round(optimizer, function->parameters, function->body);
    }
    legalise(optimizer);
    schedule(optimizer);
    IR_VERIFY(optimizer->module, function);
    structure_exits(optimizer);
    IR_VERIFY(optimizer->module, function);
    form_blocks(optimizer);
}

static void list_function(IrModule *module, IrFunction *function)
{
    if (!function->facts->is_listed)
        VEC_PUSH(module->arena, module->functions, function);
    function->facts->is_listed = true;
}

/* Lists the entry points and exports, and then whatever they still call. */
static void optimize_functions(Optimizer *optimizer)
{
    IrModule *module = optimizer->module;
    choose_kept_calls(optimizer);
    module->functions.count = 0;
    VEC_EACH (i, optimizer->callees_first) {
        IrFunction *function = optimizer->callees_first.items[i];
        if (function->entry_point || function->is_exported)
            list_function(module, function);
    }
    VEC_EACH (i, module->functions) {
        IrFunction *function = module->functions.items[i];
        optimize_function(optimizer, function);
        VEC_EACH (j, function->body)
            if (function->body.items[j]->op == IR_CALL)
                list_function(module, function->body.items[j]->callee);
    }
}

/* Returns whether that effort was enough to make the module legal. */
static bool try_effort(Optimizer *optimizer, Effort effort)
{
    Compilation *compilation = optimizer->module->compilation;
    uint32_t errors = compilation->muted_error_count;
    optimizer->effort = effort;
    compilation->mute_depth++;
    optimize_functions(optimizer);
    compilation->mute_depth--;
    return compilation->muted_error_count == errors;
}

void optimize_module(IrModule *module)
{
    Optimizer optimizer = {.module = module, .arena = module->arena};
    if (!survey_functions(&optimizer))
        return;
    if (!module->compilation->options->optimize &&
        (try_effort(&optimizer, EFFORT_LEAST) || try_effort(&optimizer, EFFORT_LEGAL)))
        return;
    optimizer.effort = EFFORT_FULL;
    optimize_functions(&optimizer);
}
