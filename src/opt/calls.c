/* Surveys the call graph, callees first, and decides which calls stay calls. */
#include "opt/optimizer.h"

enum {
    /* An entry point that would be longer than this, in lowered instructions, keeps some calls: */
    MAX_INLINED_SIZE = 1 << 21,
    /* those of functions that are this long and have several callers. */
    MIN_KEPT_SIZE = 1 << 11,
};

static bool is_precise(const Inst *inst)
{
    bool has_source = (inst->op == IR_VARIABLE || inst->op == IR_PARAMETER) && inst->variable;
    return inst->flags & INST_PRECISE ||
           (has_source && inst->variable->qualifiers & QUALIFIER_PRECISE);
}

static void survey_inst(Optimizer *optimizer, FunctionFacts *facts, const Inst *inst)
{
    optimizer->has_precise |= is_precise(inst);
    if (inst->op == IR_LOOP)
        note_loop(&facts->body, inst->label->region);
    if (inst->op == IR_CALL) {
        facts->uses_resource_statics |= inst->callee->facts->uses_resource_statics;
        VEC_PUSH(optimizer->arena, facts->callees, inst->callee);
    }
    for (uint32_t i = 0; i < inst->count; i++) {
        const Inst *operand = inst->operands[i];
        if (inst_is_static(operand) && operand->global->type->flags & TYPE_HOLDS_RESOURCE)
            facts->uses_resource_statics = true;
        else if (operand->op == SpvOpAccessChain && inst->op != SpvOpAccessChain)
            note_array_uses(optimizer, operand, inst->op != SpvOpLoad);
    }
}

static void finish_function(Optimizer *optimizer, IrFunction *function)
{
    FunctionFacts *facts = function->facts;
    simplify_tails(optimizer->module, function);
    find_writes(optimizer->arena, function);
    facts->parameters = function->parameters;
    facts->body = function->body;
    VEC_EACH (i, function->parameters)
        optimizer->has_precise |= is_precise(function->parameters.items[i]);
    VEC_EACH (i, function->body)
        survey_inst(optimizer, facts, function->body.items[i]);
    facts->is_on_path = false;
    VEC_PUSH(optimizer->arena, optimizer->callees_first, function);
}

static void start_function(Arena *arena, IrFunctions *path, IrFunction *function)
{
    function->facts = ARENA_NEW(arena, FunctionFacts);
    function->facts->is_on_path = true;
    VEC_PUSH(arena, *path, function);
}

static const Inst *next_call(IrFunction *function)
{
    while (function->facts->visited < function->body.count) {
        const Inst *inst = function->body.items[function->facts->visited++];
        if (inst->op == IR_CALL)
            return inst;
    }
    return NULL;
}

/* Returns false if it finds recursion. */
bool survey_functions(Optimizer *optimizer)
{
    IrModule *module = optimizer->module;
    IrFunctions path = {0};
    optimizer->type_uses = ARENA_ARRAY(optimizer->arena, uint8_t, module->types->count);
    VEC_EACH (i, module->functions) {
        if (!module->functions.items[i]->facts)
            start_function(optimizer->arena, &path, module->functions.items[i]);
        while (path.count) {
            const Inst *call = next_call(VEC_LAST(path));
            if (!call) {
                finish_function(optimizer, VEC_POP(path));
                continue;
            }
            if (!call->callee->facts) {
                start_function(optimizer->arena, &path, call->callee);
            } else if (call->callee->facts->is_on_path) {
                report_error(module->compilation, call->loc,
                             "this call of '%s' is recursive, which shaders cannot be",
                             call->callee->name);
                return false;
            }
            call->callee->facts->call_sites++;
        }
    }
    return true;
}

/* SPIR-V allows an empty struct too, but Mesa's drivers refuse one as a parameter or a result. */
static bool is_plain_data(const Type *type)
{
    if (type->kind == TYPE_POINTER)
        return !(type->element->flags & TYPE_HOLDS_RESOURCE);
    return !(type->flags & TYPE_HOLDS_RESOURCE) && (type->components || !type_is_aggregate(type));
}

static bool can_be_called(const IrFunction *function)
{
    const FunctionFacts *facts = function->facts;
    VEC_EACH (i, facts->parameters)
        if (!is_plain_data(facts->parameters.items[i]->type))
            return false;
    return is_plain_data(function->result) && !facts->uses_resource_statics;
}

static uint64_t inlined_size(const FunctionFacts *facts)
{
    uint64_t size = facts->body.count;
    VEC_EACH (i, facts->callees)
        if (!facts->callees.items[i]->facts->is_kept)
            size += facts->callees.items[i]->facts->inlined_size;
    return size < UINT32_MAX ? size : UINT32_MAX;
}

/* Returns the size of the largest function. */
static uint64_t keep_calls(Optimizer *optimizer, uint64_t min_kept_size)
{
    uint64_t largest = 0;
    optimizer->shares_statics = false;
    VEC_EACH (i, optimizer->callees_first) {
        const IrFunction *function = optimizer->callees_first.items[i];
        FunctionFacts *facts = function->facts;
        facts->inlined_size = inlined_size(facts);
        bool is_wanted = optimizer->effort == EFFORT_LEAST || function->is_noinline ||
                         (facts->inlined_size >= min_kept_size && facts->call_sites > 1);
        facts->is_kept = is_wanted && facts->call_sites && can_be_called(function);
        facts->is_listed = false;
        optimizer->shares_statics |= facts->is_kept || function->is_exported;
        if (facts->inlined_size > largest)
            largest = facts->inlined_size;
    }
    return largest;
}

void choose_kept_calls(Optimizer *optimizer)
{
    if (keep_calls(optimizer, UINT64_MAX) > MAX_INLINED_SIZE)
        keep_calls(optimizer, MIN_KEPT_SIZE);
}
