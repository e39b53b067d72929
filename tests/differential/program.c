/* A program's memory, random numbers, types and nodes. */
#include "program.h"

#include <assert.h>
#include <stdlib.h>

const OperationInfo operations[OP_COUNT] = {
#define OPERATION(name, spelling, form, arity, bases, weight)                                      \
    {spelling, form, arity, bases, weight},
#include "operations.def"
#undef OPERATION
};

typedef struct Allocation {
    struct Allocation *next;
    Cell contents[];
} Allocation;

void *program_allocate(Program *program, size_t size)
{
    Allocation *allocation = calloc(1, sizeof *allocation + size);
    if (!allocation)
        abort();
    allocation->next = program->allocations;
    program->allocations = allocation;
    return allocation->contents;
}

void program_free(Program *program)
{
    while (program->allocations) {
        Allocation *next = program->allocations->next;
        free(program->allocations);
        program->allocations = next;
    }
}

/* SplitMix64. */
static uint64_t random_bits(Program *program)
{
    uint64_t bits = program->random += 0x9E3779B97F4A7C15U;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBU;
    return bits ^ bits >> 31;
}

uint32_t random_below(Program *program, uint32_t limit)
{
    assert(limit > 0);
    return (uint32_t)(random_bits(program) % limit);
}

bool random_chance(Program *program, uint32_t percent)
{
    return random_below(program, 100) < percent;
}

/* Mostly small, since those make comparisons go both ways and identities apply. */
Cell random_cell(Program *program, Base base)
{
    static const int64_t edges[] = {0,   1,      -1,        2,         31,       32,
                                    255, 0x8000, INT32_MAX, INT32_MIN, INT64_MAX};
    uint32_t roll = random_below(program, 100);
    int64_t small = (int64_t)random_below(program, 13) - 4;
    if (base == BOOL)
        return (Cell){.u = roll & 1};
    if (base_is(base, ON_FLOATS))
        return (Cell){.f = roll < 30 ? (double)(roll % 3) : (double)small / (roll < 75 ? 1 : 2)};
    if (roll < 60)
        return cell_wrap((uint64_t)(base_is(base, ON_SIGNED) ? small : small + 4), base);
    if (roll < 85)
        return cell_wrap((uint64_t)edges[random_below(program, roll < 75 ? 3 : COUNT_OF(edges))],
                         base);
    return cell_wrap(random_bits(program), base);
}

static const Type *type_intern(Program *program, Shape shape, Base base, const Type *element,
                               uint32_t length)
{
    for (uint32_t i = 0; i < program->type_count; i++) {
        const Type *type = program->types[i];
        if (type->shape == shape && type->base == base && type->element == element &&
            type->length == length)
            return type;
    }
    assert(program->type_count < MAX_TYPES);
    Type *type = program_allocate(program, sizeof *type);
    *type = (Type){.shape = shape, .base = base, .element = element, .length = length};
    type->size = element && shape != HANDLE ? length * element->size : length;
    type->holds_handle = shape == HANDLE;
    return program->types[program->type_count++] = type;
}

const Type *type_void(Program *program)
{
    return type_intern(program, VOID, BOOL, NULL, 0);
}

const Type *type_scalar(Program *program, Base base)
{
    return type_intern(program, SCALAR, base, NULL, 1);
}

const Type *type_vector(Program *program, Base base, uint32_t length)
{
    const Type *scalar = type_scalar(program, base);
    return length == 1 ? scalar : type_intern(program, VECTOR, base, scalar, length);
}

const Type *type_matrix(Program *program, Base base, uint32_t rows, uint32_t columns)
{
    return type_intern(program, MATRIX, base, type_vector(program, base, columns), rows);
}

const Type *type_array(Program *program, const Type *element, uint32_t length)
{
    return type_intern(program, ARRAY, element->base, element, length);
}

const Type *type_handle(Program *program, const Type *element)
{
    return type_intern(program, HANDLE, UINT, element, 1);
}

const Type *type_rebased(Program *program, const Type *type, Base base)
{
    return type->shape == MATRIX ? type_matrix(program, base, type->length, type->element->length)
                                 : type_vector(program, base, type->length);
}

const Type *type_part(const Type *type, uint32_t index)
{
    return type->shape == STRUCT ? type->fields[index] : type->element;
}

uint32_t type_part_offset(const Type *type, uint32_t index)
{
    uint32_t offset = 0;
    for (uint32_t i = 0; i < index; i++)
        offset += type_part(type, i)->size;
    return offset;
}

const Type *type_of_cell(const Type *type, uint32_t cell)
{
    while (type->shape != SCALAR && type->shape != HANDLE) {
        uint32_t part = 0;
        while (cell >= type_part(type, part)->size)
            cell -= type_part(type, part++)->size;
        type = type_part(type, part);
    }
    return type;
}

void node_add(Node *node, Node *child)
{
    assert(node->count < MAX_CHILDREN);
    if (child)
        node->children[node->count++] = child;
}

Node *node_new(Program *program, NodeKind kind, const Type *type, Node *first, Node *second)
{
    Node *node = program_allocate(program, sizeof *node);
    *node = (Node){.kind = kind, .type = type};
    node_add(node, first);
    node_add(node, second);
    return node;
}

Node *node_constant(Program *program, const Type *type, int32_t value)
{
    Base base = type_is_numeric(type) ? type->base : INT;
    Node *node = node_new(program, NODE_CONSTANT, type_scalar(program, base), NULL, NULL);
    node->value.i = value;
    cell_convert(&node->value, INT, base);
    return type->shape == SCALAR ? node : node_new(program, NODE_CONVERT, type, node, NULL);
}

static void count_uses(Node *node)
{
    if (node->kind == NODE_DECLARE)
        node->variable->uses = 0;
    if (node->kind == NODE_VARIABLE && !node->variable->uses++ && node->variable->initializer)
        count_uses(node->variable->initializer);
    if (node->kind == NODE_CALL && !node->function->uses++)
        count_uses(node->function->body);
    for (uint32_t i = 0; i < node->count; i++)
        count_uses(node->children[node->kind == NODE_FOR ? (i + 2) % node->count : i]);
}

void program_count_uses(const Program *program)
{
    for (uint32_t i = 0; i < program->global_count; i++)
        program->globals[i]->uses = 0;
    for (uint32_t i = 0; i < program->function_count; i++)
        program->functions[i]->uses = 0;
    Function *entry = program->functions[program->function_count - 1];
    entry->uses = 1;
    count_uses(entry->body);
}
