/* Writes IR. It simplifies nothing but constants, so its callers can be as naive as they like.
 * Wherever it takes a value's type, it takes the value form of the one given. */
#ifndef HLSLC_IR_BUILDER_H
#define HLSLC_IR_BUILDER_H

#include "ir/ir.h"

/* Operands as two arguments: `ir_add(builder, SpvOpIAdd, type, OPERANDS(left, right))`. */
#define OPERANDS(...)                                                                              \
    (Inst *const[]){__VA_ARGS__}, (uint32_t)(sizeof((Inst *const[]){__VA_ARGS__}) / sizeof(Inst *))
#define NO_OPERANDS NULL, 0

typedef struct {
    IrModule *module;
    IrFunction *function;
    /* Given to each new instruction. */
    SourceLoc loc;
    const IrScope *scope;
    uint8_t flags;
} Builder;

IrModule *ir_new_module(Interface *interface);
IrFunction *ir_new_function(IrModule *module, const char *name, const Type *result);

/* Interned values. */
Inst *ir_literal(IrModule *module, uint32_t word);
Inst *ir_text(IrModule *module, IrOp op, const char *text);
Inst *ir_constant(IrModule *module, const Type *type, Scalar value); /* In every component. */
Inst *ir_uint(IrModule *module, uint32_t value);
Inst *ir_int(IrModule *module, int32_t value);
Inst *ir_bool(IrModule *module, bool value);
/* `number`, converted, in every component of a numeric type. */
Inst *ir_number(IrModule *module, const Type *type, double number);
Inst *ir_constant_from(IrModule *module, const Type *type, const Scalar *flattened);
Inst *ir_composite(IrModule *module, const Type *type, Inst *const *parts, uint32_t count);
Inst *ir_zero(IrModule *module, const Type *type);
/* The part of a constant or undefined composite. */
Inst *ir_constant_part(IrModule *module, const Inst *constant, uint32_t index);
Inst *ir_undefined(IrModule *module, const Type *type);
/* An IR_RESOURCE, an IR_SPEC_CONSTANT or else an IR_GLOBAL, as `global` is. */
Inst *ir_global(IrModule *module, Global *global);
/* Makes a Global in storage without layout, such as Private, Workgroup or RayPayloadKHR. */
Inst *ir_new_global(IrModule *module, const char *name, const Type *type, SpvStorageClass storage,
                    Inst *initializer);

/* Empties the function's body so that a pass can write it again, and returns what it held. */
Insts ir_take_body(IrModule *module, IrFunction *function);
/* Gives a list's memory back to the arena. */
void ir_discard(IrModule *module, Insts *list);
/* Gives new instructions the place in the source that `inst` has. */
static inline void ir_locate_at(Builder *builder, const Inst *inst)
{
    builder->loc = inst->loc;
    builder->scope = inst->scope;
}

/* An instruction that is in no body yet. Null `operands` leaves them to be filled. */
Inst *ir_new(Builder *builder, IrOp op, const Type *type, Inst *const *operands, uint32_t count);

static inline void ir_append(Builder *builder, Inst *inst)
{
    VEC_PUSH(builder->module->arena, builder->function->body, inst);
}

/* Appends any operation. `type` is null if it has no result. A min type sets INST_RELAXED. */
Inst *ir_add(Builder *builder, IrOp op, const Type *type, Inst *const *operands, uint32_t count);

/* `type` is a value's, or a Function pointer for a parameter that is written or shared. An
 * argument may point into any storage: such a call is always inlined. */
Inst *ir_parameter(Builder *builder, const Type *type, const Variable *source);
/* Undefined each time that control passes here. Stores to a `precise` source make values exact. */
Inst *ir_variable(Builder *builder, const Type *type, const Variable *source);
Inst *ir_load(Builder *builder, Inst *pointer);
void ir_store(Builder *builder, Inst *pointer, Inst *value);
/* A pointer to a part. A field's index is a constant; any index is an integer of any type. */
Inst *ir_access(Builder *builder, Inst *pointer, Inst *index);
/* The type of that pointer. */
const Type *ir_part_pointer_type(Types *types, const Type *pointer, const Inst *index);
Inst *ir_extract(Builder *builder, Inst *composite, uint32_t index);
/* From exactly its immediate parts. A scalar has one part: itself. */
Inst *ir_construct(Builder *builder, const Type *type, Inst *const *parts, uint32_t count);
/* Components of a scalar or vector, as a scalar or vector. */
Inst *ir_swizzle(Builder *builder, Inst *vector, const uint8_t *components, uint32_t count);
/* Its first `count` components. */
Inst *ir_prefix(Builder *builder, Inst *vector, uint32_t count);
Inst *ir_splat(Builder *builder, Inst *scalar, uint32_t size);
/* On any type with a bool scalar, or on vectors with a bool vector, for any SPIR-V version. */
Inst *ir_select(Builder *builder, Inst *condition, Inst *if_true, Inst *if_false);
Inst *ir_call(Builder *builder, IrFunction *callee, Inst *const *arguments, uint32_t count);

/* Regions. Control falls through each marker as in C, and a loop repeats until it is left:
 *
 *     if   ... [else ...] end          loop ... continuing ... end
 *     block ... end                    switch  case ... case ... end
 *
 * A value is usable only in the part of the region that defines it, and in regions nested there:
 * anything else goes through a variable. Code that cannot be reached is allowed, and dropped.
 * Return with SpvOpReturn or SpvOpReturnValue from any depth; running off the end returns too. */
typedef struct Region Region;

Region *ir_block(Builder *builder);
Region *ir_if(Builder *builder, Inst *condition, SpvSelectionControlMask control);
void ir_else(Builder *builder, Region *region);
Region *ir_loop(Builder *builder, SpvLoopControlMask control);
void ir_continuing(Builder *builder, Region *loop); /* Every loop has one. */
Region *ir_switch(Builder *builder, Inst *selector, SpvSelectionControlMask control);
/* One marker for all adjacent labels. The values are constants of the selector's type. */
void ir_case(Builder *builder, Region *region, Inst *const *values, uint32_t count,
             bool is_default);
void ir_end(Builder *builder, Region *region);
void ir_break(Builder *builder, Region *region);  /* Leaves an enclosing block, loop or switch. */
void ir_continue(Builder *builder, Region *loop); /* Goes to its `continuing`. */

#endif
