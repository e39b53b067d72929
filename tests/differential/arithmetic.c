/* HLSL's arithmetic on single values. Floats must stay small multiples of an eighth, so that every
 * device gives the same bits however it fuses or reorders the operations. */
#include "program.h"

#include <math.h>

enum { FLOAT_LIMIT = 512, FLOAT_STEPS = 8 };

static uint32_t base_bits(Base base)
{
    if (base == INT16 || base == UINT16)
        return 16;
    return base == INT64 || base == UINT64 ? 64 : 32;
}

Cell cell_wrap(uint64_t bits, Base base)
{
    uint64_t mask = UINT64_MAX >> (64 - base_bits(base));
    bool is_negative = base_is(base, ON_SIGNED) && (bits & mask) > mask / 2;
    return (Cell){.u = is_negative ? bits | ~mask : bits & mask};
}

static bool is_exact(double value)
{
    return fabs(value) <= FLOAT_LIMIT && value * FLOAT_STEPS == floor(value * FLOAT_STEPS);
}

bool cell_convert(Cell *cell, Base from, Base to)
{
    bool is_float = base_is(from, ON_FLOATS);
    if (to == BOOL) {
        cell->u = is_float ? cell->f != 0 : cell->u != 0;
    } else if (base_is(to, ON_FLOATS)) {
        if (!is_float)
            cell->f = base_is(from, ON_SIGNED) ? (double)cell->i : (double)cell->u;
        return is_exact(cell->f);
    } else if (is_float && cell->f < 0 && !base_is(to, ON_SIGNED)) {
        return false;
    } else {
        *cell = cell_wrap(is_float ? (uint64_t)(int64_t)cell->f : cell->u, to);
    }
    return true;
}

static bool is_less(Base base, Cell a, Cell b)
{
    if (base_is(base, ON_FLOATS))
        return a.f < b.f;
    return base_is(base, ON_SIGNED) ? a.i < b.i : a.u < b.u;
}

/* A device may multiply by the reciprocal, which only a power of two has exactly. */
static double exact_quotient(double a, double b)
{
    int exponent;
    return fabs(frexp(b, &exponent)) == 0.5 ? a / b : (double)NAN;
}

static double operate_on_floats(Operation operation, double a, double b, double c)
{
    /* clang-format off */
    switch (operation) {
    case OP_NEGATE:    return -a;
    case OP_ADD:       return a + b;
    case OP_SUBTRACT:  return a - b;
    case OP_MULTIPLY:  return a * b;
    case OP_DIVIDE:    return exact_quotient(a, b);
    case OP_REMAINDER: return a - b * trunc(exact_quotient(a, b));
    case OP_ABS:       return fabs(a);
    case OP_MAD:       return a * b + c;
    case OP_LERP:      return a + (b - a) * c;
    case OP_FLOOR:     return floor(a);
    case OP_CEIL:      return ceil(a);
    case OP_TRUNC:     return trunc(a);
    case OP_FRAC:      return a - floor(a);
    case OP_SATURATE:  return fmin(fmax(a, 0), 1);
    case OP_STEP:      return b >= a;
    default:           return NAN;
    }
    /* clang-format on */
}

static uint64_t scan_bits(Operation operation, uint64_t value)
{
    uint64_t count = 0, reversed = 0, lowest = UINT64_MAX, highest = UINT64_MAX;
    for (uint64_t bit = 0; bit < 32; bit++) {
        if (!(value >> bit & 1))
            continue;
        lowest = count++ ? lowest : bit;
        highest = bit;
        reversed |= UINT64_C(1) << (31 - bit);
    }
    if (operation == OP_COUNT_BITS || operation == OP_REVERSE_BITS)
        return operation == OP_COUNT_BITS ? count : reversed;
    return operation == OP_FIRST_LOW ? lowest : highest;
}

static uint64_t operate_on_integers(Operation operation, Base base, Cell a, Cell b, Cell c)
{
    bool is_signed = base_is(base, ON_SIGNED), is_negative = is_signed && a.i < 0;
    uint64_t shift = b.u % base_bits(base);
    /* clang-format off */
    switch (operation) {
    case OP_NEGATE:      return 0 - a.u;
    case OP_COMPLEMENT:  return ~a.u;
    case OP_NOT:         return !a.u;
    case OP_ADD:         return a.u + b.u;
    case OP_SUBTRACT:    return a.u - b.u;
    case OP_MULTIPLY:    return a.u * b.u;
    case OP_DIVIDE:      return is_signed ? (uint64_t)(a.i / b.i) : a.u / b.u;
    case OP_REMAINDER:   return is_signed ? (uint64_t)(a.i % b.i) : a.u % b.u;
    case OP_SHIFT_LEFT:  return a.u << shift;
    case OP_SHIFT_RIGHT: return is_negative ? ~(~a.u >> shift) : a.u >> shift;
    case OP_AND:
    case OP_BIT_AND:     return a.u & b.u;
    case OP_OR:
    case OP_BIT_OR:      return a.u | b.u;
    case OP_BIT_XOR:     return a.u ^ b.u;
    case OP_ABS:         return is_negative ? 0 - a.u : a.u;
    case OP_MAD:         return a.u * b.u + c.u;
    default:             return scan_bits(operation, a.u);
    }
    /* clang-format on */
}

static bool compare(Operation operation, bool less, bool greater)
{
    /* clang-format off */
    switch (operation) {
    case OP_EQUAL:      return !less && !greater;
    case OP_NOT_EQUAL:  return less || greater;
    case OP_LESS:       return less;
    case OP_LESS_EQUAL: return !greater;
    case OP_GREATER:    return greater;
    default:            return !less;
    }
    /* clang-format on */
}

static bool can_divide(Base base, Cell a, Cell b)
{
    Cell least = cell_wrap(UINT64_C(1) << (base_bits(base) - 1), base);
    return b.u && !(base_is(base, ON_SIGNED) && a.u == least.u && b.i == -1);
}

bool cell_operate(Operation operation, Base base, const Cell *operands, Cell *result)
{
    Cell a = operands[0], b = operands[1], c = operands[2];
    if (operations[operation].form == FORM_COMPARISON) {
        result->u = compare(operation, is_less(base, a, b), is_less(base, b, a));
    } else if (operation == OP_SELECT) {
        *result = a.u ? b : c;
    } else if (operation == OP_MIN || operation == OP_MAX) {
        *result = is_less(base, a, b) == (operation == OP_MIN) ? a : b;
    } else if (operation == OP_CLAMP) {
        Cell raised = is_less(base, a, b) ? b : a;
        *result = is_less(base, c, raised) ? c : raised;
        return !is_less(base, c, b);
    } else if (base_is(base, ON_FLOATS)) {
        result->f = operate_on_floats(operation, a.f, b.f, c.f);
        return is_exact(result->f);
    } else if ((operation == OP_DIVIDE || operation == OP_REMAINDER) && !can_divide(base, a, b)) {
        return false;
    } else {
        *result = cell_wrap(operate_on_integers(operation, base, a, b, c), base);
    }
    return true;
}
