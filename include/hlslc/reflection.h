/* What a compiled module shows to the application. hlslc.h has the functions that give it.
 *
 * Lists are arrays of pointers, so that the structs can grow at their ends. A string is never null:
 * what has no name or semantic has an empty one. */
#ifndef HLSLC_REFLECTION_H
#define HLSLC_REFLECTION_H

#include "stage.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum hlslc_type_kind {
    HLSLC_TYPE_SCALAR,
    HLSLC_TYPE_VECTOR,
    HLSLC_TYPE_MATRIX,
    HLSLC_TYPE_ARRAY,
    HLSLC_TYPE_STRUCT,
    HLSLC_TYPE_OTHER /* A buffer pointer, or a type written in inline SPIR-V. */
} hlslc_type_kind;

/* As stored: a `min16float` is a 32-bit float, and a bool in a buffer takes 32 bits. */
typedef enum hlslc_scalar {
    HLSLC_SCALAR_BOOL,
    HLSLC_SCALAR_INT16,
    HLSLC_SCALAR_UINT16,
    HLSLC_SCALAR_INT32,
    HLSLC_SCALAR_UINT32,
    HLSLC_SCALAR_INT64,
    HLSLC_SCALAR_UINT64,
    HLSLC_SCALAR_FLOAT16,
    HLSLC_SCALAR_FLOAT32,
    HLSLC_SCALAR_FLOAT64
} hlslc_scalar;

typedef struct hlslc_member {
    const char *name;
    uint32_t offset; /* From the start of its struct. */
    const struct hlslc_type *type;
} hlslc_member;

/* Sizes and strides are in bytes. They are 0 for the inputs and outputs of a stage. */
typedef struct hlslc_type {
    const char *name; /* As HLSL writes it. */
    hlslc_type_kind kind;
    uint32_t size;
    /* Of a scalar, vector or matrix. A vector has one row. */
    hlslc_scalar scalar;
    uint32_t rows, columns;
    bool is_row_major; /* In HLSL's sense, which SPIR-V calls ColMajor. */
    /* Between an array's elements, or between a matrix's stored rows or columns. */
    uint32_t stride;
    uint32_t length; /* Of an array; 0 if it has no bound. */
    const struct hlslc_type *element;
    const hlslc_member *const *members; /* Of a struct, in the order of their declarations. */
    size_t member_count;
} hlslc_type;

/* The values are those of VkDescriptorType. */
typedef enum hlslc_descriptor_type {
    HLSLC_DESCRIPTOR_SAMPLER,
    HLSLC_DESCRIPTOR_COMBINED_IMAGE_SAMPLER,
    HLSLC_DESCRIPTOR_SAMPLED_IMAGE,
    HLSLC_DESCRIPTOR_STORAGE_IMAGE,
    HLSLC_DESCRIPTOR_UNIFORM_TEXEL_BUFFER,
    HLSLC_DESCRIPTOR_STORAGE_TEXEL_BUFFER,
    HLSLC_DESCRIPTOR_UNIFORM_BUFFER,
    HLSLC_DESCRIPTOR_STORAGE_BUFFER,
    HLSLC_DESCRIPTOR_INPUT_ATTACHMENT = 10,
    HLSLC_DESCRIPTOR_ACCELERATION_STRUCTURE = 1000150000
} hlslc_descriptor_type;

typedef struct hlslc_resource {
    const char *name;
    const char *type_name; /* Without array bounds, as "Texture2D<float4>" or "cbuffer". */
    char register_letter;  /* 'b', 's', 't' or 'u'; 0 if the source gives no register. */
    uint32_t register_number, register_space;
    uint32_t set, binding;
    hlslc_descriptor_type descriptor_type;
    uint32_t count; /* Of descriptors; 0 for an unbounded array. */
    bool is_used;   /* The module's code refers to it. */
    bool is_writable;
    uint32_t input_attachment_index;
    /* A block's struct, or a structured or byte-address buffer's unbounded array; else null. */
    const hlslc_type *contents;
    const struct hlslc_resource
        *counter; /* A structured buffer's, which is also listed; or null. */
} hlslc_resource;

/* Push constants, or a shader record. */
typedef struct hlslc_block {
    const char *name;
    const hlslc_type *contents;
    bool is_used;
} hlslc_block;

typedef struct hlslc_spec_constant {
    const char *name;
    uint32_t id;
    const hlslc_type *type;
    uint64_t default_bits; /* The default value's bytes, extended with zeros. */
    bool is_used;
} hlslc_spec_constant;

typedef struct hlslc_stage_variable {
    const char *name;
    const char *semantic; /* With its index, if the source gives or implies one. */
    const char *builtin;  /* SPIR-V's name for it; empty if it has a location instead. */
    uint32_t location, location_count, component;
    uint32_t index;         /* For dual-source blending. */
    const hlslc_type *type; /* For one vertex. */
    uint32_t vertex_count;  /* If it is an array over vertices or primitives; else 0. */
    bool is_per_patch, is_per_primitive, is_flat;
    bool is_used;
} hlslc_stage_variable;

typedef struct hlslc_entry_point {
    const char *name;
    hlslc_stage stage;
    /* Zeros for a stage without workgroups. A specialisation constant counts as its default. */
    uint32_t workgroup_size[3];
    const hlslc_stage_variable *const *inputs, *const *outputs;
    size_t input_count, output_count;
} hlslc_entry_point;

/* Everything that the source declares is listed, used or not, in its order. */
typedef struct hlslc_reflection {
    const hlslc_entry_point *const *entry_points;
    size_t entry_point_count;
    const hlslc_resource *const *resources;
    size_t resource_count;
    const hlslc_block *const *push_constants;
    size_t push_constant_count;
    const hlslc_block *const *shader_records;
    size_t shader_record_count;
    const hlslc_spec_constant *const *spec_constants;
    size_t spec_constant_count;
} hlslc_reflection;

#endif
