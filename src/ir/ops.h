/* What the optimiser may do with each operation. */
#ifndef HLSLC_IR_OPS_H
#define HLSLC_IR_OPS_H

#include "ir/ir.h"

/* In order of increasing restraint. */
typedef enum {
    /* Only regroups values or forms an address. It has no place of its own: scheduling puts it
     * right after its last operand. */
    EFFECT_SHAPE = 1,
    EFFECT_NONE,    /* May be shared, removed, and run where it was not asked for. */
    EFFECT_GUARDED, /* May be shared and removed, but is costly or unsafe outside its branch. */
    EFFECT_READ,    /* Depends on memory or on other lanes: may only be removed. */
    EFFECT_WRITE,
    EFFECT_EXIT, /* Ends its block. */
} Effect;

typedef enum {
    OP_COMMUTES = 1 << 0,
    OP_PER_LANE = 1 << 1, /* A component of the result needs only that of each vector operand. */
    /* How it reads integers, whatever their types say. */
    OP_SIGNED = 1 << 2,
    OP_UNSIGNED = 1 << 3,
    OP_CONVERTS = 1 << 4, /* Its value is its operand's, in the result's type. */
} OpFlags;

typedef struct {
    _Alignas(4) uint8_t effect; /* Effect */
    uint8_t flags;              /* OpFlags */
    uint8_t folds_as;           /* Operator */
} OpInfo;

/* The table skips the gaps between SPIR-V's core, its extensions, GLSL's set and hlslc's own. */
#define OP_ROW(op)                                                                                 \
    ((op) < 512                    ? (int)(op)                                                     \
     : (int)(op) >= IR_LITERAL     ? 512 + (op) % 64                                               \
     : (int)(op) >= IR_FIRST_GLSL  ? 576 + (op) % 128                                              \
     : (op) >= 4096 && (op) < 6144 ? 704 + (op) % 2048                                             \
                                   : OP_ROW_COUNT - 1)
enum { OP_ROW_COUNT = 704 + 2048 + 1 };

extern const OpInfo op_rows[OP_ROW_COUNT];

static inline OpInfo op_info(IrOp op)
{
    OpInfo info = op_rows[OP_ROW(op)];
    if (!info.effect)
        info.effect = EFFECT_WRITE;
    return info;
}

/* The operation's, unless the instruction is foreign or reads memory that cannot change. */
Effect inst_effect(const Inst *inst);

/* What a pointer or a resource is a part of. Unlike `pointer_root`, it goes on from a buffer's
 * contents to the buffer, and from an element to its array. */
Inst *inst_root(const Inst *inst);
bool pointer_is_read_only(const Inst *pointer);

#endif
