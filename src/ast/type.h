/* Types, interned: two are the same if their pointers are. The IR uses them too, through
 * `Type.value`, so one layout function and one set of names serve every stage. */
#ifndef HLSLC_AST_TYPE_H
#define HLSLC_AST_TYPE_H

#include "ast/scalar.h"
#include "base/compilation.h"
#include "spirv/spirv_generated.h"

typedef struct Type Type;
typedef struct Variable Variable;
typedef struct Attribute Attribute;
typedef VEC(Variable *) Variables;

typedef enum {
    TYPE_ERROR, /* Of anything whose error is already reported. */
    TYPE_VOID,
    TYPE_SCALAR,
    TYPE_VECTOR,
    TYPE_MATRIX,
    TYPE_ARRAY,
    TYPE_STRUCT,
    TYPE_ENUM,
    TYPE_OBJECT,
    TYPE_STRING,
    TYPE_POINTER,       /* Only in the IR. */
    TYPE_SAMPLED_IMAGE, /* Only in the IR: `element` paired with a sampler. */
} TypeKind;

typedef enum {
    CLASS_IMAGE,
    CLASS_SAMPLER,
    CLASS_STRUCTURED,
    CLASS_BYTE_ADDRESS,
    CLASS_BLOCK,
    CLASS_ACCELERATION_STRUCTURE,
    CLASS_NODE_RECORDS,
    CLASS_NODE_OUTPUT,
    CLASS_RAY_QUERY, /* The classes before this one are resources. */
    CLASS_PATCH,
    CLASS_STREAM,
    CLASS_HEAP,
    CLASS_BUFFER_POINTER,
    CLASS_SPIRV,
} ObjectClass;

typedef enum {
    OBJECT_IS_ARRAYED = 1 << 0,
    OBJECT_IS_MULTISAMPLED = 1 << 1,
    OBJECT_IS_WRITABLE = 1 << 2,
    OBJECT_IS_ORDERED = 1 << 3,  /* Rasterizer-ordered. */
    OBJECT_IS_COMBINED = 1 << 4, /* Has its own sampler. */
    OBJECT_IS_COUNTED = 1 << 5,  /* May have a counter. */
} ObjectFlags;

typedef enum {
#define OBJECT(identifier, name, object_class, dimension, flags) OBJECT_##identifier,
#include "ast/objects.def"
#undef OBJECT
    OBJECT_KIND_COUNT
} ObjectKind;

typedef struct {
    char name[40];
    uint8_t name_length;
    uint8_t object_class; /* ObjectClass */
    uint8_t dimension;    /* SpvDim */
    uint8_t flags;        /* ObjectFlags */
} ObjectInfo;

extern const ObjectInfo object_info[OBJECT_KIND_COUNT];

/* In HLSL's sense. It is a property of a declaration or a buffer, not of a matrix type. */
typedef enum { MAJOR_COLUMN, MAJOR_ROW } Majorness;

typedef enum { NORM_NONE, NORM_SIGNED, NORM_UNSIGNED } Normalization;

typedef enum {
    LAYOUT_NONE, /* Memory that the host does not see. */
    LAYOUT_STD140,
    LAYOUT_STD430,
    LAYOUT_RELAXED_STD140, /* DXC's defaults. */
    LAYOUT_RELAXED_STD430,
    LAYOUT_HLSL_OFFSETS_STD140, /* glslang's. */
    LAYOUT_HLSL_OFFSETS_STD430,
    LAYOUT_DX_CONSTANT,
    LAYOUT_DX_STRUCTURED,
    LAYOUT_OPEN_ENDED, /* LAYOUT_DX_CONSTANT, with a final matrix stored as an array of rows. */
    LAYOUT_SCALAR,
    LAYOUT_COUNT
} Layout;

typedef struct {
    const Type *type; /* As declared. */
    uint32_t field;   /* The word that holds it. */
    uint8_t offset, width;
} BitField;

/* A struct, a class or the contents of a block. */
typedef struct Record {
    const char *name; /* Null if it has none. */
    SourceLoc loc;
    /* What is stored, in order: bases first, and one field for each word of bit-fields. */
    Variables fields;
    VEC(BitField) bit_fields; /* The named ones, in order. */
    Attribute *attributes;
    struct RecordScope *scope; /* The checker's: members by name, methods, template origin. */
    bool is_complete;
    bool is_scoped; /* An `enum class`, which converts only by a cast. */
} Record;

/* An operand of a type written in inline SPIR-V. */
typedef struct {
    enum { SPIRV_OPERAND_TYPE, SPIRV_OPERAND_CONSTANT, SPIRV_OPERAND_LITERAL } kind;
    const Type *type;
    Scalar value;
} SpirvOperand;

typedef struct {
    uint32_t opcode, size, alignment;
    VEC(SpirvOperand) operands;
    Attribute *attributes; /* Capabilities and extensions that it needs. */
} SpirvType;

typedef enum {
    TYPE_HOLDS_RESOURCE = 1 << 0, /* Is, or has somewhere inside, a resource. */
    TYPE_HOLDS_RAY_QUERY = 1 << 1,
    TYPE_HOLDS_BOOL = 1 << 2,
    TYPE_HOLDS_MATRIX = 1 << 3,
    TYPE_HOLDS_DATA = 1 << 4,   /* Anything that is not a resource or a ray query. */
    TYPE_HOLDS_OBJECT = 1 << 5, /* Any object, or a string. */
    TYPE_HOLDS_BIT_FIELD = 1 << 6,
    TYPE_HOLDS_SPECIALISED_ARRAY = 1 << 7, /* Then it stays in memory, and is never a value. */
} TypeFlags;

struct Type {
    uint8_t kind;   /* TypeKind */
    uint8_t scalar; /* ScalarKind, of a scalar, vector, matrix or enum. */
    /* A scalar is 1 by 1, and a vector 1 by N. */
    uint8_t rows, columns;
    uint8_t object;    /* ObjectKind */
    uint8_t majorness; /* Of the matrices right inside an object or behind a pointer. */
    uint8_t norm;      /* Normalization, of an image's texels. */
    uint8_t layout;    /* Behind a pointer. */
    /* An array's or patch's length (0 if unsized), an image's samples, a ray query's flags, a
     * buffer pointer's alignment, a pointer's SpvStorageClass. */
    uint32_t length;
    /* Of an array, object or pointer; a vector's scalar; a matrix's row. */
    const Type *element;
    union {
        Record *record; /* Of a struct. An enum has one for its name and scope. */
        const SpirvType *spirv;
        /* Of an array: arithmetic on specialisation constants, whose default is `length`. */
        struct Expr *specialised_length;
    };

    /* Derived from the above. */
    uint32_t id;         /* Dense, in order of creation: an index for side tables. */
    uint32_t components; /* Its scalars and objects when flattened; saturates. */
    uint8_t flags;       /* TypeFlags */
    /* Its form as an IR value: min types and enums are their stored scalars, 1-vectors are
     * scalars, 1xN and Nx1 matrices are vectors, other non-float matrices are arrays of rows, a
     * patch is an array, a stream is its index as a uint, and arrays and resources hold the value
     * form. A struct is itself, and its parts have the value forms of its fields. */
    const Type *value;
};

typedef struct {
    Arena *arena;
    Map interned;
    uint32_t count;
    const Type *error, *void_type, *string;
    const Type *numeric[SCALAR_KIND_COUNT][5][5]; /* Filled on demand. */
} Types;

void types_init(Types *types, Arena *arena);
const Type *type_array(Types *types, const Type *element, uint32_t length);
/* With the length of `array`. */
const Type *type_array_like(Types *types, const Type *array, const Type *element);
const Type *type_enum(Types *types, Record *record, ScalarKind underlying);
/* A new struct. Add its fields, then complete it. */
const Type *type_new_struct(Types *types, Record *record);
void type_complete_struct(const Type *type);
/* Any other type, from the fields that are not derived. */
const Type *type_intern(Types *types, Type pattern);
const Type *type_pointer(Types *types, const Type *pointee, SpvStorageClass storage, Layout layout,
                         Majorness majorness);

/* For the functions below. */
const Type *type_create_numeric(Types *types, ScalarKind scalar, uint32_t rows, uint32_t columns);

/* With 0 for the dimensions that they lack, it also gives vectors and scalars. */
static inline const Type *type_matrix(Types *types, ScalarKind scalar, uint32_t rows,
                                      uint32_t columns)
{
    const Type *known = types->numeric[scalar][rows][columns];
    return known ? known : type_create_numeric(types, scalar, rows, columns);
}

static inline const Type *type_scalar(Types *types, ScalarKind scalar)
{
    return type_matrix(types, scalar, 0, 0);
}

static inline const Type *type_vector(Types *types, ScalarKind scalar, uint32_t size)
{
    return type_matrix(types, scalar, 0, size);
}

/* A scalar if `size` is 1, else a vector. */
static inline const Type *type_scalar_or_vector(Types *types, ScalarKind scalar, uint32_t size)
{
    return type_matrix(types, scalar, 0, size == 1 ? 0 : size);
}

/* The same shape with other components. */
static inline const Type *type_with_scalar(Types *types, const Type *shape, ScalarKind scalar)
{
    if (shape->kind == TYPE_MATRIX)
        return type_matrix(types, scalar, shape->rows, shape->columns);
    return type_matrix(types, scalar, 0, shape->kind == TYPE_VECTOR ? shape->columns : 0);
}

/* The immediate parts of a vector, matrix, array or struct. */
uint32_t type_part_count(const Type *type);
const Type *type_part(const Type *type, uint32_t index);
const Type *type_without_arrays(const Type *type);
/* The scalar type of its texels, as declared. */
ScalarKind image_texel_scalar(const Type *image);

/* As HLSL writes it. */
const char *type_name(Arena *arena, const Type *type);

static inline bool type_is_numeric(const Type *type)
{
    return type->kind == TYPE_SCALAR || type->kind == TYPE_VECTOR || type->kind == TYPE_MATRIX;
}

static inline bool type_is_aggregate(const Type *type)
{
    return type->kind == TYPE_ARRAY || type->kind == TYPE_STRUCT;
}

/* Whether `scalar`, `rows` and `columns` apply. */
static inline bool type_has_scalars(const Type *type)
{
    return type_is_numeric(type) || type->kind == TYPE_ENUM;
}

static inline bool type_is_unsized_array(const Type *type)
{
    return type->kind == TYPE_ARRAY && !type->length;
}

static inline bool type_is_object_of(const Type *type, ObjectClass object_class)
{
    return type->kind == TYPE_OBJECT && object_info[type->object].object_class == object_class;
}

static inline bool type_is_resource(const Type *type)
{
    return type->kind == TYPE_OBJECT && object_info[type->object].object_class < CLASS_RAY_QUERY;
}

/* A resource, or arrays of one. */
static inline bool type_is_resources(const Type *type)
{
    return type->flags & TYPE_HOLDS_RESOURCE && type_is_resource(type_without_arrays(type));
}

#endif
