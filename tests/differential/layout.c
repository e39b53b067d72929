/* Where a buffer's cells lie, by the rules that each of DXC's layout options stands for. Every
 * scalar in a buffer has four bytes. */
#include "program.h"

enum { WORD = 4, REGISTER = 16 };

typedef struct {
    bool aligns_vectors;  /* To their size, rounded up to a power of two. */
    bool relaxes_vectors; /* A field may start anywhere, unless it would straddle a register. */
    bool fills_registers; /* Arrays, matrices and structs start in a register of their own. */
    bool pads_the_end;    /* Otherwise the next field may use the last element's spare room. */
} Rules;

typedef struct {
    uint32_t size, alignment;
} Extent;

static const Rules uniform_rules[LAYOUT_COUNT] = {[LAYOUT_DEFAULT] = {true, true, true, true},
                                                  [LAYOUT_GL] = {true, false, true, true},
                                                  [LAYOUT_DX] = {false, true, true, false}};
static const Rules storage_rules[LAYOUT_COUNT] = {
    [LAYOUT_DEFAULT] = {true, true, false, true}, [LAYOUT_GL] = {true, false, false, true}};

typedef struct {
    Rules rules;
    bool is_row_major; /* Where a field does not say. */
} Packing;

static Extent lay_out(Packing packing, const Type *type, bool is_row_major, uint32_t *offsets);

static uint32_t round_up(uint32_t value, uint32_t multiple)
{
    return (value + multiple - 1) / multiple * multiple;
}

static Extent vector_extent(Rules rules, uint32_t length)
{
    return (Extent){length * WORD, rules.aligns_vectors ? (length + (length == 3)) * WORD : WORD};
}

static Extent repeat(Rules rules, Extent element, uint32_t count, uint32_t *stride)
{
    uint32_t alignment = rules.fills_registers ? REGISTER : element.alignment;
    *stride = round_up(element.size, alignment);
    return (Extent){*stride * (count - 1) + (rules.pads_the_end ? *stride : element.size),
                    alignment};
}

static Extent lay_out_matrix(Rules rules, const Type *type, bool is_row_major, uint32_t *offsets)
{
    uint32_t rows = type->length, columns = type->element->length, stride;
    Extent extent = repeat(rules, vector_extent(rules, is_row_major ? columns : rows),
                           is_row_major ? rows : columns, &stride);
    for (uint32_t i = 0; i < type->size; i++) {
        uint32_t row = i / columns, column = i % columns;
        offsets[i] = is_row_major ? row * stride + column * WORD : column * stride + row * WORD;
    }
    return extent;
}

static Extent lay_out_array(Packing packing, const Type *type, bool is_row_major, uint32_t *offsets)
{
    uint32_t stride, each = type->element->size;
    Extent extent = repeat(packing.rules, lay_out(packing, type->element, is_row_major, offsets),
                           type->length, &stride);
    for (uint32_t i = each; i < type->size; i++)
        offsets[i] = offsets[i - each] + stride;
    return extent;
}

static Extent lay_out_struct(Packing packing, const Type *type, uint32_t *offsets)
{
    Extent whole = {0, packing.rules.fills_registers ? REGISTER : WORD};
    for (uint32_t i = 0; i < type->length; i++) {
        const Type *field = type->fields[i];
        bool is_row_major = type->majorness[i] ? *type->majorness[i] == 'r' : packing.is_row_major;
        Extent extent = lay_out(packing, field, is_row_major, offsets);
        uint32_t start = round_up(whole.size, extent.alignment);
        if (field->shape == VECTOR && packing.rules.relaxes_vectors)
            start = whole.size % REGISTER + extent.size > REGISTER ? round_up(whole.size, REGISTER)
                                                                   : whole.size;
        for (uint32_t j = 0; j < field->size; j++)
            *offsets++ += start;
        whole.size = start + extent.size;
        whole.alignment = extent.alignment > whole.alignment ? extent.alignment : whole.alignment;
    }
    if (packing.rules.pads_the_end)
        whole.size = round_up(whole.size, whole.alignment);
    return whole;
}

static Extent lay_out(Packing packing, const Type *type, bool is_row_major, uint32_t *offsets)
{
    if (type->shape == MATRIX)
        return lay_out_matrix(packing.rules, type, is_row_major, offsets);
    if (type->shape == ARRAY)
        return lay_out_array(packing, type, is_row_major, offsets);
    if (type->shape == STRUCT)
        return lay_out_struct(packing, type, offsets);
    for (uint32_t i = 0; i < type->size; i++)
        offsets[i] = i * WORD;
    return vector_extent(packing.rules, type->size);
}

uint32_t layout_buffer(const Program *program, const Variable *buffer, uint32_t *offsets)
{
    const Rules *rules = buffer->storage == STORAGE_UNIFORM ? uniform_rules : storage_rules;
    Layout layout = buffer->storage == STORAGE_RAW ? LAYOUT_SCALAR : program->layout;
    Packing packing = {rules[layout], program->is_row_major};
    return lay_out(packing, buffer->type, program->is_row_major, offsets).size;
}
