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
    if (optimizer->has_unknown_resources && merge_resources(optimizer, false)) {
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
        values_discard(&optimizer->values);
        run_round(optimizer, function->parameters, function->body);
    }
    if (optimizer->has_unknown_resources) {
        /* With more effort, the choice might turn out to be known. */
        optimizer->is_illegal |= optimizer->effort == EFFORT_LEAST;
        merge_resources(optimizer, true);
        branch_on_resources(optimizer);
        prune(optimizer);
    }
    legalise(optimizer);
    schedule(optimizer);
    IR_VERIFY(optimizer->module, function);
    values_discard(&optimizer->values);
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
    VEC_EACH (i, module->callees_first) {
        IrFunction *function = module->callees_first.items[i];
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
    optimizer->is_illegal = false;
    optimizer->effort = effort;
    optimize_functions(optimizer);
    return !optimizer->is_illegal;
}

void optimize_module(IrModule *module)
{
    Optimizer optimizer = {.module = module, .arena = module->arena};
    survey_functions(&optimizer);
    /* An error is reported only at full effort, since more effort may take its cause away. */
    Effort effort = module->compilation->options->optimize ? EFFORT_FULL : EFFORT_LEAST;
    while (!try_effort(&optimizer, effort) && effort != EFFORT_FULL)
        effort++;
}
