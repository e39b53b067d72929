/* Random statements. Every loop has a counter that only it may change, so it ends. */
#include "generator.h"

#include <stddef.h>

enum { MAX_NESTING = 4, MAX_BLOCK_LENGTH = 12 };

static void add_statement(Generator *generator, Node *block, uint32_t nesting);

static Node *statement_new(Generator *generator, NodeKind kind, Node *first, Node *second)
{
    return node_new(generator->program, kind, type_void(generator->program), first, second);
}

static uint32_t any_depth(Generator *generator)
{
    static const uint32_t depths[] = {0, 1, 1, 1, 2, 2, 3};
    return depths[below(generator, COUNT_OF(depths))];
}

static Node *generate_any(Generator *generator, const Type *type)
{
    return generate_value(generator, type, any_depth(generator));
}

static Node *generate_condition(Generator *generator)
{
    Node *condition =
        generate_value(generator, type_scalar(generator->program, BOOL), 1 + chance(generator, 30));
    return chance(generator, 20) ? node_operation(generator, OP_NOT, condition, NULL) : condition;
}

static const char *choose_attribute(Generator *generator, const char *first, const char *second)
{
    if (chance(generator, 65))
        return NULL;
    return chance(generator, 50) ? first : second;
}

static Node *declaration_new(Generator *generator, Variable *variable, Node *value)
{
    Node *node = statement_new(generator, NODE_DECLARE, value, NULL);
    node->variable = variable;
    variable_reveal(generator, variable);
    return node;
}

/* Mixes one scalar of `value` into the checksum. */
static Node *observe(Generator *generator, Node *value)
{
    Program *program = generator->program;
    value = generate_fixed_scalar(generator, value);
    if (base_is(value->type->base, ON_FLOATS)) {
        if (chance(generator, 70))
            value = node_with_constant(generator, OP_MULTIPLY, value, 8);
        value = node_new(program, NODE_CONVERT, type_scalar(program, INT), value, NULL);
    }
    Node *sum = node_variable(generator, generator->checksum);
    value = generate_conversion(generator, value, sum->type);
    sum = node_operation(generator, OP_ADD, node_with_constant(generator, OP_MULTIPLY, sum, 31),
                         value);
    return node_assign(generator, node_variable(generator, generator->checksum), sum);
}

/* The variables from `first` on are about to go out of scope. */
static void observe_scope(Generator *generator, Node *block, uint32_t first)
{
    for (uint32_t i = first; i < generator->scope_count && block->count < MAX_CHILDREN - 4; i++) {
        Variable *variable = generator->scope[i];
        if (variable->storage >= STORAGE_HANDLE || variable->is_reserved)
            continue;
        node_add(block, observe(generator, node_variable(generator, variable)));
        if (variable->type->size > 2)
            node_add(block, observe(generator, node_variable(generator, variable)));
    }
}

static Node *generate_return(Generator *generator)
{
    const Type *type = generator->function->result;
    return statement_new(generator, NODE_RETURN,
                         type->shape == VOID ? NULL : generate_any(generator, type), NULL);
}

static Node *generate_exit(Generator *generator)
{
    if (generator->loops && chance(generator, 35))
        return statement_new(generator, NODE_CONTINUE, NULL, NULL);
    if ((generator->loops || generator->switches) && chance(generator, 65))
        return statement_new(generator, NODE_BREAK, NULL, NULL);
    /* `main`, which has no number, must reach its last statement. */
    return generator->function->number ? generate_return(generator) : NULL;
}

static void fill_block(Generator *generator, Node *block, uint32_t nesting, uint32_t exit_percent)
{
    uint32_t scope_count = generator->scope_count;
    for (uint32_t count = below(generator, 3) + !exit_percent; count && generator->budget; count--)
        add_statement(generator, block, nesting + 1);
    if (!generator->is_pure) {
        observe_scope(generator, block, scope_count);
        if (!block->count || chance(generator, 20))
            node_add(block, observe(generator, generate_place(generator, NULL, 0, false)));
    } else if (!block->count) {
        node_add(block, generate_update(generator, NULL, 1));
    }
    if (chance(generator, exit_percent))
        node_add(block, generate_exit(generator));
    generator->scope_count = scope_count;
}

static Node *generate_block(Generator *generator, uint32_t nesting, uint32_t exit_percent)
{
    Node *block = statement_new(generator, NODE_BLOCK, NULL, NULL);
    fill_block(generator, block, nesting, exit_percent);
    return block;
}

static Node *if_new(Generator *generator, Node *condition, Node *if_true, Node *if_false)
{
    Node *node = statement_new(generator, NODE_IF, condition,
                               statement_new(generator, NODE_BLOCK, if_true, NULL));
    node_add(node, statement_new(generator, NODE_BLOCK, if_false, NULL));
    node->attribute = choose_attribute(generator, "branch", "flatten");
    return node;
}

static Node *generate_if(Generator *generator, uint32_t nesting)
{
    Node *node = if_new(generator, generate_condition(generator), NULL, NULL);
    fill_block(generator, node->children[1], nesting, 55);
    if (chance(generator, 45))
        fill_block(generator, node->children[2], nesting, 25);
    return node;
}

static Node *generate_bound(Generator *generator, const Type *type, bool is_constant)
{
    if (is_constant)
        return node_constant(generator->program, type, (int32_t)below(generator, 4));
    return node_with_constant(generator, OP_BIT_AND, generate_value(generator, type, 0), 3);
}

static Node *generate_for(Generator *generator, Variable *counter, Node *bound)
{
    Node *zero = node_constant(generator->program, counter->type, 0);
    bool descends = chance(generator, 25);
    Node *start = declaration_new(generator, counter, descends ? bound : zero);
    Node *condition = node_operation(generator, descends ? OP_GREATER : OP_LESS,
                                     node_variable(generator, counter), descends ? zero : bound);
    Node *loop = statement_new(generator, NODE_FOR, condition,
                               statement_new(generator, NODE_BLOCK, NULL, NULL));
    Node *step =
        node_step(generator, descends ? OP_SUBTRACT : OP_ADD, node_variable(generator, counter));
    Node *extra = chance(generator, 15) ? generate_update(generator, NULL, 1) : NULL;
    start->is_needed = true;
    node_add(loop, start);
    node_add(loop,
             extra ? node_new(generator->program, NODE_COMMA, step->type, extra, step) : step);
    return loop;
}

/* The counter steps in the condition, or before a `break` at the top of an endless loop. */
static Node *generate_while(Generator *generator, Variable *counter, Node *bound)
{
    Node *step = node_step(generator, OP_ADD, node_variable(generator, counter));
    Node *condition = node_operation(generator, OP_LESS_EQUAL, step, bound);
    Node *body = statement_new(generator, NODE_BLOCK, NULL, NULL);
    if (chance(generator, 25)) {
        Node *leave = statement_new(generator, NODE_BREAK, NULL, NULL);
        node_add(body, if_new(generator, node_operation(generator, OP_NOT, condition, NULL), leave,
                              NULL));
        condition = node_constant(generator->program, condition->type, 1);
    } else if (chance(generator, 10)) {
        condition = node_constant(generator->program, condition->type, 0);
    }
    return statement_new(generator, chance(generator, 50) ? NODE_WHILE : NODE_DO, condition, body);
}

static void add_loop(Generator *generator, Node *block, uint32_t nesting)
{
    uint32_t scope_count = generator->scope_count;
    const Type *type = type_scalar(generator->program, chance(generator, 50) ? INT : UINT);
    bool is_constant = chance(generator, 55), is_for = chance(generator, 60);
    Node *bound = generate_bound(generator, type, is_constant), *loop;
    Variable *counter = variable_new(generator, "i", type);
    counter->is_reserved = true;
    if (is_for) {
        loop = generate_for(generator, counter, bound);
    } else {
        node_add(block,
                 declaration_new(generator, counter, node_constant(generator->program, type, 0)));
        loop = generate_while(generator, counter, bound);
    }
    if (chance(generator, 20))
        loop->children[0] =
            node_operation(generator, OP_AND, loop->children[0], generate_condition(generator));
    loop->attribute = is_constant && is_for && chance(generator, 50)
                          ? "unroll"
                          : choose_attribute(generator, "loop", NULL);
    generator->loops++;
    fill_block(generator, loop->children[1], nesting, chance(generator, 90) ? 0 : 99);
    generator->loops--;
    generator->scope_count = scope_count;
    node_add(block, loop);
}

static Node *generate_switch(Generator *generator, uint32_t nesting)
{
    const Type *type = type_scalar(generator->program, chance(generator, 50) ? INT : UINT);
    Node *selector = node_with_constant(generator, OP_REMAINDER, generate_any(generator, type), 5);
    Node *body = statement_new(generator, NODE_BLOCK, NULL, NULL);
    uint32_t count = 1 + below(generator, 4), first = below(generator, 5);
    uint32_t default_at = below(generator, count + 2);
    generator->switches++;
    for (uint32_t i = 0; i < count; i++) {
        Node *label =
            statement_new(generator, i == default_at ? NODE_DEFAULT : NODE_CASE, NULL, NULL);
        label->value.i = (int64_t)((first + i * 2) % 5) - (type->base == INT);
        label->is_needed = i == 0;
        node_add(body, label);
        if (i + 1 < count && chance(generator, 15))
            continue;
        Node *statements = generate_block(generator, nesting, 25);
        statements->is_needed = true;
        node_add(body, statements);
        if (chance(generator, 70))
            node_add(body, statement_new(generator, NODE_BREAK, NULL, NULL));
    }
    generator->switches--;
    return statement_new(generator, NODE_SWITCH, selector, body);
}

static void add_declaration(Generator *generator, Node *block, const Type *type)
{
    Variable *variable = variable_new(generator, "v", type);
    if (type->holds_handle || chance(generator, 90)) {
        Node *value = generate_initializer(generator, type, any_depth(generator));
        variable->is_const = !type->holds_handle && chance(generator, 10);
        node_add(block, declaration_new(generator, variable, value));
        return;
    }
    /* It gets its first value on each side of a branch. */
    Node *condition = generate_condition(generator), *sides[2];
    for (uint32_t i = 0; i < 2; i++)
        sides[i] = node_assign(generator, node_variable(generator, variable),
                               generate_value(generator, type, 1));
    node_add(block, declaration_new(generator, variable, NULL));
    node_add(block, if_new(generator, condition, sides[0], sides[1]));
}

static bool is_in_memory(const Node *place)
{
    while (place->kind == NODE_FIELD || place->kind == NODE_INDEX)
        place = place->children[0];
    return place->kind == NODE_ELEMENT ||
           (place->kind == NODE_VARIABLE && place->variable->storage == STORAGE_GROUPSHARED);
}

/* Points a local handle at a buffer, perhaps another. Null if there is none. */
static Node *generate_rebinding(Generator *generator)
{
    for (uint32_t i = generator->scope_count; i--;) {
        Variable *variable = generator->scope[i];
        if (variable->storage == STORAGE_LOCAL && variable->type->shape == HANDLE)
            return node_assign(generator, node_variable(generator, variable),
                               generate_value(generator, variable->type, 1));
    }
    return NULL;
}

static Node *generate_memory_write(Generator *generator)
{
    static const Operation atomics[] = {OP_ADD, OP_BIT_AND, OP_BIT_OR, OP_BIT_XOR, OP_MIN, OP_MAX};
    Node *rebinding = chance(generator, 50) ? generate_rebinding(generator) : NULL;
    if (rebinding)
        return rebinding;

    if (generator->raw && chance(generator, 50))
        return node_assign(generator, node_variable(generator, generator->raw),
                           generate_any(generator, generator->raw->type));
    for (uint32_t attempt = 0; attempt < 8; attempt++) {
        Node *place = generate_place(generator, NULL, 1, true);
        if (!place || !is_in_memory(place))
            continue;
        Node *node = node_assign(generator, place, generate_any(generator, place->type));
        if (place->type->shape == SCALAR && base_is(place->type->base, ON_INT | ON_UINT)) {
            node->kind = NODE_ATOMIC;
            node->operation = atomics[below(generator, COUNT_OF(atomics))];
        }
        return node;
    }
    return NULL;
}

static Node *observe_new_value(Generator *generator)
{
    const Type *type = generate_numeric_type(generator, ON_NUMBERS | ON_BOOL);
    return observe(generator, generate_value(generator, type, 2 + chance(generator, 50)));
}

static void add_call(Generator *generator, Node *block)
{
    Node *call = generate_call(generator, 1);
    if (call && call->type->shape != VOID && chance(generator, 85))
        call = declaration_new(generator, variable_new(generator, "v", call->type), call);
    node_add(block, call);
}

static void add_statement(Generator *generator, Node *block, uint32_t nesting)
{
    uint32_t roll = below(generator, nesting < MAX_NESTING ? 100 : 60);
    generator->budget--;
    if (roll < 10)
        add_declaration(generator, block, generate_type(generator));
    else if (roll < 22 && generator->calls)
        add_call(generator, block);
    else if (roll < 28 && !generator->is_pure)
        node_add(block, generate_memory_write(generator));
    else if (roll < 38 && !generator->is_pure)
        node_add(block, observe_new_value(generator));
    else if (roll < 60)
        node_add(block, generate_update(generator, NULL, any_depth(generator)));
    else if (roll < 77)
        node_add(block, generate_if(generator, nesting));
    else if (roll < 93)
        add_loop(generator, block, nesting);
    else
        node_add(block, generate_switch(generator, nesting));
}

/* Variables that `main` can pass where a function needs a place. */
static void add_arguments(Generator *generator, Node *body)
{
    const Program *program = generator->program;
    for (uint32_t i = 0; i < program->function_count; i++) {
        for (uint32_t j = 0; j < program->functions[i]->parameter_count; j++) {
            const Variable *parameter = program->functions[i]->parameters[j];
            if ((parameter->passing != PASS_IN || parameter->type->holds_handle) &&
                body->count < 5 && !generate_place(generator, parameter->type, 0, true))
                add_declaration(generator, body, parameter->type);
        }
    }
}

/* Nothing may read a variable before this. */
static void add_first_value(Generator *generator, Node *body, Variable *variable)
{
    node_add(body, node_assign(generator, node_variable(generator, variable),
                               generate_value(generator, variable->type, 1)));
    variable_reveal(generator, variable);
}

void generate_body(Generator *generator, Function *function, bool is_main)
{
    Node *body = function->body = statement_new(generator, NODE_BLOCK, NULL, NULL);
    uint32_t first_local = generator->scope_count;
    for (uint32_t i = 0; i < function->parameter_count; i++) {
        if (function->parameters[i]->passing == PASS_OUT)
            add_first_value(generator, body, function->parameters[i]);
        else
            variable_reveal(generator, function->parameters[i]);
    }
    for (uint32_t i = 0; is_main && i < generator->program->global_count; i++) {
        Variable *variable = generator->program->globals[i];
        if (variable->storage == STORAGE_GROUPSHARED)
            node_add(body, node_assign(generator, node_variable(generator, variable),
                                       node_constant(generator->program, variable->type, 1)));
    }
    if (is_main || chance(generator, 50))
        add_declaration(generator, body, generate_type(generator));
    if (is_main)
        add_arguments(generator, body);
    while (generator->budget && body->count < MAX_BLOCK_LENGTH)
        add_statement(generator, body, 0);
    if (is_main && generator->program->function_count) {
        generator->calls = 1;
        add_call(generator, body);
    }
    if (!generator->is_pure)
        observe_scope(generator, body, is_main ? 0 : first_local);
    if (function->result->shape != VOID) {
        node_add(body, generate_return(generator));
        body->children[body->count - 1]->is_needed = true;
    }
    generator->scope_count = first_local;
}
