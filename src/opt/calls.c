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
        inst->callee->facts->call_sites++;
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

static void survey_function(Optimizer *optimizer, IrFunction *function)
{
    FunctionFacts *facts = function->facts = ARENA_NEW(optimizer->arena, FunctionFacts);
    simplify_tails(optimizer->module, function);
    find_writes(optimizer->arena, function);
    facts->parameters = function->parameters;
    facts->body = function->body;
    VEC_EACH (i, function->parameters)
        optimizer->has_precise |= is_precise(function->parameters.items[i]);
    VEC_EACH (i, function->body)
        survey_inst(optimizer, facts, function->body.items[i]);
}

void survey_functions(Optimizer *optimizer)
{
    IrModule *module = optimizer->module;
    optimizer->type_uses = ARENA_ARRAY(optimizer->arena, uint8_t, module->types->count);
    VEC_EACH (i, module->callees_first)
        survey_function(optimizer, module->callees_first.items[i]);
}

/* SPIR-V allows an empty struct too, but Mesa's drivers refuse one as a parameter or a result. */
static bool is_plain_data(const Type *type)
{
    if (type->kind == TYPE_POINTER)
        return !(type->element->flags & TYPE_HOLDS_RESOURCE);
    return !(type->flags & (TYPE_HOLDS_RESOURCE | TYPE_HOLDS_RAY_QUERY)) &&
           (type->components || !type_is_aggregate_or_matrix(type));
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
    optimizer->keeps_calls = false;
    VEC_EACH (i, optimizer->module->callees_first) {
        const IrFunction *function = optimizer->module->callees_first.items[i];
        FunctionFacts *facts = function->facts;
        facts->inlined_size = inlined_size(facts);
        bool is_wanted = optimizer->effort == EFFORT_LEAST || function->is_noinline ||
                         (facts->inlined_size >= min_kept_size && facts->call_sites > 1);
        facts->is_kept = is_wanted && facts->call_sites && can_be_called(function);
        facts->is_listed = false;
        optimizer->keeps_calls |= facts->is_kept || function->is_exported;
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
