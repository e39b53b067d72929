/* Scalar types, and arithmetic on their values: the one evaluator behind the checker's constant
 * expressions and the optimiser's folding. */
#ifndef HLSLC_AST_SCALAR_H
#define HLSLC_AST_SCALAR_H

#include <stdbool.h>
#include <stdint.h>

typedef enum {
    /* What SPIR-V has. */
    SCALAR_BOOL,
    SCALAR_INT16,
    SCALAR_UINT16,
    SCALAR_INT,
    SCALAR_UINT,
    SCALAR_INT64,
    SCALAR_UINT64,
    SCALAR_FLOAT16,
    SCALAR_FLOAT,
    SCALAR_DOUBLE,
    /* Distinct to the checker, but stored as one of the above. With 16-bit types enabled, `half`
     * and the min types are spellings of the real 16-bit ones, and these are not used. */
    SCALAR_HALF,
    SCALAR_MIN10FLOAT,
    SCALAR_MIN16FLOAT,
    SCALAR_MIN12INT,
    SCALAR_MIN16INT,
    SCALAR_MIN16UINT,
    SCALAR_INT8_PACKED,
    SCALAR_UINT8_PACKED,
    /* Of literals without a suffix, until their context decides. None survives the checker. */
    SCALAR_LITERAL_INT,
    SCALAR_LITERAL_FLOAT,
    SCALAR_KIND_COUNT
} ScalarKind;

typedef struct {
    char name[16];
    uint8_t stored_as; /* ScalarKind */
    uint8_t bits;      /* As stored; 32 for bool. */
    bool is_float, is_integer, is_signed;
    bool is_relaxed; /* A min type. */
} ScalarInfo;

extern const ScalarInfo scalar_info[SCALAR_KIND_COUNT];

static inline bool scalar_is_literal(ScalarKind scalar)
{
    return scalar >= SCALAR_LITERAL_INT;
}

/* What a literal's type becomes where nothing else decides. Any other stays as it is. */
static inline ScalarKind scalar_without_context(ScalarKind scalar)
{
    if (!scalar_is_literal(scalar))
        return scalar;
    return scalar == SCALAR_LITERAL_INT ? SCALAR_INT : SCALAR_FLOAT;
}

/* Always normalised: integers extended to 64 bits by their signedness, bools 0 or 1, floats
 * rounded to their type's precision. */
typedef union {
    uint64_t u;
    int64_t i;
    double f;
} Scalar;

typedef enum {
    OPERATOR_NONE,
    /* One operand. */
    OPERATOR_PLUS,
    OPERATOR_NEGATE,
    OPERATOR_LOGICAL_NOT,
    OPERATOR_BIT_NOT,
    OPERATOR_PRE_INCREMENT,
    OPERATOR_PRE_DECREMENT,
    OPERATOR_POST_INCREMENT,
    OPERATOR_POST_DECREMENT,
    /* Two operands. */
    OPERATOR_ADD,
    OPERATOR_SUBTRACT,
    OPERATOR_MULTIPLY,
    OPERATOR_DIVIDE,
    OPERATOR_REMAINDER, /* With the dividend's sign. */
    OPERATOR_SHIFT_LEFT,
    OPERATOR_SHIFT_RIGHT, /* Both shifts take the count modulo the width. */
    OPERATOR_BIT_AND,
    OPERATOR_BIT_OR,
    OPERATOR_BIT_XOR,
    OPERATOR_LOGICAL_AND,
    OPERATOR_LOGICAL_OR,
    /* Two operands, and a bool result. */
    OPERATOR_EQUAL,
    OPERATOR_NOT_EQUAL,
    OPERATOR_LESS,
    OPERATOR_GREATER,
    OPERATOR_LESS_EQUAL,
    OPERATOR_GREATER_EQUAL,
    /* Functions of one operand, which no expression node has as its operator. */
    OPERATOR_ABS,
    OPERATOR_SIGN, /* In the operand's type. */
    OPERATOR_FLOOR,
    OPERATOR_CEIL,
    OPERATOR_TRUNC,
    OPERATOR_ROUND_EVEN,
    OPERATOR_FRAC,
    OPERATOR_SQRT,
    OPERATOR_RSQRT,
    OPERATOR_EXP,
    OPERATOR_EXP2,
    OPERATOR_LOG,
    OPERATOR_LOG2,
    OPERATOR_SIN,
    OPERATOR_COS,
    OPERATOR_TAN,
    OPERATOR_ASIN,
    OPERATOR_ACOS,
    OPERATOR_ATAN,
    OPERATOR_RADIANS,
    OPERATOR_DEGREES,
    OPERATOR_COUNT_BITS,
    OPERATOR_REVERSE_BITS,
    OPERATOR_FIRST_BIT_LOW,
    OPERATOR_FIRST_BIT_HIGH,
    /* Functions of two. */
    OPERATOR_MIN,
    OPERATOR_MAX,
    OPERATOR_POW,
    OPERATOR_ATAN2,
    OPERATOR_STEP,
    OPERATOR_COUNT
} Operator;

static inline bool operator_compares(Operator op)
{
    return op >= OPERATOR_EQUAL && op <= OPERATOR_GREATER_EQUAL;
}

/* `kind` is that of the operands; `right` is ignored if there is one. False if the result is
 * undefined, as for an integer division by zero. */
bool scalar_evaluate(Operator op, ScalarKind kind, Scalar left, Scalar right, Scalar *result);
Scalar scalar_convert(Scalar value, ScalarKind from, ScalarKind to);
/* The bits in memory, zero-extended, and back. */
uint64_t scalar_to_bits(Scalar value, ScalarKind kind);
Scalar scalar_from_bits(uint64_t bits, ScalarKind kind);

#endif
