/* Typed expressions. Every conversion is a node, so operands have exactly the types stated here. */
#ifndef HLSLC_AST_EXPR_H
#define HLSLC_AST_EXPR_H

#include "ast/type.h"

typedef struct Expr Expr;
typedef struct Function Function;

typedef struct {
    Expr **items;
    uint32_t count;
} ExprList;

typedef enum {
    EXPR_ERROR,
    EXPR_CONSTANT, /* `scalars`: all `type->components` of them, matrices row by row. */
    EXPR_STRING,   /* `string`, with its escapes resolved. */
    EXPR_VARIABLE, /* `variable`. In a method, members go through its `this` parameter. */
    /* `member.base` is a struct, or a ConstantBuffer or TextureBuffer of one. With a `bit_width`,
     * the value is those bits of the field. */
    EXPR_MEMBER,
    /* `left[right]` on a vector, matrix, array, patch, structured buffer or descriptor heap; or on
     * an image, with unsigned coordinates. An index is an integer scalar. */
    EXPR_INDEX,
    /* Components of a scalar, vector or matrix, where they count row by row. */
    EXPR_SWIZZLE,
    EXPR_UNARY, /* `op` on `operand`, which has the result's type. */
    /* `left op right`, component by component. Both have one type, also for shifts. */
    EXPR_BINARY,
    /* `left = right`, of one type. With an `op`: `left` converts to the type of `right`, the
     * operator applies, and the result converts back. */
    EXPR_ASSIGN,
    /* `choice`. The condition is a bool scalar, or has the result's shape. */
    EXPR_CONDITIONAL,
    EXPR_COMMA, /* `left, right` */
    /* `operand` as another type, implicitly or by a cast: see `conversion`. */
    EXPR_CONVERT,
    /* The components of all of `call.arguments`, flattened, fill the result in order, each
     * converted to the scalar type of its place. The counts agree. */
    EXPR_CONSTRUCT,
    /* `call.function`. An `in` argument has its parameter's type. An `out` or `inout` argument is
     * an lvalue, and may need converting both ways. A method's object is argument 0. */
    EXPR_CALL,
    EXPR_INTRINSIC,        /* `call.intrinsic`, with a method's object as argument 0. */
    EXPR_INITIALIZER_LIST, /* `call.arguments` in braces. None survives the checker. */
} ExprKind;

typedef enum {
    CONVERT_COMPONENTS, /* The same shape, with another scalar or enum type. */
    CONVERT_SPLAT,      /* One component to all of any type's, each converted as needed. */
    CONVERT_TRUNCATE,   /* The same scalar type: a vector's start, or a matrix's upper left. */
    CONVERT_FLAT,       /* The first components in flattened order, each converted as needed. */
    /* A ConstantBuffer to its contents, a heap's element to a resource, a patch to or from its
     * array, a buffer pointer to or from its address or to bool. */
    CONVERT_OBJECT,
    CONVERT_DISCARD, /* To void. */
} Conversion;

typedef enum {
    EXPR_IS_LVALUE = 1 << 0,   /* Names a place, even a read-only one. */
    EXPR_IS_WRITABLE = 1 << 1, /* May be assigned. */
    /* An `&&`, `||` or `?:` that evaluates only the operands it needs. */
    EXPR_SHORT_CIRCUITS = 1 << 2,
    EXPR_IS_EXPLICIT = 1 << 3, /* A conversion that the source spells out. */
    EXPR_IS_LITERAL = 1 << 4,  /* A constant as the source wrote it. */
    EXPR_PLACE_FLAGS = EXPR_IS_LVALUE | EXPR_IS_WRITABLE,
} ExprFlags;

struct Expr {
    uint8_t kind;       /* ExprKind */
    uint8_t op;         /* Operator */
    uint8_t conversion; /* Conversion */
    uint8_t flags;      /* ExprFlags */
    SourceLoc loc;
    const Type *type;
    /* A node is allocated only as large as its variant needs. */
    union {
        const Scalar *scalars;
        const char *string;
        Variable *variable;
        Expr *children[3]; /* Each variant before `call` starts with its subexpressions. */
        Expr *operand;
        struct {
            Expr *left, *right;
        };
        struct {
            Expr *base;
            uint32_t field;
            uint8_t bit_offset, bit_width;
        } member;
        struct {
            Expr *base;
            uint8_t count, components[4];
        } swizzle;
        struct {
            Expr *condition, *if_true, *if_false;
        } choice;
        struct {
            ExprList arguments;
            union {
                Function *function;
                const struct Intrinsic *intrinsic;
            };
        } call;
    };
};

/* Constructors that check nothing, for the checker and for code that generates trees. */
Expr *expr_new(Arena *arena, ExprKind kind, SourceLoc loc, const Type *type);
Expr *expr_constant(Arena *arena, SourceLoc loc, const Type *type, const Scalar *scalars);
/* `value` in every component. */
Expr *expr_scalar(Arena *arena, SourceLoc loc, const Type *type, Scalar value);
Expr *expr_variable(Arena *arena, SourceLoc loc, Variable *variable);
Expr *expr_member(Arena *arena, SourceLoc loc, Expr *base, uint32_t field);
/* An EXPR_INDEX, EXPR_BINARY, EXPR_ASSIGN or EXPR_COMMA. */
Expr *expr_pair(Arena *arena, ExprKind kind, Operator op, SourceLoc loc, const Type *type,
                Expr *left, Expr *right);

/* The subexpressions of any node, in source order, for walks that treat all kinds alike. */

static inline uint32_t expr_child_count(const Expr *expr)
{
    static const uint8_t counts[EXPR_CONSTRUCT] = {
        [EXPR_MEMBER] = 1,  [EXPR_SWIZZLE] = 1, [EXPR_UNARY] = 1,
        [EXPR_CONVERT] = 1, [EXPR_INDEX] = 2,   [EXPR_BINARY] = 2,
        [EXPR_ASSIGN] = 2,  [EXPR_COMMA] = 2,   [EXPR_CONDITIONAL] = 3};
    return expr->kind < EXPR_CONSTRUCT ? counts[expr->kind] : expr->call.arguments.count;
}

static inline Expr **expr_child_slot(Expr *expr, uint32_t index)
{
    return expr->kind < EXPR_CONSTRUCT ? &expr->children[index]
                                       : &expr->call.arguments.items[index];
}

static inline Expr *expr_child(const Expr *expr, uint32_t index)
{
    return *expr_child_slot((Expr *)expr, index);
}

#endif
