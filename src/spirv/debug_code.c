/* Debug information about code: functions, scopes, inlined calls, lines and variables. */
#include "spirv/debug_info.h"

/* The function's OpFunction, or 0 if every call of it was inlined. */
static Id function_id(const Emitter *emitter, const Function *function)
{
    VEC_EACH (i, emitter->module->functions)
        if (emitter->module->functions.items[i]->source == function)
            return emitter->usages.items[i].id;
    return 0;
}

static bool is_wrapper(const Emitter *emitter, const Function *function)
{
    const Interface *interface = emitter->module->interface;
    VEC_EACH (i, interface->entry_points)
        if (interface->entry_points.items[i]->wrapper == function)
            return true;
    return false;
}

static Id function_scope(Emitter *emitter, const Function *function)
{
    DebugInfo *debug = emitter->debug;
    Id id = spirv_recall(&debug->scopes, function);
    if (id)
        return id;
    const char *name = function->name + (function->name[0] == '@');
    if (function->scope_name)
        name = arena_format(emitter->arena, "%s%s", function->scope_name, name);

    uint32_t base = debug_begin(emitter, SpvDebugFunction);
    spirv_push(emitter, debug_string(emitter, name));
    spirv_push(emitter, debug_function_type(emitter, function));
    debug_push_position(emitter, function->loc);
    spirv_push(emitter, debug->unit);
    spirv_push(emitter, debug_string(emitter, function->name));
    uint32_t flags = DEBUG_FLAG_PUBLIC | DEBUG_FLAG_DEFINITION;
    spirv_push(
        emitter,
        debug_number(emitter, flags | (is_wrapper(emitter, function) ? DEBUG_FLAG_ARTIFICIAL : 0)));
    SourceLoc start = function->body && function->body->loc ? function->body->loc : function->loc;
    spirv_push(emitter, debug_number(emitter, debug_position(emitter, start).line));
    if (!debug->is_non_semantic) {
        Id definition = function_id(emitter, function);
        if (!definition)
            definition = debug_declare(emitter, debug_begin(emitter, SpvDebugInfoNone));
        spirv_push(emitter, definition);
    }
    id = spirv_define_pushed(emitter, SECTION_DECLARATIONS, SpvOpExtInst, debug->void_type, base);
    return spirv_remember(emitter, &debug->scopes, function, id);
}

/* 0 for code that belongs to no function of the source. */
static Id lexical_scope(Emitter *emitter, const IrScope *scope)
{
    if (!scope)
        return emitter->function->source ? function_scope(emitter, emitter->function->source) : 0;
    while (scope->original)
        scope = scope->original;
    if (!scope->parent)
        return scope->function ? function_scope(emitter, scope->function) : 0;
    Id id = spirv_recall(&emitter->debug->scopes, scope);
    if (id)
        return id;
    Id parent = lexical_scope(emitter, scope->parent);
    if (!parent)
        return 0;
    uint32_t base = debug_begin(emitter, SpvDebugLexicalBlock);
    debug_push_position(emitter, scope->loc);
    spirv_push(emitter, parent);
    return spirv_remember(emitter, &emitter->debug->scopes, scope, debug_declare(emitter, base));
}

static Id declare_call(Emitter *emitter, const IrScope *scope, Id outer)
{
    Id caller = lexical_scope(emitter, scope->caller);
    if (!caller)
        return outer;
    uint32_t base = debug_begin(emitter, SpvDebugInlinedAt);
    spirv_push(emitter, debug_number(emitter, debug_position(emitter, scope->call_loc).line));
    spirv_push(emitter, caller);
    if (outer)
        spirv_push(emitter, outer);
    return debug_declare(emitter, base);
}

/* Inlining may be deeper than the stack allows, so the chain of calls is walked in a loop. */
static Id inlined_at(Emitter *emitter, const IrScope *scope)
{
    Map *calls = &emitter->debug->calls;
    VEC(const IrScope *) chain = {0};
    Id id = 0;
    for (; scope && scope->original && !(id = spirv_recall(calls, scope)); scope = scope->caller)
        VEC_PUSH(emitter->arena, chain, scope);
    while (chain.count) {
        scope = VEC_POP(chain);
        id = spirv_remember(emitter, calls, scope, declare_call(emitter, scope, id));
    }
    return id;
}

static void write_in_code(Emitter *emitter, uint32_t base)
{
    spirv_define_pushed(emitter, SECTION_CODE, SpvOpExtInst, emitter->debug->void_type, base);
}

static void enter_scope(Emitter *emitter, const IrScope *scope)
{
    DebugInfo *debug = emitter->debug;
    Id id = lexical_scope(emitter, scope);
    Id call = inlined_at(emitter, scope);
    if (!id || (id == debug->scope && call == debug->inlined_at))
        return;
    debug->scope = id;
    debug->inlined_at = call;
    uint32_t base = debug_begin(emitter, SpvDebugScope);
    spirv_push(emitter, id);
    if (call)
        spirv_push(emitter, call);
    write_in_code(emitter, base);
}

static void write_line(Emitter *emitter, SourceLoc loc)
{
    DebugInfo *debug = emitter->debug;
    if (!debug->has_lines || !loc || loc == debug->loc)
        return;
    debug->loc = loc;
    DebugPosition position = debug_position(emitter, loc);
    if (position.file == debug->position.file && position.line == debug->position.line &&
        position.column == debug->position.column)
        return;
    debug->position = position;
    if (!debug->is_non_semantic) {
        spirv_write(emitter, SECTION_CODE, SpvOpLine,
                    WORDS(position.file, position.line, position.column));
        return;
    }
    Id line = spirv_uint(emitter, position.line);
    Id column = spirv_uint(emitter, position.column);
    spirv_compute(emitter, SpvOpExtInst, debug->void_type,
                  WORDS(debug->set, SpvDebugLine, position.source, line, line, column, column));
}

/* From 1, or 0 if it is no parameter of that function. */
static uint32_t parameter_number(const Function *function, const Variable *variable)
{
    for (uint32_t i = 0; function && i < function->parameters.count; i++)
        if (function->parameters.items[i] == variable)
            return i + 1;
    return 0;
}

/* A variable belongs to the scope of its first mention, which is its declaration. */
static Id local_variable(Emitter *emitter, const Variable *variable, const IrScope *scope)
{
    Id id = spirv_recall(&emitter->debug->scopes, variable);
    if (id)
        return id;
    const Function *function = scope ? scope->function : emitter->function->source;
    uint32_t number =
        variable->kind == VARIABLE_PARAMETER ? parameter_number(function, variable) : 0;
    Id parent = number ? function_scope(emitter, function) : lexical_scope(emitter, scope);
    if (!parent)
        return 0;
    uint32_t base = debug_begin(emitter, SpvDebugLocalVariable);
    spirv_push(emitter, debug_string(emitter, variable->name));
    spirv_push(emitter, debug_type(emitter, variable->type));
    debug_push_position(emitter, variable->loc);
    spirv_push(emitter, parent);
    spirv_push(emitter, debug_number(emitter, DEBUG_FLAG_LOCAL));
    if (number)
        spirv_push(emitter, debug_number(emitter, number));
    return spirv_remember(emitter, &emitter->debug->scopes, variable, debug_declare(emitter, base));
}

/* Says that `holder` is, or points to, the value of `inst->variable`. */
static void bind_variable(Emitter *emitter, const Inst *inst, Inst *holder)
{
    const Variable *variable = inst->variable;
    if (!variable || !variable->name || holder->type->flags & TYPE_HOLDS_RESOURCE)
        return;
    Id id = local_variable(emitter, variable, inst->scope);
    if (!id)
        return;
    enter_scope(emitter, inst->scope);
    Id expression = debug_declare(emitter, debug_begin(emitter, SpvDebugExpression));
    Id value = spirv_value(emitter, holder);
    bool is_pointer = holder->type->kind == TYPE_POINTER;
    uint32_t base = debug_begin(emitter, is_pointer ? SpvDebugDeclare : SpvDebugValue);
    spirv_push(emitter, id);
    spirv_push(emitter, value);
    spirv_push(emitter, expression);
    for (uint32_t i = 1; inst->op == IR_DEBUG_VALUE && i < inst->count; i++)
        spirv_push(emitter, spirv_uint(emitter, inst_literal(inst, i)));
    write_in_code(emitter, base);
}

void spirv_debug_value(Emitter *emitter, Inst *inst)
{
    if (emitter->debug->set && inst->operands[0]->type->kind != TYPE_POINTER)
        bind_variable(emitter, inst, inst->operands[0]);
}

void spirv_debug_global(Emitter *emitter, const Global *global, Id variable)
{
    if (!emitter->debug->set)
        return;
    const Variable *source = global->source;
    const char *name = source && source->name ? source->name : global->name;
    uint32_t base = debug_begin(emitter, SpvDebugGlobalVariable);
    spirv_push(emitter, debug_string(emitter, name));
    spirv_push(emitter, debug_type(emitter, global->type));
    debug_push_position(emitter, global->loc);
    spirv_push(emitter, emitter->debug->unit);
    spirv_push(emitter, debug_string(emitter, global->name));
    spirv_push(emitter, variable);
    spirv_push(emitter, debug_number(emitter, DEBUG_FLAG_DEFINITION));
    debug_declare(emitter, base);
}

static void forget_position(DebugInfo *debug)
{
    debug->loc = 0;
    debug->position = (DebugPosition){0};
    debug->scope = 0;
}

void spirv_debug_function(Emitter *emitter)
{
    DebugInfo *debug = emitter->debug;
    const IrFunction *function = emitter->function;
    forget_position(debug);
    debug->has_begun = false;
    if (!debug->is_non_semantic) {
        write_line(emitter, emitter->loc);
    } else if (function->entry_point && function->source) {
        uint32_t base = debug_begin(emitter, SpvDebugEntryPoint);
        spirv_push(emitter, function_scope(emitter, function->source));
        spirv_push(emitter, debug->unit);
        spirv_push(emitter, debug_string(emitter, "hlslc"));
        spirv_push(emitter, debug_string(emitter, emitter->options->command_line));
        debug_declare(emitter, base);
    }
}

/* Copies of parameters are the first variables. */
static bool has_copy(const IrFunction *function, uint32_t end, const Inst *parameter)
{
    for (uint32_t i = 1; i < end && i <= function->parameters.count; i++)
        if (function->body.items[i]->op == IR_VARIABLE &&
            function->body.items[i]->variable == parameter->variable)
            return true;
    return false;
}

/* Nothing may come between the variables, so they are all described before the first other
 * instruction, which is at `end`. */
static void begin_function(Emitter *emitter, uint32_t end)
{
    DebugInfo *debug = emitter->debug;
    const IrFunction *function = emitter->function;
    debug->has_begun = true;
    enter_scope(emitter, NULL);
    if (debug->is_non_semantic && function->source)
        spirv_compute(
            emitter, SpvOpExtInst, debug->void_type,
            WORDS(debug->set, SpvDebugFunctionDefinition, debug->scope, emitter->usage->id));
    write_line(emitter, function->source ? function->source->loc : 0);
    VEC_EACH (i, function->parameters) {
        Inst *parameter = function->parameters.items[i];
        if (!has_copy(function, end, parameter))
            bind_variable(emitter, parameter, parameter);
    }
    for (uint32_t i = 1; i < end; i++)
        if (function->body.items[i]->op == IR_VARIABLE)
            bind_variable(emitter, function->body.items[i], function->body.items[i]);
}

void spirv_debug_instruction(Emitter *emitter, uint32_t index)
{
    DebugInfo *debug = emitter->debug;
    Inst *const *body = emitter->function->body.items;
    const Inst *inst = body[index];
    if (inst->op == SpvOpLabel) {
        forget_position(debug);
        return;
    }
    bool follows_merge =
        body[index - 1]->op == SpvOpSelectionMerge || body[index - 1]->op == SpvOpLoopMerge;
    if (inst->op == SpvOpPhi || inst->op == IR_VARIABLE || follows_merge)
        return;
    if (debug->set && !debug->has_begun)
        begin_function(emitter, index);
    if (debug->set && (inst->scope || !debug->scope))
        enter_scope(emitter, inst->scope);
    write_line(emitter, inst->loc);
}
