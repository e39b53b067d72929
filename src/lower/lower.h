/* From the typed tree to naive IR: each function that an entry point reaches, with variables and
 * calls. Every `const Type *` here is a type of the source; every Inst has its `value` form. */
#ifndef HLSLC_LOWER_LOWER_H
#define HLSLC_LOWER_LOWER_H

#include "ir/builder.h"

/* Where `break` and `continue` go; null where they cannot. */
typedef struct {
    Region *breakable, *loop;
} JumpTargets;

typedef struct {
    Compilation *compilation;
    Arena *arena;
    Types *types;
    Interface *interface;
    IrModule *module;
    Builder builder; /* Its `loc` is that of the expression being lowered. */

    /* The entry point that this code is lowered for, and its stage. For the exports, they are null
     * and STAGE_LIBRARY. */
    const EntryPoint *entry_point;
    Stage stage;

    /* The rest is for the core of the lowering alone. */
    const struct LowerRules *rules;
    const Function *function;
    JumpTargets targets;
    VEC(struct Callee) callees;        /* Reached from this entry point. */
    VEC(const Expr *) chain;           /* The open links of long chains of operators. */
    VEC(struct Piece) pieces;          /* Values that wait to fill an aggregate. */
    Insts operands;                    /* The parts and arguments of whatever is being built. */
    VEC(struct CopyOut) copy_outs;     /* What the open calls copy back when they return. */
    Variables locals;                  /* Those that the function has declared so far. */
    VEC(struct LocalRead) local_reads; /* Its reads of locals that have no initialiser. */
} Lowering;

/* Expressions. The value is null if the type is void, and an IR_STRING for a string. */
Inst *lower_expr(Lowering *lowering, const Expr *expr);
/* For what is not lowered: reports at the current location and gives an undefined value. */
RARELY_CALLED Inst *lower_error(Lowering *lowering, const Type *type, const char *format, ...)
    PRINTF_LIKE(3);
/* The function, which will be lowered in its turn. */
IrFunction *lower_callee(Lowering *lowering, Function *function);

/* Adds the capabilities and extensions that the attributes ask for. */
void lower_require_features(Lowering *lowering, const Attribute *list);
/* Ends the invocation's work, as `discard` does. */
void lower_discard(Lowering *lowering);
/* An IR_BUFFER_DATA for `buffer`, of `type`. */
Inst *lower_buffer_data(Lowering *lowering, const Type *type, Inst *buffer);

/* Places. An expression is evaluated once to a place, which may then be read and written. */
typedef enum {
    PLACE_VALUE,     /* `inst` itself, which cannot be written. */
    PLACE_POINTER,   /* Behind `inst`. */
    PLACE_TEXEL,     /* In the image `inst`, of type `image_type`, at the coordinate `index`. */
    PLACE_SPLIT,     /* `variable`, whose parts live apart; its element `index`, if that is set. */
    PLACE_PART,      /* Part `index` of `base`, where no pointer can name it. */
    PLACE_SWIZZLE,   /* `swizzle` of `base`. */
    PLACE_BITS,      /* `bits` of `base`. */
    PLACE_NEGATED,   /* `base`, which holds the negation. */
    PLACE_CONVERTED, /* `base` as another type. */
} PlaceKind;

typedef struct Place {
    PlaceKind kind;
    union {
        struct {
            uint8_t count, components[4];
        } swizzle;
        struct {
            uint8_t offset, width;
        } bits;
    };
    const Type *type;
    Inst *inst, *index;
    union {
        const struct Place *base;
        const Type *image_type;
        const Variable *variable;
    };
    const Variable *precise; /* The declaration that makes what is stored here exact, or null. */
} Place;

/* Of any expression: one that is not an lvalue gives a PLACE_VALUE. */
Place *lower_place(Lowering *lowering, const Expr *expr);
/* Reports a type that can only be in memory, because its size is not known until run time. */
void require_fixed_size(Lowering *lowering, const Type *type, SourceLoc loc);
Inst *place_load(Lowering *lowering, const Place *place);
void place_store(Lowering *lowering, const Place *place, Inst *value);
/* Converts `value` from `type` first, as the copy to an `out` argument does. */
void place_store_converted(Lowering *lowering, const Place *place, Inst *value, const Type *type);
/* The place's address, or else that of a copy of its value. */
Inst *place_pointer(Lowering *lowering, const Place *place);
/* Evaluates an `out` argument and stores `value`, of `type`, to it with conversion. */
void lower_store_argument(Lowering *lowering, const Expr *argument, Inst *value, const Type *type);

/* Values. */

/* Any conversion of data: of components, by splatting, by truncating, or flat. */
Inst *lower_convert(Lowering *lowering, Inst *value, const Type *from, const Type *to);
/* Appends the scalars and objects of `value` in order, matrices row by row. */
void lower_flatten(Lowering *lowering, Inst *value, const Type *type, Insts *scalars);
/* The reverse, from `type->components` values that already have the types of their places. */
Inst *lower_assemble(Lowering *lowering, const Type *type, Inst *const *scalars);
/* An Operator up to OPERATOR_GREATER_EQUAL, but for `++` and `--`, on scalars, vectors or matrices
 * of `type`, component by component. `right` is null if there is one operand. */
Inst *lower_operator(Lowering *lowering, Operator op, const Type *type, Inst *left, Inst *right);
/* `condition` is a bool scalar, or has the shape of `type`. */
Inst *lower_select(Lowering *lowering, const Type *type, Inst *condition, Inst *if_true,
                   Inst *if_false);

/* A matrix with several rows and columns, whose value is rows to extract and construct from. Any
 * other numeric type's value is a scalar or a vector. */
static inline bool type_has_rows(const Type *type)
{
    return type->kind == TYPE_MATRIX && type->rows > 1 && type->columns > 1;
}

/* Intrinsics. */
Inst *lower_intrinsic(Lowering *lowering, const Expr *call);
/* `image[coordinate]`, as a value of `type->element`. `type` is the image's. */
Inst *lower_image_load(Lowering *lowering, const Type *type, Inst *image, Inst *coordinate);
void lower_image_store(Lowering *lowering, const Type *type, Inst *image, Inst *coordinate,
                       Inst *value);
/* An EXPR_CALL of a function that is marked [[vk::ext_instruction]]. */
Inst *lower_spirv_call(Lowering *lowering, const Expr *call);

#endif
