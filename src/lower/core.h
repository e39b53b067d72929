/* What the files that lower the core language share among themselves. */
#ifndef HLSLC_LOWER_CORE_H
#define HLSLC_LOWER_CORE_H

#include "lower/lower.h"

typedef struct LowerRules {
    bool assigns_right_to_left;   /* An assignment evaluates its right side first. */
    bool shares_memory_arguments; /* An `inout` argument that others can see is not copied. */
} LowerRules;

/* A value with its type in the source. */
typedef struct Piece {
    Inst *value;
    const Type *type;
} Piece;

/* An argument that is passed through `temporary`, a variable of `type`. */
typedef struct CopyOut {
    Place place;
    Inst *temporary;
    const Type *type;
} CopyOut;

typedef struct Callee {
    Function *function;
    IrFunction *lowered;
    /* For each parameter, the split output that it stands for or null; or null if there is none. */
    Linkage **outputs;
} Callee;

typedef struct LocalRead {
    const Inst *variable;
    uint32_t position; /* In the function's body. */
    SourceLoc loc;
} LocalRead;

/* Aggregates. Parts are those of the source's type: the one row of a float1x4 is its value. */
Inst *aggregate_part(Lowering *lowering, Inst *value, const Type *type, uint32_t index);
/* Builds a value from the operands pushed since there were `first`, and pops them. */
Inst *aggregate_from_operands(Lowering *lowering, const Type *type, uint32_t first);
/* The same from pieces, whose components fill it in order. */
Inst *aggregate_from_pieces(Lowering *lowering, const Type *type, uint32_t first);
Inst *aggregate_splat(Lowering *lowering, Piece scalar, const Type *type);
/* The number of parts, for a walk over all of them. Too many is a fatal error. */
uint32_t aggregate_part_count(Lowering *lowering, const Type *type);

static inline void push_operand(Lowering *lowering, Inst *value)
{
    VEC_PUSH(lowering->arena, lowering->operands, value);
}

static inline void push_piece(Lowering *lowering, Inst *value, const Type *type)
{
    VEC_PUSH(lowering->arena, lowering->pieces, (Piece){value, type});
}

/* Whether the type's one part has the same value as the whole. */
static inline bool type_is_its_part(const Type *type)
{
    return type->kind == TYPE_VECTOR ? type->columns == 1
                                     : type->kind == TYPE_MATRIX && type->rows == 1;
}

/* Places. Each of these turns `place` into a smaller one. */
void place_narrow_to_part(Lowering *lowering, Place *place, Inst *index);
void place_narrow_to_field(Lowering *lowering, Place *place, uint32_t field);
void place_narrow_to_swizzle(Lowering *lowering, Place *place, const Type *type,
                             const uint8_t *components);
/* From a ConstantBuffer or TextureBuffer to its contents. */
void place_narrow_to_contents(Lowering *lowering, Place *place);
/* Makes `place` the base of a new one, whose details the caller then fills in. */
void place_derive(Lowering *lowering, Place *place, PlaceKind kind, const Type *type);
/* The variable, parameter, global or buffer that a place lies in; null if it is not in memory. */
const Inst *place_root(const Place *place);
/* Whether nothing but the running invocation can see what `root` points to. */
bool root_is_private(const Inst *root);
/* `value`, computed as exactly as `source` demands. */
Inst *make_precise(Lowering *lowering, Inst *value, const Variable *source);

/* Narrowing, reading and writing a PLACE_BITS or a PLACE_SPLIT. */
Inst *load_bits(Lowering *lowering, const Place *place);
void store_bits(Lowering *lowering, const Place *place, Inst *value);
/* Returns false if the part has no variable of its own. */
bool narrow_split(Lowering *lowering, Place *place, Inst *index);
Inst *load_split(Lowering *lowering, const Place *place);
void store_split(Lowering *lowering, const Place *place, Inst *value);

static inline bool index_is_within(const Inst *index, uint32_t count)
{
    return index->op == IR_CONSTANT && index->value.u < count;
}

static inline Place place_of_value(Inst *value, const Type *type)
{
    return (Place){.kind = PLACE_VALUE, .type = type, .inst = value};
}

static inline Place place_of_pointer(Inst *pointer, const Type *type)
{
    return (Place){.kind = PLACE_POINTER, .type = type, .inst = pointer};
}

/* Expressions. */
/* `word op bits`, on an integer scalar. */
Inst *apply_constant(Lowering *lowering, Operator op, Inst *word, uint64_t bits);
void evaluate_place(Lowering *lowering, const Expr *expr, Place *place);
/* An assignment, `++` or `--`. Leaves in `place` what it changed. */
Inst *lower_update(Lowering *lowering, const Expr *expr, Place *place);
Inst *lower_call(Lowering *lowering, const Expr *call);
/* The copy of the function that has those `outputs`: see Callee. */
IrFunction *lower_bound_callee(Lowering *lowering, Function *function, Linkage **outputs);
bool parameter_is_pointer(const Variable *parameter);

static inline bool expr_is_update(const Expr *expr)
{
    return expr->kind == EXPR_ASSIGN ||
           (expr->kind == EXPR_UNARY && expr->op >= OPERATOR_PRE_INCREMENT &&
            expr->op <= OPERATOR_POST_DECREMENT);
}

/* Variables. */
void place_of_variable(Lowering *lowering, Variable *variable, Place *place);
void declare_local(Lowering *lowering, Variable *variable);
void define_local(Lowering *lowering, Variable *variable);
void declare_parameter(Lowering *lowering, Variable *parameter);
/* Whether a static needs code to get its first value. */
bool static_has_computed_value(const Variable *variable);
void initialize_static(Lowering *lowering, Variable *variable);
/* Initialises the statics that `root` needs, or only the constant ones among them. */
void initialize_statics(Lowering *lowering, const Function *root, bool only_constants);

/* Statements. */
void lower_statements(Lowering *lowering, const Stmt *list);
/* Opens a scope for debug information, if that is wanted. Returns the one to go back to. */
const IrScope *enter_scope(Lowering *lowering, SourceLoc loc);

/* Checks. */
/* The source uses the value in `place`. */
void note_read(Lowering *lowering, const Place *place);
/* Once a function is lowered. */
void warn_of_unset_reads(Lowering *lowering);
void order_call_graph(IrModule *module);

#endif
