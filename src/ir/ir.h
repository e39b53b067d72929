/* The intermediate representation: SPIR-V's operations in SSA form, a few of hlslc's own, and
 * structured control flow.
 *
 * Every operand is an Inst, literal words included, so passes treat all operations alike. A
 * value's type is always a `Type.value` form. Only pointers know about layout: their `element` is
 * the type as declared, and loads and stores convert. A resource is a value like any other, which
 * may be stored in variables and passed around; once optimised, each one that is used is an
 * IR_RESOURCE under zero or more IR_INDEXes.
 *
 * A function's body is a flat list, in one of two forms. Lowering writes regions between markers.
 * The last pass turns these into SPIR-V's blocks: SpvOpLabel, SpvOpPhi, merges and branches, with
 * SPIR-V's operands. Constants, literals and globals are interned and stand in no body. */
#ifndef HLSLC_IR_IR_H
#define HLSLC_IR_IR_H

#include "link/interface.h"

typedef struct Inst Inst;
typedef struct IrFunction IrFunction;
typedef VEC(Inst *) Insts;
typedef VEC(IrFunction *) IrFunctions;

/* An SpvOp, an IR_GLSL(...) or one of these. */
typedef uint16_t IrOp;

#define IR_GLSL(name) (IR_FIRST_GLSL + GLSLstd450##name)

enum {
    IR_FIRST_GLSL = 0xE000,

    /* Interned. */
    IR_LITERAL = 0xF000, /* `value.u`, written as one word. It has no type. */
    IR_LITERAL_STRING,   /* `text`, written in place. */
    IR_STRING,           /* `text`, as an OpString. */
    IR_INSTRUCTION_SET,  /* `text`, as an OpExtInstImport. */
    IR_CONSTANT,         /* `value`, a scalar. */
    IR_COMPOSITE,        /* A constant: its operands are its parts. */
    IR_ZERO,             /* A constant array or struct of zeros. */
    IR_UNDEFINED,
    IR_SPEC_CONSTANT, /* `global` */
    IR_GLOBAL,        /* A pointer to `global`; an operand is its constant initialiser. */
    IR_RESOURCE,      /* The value of `global`, a resource or arrays of one. */

    /* Values. */
    IR_PARAMETER,   /* `variable`, which may be null. It stands in `parameters`, not in the body. */
    IR_VARIABLE,    /* A pointer to `variable`, which may be null. In blocks, these come first. */
    IR_CALL,        /* `callee` with the operands. */
    IR_INDEX,       /* (array, matrix or vector; index). In blocks, only on arrays of resources. */
    IR_NON_UNIFORM, /* Its operand, marked. */
    /* A pointer to a buffer's contents: a block's struct, or an unsized array of its elements,
     * which are uints in a byte-address buffer. */
    IR_BUFFER_DATA,
    IR_BUFFER_LENGTH,  /* (buffer): the length of that array, a uint. */
    IR_BUFFER_COUNTER, /* (buffer): a pointer to its counter, an int. */
    IR_DEBUG_VALUE,    /* (value, literal indices...): that part of `variable` now has it. */
    /* (value, index): the stage input that the value was read from, at that vertex. In memory, the
     * input is an array of vertices. InterpolateAt* also take a value, which is traced likewise. */
    IR_AT_VERTEX,

    /* The optimiser's own, and regions: see region.h. None is left in blocks. */
    IR_ALIAS, /* Its operand, which was found to be the same value. */
    IR_SPILL, /* (aggregate): a pointer to a copy of it that nothing writes. */
    IR_SLOT,  /* A pointer to `slot`, a variable that is being promoted to values. */
    IR_SPLIT, /* A pointer to a struct whose fields live apart: its operands point to them. */
    IR_DRAFT, /* A slot's aggregate, whose parts may still change in place. */
    IR_PICK,  /* (selector, {key, resource}...): the resource whose key equals the selector. */
    IR_BLOCK,
    IR_IF,
    IR_ELSE,
    IR_LOOP,
    IR_SWITCH,
    IR_CASE,
    IR_END,
    IR_JUMP,
    IR_PHI,
};

/* SPIR-V's operations take SPIR-V's operands, except:
 *
 * - SpvOpAccessChain has one index. Its base may be another access chain: the emitter joins them.
 * - SpvOpCompositeExtract and SpvOpCompositeInsert have one index until they are in blocks.
 * - Where SPIR-V wants a loaded image, sampler or acceleration structure, and for the image of
 *   SpvOpImageTexelPointer, the operand is the resource. A combined image serves both as an image
 *   and as a sampled image. The emitter writes resources and SpvOpSampledImage at each use.
 * - The image operand Offset may be constant or not: the optimiser makes it ConstOffset, or adds
 *   it to a fetch's coordinate, or reports it. */

typedef enum {
    INST_PRECISE = 1 << 0, /* NoContraction, and only exact folds. */
    INST_RELAXED = 1 << 1, /* RelaxedPrecision. */
    INST_FOREIGN = 1 << 2, /* From inline SPIR-V: left as it is, and never removed. */
    /* The optimiser's. */
    INST_OUT_OF_SCOPE = 1 << 3, /* The region that defines it has ended. */
    INST_FLOATING = 1 << 4,     /* It stands in no body until it is scheduled. */
    INST_PROMOTE = 1 << 5,      /* An array variable that the next round may promote. */
    INST_COUNTS_TRIPS = 1 << 6, /* The counter of a loop that is to be unrolled. */
} InstFlags;

/* A function or a block of the source, when the options ask for scopes in debug information. */
typedef struct IrScope {
    const Function *function;
    const struct IrScope *parent; /* Null for the function itself. */
    SourceLoc loc;
    /* Set in an inlined copy: the scope that it copies, and where the call was. */
    const struct IrScope *original, *caller;
    SourceLoc call_loc;
} IrScope;

struct Inst {
    IrOp op;
    uint8_t flags;  /* InstFlags */
    uint8_t lanes;  /* While pruning: which of its components are live. */
    uint32_t count; /* Of operands. */
    SourceLoc loc;
    uint32_t mark;    /* Scratch for the running pass. It is 0 when the emitter starts. */
    const Type *type; /* Null if there is no result. */
    const IrScope *scope;
    Inst *copy; /* Scratch for passes that rebuild. */
    union {
        Scalar value;
        const char *text;
        Global *global;
        const Variable *variable;
        IrFunction *callee;
        struct Label *label;
        struct Edge *edge;
        struct Slot *slot;
        Inst *sibling; /* Of an extract, while pruning: the next one from the same value. */
    };
    Inst *operands[];
};

struct IrFunction {
    const char *name;
    const Function *source;        /* May be null. */
    const EntryPoint *entry_point; /* Null unless it is one. */
    const Type *result;            /* The void type if it has none. */
    Insts parameters;
    Insts body;
    bool is_exported, is_noinline;
    uint32_t mark;               /* As an Inst's. */
    struct FunctionFacts *facts; /* The optimiser's. */
};

typedef struct {
    Compilation *compilation;
    Arena *arena;
    Types *types;
    Interface *interface;
    IrFunctions functions;     /* Once optimised, only those that are emitted. */
    IrFunctions callees_first; /* All that were lowered, each after those that it calls. */
    Map interned;
    Inst *small_literals[16], *small_uints[16];
} IrModule;

static inline ScalarKind ir_integer_kind(uint32_t bits, bool is_signed)
{
    if (bits == 16)
        return is_signed ? SCALAR_INT16 : SCALAR_UINT16;
    if (bits == 32)
        return is_signed ? SCALAR_INT : SCALAR_UINT;
    return is_signed ? SCALAR_INT64 : SCALAR_UINT64;
}

static inline bool inst_is_interned(const Inst *inst)
{
    return inst->op >= IR_LITERAL && inst->op <= IR_RESOURCE;
}

static inline bool inst_is_constant(const Inst *inst)
{
    return inst->op >= IR_CONSTANT && inst->op <= IR_ZERO;
}

static inline Inst *inst_resolve(Inst *inst)
{
    while (inst->op == IR_ALIAS)
        inst = inst->operands[0];
    return inst;
}

/* Every use of `inst`, which must have an operand, becomes one of `value`. */
static inline void inst_replace(Inst *inst, Inst *value)
{
    inst->op = IR_ALIAS;
    inst->count = 1;
    inst->operands[0] = value;
}

/* The pointer that a run of access chains starts from. */
static inline Inst *pointer_root(const Inst *pointer)
{
    while (pointer->op == SpvOpAccessChain)
        pointer = pointer->operands[0];
    return (Inst *)pointer;
}

static inline uint32_t inst_literal(const Inst *inst, uint32_t operand)
{
    return (uint32_t)inst->operands[operand]->value.u;
}

#endif
