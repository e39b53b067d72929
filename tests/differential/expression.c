/* Random expressions of a given type. They are likely to be defined, not certain to be: the
 * interpreter finds those that are not. */
#include "generator.h"

#include <stddef.h>

enum { ATTEMPTS = 12 };

Node *node_variable(Generator *generator, Variable *variable)
{
    Node *node = node_new(generator->program, NODE_VARIABLE, variable->type, NULL, NULL);
    node->variable = variable;
    return node;
}

Node *node_operation(Generator *generator, Operation operation, Node *left, Node *right)
{
    bool compares = operations[operation].form == FORM_COMPARISON;
    const Type *type = compares ? type_rebased(generator->program, left->type, BOOL) : left->type;
    Node *node = node_new(generator->program, NODE_OPERATION, type, left, right);
    node->operation = operation;
    return node;
}

Node *node_with_constant(Generator *generator, Operation operation, Node *left, int32_t right)
{
    Node *constant = node_constant(generator->program, left->type, right);
    constant->is_implicit = true;
    return node_operation(generator, operation, left, constant);
}

Node *node_assign(Generator *generator, Node *place, Node *value)
{
    place->is_place = true;
    return node_new(generator->program, NODE_ASSIGN, place->type, place, value);
}

Node *node_step(Generator *generator, Operation operation, Node *place)
{
    Node *node = node_assign(generator, place, node_constant(generator->program, place->type, 1));
    node->kind = NODE_STEP;
    node->operation = operation;
    node->is_postfix = chance(generator, 50);
    return node;
}

static Node *generate_scalar(Generator *generator, Base base, uint32_t depth)
{
    return generate_value(generator, type_scalar(generator->program, base), depth);
}

/* Places. */

/* Recent variables are favoured, so that values flow from one statement to the next. */
static Variable *choose_variable(Generator *generator)
{
    uint32_t count = generator->scope_count;
    uint32_t reach = count > 4 && chance(generator, 60) ? 4 : count;
    return generator->scope[count - 1 - below(generator, reach)];
}

static Node *generate_swizzle(Generator *generator, Node *whole, uint32_t length, bool writes)
{
    const Type *type = type_vector(generator->program, whole->type->base, length);
    Node *node = node_new(generator->program, NODE_SWIZZLE, type, whole, NULL);
    for (uint32_t i = 0, taken = 0; i < length; i++) {
        do
            node->components[i] = (uint8_t)below(generator, whole->type->size);
        while (writes && taken >> node->components[i] & 1);
        taken |= 1U << node->components[i];
    }
    return node;
}

static Node *generate_fixed_index(Generator *generator, uint32_t length)
{
    Node *index = node_constant(generator->program, type_scalar(generator->program, INT),
                                (int32_t)below(generator, length));
    index->is_implicit = true;
    return index;
}

static Node *generate_index(Generator *generator, uint32_t length, uint32_t depth)
{
    const Type *type = type_scalar(generator->program, UINT);
    Variable *variable = choose_variable(generator);
    Node *index = NULL;
    if (variable->type->shape == SCALAR && base_is(variable->type->base, ON_INTEGERS))
        index = generate_conversion(generator, node_variable(generator, variable), type);
    else if (depth && chance(generator, 25))
        index = generate_value(generator, type, depth - 1);
    if (index && length > 1)
        return node_with_constant(generator, OP_REMAINDER, index, (int32_t)length);
    return generate_fixed_index(generator, length);
}

Node *generate_part(Generator *generator, Node *whole, uint32_t depth, bool writes)
{
    Program *program = generator->program;
    const Type *type = whole->type;
    if (type->shape == HANDLE)
        return node_new(program, NODE_ELEMENT, type->element, whole, NULL);
    whole->is_place = writes;
    if (type->shape == STRUCT) {
        uint32_t index = below(generator, type->length);
        Node *node = node_new(program, NODE_FIELD, type->fields[index], whole, NULL);
        node->index = index;
        return node;
    }
    if (type_is_numeric(type) && chance(generator, type->shape == VECTOR ? 75 : 35))
        return generate_swizzle(generator, whole, 1 + below(generator, type->length), writes);
    return node_new(program, NODE_INDEX, type->element, whole,
                    generate_index(generator, type->length, depth));
}

Node *generate_fixed_scalar(Generator *generator, Node *value)
{
    while (value->type->shape != SCALAR) {
        const Type *type = value->type;
        value = type->shape == STRUCT || type->shape == HANDLE
                    ? generate_part(generator, value, 0, false)
                    : node_new(generator->program, NODE_INDEX, type->element, value,
                               generate_fixed_index(generator, type->length));
    }
    return value;
}

static bool is_writable(const Generator *generator, const Variable *variable)
{
    if (variable->storage == STORAGE_UNIFORM || variable->storage == STORAGE_READABLE ||
        variable->is_const || variable->is_reserved)
        return false;
    return !generator->is_pure ||
           (variable->storage == STORAGE_LOCAL && !variable->type->holds_handle);
}

Node *generate_place(Generator *generator, const Type *type, uint32_t depth, bool writes)
{
    for (uint32_t attempt = 0; attempt < ATTEMPTS; attempt++) {
        Variable *variable = choose_variable(generator);
        if (writes && !is_writable(generator, variable))
            continue;
        Node *node = node_variable(generator, variable);
        while (node->type != type && node->type->shape != SCALAR &&
               (type || node->type->holds_handle || node->type->size > 9 ||
                chance(generator, type_is_numeric(node->type) ? 45 : 80)))
            node = generate_part(generator, node, depth, writes);
        node->is_place = writes;
        if (!type || node->type == type)
            return node;
    }
    return NULL;
}

/* Conversions. */

Node *generate_conversion(Generator *generator, Node *value, const Type *type)
{
    Base from = value->type->base, to = type->base;
    if (value->type == type)
        return value;
    if (base_is(from, ON_INTEGERS) && base_is(to, ON_FLOATS))
        value = node_with_constant(generator, OP_BIT_AND, value, 15);
    if (base_is(from, ON_FLOATS) && base_is(to, ON_INTEGERS & ~ON_SIGNED))
        value = node_operation(generator, OP_ABS, value, NULL);
    Node *node = node_new(generator->program, NODE_CONVERT, type, value, NULL);
    node->is_implicit = chance(generator, 60);
    return node;
}

/* A numeric value of `type`, from any other. */
static Node *adapt(Generator *generator, Node *value, const Type *type)
{
    while (!type_is_numeric(value->type))
        value = generate_part(generator, value, 0, false);
    const Type *from = value->type;
    bool covers = from->shape == type->shape && from->length >= type->length &&
                  (type->shape != MATRIX || from->element->size >= type->element->size);
    if (from->shape != SCALAR && !(covers && (from->size == type->size || chance(generator, 40))))
        value = generate_swizzle(generator, value, type->shape == MATRIX ? 1 : type->size, false);
    return generate_conversion(generator, value, type);
}

/* Values. */

static Node *generate_constant(Generator *generator, const Type *type)
{
    Program *program = generator->program;
    if (type->shape == VECTOR && chance(generator, 70)) {
        Node *node = node_new(program, NODE_CONSTRUCT, type, NULL, NULL);
        while (node->count < type->length)
            node_add(node, generate_constant(generator, type->element));
        return node;
    }
    Node *node = node_constant(program, type, (int32_t)below(generator, 4));
    if (type->shape == SCALAR)
        node->value = random_cell(program, type->base);
    node->is_implicit = chance(generator, 70);
    return node;
}

static Node *generate_leaf(Generator *generator, const Type *type, uint32_t depth)
{
    if (chance(generator, type->base == BOOL ? 6 : 18))
        return generate_constant(generator, type);
    Node *place = chance(generator, 50) ? generate_place(generator, type, depth, false) : NULL;
    if (place)
        return place;
    return adapt(generator, generate_place(generator, NULL, depth, false), type);
}

/* Fills `size` components of `base` with scalars and vectors. */
static void add_components(Generator *generator, Node *node, Base base, uint32_t size,
                           uint32_t depth)
{
    while (size) {
        uint32_t length = size > 6 ? 3 : 1 + below(generator, size > 3 ? 3 : size);
        Node *item =
            generate_value(generator, type_vector(generator->program, base, length), depth);
        node_add(node, item);
        size -= length;
    }
}

static void add_items(Generator *generator, Node *list, const Type *type, uint32_t depth)
{
    for (uint32_t i = 0; i < type->length; i++) {
        const Type *part = type_part(type, i);
        if (part->shape == VECTOR && chance(generator, 30))
            add_components(generator, list, part->base, part->size, depth);
        else
            node_add(list, generate_initializer(generator, part, depth));
    }
}

Node *generate_initializer(Generator *generator, const Type *type, uint32_t depth)
{
    bool has_parts = type->shape != SCALAR && type->shape != HANDLE;
    if (!has_parts || (!type->holds_handle && chance(generator, type_is_numeric(type) ? 85 : 35)))
        return generate_value(generator, type, depth);
    Node *list = node_new(generator->program, NODE_LIST, type, NULL, NULL);
    add_items(generator, list, type, depth / 2);
    return list;
}

static Node *generate_divisor(Generator *generator, const Type *type, uint32_t depth)
{
    static const int32_t divisors[] = {1, 2, 2, 4, -2, 3, 7, 16};
    bool is_float = base_is(type->base, ON_FLOATS);
    if (!is_float && chance(generator, 40))
        return node_with_constant(generator, OP_BIT_OR, generate_value(generator, type, depth), 1);
    return node_constant(generator->program, type,
                         divisors[below(generator, is_float ? 5 : COUNT_OF(divisors))]);
}

static Node *generate_right_operand(Generator *generator, Operation operation, const Type *type,
                                    uint32_t depth)
{
    return operation == OP_DIVIDE || operation == OP_REMAINDER
               ? generate_divisor(generator, type, depth)
               : generate_value(generator, type, depth);
}

static bool operation_gives(const Generator *generator, Operation operation, const Type *type)
{
    const OperationInfo *info = &operations[operation];
    if (info->form == FORM_COMPARISON)
        return type->base == BOOL;
    if (!base_is(type->base, info->bases))
        return false;
    switch (operation) {
    case OP_ANY:
    case OP_ALL:
    case OP_DOT:
        return type->shape == SCALAR;
    case OP_MUL:
        return type->shape != SCALAR;
    case OP_TRANSPOSE:
        return type->shape == MATRIX;
    case OP_SELECT:
        return generator->program->is_2021 && type->shape != MATRIX;
    default:
        return info->form != FORM_FUNCTION || type->shape != MATRIX || type->base == FLOAT;
    }
}

static Operation choose_operation(Generator *generator, const Type *type, bool is_compound)
{
    for (;;) {
        Operation operation = (Operation)below(generator, OP_COUNT);
        if (below(generator, 9) < operations[operation].weight &&
            operation_gives(generator, operation, type) &&
            (!is_compound || operations[operation].form == FORM_INFIX))
            return operation;
    }
}

static void product_types(Generator *generator, const Type *type, const Type **operands)
{
    Program *program = generator->program;
    uint32_t inner = 2 + below(generator, 2);
    operands[0] = operands[1] = type_vector(program, type->base, inner);
    if (type->shape == SCALAR)
        return;
    bool is_row = type->shape == VECTOR && chance(generator, 50);
    if (!is_row)
        operands[0] = type_matrix(program, type->base, type->length, inner);
    if (is_row || type->shape == MATRIX)
        operands[1] =
            type_matrix(program, type->base, inner, is_row ? type->length : type->element->length);
}

static void operand_types(Generator *generator, Operation operation, const Type *type,
                          const Type **operands)
{
    Program *program = generator->program;
    const OperationInfo *info = &operations[operation];
    operands[0] = operands[1] = operands[2] = type;
    if (info->form == FORM_COMPARISON)
        operands[0] = operands[1] =
            type_rebased(program, type, generate_base(generator, info->bases));
    else if (operation == OP_SELECT)
        operands[0] = type_rebased(program, type, BOOL);
    else if (operation == OP_ANY || operation == OP_ALL)
        operands[0] = type_vector(program, BOOL, 2 + below(generator, 3));
    else if (operation == OP_TRANSPOSE)
        operands[0] = type_matrix(program, type->base, type->element->length, type->length);
    else if (operation == OP_DOT || operation == OP_MUL)
        product_types(generator, type, operands);
}

/* A right operand that gives the optimiser something to find, or to think that it has found: the
 * left one again, the left one with its own operands exchanged, or a constant. */
static Node *generate_echo(Generator *generator, Operation operation, Node *left)
{
    bool may_mirror = left->kind == NODE_OPERATION && left->count == 2 &&
                      left->children[0]->type == left->children[1]->type &&
                      operations[left->operation].form != FORM_OTHER;
    if (operation == OP_DIVIDE || operation == OP_REMAINDER)
        return NULL;
    if (may_mirror && chance(generator, 50))
        return node_operation(generator, left->operation, left->children[1], left->children[0]);
    if (chance(generator, 25))
        return left;
    return node_constant(generator->program, left->type, (int32_t)below(generator, 4) - 1);
}

static Node *generate_operation(Generator *generator, const Type *type, uint32_t depth)
{
    Node *node = node_new(generator->program, NODE_OPERATION, type, NULL, NULL);
    Operation operation = node->operation = choose_operation(generator, type, false);
    const Type *types[3];
    operand_types(generator, operation, type, types);
    node_add(node, generate_value(generator, types[0], depth));
    /* `x - 1 - 2` invites the optimiser to combine the constants. */
    if (operations[operation].form == FORM_INFIX && chance(generator, 10))
        node->children[0] = node_with_constant(generator, operation, node->children[0], 2);
    if (operation == OP_CLAMP) {
        node_add(node, node_constant(generator->program, type, (int32_t)below(generator, 3)));
        node_add(node, node_constant(generator->program, type, 2 + (int32_t)below(generator, 9)));
    }
    if (node->count < operations[operation].arity && types[0] == types[1] && chance(generator, 30))
        node_add(node, generate_echo(generator, operation, node->children[0]));
    while (node->count < operations[operation].arity)
        node_add(node, generate_right_operand(generator, operation, types[node->count],
                                              below(generator, depth + 1)));
    return node;
}

static Node *generate_choice(Generator *generator, const Type *type, uint32_t depth)
{
    Node *node = node_new(generator->program, NODE_CHOICE, type,
                          generate_scalar(generator, BOOL, depth), NULL);
    node_add(node, generate_value(generator, type, depth));
    node_add(node, generate_value(generator, type, depth));
    return node;
}

Node *generate_update(Generator *generator, const Type *type, uint32_t depth)
{
    Node *place = generate_place(generator, type, depth, true);
    if (!place)
        return NULL;
    type = place->type;
    if (!type_is_numeric(type) || type->base == BOOL || chance(generator, 50))
        return node_assign(generator, place, generate_value(generator, type, depth));
    if (chance(generator, 20))
        return node_step(generator, chance(generator, 70) ? OP_ADD : OP_SUBTRACT, place);
    if (type->base == INT && chance(generator, 15))
        type = type_rebased(generator->program, type, chance(generator, 50) ? UINT : FLOAT);
    Operation operation = choose_operation(generator, type, true);
    if (operation == OP_SHIFT_LEFT || operation == OP_SHIFT_RIGHT)
        type = place->type;
    Node *node =
        node_assign(generator, place, generate_right_operand(generator, operation, type, depth));
    node->operation = operation;
    node->is_compound = true;
    return node;
}

/* An output often goes to the same place as an earlier one, or to one of another type. */
static Node *generate_output(Generator *generator, const Node *call, uint32_t depth)
{
    const Function *function = call->function;
    const Type *type = function->parameters[call->count]->type;
    for (uint32_t i = 0; i < call->count; i++) {
        if (call->children[i]->is_place && call->children[i]->type == type && chance(generator, 40))
            return call->children[i];
    }
    if (type_is_numeric(type) && type != function->generic && chance(generator, 15))
        type = type_rebased(generator->program, type, generate_base(generator, ON_INTEGERS));
    return generate_place(generator, type, depth, true);
}

Node *generate_call(Generator *generator, uint32_t depth)
{
    Program *program = generator->program;
    if (!program->function_count || !generator->calls)
        return NULL;
    Function *function = program->functions[below(generator, program->function_count)];
    Node *call = node_new(program, NODE_CALL, function->result, NULL, NULL);
    call->function = function;
    /* A ConstantBuffer would be deduced as itself, not as its contents. */
    call->is_implicit = chance(generator, 70) && function->generic != program->buffers[0]->type;
    generator->calls--;
    while (call->count < function->parameter_count) {
        const Variable *parameter = function->parameters[call->count];
        Node *argument = parameter->passing != PASS_IN ? generate_output(generator, call, depth)
                         : parameter->type->holds_handle && parameter->type->shape == STRUCT
                             ? generate_place(generator, parameter->type, 0, false)
                             : generate_value(generator, parameter->type, depth);
        if (!argument) {
            generator->calls++;
            return NULL;
        }
        node_add(call, argument);
    }
    return call;
}

static Node *generate_handle(Generator *generator, const Type *type, uint32_t depth)
{
    if (depth && chance(generator, 40))
        return generate_choice(generator, type, depth - 1);
    Node *handle = NULL;
    while (!handle)
        handle = generate_place(generator, type, 0, false);
    Node *call = chance(generator, 30) ? generate_call(generator, 0) : NULL;
    return call && call->type == type ? call : handle;
}

/* A cast takes the first components of a struct or array, whatever their types. */
static Node *generate_flat_cast(Generator *generator, const Type *type)
{
    Node *source = node_variable(generator, choose_variable(generator));
    bool fits = !type_is_numeric(source->type) && !source->type->holds_handle &&
                source->type != type && source->type->size >= type->size && type->shape != MATRIX;
    return fits ? node_new(generator->program, NODE_CONVERT, type, source, NULL) : NULL;
}

static Node *generate_aggregate(Generator *generator, const Type *type, uint32_t depth)
{
    if (depth && type->shape == STRUCT && generator->program->is_2021 && chance(generator, 15))
        return generate_choice(generator, type, depth - 1);
    Node *node = depth && chance(generator, 30) ? generate_call(generator, depth - 1) : NULL;
    if (node && node->type == type)
        return node;
    node = chance(generator, 25) ? generate_flat_cast(generator, type)
                                 : generate_place(generator, type, depth, false);
    if (node)
        return node;
    Node *filler =
        node_with_constant(generator, OP_BIT_AND, generate_scalar(generator, INT, depth / 2), 7);
    return node_new(generator->program, NODE_CONVERT, type, filler, NULL);
}

/* Null if the kind that is drawn cannot be made here. */
static Node *generate_compound(Generator *generator, const Type *type, uint32_t depth)
{
    Program *program = generator->program;
    uint32_t roll = below(generator, 100);
    if (roll < 48 || (type->base == BOOL && chance(generator, 50)))
        return generate_operation(generator, type, depth);
    if (roll < 56)
        return generate_choice(generator, type, depth);
    if (roll < 64) {
        const Type *other = generate_numeric_type(generator, ON_NUMBERS | ON_BOOL);
        return adapt(generator, generate_value(generator, other, depth), type);
    }
    if (roll < 76 && type->shape != SCALAR) {
        Node *node = node_new(program, NODE_CONSTRUCT, type, NULL, NULL);
        add_components(generator, node, type->base, type->size, type->size > 4 ? 0 : depth);
        return node;
    }
    if (roll < 88) {
        Node *call = generate_call(generator, depth);
        if (call && call->type->shape == VOID)
            return node_new(program, NODE_COMMA, type, call, generate_leaf(generator, type, depth));
        return call ? adapt(generator, call, type) : NULL;
    }
    if (roll < 95 && generator->function)
        return generate_update(generator, type, depth);
    if (roll < 97 && generator->function && generator->raw)
        return adapt(generator, node_variable(generator, generator->raw), type);
    return generate_flat_cast(generator, type);
}

Node *generate_value(Generator *generator, const Type *type, uint32_t depth)
{
    if (type->shape == HANDLE)
        return generate_handle(generator, type, depth);
    if (!type_is_numeric(type))
        return generate_aggregate(generator, type, depth);
    Node *node = depth ? generate_compound(generator, type, depth - 1) : NULL;
    return node ? node : generate_leaf(generator, type, depth);
}
