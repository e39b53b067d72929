/* What the files that lower intrinsics share. */
#ifndef HLSLC_LOWER_INTRINSIC_H
#define HLSLC_LOWER_INTRINSIC_H

#include "lower/lower.h"
#include "sema/intrinsic_table.h"

typedef struct {
    bool bounds_ignore_nan; /* In min, max, clamp and saturate, as Direct3D has it. */
    bool mad_is_precise;
    bool has_dx9_sampling;
    /* Outside pixel shaders, sampling without a level or gradients reads level 0. */
    bool implicit_level_defaults;
    bool requires_wave_target; /* A wave operation is an error below Vulkan 1.1. */
} IntrinsicLoweringRules;

/* A bit for each Stage. */
typedef uint32_t StageSet;

enum {
    IN_PIXEL = 1 << STAGE_PIXEL,
    IN_WORKGROUP = 1 << STAGE_COMPUTE | 1 << STAGE_AMPLIFICATION | 1 << STAGE_MESH,
    IN_EXPORT = 1 << STAGE_LIBRARY, /* Where the stage is not known yet. */
};

/* A call of an intrinsic whose arguments have been evaluated. */
typedef struct {
    Lowering *lowering;
    Builder *builder;
    const IntrinsicLoweringRules *rules;
    const Intrinsic *row;
    Expr *const *arguments; /* With a method's object first. */
    uint32_t count;
    Inst **values;       /* Null for an argument that is written. */
    Place *place;        /* Of the PARAMETER_PLACE argument, if there is one. */
    const Type *type;    /* The result's. */
    const Type *subject; /* The first argument's. */
    Inst *outputs[2];    /* What a componentwise function gives its `out` arguments. */
} Use;

typedef Inst *UseHandler(Use *use);

/* A use of nothing in particular, which serves the helpers that only build values. */
Use use_begin(Lowering *lowering);

/* Applies a handler that knows only scalars and vectors to each row of matrix arguments, and
 * stores its `outputs`. */
Inst *use_each_row(Use *use, UseHandler *handler);
/* `op` on all the arguments, with the call's type. */
Inst *use_forward(const Use *use, IrOp op);
/* Stores `value` to an `out` argument. */
void use_output(const Use *use, uint32_t argument, Inst *value);
/* Reports the intrinsic's name and then `problem`, and gives an undefined result. */
RARELY_CALLED Inst *use_reject(const Use *use, const char *problem);
bool use_is_in(const Use *use, StageSet stages);
/* Reports that the intrinsic belongs to other `stages`. */
RARELY_CALLED Inst *use_reject_stage(const Use *use, StageSet stages);

static inline bool use_targets(const Use *use, uint32_t minor_version)
{
    return use->lowering->compilation->options->spirv_version >= SPIRV_VERSION(1, minor_version);
}

/* Shorthand for building values. A type is one of the source. */
#define EMIT(use, op, type, ...) ir_add((use)->builder, op, type, OPERANDS(__VA_ARGS__))

static inline const Type *use_type(const Use *use, ScalarKind scalar, uint32_t size)
{
    return type_scalar_or_vector(use->lowering->types, scalar, size);
}

static inline Inst *use_uint(const Use *use, uint32_t value)
{
    return ir_uint(use->lowering->module, value);
}

static inline Inst *use_literal(const Use *use, uint32_t word)
{
    return ir_literal(use->lowering->module, word);
}

static inline Inst *use_number(const Use *use, const Type *type, double number)
{
    return ir_number(use->lowering->module, type, number);
}

static inline Inst *use_component(const Use *use, Inst *value, uint32_t index)
{
    return ir_extract(use->builder, value, index);
}

/* These take scalars and vectors. */
Inst *use_operate(const Use *use, Operator op, Inst *left, Inst *right);
Inst *use_operate_by(const Use *use, Operator op, Inst *left, double number);
Inst *use_convert(const Use *use, Inst *value, ScalarKind scalar);
Inst *use_bitcast(const Use *use, Inst *value, ScalarKind scalar);
Inst *use_vector(const Use *use, Inst *const *components, uint32_t count);
/* Combines the components from first to last. */
Inst *use_reduce(const Use *use, Operator op, Inst *value);
/* SpvOpAll or SpvOpAny of whether the components of any numeric value are not zero. */
Inst *use_test(const Use *use, SpvOp op, Inst *value, const Type *type);
/* A struct of two, as some instructions return. */
const Type *use_pair_type(const Use *use, const Type *first, const Type *second);
Inst *use_builtin(const Use *use, SpvBuiltIn builtin, const Type *type);

/* The address of a PLACE_TEXEL, which only atomic operations can use. */
Inst *image_texel_pointer(const Use *use, const Place *texel);
/* The pointer to a byte-address buffer's word at a byte `offset`. */
Inst *bytes_word_pointer(const Use *use, Inst *offset);
/* A relaxed atomic operation with one operand. */
Inst *atomic_apply(const Use *use, SpvOp op, Inst *pointer, Inst *value);
/* Passes the arguments to the only instruction of a non-semantic set. */
void use_call_debugger(const Use *use, const char *set);
/* At the narrowest scope that covers the memory that `flags` name. */
void use_barrier(const Use *use, BarrierFlags flags);

/* The handlers of the groups. */
UseHandler lower_math, lower_derivative, lower_bits, lower_packed, lower_algebra;
UseHandler lower_atomic, lower_barrier, lower_wave, lower_stage_intrinsic;
UseHandler lower_ray, lower_ray_query, lower_vulkan_intrinsic, lower_node_intrinsic;
UseHandler lower_sample, lower_gather, lower_dx9_sample, lower_image_method;
UseHandler lower_buffer_method, lower_bytes_load, lower_bytes_store;

#endif
