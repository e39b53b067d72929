/* Checks the compiler's constant evaluator against lavapipe. For each scalar type, one shader
 * applies every operation and conversion to every pair of edge values, which it reads from a
 * buffer; each result that Vulkan defines must be the one that the evaluator gives. Two more
 * shaders have the same values as literals, to check that the checker and the optimiser each ask
 * the evaluator the right question. */
#include "ast/scalar.h"
#include "harness.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define COUNT_OF(array) ((uint32_t)(sizeof(array) / sizeof((array)[0])))

enum {
    KINDS = SCALAR_DOUBLE + 1,
    MAX_EDGES = 40,
    MAX_PAIRS = MAX_EDGES * MAX_EDGES,
    COLUMNS = OPERATOR_COUNT + KINDS, /* A pair's results: operations, then conversions. */
};

enum {
    BOOLS = 1 << SCALAR_BOOL,
    WORDS = 1 << SCALAR_INT | 1 << SCALAR_UINT,
    SIGNED = 1 << SCALAR_INT16 | 1 << SCALAR_INT | 1 << SCALAR_INT64,
    INTEGERS = SIGNED | 1 << SCALAR_UINT16 | 1 << SCALAR_UINT | 1 << SCALAR_UINT64,
    SHORT_FLOATS = 1 << SCALAR_FLOAT16 | 1 << SCALAR_FLOAT,
    FLOATS = SHORT_FLOATS | 1 << SCALAR_DOUBLE,
    NUMBERS = INTEGERS | FLOATS,
};

typedef enum {
    EXACT,
    ROUNDED,      /* Within a few units of the last place. */
    APPROXIMATED, /* Within a small error, for operands of a moderate size. */
} Accuracy;

typedef struct {
    const char *text;
    uint32_t kinds; /* Those for which HLSL has it. */
    Accuracy accuracy;
} Row;

static const Row rows[OPERATOR_COUNT] = {
    [OPERATOR_PLUS] = {"+a", NUMBERS, EXACT},
    [OPERATOR_NEGATE] = {"-a", NUMBERS, EXACT},
    [OPERATOR_LOGICAL_NOT] = {"!a", BOOLS, EXACT},
    [OPERATOR_BIT_NOT] = {"~a", INTEGERS, EXACT},
    [OPERATOR_ADD] = {"a + b", NUMBERS, EXACT},
    [OPERATOR_SUBTRACT] = {"a - b", NUMBERS, EXACT},
    [OPERATOR_MULTIPLY] = {"a * b", NUMBERS, EXACT},
    [OPERATOR_DIVIDE] = {"a / b", NUMBERS, ROUNDED},
    [OPERATOR_REMAINDER] = {"a % b", NUMBERS, APPROXIMATED},
    [OPERATOR_SHIFT_LEFT] = {"a << b", INTEGERS, EXACT},
    [OPERATOR_SHIFT_RIGHT] = {"a >> b", INTEGERS, EXACT},
    [OPERATOR_BIT_AND] = {"a & b", INTEGERS, EXACT},
    [OPERATOR_BIT_OR] = {"a | b", INTEGERS, EXACT},
    [OPERATOR_BIT_XOR] = {"a ^ b", INTEGERS, EXACT},
    [OPERATOR_LOGICAL_AND] = {"a && b", BOOLS, EXACT},
    [OPERATOR_LOGICAL_OR] = {"a || b", BOOLS, EXACT},
    [OPERATOR_EQUAL] = {"a == b", NUMBERS | BOOLS, EXACT},
    [OPERATOR_NOT_EQUAL] = {"a != b", NUMBERS | BOOLS, EXACT},
    [OPERATOR_LESS] = {"a < b", NUMBERS, EXACT},
    [OPERATOR_GREATER] = {"a > b", NUMBERS, EXACT},
    [OPERATOR_LESS_EQUAL] = {"a <= b", NUMBERS, EXACT},
    [OPERATOR_GREATER_EQUAL] = {"a >= b", NUMBERS, EXACT},
    [OPERATOR_ABS] = {"abs(a)", NUMBERS, EXACT},
    [OPERATOR_SIGN] = {"sign(a)", NUMBERS, EXACT},
    [OPERATOR_FLOOR] = {"floor(a)", SHORT_FLOATS, EXACT},
    [OPERATOR_CEIL] = {"ceil(a)", SHORT_FLOATS, EXACT},
    [OPERATOR_TRUNC] = {"trunc(a)", SHORT_FLOATS, EXACT},
    [OPERATOR_ROUND_EVEN] = {"round(a)", SHORT_FLOATS, EXACT},
    [OPERATOR_FRAC] = {"frac(a)", SHORT_FLOATS, ROUNDED},
    [OPERATOR_SQRT] = {"sqrt(a)", SHORT_FLOATS, ROUNDED},
    [OPERATOR_RSQRT] = {"rsqrt(a)", SHORT_FLOATS, ROUNDED},
    [OPERATOR_EXP] = {"exp(a)", SHORT_FLOATS, APPROXIMATED},
    [OPERATOR_EXP2] = {"exp2(a)", SHORT_FLOATS, APPROXIMATED},
    [OPERATOR_LOG] = {"log(a)", SHORT_FLOATS, APPROXIMATED},
    [OPERATOR_LOG2] = {"log2(a)", SHORT_FLOATS, APPROXIMATED},
    [OPERATOR_SIN] = {"sin(a)", SHORT_FLOATS, APPROXIMATED},
    [OPERATOR_COS] = {"cos(a)", SHORT_FLOATS, APPROXIMATED},
    [OPERATOR_TAN] = {"tan(a)", SHORT_FLOATS, APPROXIMATED},
    [OPERATOR_ASIN] = {"asin(a)", SHORT_FLOATS, APPROXIMATED},
    [OPERATOR_ACOS] = {"acos(a)", SHORT_FLOATS, APPROXIMATED},
    [OPERATOR_ATAN] = {"atan(a)", SHORT_FLOATS, APPROXIMATED},
    [OPERATOR_RADIANS] = {"radians(a)", SHORT_FLOATS, ROUNDED},
    [OPERATOR_DEGREES] = {"degrees(a)", SHORT_FLOATS, ROUNDED},
    [OPERATOR_COUNT_BITS] = {"countbits(a)", INTEGERS, EXACT},
    [OPERATOR_REVERSE_BITS] = {"reversebits(a)", INTEGERS, EXACT},
    [OPERATOR_FIRST_BIT_LOW] = {"(int)firstbitlow(a)", INTEGERS, EXACT},
    [OPERATOR_FIRST_BIT_HIGH] = {"(int)firstbithigh(a)", INTEGERS, EXACT},
    [OPERATOR_MIN] = {"min(a, b)", NUMBERS, EXACT},
    [OPERATOR_MAX] = {"max(a, b)", NUMBERS, EXACT},
    [OPERATOR_POW] = {"pow(a, b)", SHORT_FLOATS, APPROXIMATED},
    [OPERATOR_ATAN2] = {"atan2(a, b)", SHORT_FLOATS, APPROXIMATED},
    [OPERATOR_STEP] = {"step(a, b)", SHORT_FLOATS, EXACT},
};

/* Each type's value from its bits, in `x`, and the reverse. */
static const char *const codecs[KINDS][2] = {
    [SCALAR_BOOL] = {"x != 0", "x"},
    [SCALAR_INT16] = {"(int16_t)x", "(uint16_t)x"},
    [SCALAR_UINT16] = {"(uint16_t)x", "x"},
    [SCALAR_INT] = {"(int)x", "(uint)x"},
    [SCALAR_UINT] = {"(uint)x", "x"},
    [SCALAR_INT64] = {"(int64_t)x", "x"},
    [SCALAR_UINT64] = {"x", "x"},
    [SCALAR_FLOAT16] = {"asfloat16((uint16_t)x)", "asuint16(x)"},
    [SCALAR_FLOAT] = {"asfloat((uint)x)", "asuint(x)"},
    [SCALAR_DOUBLE] = {"asdouble((uint)x, (uint)(x >> 32))", "bits_of_double(x)"},
};

static const char preamble[] =
    "[[vk::binding(0)]] StructuredBuffer<uint64_t2> pairs;\n"
    "[[vk::binding(1)]] RWStructuredBuffer<uint64_t> results;\n"
    "uint64_t bits_of_double(double x)\n"
    "{ uint low, high; asuint(x, low, high); return (uint64_t)high << 32 | low; }\n";

static const char *const options[] = {"-enable-16bit-types", NULL};

typedef struct {
    ScalarKind kind;
    uint32_t pair_count;
    uint64_t pairs[MAX_PAIRS][2], results[MAX_PAIRS][COLUMNS];
    uint32_t compared[COLUMNS], failures;
} Batch;

static uint32_t list_edges(ScalarKind kind, uint64_t *edges)
{
    static const double reals[] = {
        0,        -0.0,   1,       -1,         0.5,      -0.5,      1.5,     2.5,     -2.5,
        3,        -7,     0.1,     0.999,      0x1p-14,  2049,      65504,   65519,   65520,
        16777217, 0x1p31, -0x1p31, 0x1p32,     0x1p63,   -0x1p63,   FLT_MIN, FLT_MAX, DBL_MAX,
        DBL_MIN,  -32768, 1e-3,    4294967040, INFINITY, -INFINITY, NAN};
    static const uint64_t integers[] = {0,
                                        1,
                                        2,
                                        3,
                                        7,
                                        15,
                                        16,
                                        31,
                                        32,
                                        33,
                                        63,
                                        64,
                                        2049,
                                        16777217,
                                        0x123456789ABCDEF5,
                                        0x4000004000000001};
    const ScalarInfo *info = &scalar_info[kind];
    uint32_t count = 0;
    for (uint32_t i = 0; info->is_float && i < COUNT_OF(reals); i++)
        edges[count++] =
            scalar_to_bits(scalar_convert((Scalar){.f = reals[i]}, SCALAR_DOUBLE, kind), kind);
    for (uint32_t i = 0; !info->is_float && i < (kind == SCALAR_BOOL ? 2 : COUNT_OF(integers)); i++)
        edges[count++] = integers[i];
    uint64_t top = UINT64_C(1) << (info->bits - 1);
    const uint64_t extremes[] = {top, top - 1, top + 1, UINT64_MAX, UINT64_MAX - 1, UINT64_MAX - 6};
    for (uint32_t i = 0; info->is_integer && i < COUNT_OF(extremes); i++)
        edges[count++] = extremes[i];
    return count;
}

static ScalarKind result_kind(ScalarKind kind, uint32_t column)
{
    if (column >= OPERATOR_COUNT)
        return (ScalarKind)(column - OPERATOR_COUNT);
    return operator_compares((Operator)column) ? SCALAR_BOOL : kind;
}

static bool has_column(ScalarKind kind, uint32_t column)
{
    return column >= OPERATOR_COUNT || rows[column].kinds >> kind & 1;
}

static const char *column_text(uint32_t column)
{
    return column < OPERATOR_COUNT ? rows[column].text : "a";
}

static void write_shader(ScalarKind kind, FILE *file)
{
    const char *name = scalar_info[kind].name;
    (void)fprintf(file, "%s%s decode(uint64_t x) { return %s; }\n", preamble, name,
                  codecs[kind][0]);
    for (uint32_t i = 0; i < KINDS; i++)
        (void)fprintf(file, "uint64_t encode%u(%s x) { return %s; }\n", i, scalar_info[i].name,
                      codecs[i][1]);
    (void)fprintf(file,
                  "[numthreads(1, 1, 1)] void main(uint id : SV_DispatchThreadID)\n{\n"
                  "    %s a = decode(pairs[id].x), b = decode(pairs[id].y);\n",
                  name);
    for (uint32_t column = 0; column < COLUMNS; column++) {
        /* Lavapipe traps on the one signed division that overflows. */
        bool divides = column == OPERATOR_DIVIDE || column == OPERATOR_REMAINDER;
        if (has_column(kind, column))
            (void)fprintf(file, "    %sresults[id * %d + %u] = encode%u(%s);\n",
                          divides && SIGNED >> kind & 1 ? "if (b != -1 || a != -a) " : "", COLUMNS,
                          column, result_kind(kind, column), column_text(column));
    }
    (void)fputs("}\n", file);
}

/* Devices may flush these to zero. */
static bool is_denormal(Scalar value, ScalarKind kind)
{
    double least = kind == SCALAR_FLOAT16 ? 0x1p-14 : kind == SCALAR_FLOAT ? FLT_MIN : DBL_MIN;
    return scalar_info[kind].is_float && value.f != 0 && fabs(value.f) < least;
}

static bool is_moderate(double value)
{
    return value == 0 || (fabs(value) >= 0.25 && fabs(value) <= 3);
}

static bool conversion_is_defined(Scalar value, ScalarKind from, ScalarKind to)
{
    const ScalarInfo *target = &scalar_info[to];
    if (!scalar_info[from].is_float || !target->is_integer)
        return true;
    double limit = ldexp(1, target->bits - target->is_signed);
    return value.f < limit && value.f >= (target->is_signed ? -limit : 0);
}

static bool operation_is_defined(Operator op, ScalarKind kind, Scalar a, Scalar b)
{
    const ScalarInfo *info = &scalar_info[kind];
    bool divides = op == OPERATOR_DIVIDE || op == OPERATOR_REMAINDER;
    if (!info->is_float)
        return !(divides && info->is_signed && b.i == -1 && !(a.u << (65 - info->bits)) && a.u);
    if (rows[op].accuracy == APPROXIMATED)
        return is_moderate(a.f) && is_moderate(b.f);
    bool orders = op == OPERATOR_MIN || op == OPERATOR_MAX || op == OPERATOR_STEP;
    return !(orders && (isnan(a.f) || isnan(b.f)));
}

static bool agrees(Scalar folded, Scalar run, ScalarKind kind, Accuracy accuracy)
{
    if (!scalar_info[kind].is_float)
        return folded.u == run.u;
    if (folded.f == run.f || (isnan(folded.f) && isnan(run.f)))
        return true;
    double unit = kind == SCALAR_FLOAT16 ? 0x1p-10 : kind == SCALAR_FLOAT ? 0x1p-23 : 0x1p-52;
    double error = fabs(folded.f - run.f);
    if (accuracy == APPROXIMATED)
        return error <= fmax(0x1p-11, 16 * unit) * fmax(1, fabs(folded.f));
    return accuracy == ROUNDED && error <= 3 * unit * fabs(folded.f);
}

/* False if the result is not defined, or is one that a device may flush to zero. */
static bool fold(ScalarKind kind, uint32_t column, Scalar a, Scalar b, Scalar *folded)
{
    ScalarKind result = result_kind(kind, column);
    bool converts = column >= OPERATOR_COUNT;
    if (converts)
        *folded = scalar_convert(a, kind, result);
    bool is_defined = converts ? conversion_is_defined(a, kind, result)
                               : operation_is_defined((Operator)column, kind, a, b) &&
                                     scalar_evaluate((Operator)column, kind, a, b, folded);
    return is_defined && !is_denormal(a, kind) && !is_denormal(b, kind) &&
           !is_denormal(*folded, result);
}

/* A function of one operand needs each value only once. */
static bool is_repeat(const Batch *batch, uint32_t pair, uint32_t column)
{
    const char *text = column_text(column);
    bool is_binary = strstr(text, " b");
    return !is_binary && batch->pairs[pair][0] != batch->pairs[pair][1];
}

static void compare(Batch *batch, uint32_t pair, uint32_t column)
{
    ScalarKind kind = batch->kind, result = result_kind(kind, column);
    Scalar a = scalar_from_bits(batch->pairs[pair][0], kind), folded;
    Scalar b = scalar_from_bits(batch->pairs[pair][1], kind);
    bool converts = column >= OPERATOR_COUNT;
    if (is_repeat(batch, pair, column) || !fold(kind, column, a, b, &folded))
        return;
    batch->compared[column]++;
    uint64_t bits = batch->results[pair][column];
    if (agrees(folded, scalar_from_bits(bits, result), result,
               converts ? EXACT : rows[column].accuracy))
        return;
    batch->failures++;
    printf("%s %s%s with a = %#" PRIx64 ", b = %#" PRIx64 ": folds to %#" PRIx64
           ", runs to %#" PRIx64 "\n",
           scalar_info[kind].name, converts ? "a to " : "",
           converts ? scalar_info[result].name : rows[column].text, scalar_to_bits(a, kind),
           scalar_to_bits(b, kind), scalar_to_bits(folded, result), bits);
}

static bool run_batch(Harness *harness, Batch *batch)
{
    uint64_t edges[MAX_EDGES];
    uint32_t count = list_edges(batch->kind, edges);
    for (; batch->pair_count < count * count; batch->pair_count++) {
        batch->pairs[batch->pair_count][0] = edges[batch->pair_count / count];
        batch->pairs[batch->pair_count][1] = edges[batch->pair_count % count];
    }
    FILE *source = harness_source(harness);
    write_shader(batch->kind, source);
    (void)fclose(source);
    VkDescriptorType storage = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
    GpuResource resources[] = {
        {.binding = 0, .type = storage, .bytes = batch->pairs, .size = sizeof batch->pairs},
        {.binding = 1, .type = storage, .bytes = batch->results, .size = sizeof batch->results}};
    GpuInputs inputs = {.resources = resources, .resource_count = COUNT_OF(resources)};
    return harness_run(harness, options, &inputs, batch->pair_count) == RAN;
}

static void write_literal(FILE *file, Scalar value, ScalarKind kind)
{
    (void)fprintf(file, "(%s)", scalar_info[kind].name);
    if (!scalar_info[kind].is_float)
        (void)fprintf(file, "%#" PRIx64 "ull", value.u);
    else if (isinf(value.f))
        (void)fprintf(file, "%s1.#INFl", value.f < 0 ? "-" : "");
    else
        (void)fprintf(file, "%al", value.f);
}

/* Writes a block that sets `wrong` to the number of any result that is not the evaluator's. */
static uint32_t write_pair(FILE *file, const Batch *batch, uint32_t pair, const char *qualifier)
{
    ScalarKind kind = batch->kind;
    Scalar a = scalar_from_bits(batch->pairs[pair][0], kind), folded;
    Scalar b = scalar_from_bits(batch->pairs[pair][1], kind);
    if (scalar_info[kind].is_float && (isnan(a.f) || isnan(b.f)))
        return 0;
    (void)fprintf(file, "{ %s %s a = ", qualifier, scalar_info[kind].name);
    write_literal(file, a, kind);
    (void)fputs(", b = ", file);
    write_literal(file, b, kind);
    (void)fputs(";\n", file);
    uint32_t count = 0;
    for (uint32_t column = 0; column < COLUMNS; column++) {
        ScalarKind result = result_kind(kind, column);
        if (!has_column(kind, column) || is_repeat(batch, pair, column) ||
            !fold(kind, column, a, b, &folded) || (scalar_info[result].is_float && isnan(folded.f)))
            continue;
        (void)fprintf(file, "wrong = (%s)(%s) != ", scalar_info[result].name, column_text(column));
        write_literal(file, folded, result);
        (void)fprintf(file, " ? %u : wrong;\n", 1 + pair * COLUMNS + column);
        count++;
    }
    (void)fputs("}\n", file);
    return count;
}

/* The checker folds operations on `const` variables, and the optimiser those on others. */
static bool folds_through(Harness *harness, const Batch *batch, const char *qualifier,
                          uint32_t *total)
{
    FILE *file = harness_source(harness);
    (void)fputs("RWStructuredBuffer<uint> result;\n"
                "[numthreads(1, 1, 1)] void main() { uint wrong = 0;\n",
                file);
    for (uint32_t pair = 0; pair < batch->pair_count; pair++)
        *total += write_pair(file, batch, pair, qualifier);
    (void)fputs("result[0] = wrong; }\n", file);
    (void)fclose(file);

    uint32_t wrong = UINT32_MAX;
    GpuResource result = {
        .type = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, .bytes = &wrong, .size = sizeof wrong};
    if (harness_run(harness, options, &(GpuInputs){.resources = &result, .resource_count = 1}, 1) !=
        RAN)
        printf("%s: %s\n", scalar_info[batch->kind].name, harness->report);
    else if (wrong && wrong <= batch->pair_count * COLUMNS)
        printf("%s %s: column %u, %s, is wrong for a = %#" PRIx64 ", b = %#" PRIx64 "\n", qualifier,
               scalar_info[batch->kind].name, (wrong - 1) % COLUMNS,
               column_text((wrong - 1) % COLUMNS), batch->pairs[(wrong - 1) / COLUMNS][0],
               batch->pairs[(wrong - 1) / COLUMNS][1]);
    return !wrong;
}

/* Returns the number of failures, and adds to the number of comparisons. */
static uint32_t check_kind(Harness *harness, ScalarKind kind, uint32_t *total)
{
    static Batch batch;
    batch = (Batch){.kind = kind};
    if (!run_batch(harness, &batch)) {
        printf("%s: %s\n", scalar_info[kind].name, harness->report);
        return 1;
    }
    for (uint32_t column = 0; column < COLUMNS; column++) {
        if (!has_column(kind, column))
            continue;
        for (uint32_t pair = 0; pair < batch.pair_count; pair++)
            compare(&batch, pair, column);
        if (!batch.compared[column]) {
            printf("%s: nothing was compared in column %u\n", scalar_info[kind].name, column);
            batch.failures++;
        }
        *total += batch.compared[column];
    }
    batch.failures += !folds_through(harness, &batch, "const", total);
    return batch.failures + !folds_through(harness, &batch, "", total);
}

static uint32_t count_missing_rows(void)
{
    uint32_t count = 0;
    for (Operator op = OPERATOR_PLUS; op < OPERATOR_COUNT; op++) {
        bool steps = op >= OPERATOR_PRE_INCREMENT && op <= OPERATOR_POST_DECREMENT;
        if (!rows[op].text && !steps) {
            printf("operator %d has no row\n", op);
            count++;
        }
    }
    return count;
}

int main(int count, char **arguments)
{
    if (count != 3) {
        (void)fputs("usage: evaluator COMPILER SPIRV_VAL\n", stderr);
        return 2;
    }
    static Harness harness;
    harness_open(&harness, arguments[1], arguments[2]);
    uint32_t failures = count_missing_rows(), total = 0;
    for (uint32_t kind = 0; kind < KINDS; kind++)
        failures += check_kind(&harness, (ScalarKind)kind, &total);
    harness_close(&harness);
    printf("%u results compared, %u failures\n", total, failures);
    return failures != 0;
}
