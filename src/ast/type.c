/* Making and interning types, and deriving what follows from their structure. */
#include "ast/tree.h"

const ObjectInfo object_info[OBJECT_KIND_COUNT] = {
#define OBJECT(identifier, name, object_class, dimension, flags)                                   \
    {name, sizeof(name) - 1, object_class, dimension, flags},
#include "ast/objects.def"
#undef OBJECT
};

static uint32_t saturated(uint64_t count)
{
    return count < UINT32_MAX ? (uint32_t)count : UINT32_MAX;
}

static uint8_t derive_flags(const Type *type)
{
    if (type->kind == TYPE_ARRAY)
        return type->element->flags | (type->specialised_length ? TYPE_HOLDS_SPECIALISED_ARRAY : 0);
    if (type_is_object_of(type, CLASS_PATCH))
        return TYPE_HOLDS_OBJECT | type->element->flags;
    if (type_is_resource(type) || type->kind == TYPE_SAMPLED_IMAGE)
        return TYPE_HOLDS_OBJECT | TYPE_HOLDS_RESOURCE;
    if (type_is_object_of(type, CLASS_RAY_QUERY))
        return TYPE_HOLDS_OBJECT | TYPE_HOLDS_RAY_QUERY;
    if (type->kind == TYPE_OBJECT || type->kind == TYPE_STRING)
        return TYPE_HOLDS_OBJECT | TYPE_HOLDS_DATA;
    if (type->kind == TYPE_STRUCT || type->kind == TYPE_VOID || type->kind == TYPE_ERROR)
        return 0;
    return (uint8_t)(TYPE_HOLDS_DATA | (type->kind == TYPE_MATRIX ? TYPE_HOLDS_MATRIX : 0) |
                     (type_has_scalars(type) && type->scalar == SCALAR_BOOL ? TYPE_HOLDS_BOOL : 0));
}

static uint32_t derive_components(const Type *type)
{
    if (type->kind == TYPE_ARRAY)
        return saturated((uint64_t)type->length * type->element->components);
    if (type_is_numeric(type))
        return (uint32_t)type->rows * type->columns;
    return type->kind != TYPE_STRUCT && type->kind != TYPE_VOID && type->kind != TYPE_ERROR;
}

/* `snorm`, `unorm` and the min types concern a resource's declaration, not its uses. */
static const Type *resource_value(Types *types, const Type *type)
{
    const Type *element = type->element;
    if (!element || (element->kind != TYPE_SCALAR && element->kind != TYPE_VECTOR))
        return type;
    Type plain = *type;
    plain.element = type_with_scalar(types, element, scalar_info[element->scalar].stored_as);
    plain.norm = NORM_NONE;
    return type_intern(types, plain);
}

static const Type *derive_value(Types *types, const Type *type)
{
    if (type_is_resource(type))
        return resource_value(types, type);
    if (type->kind == TYPE_ARRAY || type_is_object_of(type, CLASS_PATCH))
        return type_array_like(types, type, type->element->value);
    if (type_is_object_of(type, CLASS_STREAM))
        return type_scalar(types, SCALAR_UINT);
    if (!type_has_scalars(type))
        return type;
    ScalarKind stored = scalar_info[type->scalar].stored_as;
    if (type->rows == 1 || type->columns == 1)
        return type_scalar_or_vector(types, stored, type->components);
    if (scalar_info[stored].is_float)
        return type_matrix(types, stored, type->rows, type->columns);
    return type_array(types, type_vector(types, stored, type->columns), type->rows);
}

/* Everything but `value`, which may be the type itself: that must be interned first. */
static Type *type_create(Types *types, const Type *pattern)
{
    Type *type = ARENA_NEW(types->arena, Type);
    *type = *pattern;
    type->id = types->count++;
    type->components = derive_components(type);
    type->flags = derive_flags(type);
    type->value = type;
    return type;
}

void types_init(Types *types, Arena *arena)
{
    *types = (Types){.arena = arena};
    types->error = type_create(types, &(Type){.kind = TYPE_ERROR});
    types->void_type = type_create(types, &(Type){.kind = TYPE_VOID});
    types->string = type_create(types, &(Type){.kind = TYPE_STRING});
}

const Type *type_create_numeric(Types *types, ScalarKind scalar, uint32_t rows, uint32_t columns)
{
    Type pattern = {.kind = TYPE_SCALAR, .scalar = (uint8_t)scalar, .rows = 1, .columns = 1};
    if (columns) {
        pattern.kind = rows ? TYPE_MATRIX : TYPE_VECTOR;
        pattern.rows = (uint8_t)(rows ? rows : 1);
        pattern.columns = (uint8_t)columns;
        pattern.element = rows ? type_vector(types, scalar, columns) : type_scalar(types, scalar);
    }
    const Type **known = &types->numeric[scalar][rows][columns];
    if (!*known) {
        Type *type = type_create(types, &pattern);
        *known = type;
        type->value = derive_value(types, type);
    }
    return *known;
}

const Type *type_array_like(Types *types, const Type *array, const Type *element)
{
    if (element->kind == TYPE_ERROR)
        return element;
    return type_intern(types, (Type){.kind = TYPE_ARRAY,
                                     .element = element,
                                     .length = array->length,
                                     .specialised_length = array->specialised_length});
}

const Type *type_array(Types *types, const Type *element, uint32_t length)
{
    return type_array_like(types, &(Type){.length = length}, element);
}

const Type *type_enum(Types *types, Record *record, ScalarKind underlying)
{
    Type pattern = {.kind = TYPE_ENUM, .scalar = (uint8_t)underlying, .rows = 1, .columns = 1};
    pattern.record = record;
    return type_intern(types, pattern);
}

const Type *type_new_struct(Types *types, Record *record)
{
    return type_create(types, &(Type){.kind = TYPE_STRUCT, .record = record});
}

void type_complete_struct(const Type *type)
{
    Type *open = (Type *)type;
    uint64_t components = 0;
    VEC_EACH (i, type->record->fields) {
        const Type *field = type->record->fields.items[i]->type;
        components += field->components;
        open->flags |= field->flags;
    }
    if (type->record->bit_fields.count)
        open->flags |= TYPE_HOLDS_BIT_FIELD;
    open->components = saturated(components);
    type->record->is_complete = true;
}

/* The fields of a byte each that are not derived. */
static uint64_t packed_bytes(const Type *type)
{
    return (uint64_t)type->kind | (uint64_t)type->scalar << 8 | (uint64_t)type->rows << 16 |
           (uint64_t)type->columns << 24 | (uint64_t)type->object << 32 |
           (uint64_t)type->majorness << 40 | (uint64_t)type->norm << 48 |
           (uint64_t)type->layout << 56;
}

static bool spirv_types_equal(const SpirvType *a, const SpirvType *b)
{
    if (a->opcode != b->opcode || a->size != b->size || a->alignment != b->alignment ||
        a->operands.count != b->operands.count)
        return false;
    VEC_EACH (i, a->operands) {
        const SpirvOperand *x = &a->operands.items[i], *y = &b->operands.items[i];
        if (x->kind != y->kind || x->type != y->type || x->value.u != y->value.u)
            return false;
    }
    return true;
}

const Type *type_intern(Types *types, Type pattern)
{
    /* Inline SPIR-V is compared by its contents, and a record by its identity. */
    bool is_spirv = type_is_object_of(&pattern, CLASS_SPIRV) && pattern.spirv;
    uint64_t bytes = packed_bytes(&pattern);
    uint64_t hash = hash_mix(hash_mix(hash_mix(0, bytes), pattern.length),
                             pattern.element ? pattern.element->id : 0);
    hash = hash_mix(hash, is_spirv ? pattern.spirv->opcode : pointer_key(pattern.record));

    Type *type;
    for (MapProbe probe = map_probe(&types->interned, hash); (type = map_next(&probe));) {
        if (packed_bytes(type) == bytes && type->length == pattern.length &&
            type->element == pattern.element &&
            (type->record == pattern.record ||
             (is_spirv && type->spirv && spirv_types_equal(type->spirv, pattern.spirv))))
            return type;
    }
    type = type_create(types, &pattern);
    map_add(types->arena, &types->interned, hash, type);
    type->value = derive_value(types, type);
    return type;
}

const Type *type_pointer(Types *types, const Type *pointee, SpvStorageClass storage, Layout layout,
                         Majorness majorness)
{
    return type_intern(types, (Type){.kind = TYPE_POINTER,
                                     .element = pointee,
                                     .length = (uint32_t)storage,
                                     .layout = (uint8_t)layout,
                                     .majorness = (uint8_t)majorness});
}

uint32_t type_part_count(const Type *type)
{
    switch (type->kind) {
    case TYPE_VECTOR:
        return type->columns;
    case TYPE_MATRIX:
        return type->rows;
    case TYPE_ARRAY:
        return type->length;
    case TYPE_STRUCT:
        return type->record->fields.count;
    default:
        return 0;
    }
}

const Type *type_part(const Type *type, uint32_t index)
{
    return type->kind == TYPE_STRUCT ? type->record->fields.items[index]->type : type->element;
}

const Type *type_without_arrays(const Type *type)
{
    while (type->kind == TYPE_ARRAY)
        type = type->element;
    return type;
}

ScalarKind image_texel_scalar(const Type *image)
{
    const Type *texel = image->element;
    while (texel && (texel->kind == TYPE_STRUCT || texel->kind == TYPE_ARRAY))
        texel = type_part_count(texel) ? type_part(texel, 0) : NULL;
    return texel && type_has_scalars(texel) ? texel->scalar : SCALAR_FLOAT;
}
