/* Works out what a program writes. It also finds whatever HLSL leaves open: a read of a variable
 * that has no value, a division by zero, or operands that race, one writing what another uses. */
#include "program.h"

#include <setjmp.h>
#include <stdlib.h>

enum { MAX_STEPS = 6000, MAX_ACCESSES = 1 << 16 };

static const Cell no_value = {.u = 0x7FF4DEAD7FF4DEADU};

typedef struct {
    Cell cells[MAX_CELLS];
} Value;

typedef struct {
    Cell *cells[MAX_CELLS];
    bool is_shared; /* A function gets it by reference. */
    Value temporary;
} Place;

typedef enum { FLOW_ON, FLOW_BREAK, FLOW_CONTINUE, FLOW_RETURN } Flow;

typedef struct {
    const Program *program;
    uint32_t invocation, steps, access_count;
    struct {
        const Cell *cell;
        bool writes;
    } accesses[MAX_ACCESSES];
    Value returned;
    Node *undefined;
    jmp_buf escape;
} Machine;

static Value evaluate(Machine *machine, Node *node);
static Flow execute(Machine *machine, Node *node);

static void require(Machine *machine, Node *node, bool is_defined)
{
    if (is_defined)
        return;
    machine->undefined = node;
    longjmp(machine->escape, 1);
}

/* Memory. */

static void log_accesses(Machine *machine, Node *node, const Place *place, bool writes)
{
    require(machine, node, machine->access_count + node->type->size <= MAX_ACCESSES);
    for (uint32_t i = 0; i < node->type->size; i++) {
        machine->accesses[machine->access_count].cell = place->cells[i];
        machine->accesses[machine->access_count++].writes = writes;
    }
}

/* The accesses from `start` and those from `middle` may happen in either order. */
static void require_no_race(Machine *machine, Node *node, uint32_t start, uint32_t middle)
{
    for (uint32_t i = start; i < middle; i++) {
        for (uint32_t j = middle; j < machine->access_count; j++) {
            if (machine->accesses[i].cell == machine->accesses[j].cell)
                require(machine, node,
                        !machine->accesses[i].writes && !machine->accesses[j].writes);
        }
    }
}

/* Each of these blames `user` for a fault in reading or writing `node`. */
static Value load(Machine *machine, Node *user, Node *node, const Place *place)
{
    Value value = {0};
    log_accesses(machine, node, place, false);
    for (uint32_t i = 0; i < node->type->size; i++) {
        value.cells[i] = *place->cells[i];
        require(machine, user, value.cells[i].u != no_value.u);
    }
    return value;
}

static void store(Machine *machine, Node *user, Node *node, const Place *place, const Cell *cells)
{
    log_accesses(machine, node, place, true);
    for (uint32_t i = 0; i < node->type->size; i++) {
        require(machine, user, cells[i].u != no_value.u);
        *place->cells[i] = cells[i];
    }
}

static Cell *variable_cells(const Machine *machine, const Variable *variable)
{
    uint32_t element = variable->storage == STORAGE_UNIFORM ? 0 : machine->invocation;
    return variable->cells + (size_t)element * variable->type->size;
}

static void set_variable(const Machine *machine, const Variable *variable, const Value *value)
{
    for (uint32_t i = 0; i < variable->type->size; i++)
        variable_cells(machine, variable)[i] = value ? value->cells[i] : no_value;
}

static void locate_cells(Place *place, Cell *cells, const Type *type, bool is_shared)
{
    for (uint32_t i = 0; i < type->size; i++)
        place->cells[i] = &cells[i];
    place->is_shared = is_shared;
}

static void narrow(Place *place, const Type *type, uint32_t part)
{
    uint32_t offset = type_part_offset(type, part);
    for (uint32_t i = 0; i < type_part(type, part)->size; i++)
        place->cells[i] = place->cells[offset + i];
}

static void locate(Machine *machine, Node *user, Node *node, Place *place);

static void locate_index(Machine *machine, Node *user, Node *node, Place *place)
{
    uint32_t start = machine->access_count;
    Node *base = node->children[0];
    locate(machine, user, base, place);
    /* A compiler may read the whole before the index, or one part after it. */
    log_accesses(machine, base, place, false);
    uint32_t middle = machine->access_count;
    uint64_t index = evaluate(machine, node->children[1]).cells[0].u;
    require_no_race(machine, user, start, middle);
    require(machine, user, index < base->type->length);
    narrow(place, base->type, (uint32_t)index);
}

static void locate(Machine *machine, Node *user, Node *node, Place *place)
{
    Node *base = node->children[0];
    if (node->kind == NODE_VARIABLE) {
        locate_cells(place, variable_cells(machine, node->variable), node->type,
                     node->variable->storage >= STORAGE_GROUPSHARED);
    } else if (node->kind == NODE_ELEMENT) {
        const Variable *buffer = machine->program->buffers[evaluate(machine, base).cells[0].u];
        locate_cells(place, variable_cells(machine, buffer), node->type, true);
    } else if (node->kind == NODE_FIELD) {
        locate(machine, user, base, place);
        narrow(place, base->type, node->index);
    } else if (node->kind == NODE_INDEX) {
        locate_index(machine, user, node, place);
    } else if (node->kind == NODE_SWIZZLE) {
        locate(machine, user, base, place);
        Place whole = *place;
        for (uint32_t i = 0; i < node->type->size; i++)
            place->cells[i] = whole.cells[node->components[i]];
    } else {
        place->temporary = evaluate(machine, node);
        locate_cells(place, place->temporary.cells, node->type, false);
    }
}

/* Expressions. */

static void evaluate_operands(Machine *machine, Node *node, Value *values)
{
    uint32_t start = machine->access_count;
    for (uint32_t i = 0; i < node->count; i++) {
        uint32_t middle = machine->access_count;
        values[i] = evaluate(machine, node->children[i]);
        require_no_race(machine, node, start, middle);
    }
}

static Cell convert_cell(Machine *machine, Node *node, Cell cell, const Type *from, const Type *to)
{
    require(machine, node, cell_convert(&cell, from->base, to->base));
    return cell;
}

static Value convert(Machine *machine, Node *node, Value value, const Type *from, const Type *to)
{
    Value result = {0};
    for (uint32_t i = 0; i < to->size; i++) {
        uint32_t source = from->size == 1 ? 0 : i;
        if (from->shape == MATRIX && to->shape == MATRIX)
            source = i / to->element->size * from->element->size + i % to->element->size;
        result.cells[i] = convert_cell(machine, node, value.cells[source],
                                       type_of_cell(from, source), type_of_cell(to, i));
    }
    return result;
}

static Value construct(Machine *machine, Node *node)
{
    Value values[MAX_CHILDREN], result = {0};
    evaluate_operands(machine, node, values);
    uint32_t filled = 0;
    for (uint32_t i = 0; i < node->count; i++) {
        const Type *type = node->children[i]->type;
        for (uint32_t j = 0; j < type->size; j++, filled++)
            result.cells[filled] =
                convert_cell(machine, node, values[i].cells[j], type_of_cell(type, j),
                             type_of_cell(node->type, filled));
    }
    return result;
}

static Value operate(Machine *machine, Node *node, Operation operation, const Type *type,
                     const Value *values)
{
    Value result = {0};
    for (uint32_t i = 0; i < type->size; i++) {
        Cell operands[] = {values[0].cells[i], values[1].cells[i], values[2].cells[i]};
        require(machine, node, cell_operate(operation, type->base, operands, &result.cells[i]));
    }
    return result;
}

/* A vector on the left is a row, and one on the right is a column. */
static Value multiply(Machine *machine, Node *node, const Value *values)
{
    uint32_t inner = node->children[1]->type->length;
    uint32_t columns = node->children[1]->type->size / inner;
    Value result = {0};
    for (uint32_t i = 0; i < node->type->size; i++) {
        for (uint32_t k = 0; k < inner; k++) {
            Cell operands[] = {values[0].cells[i / columns * inner + k],
                               values[1].cells[k * columns + i % columns], result.cells[i]};
            require(machine, node,
                    cell_operate(OP_MAD, node->type->base, operands, &result.cells[i]));
        }
    }
    return result;
}

static Value evaluate_operation(Machine *machine, Node *node)
{
    Value values[3] = {0}, result = {0};
    Operation operation = node->operation;
    const Type *type = node->children[node->count - 1]->type;
    if ((operation == OP_AND || operation == OP_OR) && machine->program->is_2021 &&
        type->shape == SCALAR) {
        result = evaluate(machine, node->children[0]);
        bool decides = result.cells[0].u == (operation == OP_OR);
        return decides ? result : evaluate(machine, node->children[1]);
    }
    evaluate_operands(machine, node, values);
    if (operation == OP_DOT || operation == OP_MUL)
        return multiply(machine, node, values);
    if (operation == OP_TRANSPOSE) {
        for (uint32_t i = 0; i < type->size; i++)
            result.cells[i] =
                values[0].cells[i % type->length * type->element->size + i / type->length];
    } else if (operation == OP_ANY || operation == OP_ALL) {
        uint64_t count = 0;
        for (uint32_t i = 0; i < type->size; i++)
            count += values[0].cells[i].u;
        result.cells[0].u = operation == OP_ANY ? count > 0 : count == type->size;
    } else {
        result = operate(machine, node, operation, type, values);
    }
    return result;
}

static Value choose(Machine *machine, Node *node)
{
    if (machine->program->is_2021)
        return evaluate(machine,
                        node->children[2 - evaluate(machine, node->children[0]).cells[0].u]);
    Value values[3] = {0};
    evaluate_operands(machine, node, values);
    return values[2 - values[0].cells[0].u];
}

/* An assignment, a step or an atomic operation. */
static Value update(Machine *machine, Node *node)
{
    Node *target = node->children[0], *source = node->children[1];
    bool reads = node->kind != NODE_ASSIGN || node->is_compound;
    Value values[3] = {0};
    Place place;
    uint32_t start = machine->access_count;
    locate(machine, node, target, &place);
    if (reads)
        values[0] = load(machine, node, target, &place);
    uint32_t middle = machine->access_count;
    values[1] = evaluate(machine, source);
    require_no_race(machine, node, start, middle);

    Value result = values[1];
    if (reads) {
        Value operands[3] = {convert(machine, node, values[0], target->type, source->type),
                             values[1]};
        result = operate(machine, node, node->operation, source->type, operands);
        result = convert(machine, node, result, source->type, target->type);
    }
    store(machine, node, target, &place, result.cells);
    return node->is_postfix ? values[0] : result;
}

static Value pass_in(Machine *machine, Node *call, uint32_t index, Place *place)
{
    const Variable *parameter = call->function->parameters[index];
    Node *argument = call->children[index];
    if (parameter->passing == PASS_IN)
        return evaluate(machine, argument);
    locate(machine, call, argument, place);
    place->is_shared |= call->function->is_method && index == 0;
    if (parameter->passing == PASS_OUT)
        return (Value){0};
    return convert(machine, call, load(machine, call, argument, place), argument->type,
                   parameter->type);
}

/* A reference behaves as a copy does, provided that nothing else reaches the place in the call. */
static void pass_out(Machine *machine, Node *call, const Place *places, uint32_t body_start)
{
    for (uint32_t i = 0; i < call->count; i++) {
        const Variable *parameter = call->function->parameters[i];
        if (parameter->passing == PASS_IN)
            continue;
        Value value = {0};
        for (uint32_t j = 0; j < parameter->type->size; j++) {
            value.cells[j] = variable_cells(machine, parameter)[j];
            require(machine, call, value.cells[j].u != no_value.u);
        }
        Node *argument = call->children[i];
        value = convert(machine, call, value, parameter->type, argument->type);
        uint32_t middle = machine->access_count;
        store(machine, call, argument, &places[i], value.cells);
        if (places[i].is_shared || places[0].is_shared)
            require_no_race(machine, call, body_start, middle);
    }
}

static Value call_function(Machine *machine, Node *call)
{
    const Function *function = call->function;
    Value values[MAX_PARAMETERS];
    Place places[MAX_PARAMETERS] = {0};
    uint32_t start = machine->access_count;
    for (uint32_t i = 0; i < call->count; i++) {
        uint32_t middle = machine->access_count;
        values[i] = pass_in(machine, call, i, &places[i]);
        require_no_race(machine, call, start, middle);
    }
    for (uint32_t i = 0; i < call->count; i++) {
        const Variable *parameter = function->parameters[i];
        set_variable(machine, parameter, parameter->passing == PASS_OUT ? NULL : &values[i]);
    }
    uint32_t body_start = machine->access_count;
    execute(machine, function->body);
    Value result = machine->returned;
    pass_out(machine, call, places, body_start);
    return result;
}

static Value evaluate(Machine *machine, Node *node)
{
    Place place;
    switch (node->kind) {
    case NODE_CONSTANT:
        return (Value){{node->value}};
    case NODE_OPERATION:
        return evaluate_operation(machine, node);
    case NODE_CONVERT:
        return convert(machine, node, evaluate(machine, node->children[0]), node->children[0]->type,
                       node->type);
    case NODE_CONSTRUCT:
    case NODE_LIST:
        return construct(machine, node);
    case NODE_CHOICE:
        return choose(machine, node);
    case NODE_COMMA:
        evaluate(machine, node->children[0]);
        return evaluate(machine, node->children[1]);
    case NODE_ASSIGN:
    case NODE_STEP:
    case NODE_ATOMIC:
        return update(machine, node);
    case NODE_CALL:
        return call_function(machine, node);
    default:
        locate(machine, node, node, &place);
        return load(machine, node, node, &place);
    }
}

/* Statements. */

static bool holds(Machine *machine, Node *statement)
{
    return evaluate(machine, statement->children[0]).cells[0].u;
}

static Flow execute_from(Machine *machine, const Node *block, uint32_t first)
{
    Flow flow = FLOW_ON;
    for (uint32_t i = first; i < block->count && flow == FLOW_ON; i++)
        flow = execute(machine, block->children[i]);
    return flow;
}

static Flow execute_loop(Machine *machine, Node *loop)
{
    if (loop->kind == NODE_FOR)
        execute(machine, loop->children[2]);
    for (bool enters = loop->kind == NODE_DO; enters || holds(machine, loop); enters = false) {
        require(machine, loop, machine->steps++ < MAX_STEPS);
        Flow flow = execute(machine, loop->children[1]);
        if (flow == FLOW_BREAK || flow == FLOW_RETURN)
            return flow == FLOW_BREAK ? FLOW_ON : flow;
        if (loop->kind == NODE_FOR)
            evaluate(machine, loop->children[3]);
    }
    return FLOW_ON;
}

static Flow execute_switch(Machine *machine, Node *node)
{
    Cell selector = evaluate(machine, node->children[0]).cells[0];
    const Node *body = node->children[1];
    uint32_t first = body->count;
    for (uint32_t i = 0; i < body->count; i++) {
        const Node *label = body->children[i];
        if ((label->kind == NODE_CASE && label->value.u == selector.u) ||
            (label->kind == NODE_DEFAULT && first == body->count))
            first = i;
    }
    Flow flow = execute_from(machine, body, first);
    return flow == FLOW_BREAK ? FLOW_ON : flow;
}

static void declare(Machine *machine, const Variable *variable, Node *initializer)
{
    set_variable(machine, variable, NULL);
    if (initializer) {
        Value value = evaluate(machine, initializer);
        set_variable(machine, variable, &value);
    }
}

static Flow execute(Machine *machine, Node *node)
{
    machine->steps++;
    switch (node->kind) {
    case NODE_BLOCK:
        return execute_from(machine, node, 0);
    case NODE_DECLARE:
        declare(machine, node->variable, node->children[0]);
        return FLOW_ON;
    case NODE_IF:
        return execute(machine, node->children[holds(machine, node) ? 1 : 2]);
    case NODE_FOR:
    case NODE_WHILE:
    case NODE_DO:
        return execute_loop(machine, node);
    case NODE_SWITCH:
        return execute_switch(machine, node);
    case NODE_CASE:
    case NODE_DEFAULT:
        return FLOW_ON;
    case NODE_BREAK:
        return FLOW_BREAK;
    case NODE_CONTINUE:
        return FLOW_CONTINUE;
    case NODE_RETURN:
        if (node->count)
            machine->returned = evaluate(machine, node->children[0]);
        return FLOW_RETURN;
    default:
        evaluate(machine, node);
        return FLOW_ON;
    }
}

static void run_invocation(Machine *machine)
{
    const Program *program = machine->program;
    machine->steps = machine->access_count = 0;
    for (uint32_t i = 0; i < program->global_count; i++) {
        const Variable *variable = program->globals[i];
        if (variable->storage == STORAGE_HANDLE)
            variable_cells(machine, variable)->u = variable->binding;
        else if (variable->storage < STORAGE_HANDLE)
            declare(machine, variable, variable->initializer);
    }
    variable_cells(machine, program->invocation)->u = machine->invocation;
    execute(machine, program->functions[program->function_count - 1]->body);
}

static void run(Machine *machine)
{
    if (setjmp(machine->escape))
        return;
    for (machine->invocation = 0; machine->invocation < INVOCATIONS; machine->invocation++)
        run_invocation(machine);
}

Node *program_interpret(const Program *program)
{
    for (uint32_t i = 0; i < program->buffer_count; i++) {
        const Variable *buffer = program->buffers[i];
        for (uint32_t j = 0; j < INVOCATIONS * buffer->type->size; j++)
            buffer->cells[j] = buffer->contents[j];
    }
    Machine *machine = malloc(sizeof *machine);
    if (!machine)
        abort();
    machine->program = program;
    machine->undefined = NULL;
    run(machine);
    Node *undefined = machine->undefined;
    free(machine);
    return undefined;
}
