/* Arithmetic on scalar values. Each operation is done in 64 bits, and then wrapped or rounded to
 * its type. For floats that is exact: a double has over twice a float's digits. */
#include "ast/scalar.h"

#include <math.h>
#include <string.h>

#define SIGNED .is_integer = true, .is_signed = true
#define UNSIGNED .is_integer = true
#define FLOATING .is_float = true, .is_signed = true

const ScalarInfo scalar_info[SCALAR_KIND_COUNT] = {
    [SCALAR_BOOL] = {"bool", SCALAR_BOOL, 32, .is_integer = false},
    [SCALAR_INT16] = {"int16_t", SCALAR_INT16, 16, SIGNED},
    [SCALAR_UINT16] = {"uint16_t", SCALAR_UINT16, 16, UNSIGNED},
    [SCALAR_INT] = {"int", SCALAR_INT, 32, SIGNED},
    [SCALAR_UINT] = {"uint", SCALAR_UINT, 32, UNSIGNED},
    [SCALAR_INT64] = {"int64_t", SCALAR_INT64, 64, SIGNED},
    [SCALAR_UINT64] = {"uint64_t", SCALAR_UINT64, 64, UNSIGNED},
    [SCALAR_FLOAT16] = {"half", SCALAR_FLOAT16, 16, FLOATING},
    [SCALAR_FLOAT] = {"float", SCALAR_FLOAT, 32, FLOATING},
    [SCALAR_DOUBLE] = {"double", SCALAR_DOUBLE, 64, FLOATING},
    [SCALAR_HALF] = {"half", SCALAR_FLOAT, 32, FLOATING},
    [SCALAR_MIN10FLOAT] = {"min10float", SCALAR_FLOAT, 32, FLOATING, .is_relaxed = true},
    [SCALAR_MIN16FLOAT] = {"min16float", SCALAR_FLOAT, 32, FLOATING, .is_relaxed = true},
    [SCALAR_MIN12INT] = {"min12int", SCALAR_INT, 32, SIGNED, .is_relaxed = true},
    [SCALAR_MIN16INT] = {"min16int", SCALAR_INT, 32, SIGNED, .is_relaxed = true},
    [SCALAR_MIN16UINT] = {"min16uint", SCALAR_UINT, 32, UNSIGNED, .is_relaxed = true},
    [SCALAR_INT8_PACKED] = {"int8_t4_packed", SCALAR_UINT, 32, UNSIGNED},
    [SCALAR_UINT8_PACKED] = {"uint8_t4_packed", SCALAR_UINT, 32, UNSIGNED},
    [SCALAR_LITERAL_INT] = {"literal int", SCALAR_INT64, 64, SIGNED},
    [SCALAR_LITERAL_FLOAT] = {"literal float", SCALAR_DOUBLE, 64, FLOATING},
};

static const double pi = 3.14159265358979323846;

enum { HALF_SIGN = 0x8000, HALF_INFINITY = 0x7C00, HALF_NAN = 0x7E00, HALF_FRACTION_BITS = 10 };

static uint64_t half_to_bits(double value)
{
    uint64_t sign = signbit(value) ? HALF_SIGN : 0;
    double magnitude = fabs(value);
    if (isnan(value))
        return sign | HALF_NAN;
    if (magnitude >= 65520)
        return sign | HALF_INFINITY;
    int exponent = magnitude < 0x1p-14 ? -14 : ilogb(magnitude);
    /* The leading 1, and any carry out of the fraction, add to the exponent field. */
    uint64_t digits = (uint64_t)rint(ldexp(magnitude, HALF_FRACTION_BITS - exponent));
    return sign | (((uint64_t)(exponent + 14) << HALF_FRACTION_BITS) + digits);
}

static double half_from_bits(uint64_t bits)
{
    int exponent = (int)(bits >> HALF_FRACTION_BITS & 31);
    double fraction = (double)(bits & 1023);
    double magnitude = fraction == 0 ? INFINITY : NAN;
    if (exponent == 0)
        magnitude = ldexp(fraction, -24);
    else if (exponent < 31)
        magnitude = ldexp(fraction + 1024, exponent - 25);
    return bits & HALF_SIGN ? -magnitude : magnitude;
}

/* Floats are widened by hand where the hardware would set a signalling NaN's quiet bit, so that
 * `asuint(asfloat(x))` is `x`. */
static Scalar float_from_bits(uint32_t bits)
{
    float value;
    memcpy(&value, &bits, sizeof value);
    if (!isnan(value))
        return (Scalar){.f = value};
    return (Scalar){.u = (uint64_t)(bits >> 31) << 63 | UINT64_C(0x7FF) << 52 |
                         (uint64_t)(bits & 0x7FFFFF) << 29};
}

static uint32_t float_to_bits(Scalar value)
{
    if (isnan(value.f))
        return (uint32_t)(value.u >> 63 << 31 | 0x7F800000 | (value.u >> 29 & 0x7FFFFF));
    float narrow = (float)value.f;
    uint32_t bits;
    memcpy(&bits, &narrow, sizeof bits);
    return bits;
}

static Scalar rounded(double value, const ScalarInfo *info)
{
    if (info->bits == 16)
        return (Scalar){.f = half_from_bits(half_to_bits(value))};
    return (Scalar){.f = info->bits == 32 ? (double)(float)value : value};
}

static uint64_t low_bits(uint64_t value, uint32_t bits)
{
    return value & (UINT64_MAX >> (64 - bits));
}

static Scalar wrapped(uint64_t value, const ScalarInfo *info)
{
    uint64_t sign = info->is_signed ? UINT64_C(1) << (info->bits - 1) : 0;
    return (Scalar){.u = (low_bits(value, info->bits) ^ sign) - sign};
}

/* A value out of range has no defined result: it becomes the nearest that fits. */
static Scalar float_to_integer(double value, const ScalarInfo *info)
{
    uint64_t maximum = UINT64_MAX >> (64 - info->bits + info->is_signed);
    uint64_t minimum = info->is_signed ? ~maximum : 0;
    if (isnan(value))
        return (Scalar){0};
    if (value >= (double)maximum)
        return (Scalar){.u = maximum};
    if (value <= (double)(int64_t)minimum)
        return (Scalar){.u = minimum};
    return value < 0 ? (Scalar){.i = (int64_t)value} : (Scalar){.u = (uint64_t)value};
}

Scalar scalar_convert(Scalar value, ScalarKind from, ScalarKind to)
{
    const ScalarInfo *source = &scalar_info[from], *target = &scalar_info[to];
    if (source->stored_as == target->stored_as)
        return value;
    if (to == SCALAR_BOOL)
        return (Scalar){.u = source->is_float ? value.f != 0 : value.u != 0};
    if (!target->is_float)
        return source->is_float ? float_to_integer(value.f, target) : wrapped(value.u, target);
    if (source->is_float)
        return rounded(value.f, target);
    /* Going through a double would round a 64-bit integer twice. */
    if (target->bits == 32)
        return (Scalar){.f = source->is_signed ? (float)value.i : (float)value.u};
    return rounded(source->is_signed ? (double)value.i : (double)value.u, target);
}

uint64_t scalar_to_bits(Scalar value, ScalarKind kind)
{
    const ScalarInfo *info = &scalar_info[kind];
    if (info->is_float && info->bits < 64)
        return info->bits == 16 ? half_to_bits(value.f) : float_to_bits(value);
    return low_bits(value.u, info->bits);
}

Scalar scalar_from_bits(uint64_t bits, ScalarKind kind)
{
    const ScalarInfo *info = &scalar_info[kind];
    if (kind == SCALAR_BOOL)
        return (Scalar){.u = bits != 0};
    if (info->is_float && info->bits < 64)
        return info->bits == 16 ? (Scalar){.f = half_from_bits(bits)}
                                : float_from_bits((uint32_t)bits);
    return wrapped(bits, info);
}

static bool compare(Operator op, const ScalarInfo *info, Scalar a, Scalar b)
{
    bool less = info->is_signed ? a.i < b.i : a.u < b.u;
    bool equal = a.u == b.u;
    bool greater = !less && !equal;
    if (info->is_float) {
        less = a.f < b.f;
        equal = a.f == b.f;
        greater = a.f > b.f;
    }
    switch (op) {
    case OPERATOR_EQUAL:
        return equal;
    case OPERATOR_NOT_EQUAL:
        return !equal;
    case OPERATOR_LESS:
        return less;
    case OPERATOR_GREATER:
        return greater;
    case OPERATOR_LESS_EQUAL:
        return less || equal;
    default:
        return greater || equal;
    }
}

/* The functions that are undefined outside their domains, where C's give no finite result. */
static double float_function(Operator op, double a, double b)
{
    /* clang-format off */
    switch (op) {
    case OPERATOR_REMAINDER: return fmod(a, b);
    case OPERATOR_SIGN:      return isnan(a) ? a : (double)((a > 0) - (a < 0));
    case OPERATOR_FRAC:      return a - floor(a);
    case OPERATOR_SQRT:      return sqrt(a);
    case OPERATOR_RSQRT:     return 1 / sqrt(a);
    case OPERATOR_EXP:       return exp(a);
    case OPERATOR_EXP2:      return exp2(a);
    case OPERATOR_LOG:       return log(a);
    case OPERATOR_LOG2:      return log2(a);
    case OPERATOR_SIN:       return sin(a);
    case OPERATOR_COS:       return cos(a);
    case OPERATOR_TAN:       return tan(a);
    case OPERATOR_ASIN:      return asin(a);
    case OPERATOR_ACOS:      return acos(a);
    case OPERATOR_ATAN:      return atan(a);
    case OPERATOR_POW:       return a > 0 || (a == 0 && b > 0) ? pow(fabs(a), b) : (double)NAN;
    case OPERATOR_ATAN2:     return a != 0 || b != 0 ? atan2(a, b) : (double)NAN;
    default:                 return NAN;
    }
    /* clang-format on */
}

static bool evaluate_float(Operator op, double a, double b, double *result)
{
    /* clang-format off */
    switch (op) {
    case OPERATOR_PLUS:       *result = a; break;
    case OPERATOR_NEGATE:     *result = -a; break;
    case OPERATOR_ADD:        *result = a + b; break;
    case OPERATOR_SUBTRACT:   *result = a - b; break;
    case OPERATOR_MULTIPLY:   *result = a * b; break;
    case OPERATOR_DIVIDE:     *result = a / b; break;
    case OPERATOR_ABS:        *result = fabs(a); break;
    case OPERATOR_FLOOR:      *result = floor(a); break;
    case OPERATOR_CEIL:       *result = ceil(a); break;
    case OPERATOR_TRUNC:      *result = trunc(a); break;
    case OPERATOR_ROUND_EVEN: *result = rint(a); break;
    case OPERATOR_RADIANS:    *result = a * (pi / 180); break;
    case OPERATOR_DEGREES:    *result = a * (180 / pi); break;
    case OPERATOR_MIN:        *result = b < a || isnan(a) ? b : a; break;
    case OPERATOR_MAX:        *result = b > a || isnan(a) ? b : a; break;
    case OPERATOR_STEP:       *result = b < a ? 0 : 1; break;
    default:
        *result = float_function(op, a, b);
        return isfinite(*result);
    }
    /* clang-format on */
    /* The sign of a new NaN depends on the machine, and the output must not. */
    if (isnan(*result) && op != OPERATOR_NEGATE)
        *result = NAN;
    return true;
}

static uint64_t count_bits(uint64_t value)
{
    uint64_t count = 0;
    for (; value; value &= value - 1)
        count++;
    return count;
}

static uint64_t reverse_bits(uint64_t value, uint32_t bits)
{
    uint64_t reversed = 0;
    for (uint32_t i = 0; i < bits; i++)
        reversed = reversed << 1 | (value >> i & 1);
    return reversed;
}

/* All ones if no bit is set. */
static uint64_t highest_bit(uint64_t value)
{
    uint64_t position = UINT64_MAX;
    for (; value; value >>= 1)
        position++;
    return position;
}

static uint64_t divide(Operator op, const ScalarInfo *info, Scalar a, Scalar b)
{
    bool wants_quotient = op == OPERATOR_DIVIDE;
    if (!info->is_signed)
        return wants_quotient ? a.u / b.u : a.u % b.u;
    if (b.i == -1) /* The most negative dividend would trap. */
        return wants_quotient ? 0 - a.u : 0;
    return (uint64_t)(wants_quotient ? a.i / b.i : a.i % b.i);
}

static bool evaluate_integer(Operator op, const ScalarInfo *info, Scalar a, Scalar b,
                             uint64_t *result)
{
    bool is_negative = info->is_signed && a.i < 0;
    uint64_t shift = b.u & (info->bits - 1U);
    /* clang-format off */
    switch (op) {
    case OPERATOR_PLUS:           *result = a.u; break;
    case OPERATOR_NEGATE:         *result = 0 - a.u; break;
    case OPERATOR_LOGICAL_NOT:    *result = !a.u; break;
    case OPERATOR_BIT_NOT:        *result = ~a.u; break;
    case OPERATOR_ADD:            *result = a.u + b.u; break;
    case OPERATOR_SUBTRACT:       *result = a.u - b.u; break;
    case OPERATOR_MULTIPLY:       *result = a.u * b.u; break;
    case OPERATOR_SHIFT_LEFT:     *result = a.u << shift; break;
    case OPERATOR_SHIFT_RIGHT:    *result = is_negative ? ~(~a.u >> shift) : a.u >> shift; break;
    case OPERATOR_BIT_AND:        *result = a.u & b.u; break;
    case OPERATOR_BIT_OR:         *result = a.u | b.u; break;
    case OPERATOR_BIT_XOR:        *result = a.u ^ b.u; break;
    case OPERATOR_LOGICAL_AND:    *result = a.u && b.u; break;
    case OPERATOR_LOGICAL_OR:     *result = a.u || b.u; break;
    case OPERATOR_ABS:            *result = is_negative ? 0 - a.u : a.u; break;
    case OPERATOR_SIGN:           *result = is_negative ? UINT64_MAX : a.u != 0; break;
    case OPERATOR_COUNT_BITS:     *result = count_bits(low_bits(a.u, info->bits)); break;
    case OPERATOR_REVERSE_BITS:   *result = reverse_bits(a.u, info->bits); break;
    case OPERATOR_FIRST_BIT_LOW:  *result = highest_bit(a.u & (0 - a.u)); break;
    case OPERATOR_FIRST_BIT_HIGH: *result = highest_bit(is_negative ? ~a.u : a.u); break;
    case OPERATOR_MIN:            *result = compare(OPERATOR_LESS, info, a, b) ? a.u : b.u; break;
    case OPERATOR_MAX:            *result = compare(OPERATOR_LESS, info, a, b) ? b.u : a.u; break;
    case OPERATOR_DIVIDE:
    case OPERATOR_REMAINDER:
        *result = b.u ? divide(op, info, a, b) : 0;
        return b.u != 0;
    default:
        return false;
    }
    /* clang-format on */
    return true;
}

bool scalar_evaluate(Operator op, ScalarKind kind, Scalar left, Scalar right, Scalar *result)
{
    const ScalarInfo *info = &scalar_info[kind];
    Scalar wide;
    if (operator_compares(op)) {
        result->u = compare(op, info, left, right);
    } else if (info->is_float) {
        if (!evaluate_float(op, left.f, right.f, &wide.f))
            return false;
        *result = rounded(wide.f, info);
    } else {
        if (!evaluate_integer(op, info, left, right, &wide.u))
            return false;
        *result = scalar_from_bits(wide.u, kind);
    }
    return true;
}
