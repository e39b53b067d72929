/* The folding, value-numbering builder: ask it for an operation and get the simplest value that is
 * known to equal it.
 *
 * Vectors are regrouped in one way only, as constructs of scalars, so swizzles cancel without rules
 * of their own; pack.c chooses shuffles at the end. Such shapes float: they stand in no body, and
 * are shared throughout the function. A value's `mark` is its position in the body plus one, and a
 * shape's is that of its latest operand. */
#ifndef HLSLC_OPT_VALUES_H
#define HLSLC_OPT_VALUES_H

#include "ir/ops.h"
#include "ir/region.h"

typedef struct {
    IrOp op;
    uint32_t count;
    const Type *type;
    Inst *const *operands;
} Operation;

typedef struct {
    Builder builder;
    Map known;       /* The latest instruction with each hash. */
    Insts available; /* Those in the open regions, which dominate what is added next. */
    Insts stack;     /* Operands that are being gathered. */
    bool uses_algebra;
    bool is_exact; /* No fold may change a float, not even the sign of zero. */
} Values;

/* `type` is a value's form. */
Inst *value_add(Values *values, IrOp op, const Type *type, Inst *const *operands, uint32_t count);
/* As it is given: never folded or shared. */
Inst *value_append(Values *values, IrOp op, const Type *type, Inst *const *operands,
                   uint32_t count);
/* As it is given, but shared and floating. */
Inst *value_float(Values *values, IrOp op, const Type *type, Inst *const *operands, uint32_t count);
/* Ends the scope of all but the first `count` available values. */
void values_forget(Values *values, uint32_t count);
/* The same in reverse, for one instruction whose region turned out to need no branch. */
void values_recall(Values *values, Inst *inst);

/* Makes room for what a source of that many instructions usually gives. */
void values_expect(Values *values, uint64_t source_size);
/* Gives the table's memory back to the arena. */
void values_discard(Values *values);

static inline void values_push(Values *values, Inst *value)
{
    VEC_PUSH(values->builder.module->arena, values->stack, value);
}

/* shapes.c */
Inst *value_extract(Values *values, Inst *composite, uint32_t index);
Inst *value_construct(Values *values, const Type *type, Inst *const *parts, uint32_t count);
/* From the stack's values at `first` and after, which it pops. */
Inst *value_construct_pushed(Values *values, const Type *type, uint32_t first);
Inst *value_insert(Values *values, Inst *composite, uint32_t index, Inst *part);
Inst *value_splat(Values *values, Inst *scalar, uint32_t size);
/* The scalar in all of a vector's components, or null. A scalar is its own. */
Inst *value_splatted(const Inst *value);
Inst *value_index(Values *values, Inst *composite, Inst *index);
Inst *value_access(Values *values, Inst *pointer, Inst *index);
/* A pointer to memory that holds `value` and cannot change, or null. */
Inst *value_source(Values *values, Inst *value);
/* Whether an integer has the value `number`, as a bool. */
Inst *value_is(Values *values, Inst *integer, uint32_t number);
/* Refuses a type whose parts are too many to handle one by one. */
uint32_t value_part_count(Values *values, const Type *type);
/* Null unless the operation is a shape, or a choice between aggregates. */
Inst *fold_shape(Values *values, const Operation *operation);

/* Each gives null if it has no rule. */
Inst *fold_constants(Values *values, const Operation *operation);
Inst *fold_algebra(Values *values, const Operation *operation);

static inline bool type_is_aggregate_or_matrix(const Type *type)
{
    return type->kind == TYPE_MATRIX || type->kind == TYPE_ARRAY || type->kind == TYPE_STRUCT;
}

/* Inline SPIR-V is never taken for the operation that it names. */
static inline bool value_is_op(const Inst *value, IrOp op)
{
    return value->op == op && !(value->flags & INST_FOREIGN);
}

#endif
