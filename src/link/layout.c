/* Offsets and strides under each rule for memory that the host sees.
 *
 * All the rules are std430 with changes, which `layout_rules` names. */
#include "link/layout.h"

#include <stdlib.h>

enum { REGISTER_SIZE = 16 };

typedef struct {
    bool aligns_to_scalars;     /* Vectors and matrices need only their scalars' alignment. */
    bool aligns_to_registers;   /* Arrays, matrices and structs start on 16 bytes. */
    bool packs_vectors;         /* A vector may start anywhere that it straddles no register. */
    bool trims_aggregates;      /* Nothing pads the end of an array, matrix or struct. */
    bool spreads_thin_matrices; /* A matrix of one-component vectors is not a vector. */
    /* glslang packs a struct's fields, yet sizes the struct as if it had not. */
    bool sizes_structs_unpacked;
    bool fills_array_padding; /* A field may start in the last register of an array or matrix. */
} LayoutRules;

static const LayoutRules layout_rules[LAYOUT_COUNT] = {
    [LAYOUT_NONE] = {.aligns_to_scalars = true},
    [LAYOUT_STD140] = {.aligns_to_registers = true},
    [LAYOUT_RELAXED_STD140] = {.aligns_to_registers = true, .packs_vectors = true},
    [LAYOUT_RELAXED_STD430] = {.packs_vectors = true},
    [LAYOUT_HLSL_OFFSETS_STD140] = {.aligns_to_registers = true,
                                    .packs_vectors = true,
                                    .sizes_structs_unpacked = true,
                                    .fills_array_padding = true},
    [LAYOUT_HLSL_OFFSETS_STD430] = {.packs_vectors = true, .sizes_structs_unpacked = true},
    [LAYOUT_DX_CONSTANT] = {.aligns_to_scalars = true,
                            .aligns_to_registers = true,
                            .packs_vectors = true,
                            .trims_aggregates = true,
                            .spreads_thin_matrices = true},
    [LAYOUT_OPEN_ENDED] = {.aligns_to_scalars = true,
                           .aligns_to_registers = true,
                           .packs_vectors = true,
                           .trims_aggregates = true,
                           .spreads_thin_matrices = true},
    [LAYOUT_DX_STRUCTURED] = {.aligns_to_scalars = true},
    [LAYOUT_SCALAR] = {.aligns_to_scalars = true},
};

typedef struct {
    uint8_t constants, storage; /* Layout */
    bool registers_come_first;  /* Loose uniforms without `register(c)` follow those with it. */
    bool registers_place_any_field;
    bool rounds_given_offsets;    /* Up to the alignment, where the other reports an error. */
    bool rejects_integer_columns; /* A column-major matrix must be of floats. */
} DialectLayouts;

static const DialectLayouts dialect_layouts[DIALECT_COUNT] = {
    [DIALECT_DXC] = {LAYOUT_RELAXED_STD140, LAYOUT_RELAXED_STD430, .registers_come_first = true,
                     .rejects_integer_columns = true},
    [DIALECT_GLSLANG] = {LAYOUT_HLSL_OFFSETS_STD140, LAYOUT_HLSL_OFFSETS_STD430,
                         .registers_place_any_field = true, .rounds_given_offsets = true},
};

Layout layout_for_constants(const Compilation *compilation)
{
    static const uint8_t layouts[] = {LAYOUT_NONE, LAYOUT_DX_CONSTANT, LAYOUT_STD140,
                                      LAYOUT_SCALAR};
    Packing packing = compilation->options->packing;
    return packing ? layouts[packing] : dialect_layouts[compilation->dialect].constants;
}

Layout layout_for_storage(const Compilation *compilation)
{
    static const uint8_t layouts[] = {LAYOUT_NONE, LAYOUT_DX_STRUCTURED, LAYOUT_STD430,
                                      LAYOUT_SCALAR};
    Packing packing = compilation->options->packing;
    return packing ? layouts[packing] : dialect_layouts[compilation->dialect].storage;
}

/* A size that does not fit stays at the largest, which `layout_check` reports. */
static uint32_t saturate(uint64_t size)
{
    return size < UINT32_MAX ? (uint32_t)size : UINT32_MAX;
}

static uint32_t round_up(uint32_t size, uint32_t alignment)
{
    uint32_t excess = size % alignment;
    return excess ? saturate((uint64_t)size + alignment - excess) : size;
}

static uint32_t larger(uint32_t left, uint32_t right)
{
    return left > right ? left : right;
}

static uint32_t scalar_size(const Type *type)
{
    return scalar_info[type->scalar].bits / 8U;
}

static TypeLayout measure_vector(const LayoutRules *rules, const Type *type, uint32_t count)
{
    uint32_t scalar = scalar_size(type);
    uint32_t alignment = rules->aligns_to_scalars ? scalar : scalar * (count == 3 ? 4 : count);
    return (TypeLayout){.size = scalar * count, .alignment = alignment};
}

static TypeLayout repeat(const LayoutRules *rules, TypeLayout element, uint32_t count)
{
    uint32_t alignment = larger(element.alignment, rules->aligns_to_registers ? REGISTER_SIZE : 1);
    uint32_t stride = round_up(larger(element.size, 1), alignment);
    uint64_t size = (uint64_t)stride * count;
    if (rules->trims_aggregates && count && element.size)
        size -= stride - element.size;
    return (TypeLayout){.size = saturate(size),
                        .alignment = alignment,
                        .array_stride = stride,
                        .matrix_stride = element.matrix_stride,
                        .fills_padding = element.fills_padding};
}

bool matrix_is_stored_by_rows(const Type *matrix, Majorness majorness)
{
    return majorness == MAJOR_ROW || matrix->value->kind == TYPE_ARRAY;
}

static uint32_t stored_vector_size(const Type *matrix, Majorness majorness)
{
    return matrix_is_stored_by_rows(matrix, majorness) ? matrix->columns : matrix->rows;
}

static TypeLayout measure_matrix(const LayoutRules *rules, const Type *type, Majorness majorness)
{
    uint32_t length = stored_vector_size(type, majorness), count = type->components / length;
    bool is_thin = type->rows == 1 || type->columns == 1;
    if (is_thin && (count == 1 || !rules->spreads_thin_matrices))
        return measure_vector(rules, type, type->components);
    TypeLayout layout = repeat(rules, measure_vector(rules, type, length), count);
    layout.matrix_stride = layout.array_stride;
    layout.is_spread_vector = is_thin;
    return layout;
}

bool type_takes_memory(const Type *type)
{
    return type->flags & TYPE_HOLDS_DATA || !(type->flags & TYPE_HOLDS_RESOURCE);
}

static bool is_loose_block(const Record *record)
{
    return record->name && record->name[0] == '$';
}

static int64_t register_offset(const DialectLayouts *dialect, const Record *record,
                               const Variable *field)
{
    const Attribute *slot = attribute_find(field->attributes, ATTRIBUTE_REGISTER);
    if (!slot || attribute_integer(slot, 0) != 'c' || attribute_integer(slot, 1) < 0 ||
        !(dialect->registers_place_any_field || is_loose_block(record)))
        return -1;
    return saturate((uint64_t)attribute_integer(slot, 1) * REGISTER_SIZE);
}

/* Negative if the source leaves it to the rule. */
static int64_t given_offset(const DialectLayouts *dialect, const Record *record,
                            const Variable *field)
{
    if (!field->attributes)
        return -1;
    const Attribute *offset = attribute_find(field->attributes, ATTRIBUTE_OFFSET);
    if (!offset)
        offset = attribute_find(field->attributes, ATTRIBUTE_PACK_OFFSET);
    return offset ? saturate((uint64_t)attribute_integer(offset, 0))
                  : register_offset(dialect, record, field);
}

static bool straddles(uint32_t offset, uint32_t size)
{
    uint32_t within = offset % REGISTER_SIZE;
    return within && within + size > REGISTER_SIZE;
}

static uint32_t next_offset(const LayoutRules *rules, const Type *type, TypeLayout field,
                            uint32_t end)
{
    if (!rules->packs_vectors || type->value->kind != TYPE_VECTOR)
        return round_up(end, field.alignment);
    uint32_t scalar = scalar_size(type);
    uint32_t offset = round_up(end, scalar <= sizeof(uint32_t) ? scalar : field.alignment);
    return straddles(offset, field.size) ? round_up(offset, REGISTER_SIZE) : offset;
}

/* The bytes of a field that the next one must leave alone. */
static uint32_t occupied_size(const LayoutRules *rules, const Variable *field, TypeLayout layout)
{
    const Type *element = type_without_arrays(field->type);
    bool is_matrix = element->value->kind == TYPE_MATRIX;
    if (!rules->fills_array_padding || !layout.size || !type_has_scalars(element) ||
        (element == field->type && !is_matrix))
        return layout.size;
    uint32_t length = is_matrix ? stored_vector_size(element, field->majorness) : element->columns;
    uint32_t used = length * scalar_size(element);
    return layout.size - (round_up(used, REGISTER_SIZE) - used);
}

static uint32_t end_of_registers(Tree *tree, const Record *record, Layout layout)
{
    uint32_t end = 0;
    VEC_EACH (i, record->fields) {
        const Variable *field = record->fields.items[i];
        int64_t offset =
            register_offset(&dialect_layouts[tree->compilation->dialect], record, field);
        if (offset >= 0)
            end =
                larger(end, saturate((uint64_t)offset +
                                     layout_of(tree, field->type, layout, field->majorness).size));
    }
    return end;
}

static LayoutRules rules_for_fields(const Record *record, Layout layout)
{
    LayoutRules rules = layout_rules[layout];
    /* glslang keeps to std140 between loose uniforms, though not inside them. */
    if (rules.sizes_structs_unpacked && is_loose_block(record))
        rules.packs_vectors = rules.fills_array_padding = false;
    return rules;
}

static TypeLayout measure_struct(Tree *tree, const Record *record, Layout layout)
{
    const DialectLayouts *dialect = &dialect_layouts[tree->compilation->dialect];
    const LayoutRules rules = rules_for_fields(record, layout);
    uint32_t *offsets = ARENA_ARRAY(tree->compilation->arena, uint32_t, record->fields.count);
    uint32_t alignment = rules.aligns_to_registers ? REGISTER_SIZE : 1;
    bool follows_registers = dialect->registers_come_first && is_loose_block(record);
    uint32_t end = follows_registers ? end_of_registers(tree, record, layout) : 0;
    uint32_t size = 0, unpacked_size = 0;
    bool fills_padding = false;
    VEC_EACH (i, record->fields) {
        const Variable *field = record->fields.items[i];
        if (!type_takes_memory(field->type))
            continue;
        TypeLayout part = layout_of(tree, field->type, layout, field->majorness);
        int64_t given = given_offset(dialect, record, field);
        if (given >= 0 && dialect->rounds_given_offsets)
            given = next_offset(&layout_rules[layout], field->type, part, (uint32_t)given);
        offsets[i] = given >= 0 ? (uint32_t)given : next_offset(&rules, field->type, part, end);
        if (!follows_registers || register_offset(dialect, record, field) < 0)
            end = saturate((uint64_t)offsets[i] + occupied_size(&rules, field, part));
        fills_padding |= part.fills_padding || (given < 0 && offsets[i] < size);
        size = larger(size, saturate((uint64_t)offsets[i] + part.size));
        unpacked_size = saturate((uint64_t)round_up(unpacked_size, part.alignment) + part.size);
        alignment = larger(alignment, part.alignment);
    }
    if (rules.sizes_structs_unpacked)
        size = larger(size, unpacked_size);
    return (TypeLayout){.size = rules.trims_aggregates ? size : round_up(size, alignment),
                        .alignment = alignment,
                        .offsets = offsets,
                        .fills_padding = fills_padding};
}

static uint64_t layout_key(const Type *type, Layout layout, bool is_check)
{
    return ((uint64_t)type->id * LAYOUT_COUNT + layout) * 2 + is_check;
}

static TypeLayout remembered_struct(Tree *tree, const Type *type, Layout layout)
{
    Compilation *compilation = tree->compilation;
    TypeLayout *known = map_get(&tree->layouts, layout_key(type, layout, false));
    if (!known) {
        known = ARENA_NEW(compilation->arena, TypeLayout);
        nesting_enter(compilation, type->record->loc);
        *known = measure_struct(tree, type->record, layout);
        nesting_leave(compilation);
        map_put(compilation->arena, &tree->layouts, layout_key(type, layout, false), known);
    }
    return *known;
}

TypeLayout layout_of(Tree *tree, const Type *type, Layout layout, Majorness majorness)
{
    const LayoutRules *rules = &layout_rules[layout];
    if (type->kind == TYPE_MATRIX)
        return measure_matrix(rules, type, majorness);
    if (type_has_scalars(type))
        return measure_vector(rules, type, type->columns);
    if (type->kind == TYPE_STRUCT)
        return remembered_struct(tree, type, layout);
    if (type->kind == TYPE_ARRAY) {
        nesting_enter(tree->compilation, 0);
        TypeLayout element = layout_of(tree, type->element, layout, majorness);
        nesting_leave(tree->compilation);
        return repeat(rules, element, type->length);
    }
    if (type_is_object_of(type, CLASS_BUFFER_POINTER))
        return (TypeLayout){.size = sizeof(uint64_t), .alignment = sizeof(uint64_t)};
    if (type_is_object_of(type, CLASS_SPIRV))
        return (TypeLayout){.size = type->spirv->size,
                            .alignment = larger(type->spirv->alignment, 1)};
    return (TypeLayout){.alignment = 1};
}

/* What Vulkan counts beyond Direct3D's size: the padding of a final row-major matrix. */
static uint32_t claimed_padding(const Variable *field)
{
    const Type *type = type_without_arrays(field->type);
    while (type->kind == TYPE_STRUCT && type->record->fields.count) {
        field = VEC_LAST(type->record->fields);
        type = type_without_arrays(field->type);
    }
    if (type->value->kind != TYPE_MATRIX || field->majorness != MAJOR_ROW)
        return 0;
    uint32_t row = type->columns * scalar_size(type);
    return round_up(row, REGISTER_SIZE) - row;
}

/* Whether some field starts within `size` bytes from `start`. Fields in order are found at once. */
static bool has_field_within(const Record *record, const uint32_t *offsets, uint32_t after,
                             uint32_t start, uint32_t size)
{
    for (uint32_t step = 1; step < record->fields.count; step++) {
        uint32_t index = (after + step) % record->fields.count;
        if (offsets[index] - start < size)
            return true;
        if (step == 1 && !record->fields.items[index]->attributes &&
            !record->fields.items[after]->attributes)
            return false;
    }
    return false;
}

Layout layout_of_field(Tree *tree, const Type *type, Layout layout, uint32_t index)
{
    const Record *record = type->record;
    const Variable *field = record->fields.items[index];
    const LayoutRules *rules = &layout_rules[layout];
    Layout plain = layout == LAYOUT_OPEN_ENDED ? LAYOUT_DX_CONSTANT : layout;
    uint32_t padding =
        rules->trims_aggregates || rules->fills_array_padding ? claimed_padding(field) : 0;
    if (!padding)
        return plain;
    const uint32_t *offsets = layout_of(tree, type, layout, MAJOR_COLUMN).offsets;
    uint32_t end =
        offsets[index] +
        occupied_size(rules, field, layout_of(tree, field->type, layout, field->majorness));
    bool is_last = layout == LAYOUT_OPEN_ENDED && index + 1 == record->fields.count;
    bool is_padded =
        !rules->trims_aggregates && type_without_arrays(field->type)->kind == TYPE_STRUCT;
    return is_last || (!is_padded && has_field_within(record, offsets, index, end, padding))
               ? LAYOUT_OPEN_ENDED
               : plain;
}

typedef struct {
    const Variable *field;
    uint32_t offset, size;
} Extent;

static int compare_extents(const void *left, const void *right)
{
    const Extent *first = left, *second = right;
    if (first->offset != second->offset)
        return first->offset < second->offset ? -1 : 1;
    return first->field->field < second->field->field ? -1 : 1;
}

static void check_offsets(Tree *tree, const Type *type, Layout layout)
{
    Compilation *compilation = tree->compilation;
    const Record *record = type->record;
    const LayoutRules rules = rules_for_fields(record, layout);
    const uint32_t *offsets = layout_of(tree, type, layout, MAJOR_COLUMN).offsets;
    VEC(Extent) extents = {0};
    VEC_EACH (i, record->fields) {
        const Variable *field = record->fields.items[i];
        TypeLayout part = layout_of(tree, field->type, layout, field->majorness);
        if (!part.size)
            continue;
        VEC_PUSH(compilation->arena, extents,
                 (Extent){field, offsets[i], occupied_size(&rules, field, part)});
        if (next_offset(&layout_rules[layout], field->type, part, offsets[i]) != offsets[i])
            report_error(compilation, field->loc,
                         "'%s' cannot start at offset %u, which is not aligned for '%s'",
                         field->name, offsets[i], type_name(compilation->arena, field->type));
    }
    if (extents.count)
        qsort(extents.items, extents.count, sizeof(Extent), compare_extents);
    for (uint32_t i = 1; i < extents.count; i++) {
        const Extent *before = &extents.items[i - 1], *extent = &extents.items[i];
        if (extent->offset - before->offset < before->size)
            report_error(compilation, extent->field->loc, "'%s' at offset %u overlaps '%s'",
                         extent->field->name, extent->offset, before->field->name);
    }
}

static void check_struct(Tree *tree, const Type *type, Layout layout)
{
    Compilation *compilation = tree->compilation;
    if (map_get(&tree->layouts, layout_key(type, layout, true)))
        return;
    map_put(compilation->arena, &tree->layouts, layout_key(type, layout, true), tree);
    bool has_given_offset = false;
    VEC_EACH (i, type->record->fields) {
        const Variable *field = type->record->fields.items[i];
        has_given_offset |=
            given_offset(&dialect_layouts[compilation->dialect], type->record, field) >= 0;
        if (field->type->kind != TYPE_SCALAR && field->type->kind != TYPE_VECTOR)
            layout_check(tree, field->type, layout, field->majorness, field->loc);
    }
    if (has_given_offset)
        check_offsets(tree, type, layout);
}

void layout_check(Tree *tree, const Type *type, Layout layout, Majorness majorness, SourceLoc loc)
{
    Compilation *compilation = tree->compilation;
    const Type *element = type_without_arrays(type);
    if (layout_of(tree, type, layout, majorness).size == UINT32_MAX)
        report_error(compilation, loc, "'%s' is larger than the limit of 4 GiB",
                     type_name(compilation->arena, type));
    else if (element->kind == TYPE_STRUCT)
        check_struct(tree, element, layout);
    else if (element->kind == TYPE_MATRIX && element->value->kind == TYPE_ARRAY &&
             majorness == MAJOR_COLUMN &&
             dialect_layouts[compilation->dialect].rejects_integer_columns)
        report_error(compilation, loc,
                     "a '%s' in a buffer must be row_major, since SPIR-V has only float matrices",
                     type_name(compilation->arena, element));
}
