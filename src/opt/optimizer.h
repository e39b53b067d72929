/* What the optimiser's passes share. optimize.c runs them in order. */
#ifndef HLSLC_OPT_OPTIMIZER_H
#define HLSLC_OPT_OPTIMIZER_H

#include "opt/values.h"

typedef enum {
    EFFORT_LEAST, /* Keeps calls, named variables and loops. */
    EFFORT_LEGAL, /* Keeps only the reads and samples whose results are unused. */
    EFFORT_FULL,
} Effort;

/* The variables, parameters and statics that a loop may write: a run of a function's list. */
typedef struct Writes {
    const Insts *roots;
    uint32_t first, end;
} Writes;

typedef struct FunctionFacts {
    /* As lowered. The function's own are replaced by the optimised ones. */
    Insts parameters, body;
    IrFunctions callees; /* One for each call. */
    /* These include what its callees do. */
    bool *writes_parameter;
    Insts written_statics;
    bool uses_resource_statics;
    uint64_t inlined_size;

    uint32_t call_sites;
    bool is_kept, is_listed;
} FunctionFacts;

typedef struct {
    IrModule *module;
    Arena *arena;
    Effort effort;
    bool is_illegal; /* At that effort. */
    bool has_precise;
    bool keeps_calls; /* Or has exports. Then functions share the statics, which stay in memory. */
    uint64_t steps, wasted_steps;
    uint8_t *type_uses; /* By the ids of the types that lowering made. */
    Map tables;         /* The variable that holds each constant which is indexed at run time. */

    /* About the function in hand. */
    IrFunction *function;
    Values values;
    bool wants_round;           /* Specialising again would find more. */
    bool has_unknown_resources; /* Some that it uses are chosen at run time, or undefined. */
} Optimizer;

static inline bool inst_is_static(const Inst *inst)
{
    return inst->op == IR_GLOBAL && inst->global->storage == SpvStorageClassPrivate;
}

static inline bool inst_is_pointer(const Inst *inst)
{
    return inst->type && inst->type->kind == TYPE_POINTER;
}

static inline bool inst_handles_ray_query(const Inst *inst)
{
    return inst->count && inst_is_pointer(inst->operands[0]) &&
           inst->operands[0]->type->element->flags & TYPE_HOLDS_RAY_QUERY;
}

static inline bool inst_copies_ray_query(const Inst *inst)
{
    return (value_is_op(inst, SpvOpLoad) || value_is_op(inst, SpvOpStore)) &&
           inst_handles_ray_query(inst);
}

/* Once for a module. */
void survey_functions(Optimizer *optimizer);
void choose_kept_calls(Optimizer *optimizer);
void simplify_tails(IrModule *module, IrFunction *function);
void note_loop(const Insts *body, const Region *loop);
void note_array_uses(Optimizer *optimizer, const Inst *pointer, bool is_written);
bool type_needs_memory(Optimizer *optimizer, const Type *type);
void find_writes(Arena *arena, IrFunction *function);
void find_loop_writes(Arena *arena, const Insts *body, Insts *roots);

/* On the function in hand, in order. */
void specialise(Optimizer *optimizer, Insts parameters, Insts body);
void propagate_precise(Optimizer *optimizer, Insts *roots);
void prune(Optimizer *optimizer);
bool merge_resources(Optimizer *optimizer, bool may_pick);
bool find_promotable_arrays(Optimizer *optimizer);
void branch_on_resources(Optimizer *optimizer);
void legalise(Optimizer *optimizer);
void join_ray_queries(Optimizer *optimizer);
void schedule(Optimizer *optimizer);
void structure_exits(Optimizer *optimizer);
void form_blocks(Optimizer *optimizer);

/* Vulkan cannot express `inst`. That is an error once more effort cannot help. */
void optimizer_refuse(Optimizer *optimizer, const Inst *inst, const char *message);

/* The cheapest instruction that gives a floating value, over operands that may float too. */
Operation pack(Values *values, const Inst *shape);

#endif
