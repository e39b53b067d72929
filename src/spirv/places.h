/* A place is a pointer or a resource, as the steps that lead to it from a variable. No code is
 * written for it until it is used, and then all its steps make one access chain. */
#ifndef HLSLC_SPIRV_PLACES_H
#define HLSLC_SPIRV_PLACES_H

#include "spirv/blocks.h"
#include "spirv/forms.h"

struct Place {
    Place *root; /* Itself, for a variable or any other pointer that is a value. */
    Place *base; /* Null for a root. */
    Inst *index; /* The step from `base`, or null if it is `member`. */
    uint32_t member;
    /* Vulkan's arrays of descriptors have one dimension. An inner index does not make a step of its
     * own, but adds to that of `base`, times this. */
    uint32_t scale;
    const Type *descriptors; /* The dimensions that are left, or null. */
    Form *form;
    SpvStorageClass storage;
    uint32_t alignment; /* In physical storage. */
    bool is_non_uniform;
    LocalId pointer, handle, image;
    LocalId sampled; /* An image with `sampler`, the last that it was used with. */
    const Place *sampler;

    /* Of a root. */
    Global *global;      /* May be null. */
    const void *visitor; /* The last function or entry point that listed it. */
    bool is_coherent, is_volatile, is_heap;
    bool is_made_flat, is_in_vertex_shader;
};

static inline bool op_is_atomic(IrOp op)
{
    return (op >= SpvOpAtomicLoad && op <= SpvOpAtomicXor) || op == SpvOpAtomicFAddEXT ||
           op == SpvOpAtomicFMinEXT || op == SpvOpAtomicFMaxEXT;
}

/* Whether an instruction writes nothing where it stands. */
static inline bool op_makes_place(IrOp op)
{
    return op == SpvOpAccessChain || op == IR_INDEX || op == IR_BUFFER_DATA ||
           op == IR_BUFFER_COUNTER;
}

/* A driver may handle a non-uniform access by looping around it, so that stays in one block. */
static inline bool place_can_reuse(const Emitter *emitter, const Place *place, LocalId local)
{
    return place->is_non_uniform ? local.block == emitter->block : local_id_is_usable(local);
}

Place *spirv_place(Emitter *emitter, Inst *inst);
Id spirv_pointer(Emitter *emitter, Place *place);
/* The loaded image, sampler or acceleration structure. */
Id spirv_handle(Emitter *emitter, Place *place);
Id spirv_write_buffer_length(Emitter *emitter, Inst *inst);

/* memory.c */
Id spirv_write_load(Emitter *emitter, Inst *inst);
void spirv_write_store(Emitter *emitter, Inst *inst);
Id spirv_write_synchronization(Emitter *emitter, const Inst *inst);

/* heaps.c */
bool spirv_is_heap(const Global *global);
Id spirv_heap_variable(Emitter *emitter, const Global *global);
Id spirv_write_heap_pointer(Emitter *emitter, const Place *element);
Id spirv_write_heap_texel_pointer(Emitter *emitter, const Inst *inst, Place *image);

/* nodes.c */
bool spirv_is_node_output(const Global *global);
Form *spirv_edge_form(Emitter *emitter, const Global *global);
Id spirv_write_node_output_op(Emitter *emitter, Inst *inst);

/* globals.c */
Place *spirv_variable(Emitter *emitter, Global *global);
/* A variable or parameter that holds buffer pointers must say whether they may alias. */
void spirv_decorate_aliasing(Emitter *emitter, Id id, const Form *form, const Variable *source);
void spirv_declare_preserved(Emitter *emitter);
/* The SpvBuiltIn that it is decorated with, or NOT_BUILT_IN. */
enum { NOT_BUILT_IN = -1 };
int32_t spirv_built_in(const Global *global);

#endif
