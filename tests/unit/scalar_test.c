/* The constant evaluator, where a device cannot be the judge: denormals, NaNs, and the results that
 * HLSL leaves open but that must not depend on the host. */
#include "unit/unit.h"

#include "ast/scalar.h"

#include <math.h>

static uint64_t half_bits(double value)
{
    return scalar_to_bits(scalar_convert((Scalar){.f = value}, SCALAR_DOUBLE, SCALAR_FLOAT16),
                          SCALAR_FLOAT16);
}

static uint64_t integer_of(double value, ScalarKind kind)
{
    return scalar_convert((Scalar){.f = value}, SCALAR_DOUBLE, kind).u;
}

TEST(every_half_keeps_its_bits)
{
    for (uint64_t bits = 0; bits <= UINT16_MAX; bits++) {
        Scalar value = scalar_from_bits(bits, SCALAR_FLOAT16);
        bool is_nan = (bits & 0x7FFF) > 0x7C00;
        assert_int_equal(isnan(value.f) != 0, is_nan);
        if (!is_nan)
            assert_int_equal(scalar_to_bits(value, SCALAR_FLOAT16), bits);
    }
}

TEST(halves_round_to_even)
{
    assert_int_equal(half_bits(1), 0x3C00);
    assert_int_equal(half_bits(2049), 0x6800);
    assert_int_equal(half_bits(2051), 0x6802);
    assert_int_equal(half_bits(0x1p-25), 0);
    assert_int_equal(half_bits(0x3p-25), 2);
    assert_int_equal(half_bits(-65519.9), 0xFBFF);
    assert_int_equal(half_bits(65520), 0x7C00);
}

TEST(floats_keep_their_bits)
{
    static const uint32_t patterns[] = {1, 0x80000000, 0x007FFFFF, 0x7F800001, 0xFFC12345};
    for (size_t i = 0; i < COUNT_OF(patterns); i++)
        assert_int_equal(scalar_to_bits(scalar_from_bits(patterns[i], SCALAR_FLOAT), SCALAR_FLOAT),
                         patterns[i]);
}

TEST(a_wide_integer_rounds_once)
{
    Scalar above_a_tie = {.u = 0x4000004000000001};
    assert_true(scalar_convert(above_a_tie, SCALAR_UINT64, SCALAR_FLOAT).f == 0x1.000002p62);
}

TEST(floats_out_of_range_saturate)
{
    assert_int_equal(integer_of(1e20, SCALAR_INT), INT32_MAX);
    assert_int_equal(integer_of(-1e20, SCALAR_INT64), (uint64_t)INT64_MIN);
    assert_int_equal(integer_of(0x1p64, SCALAR_UINT64), UINT64_MAX);
    assert_int_equal(integer_of(NAN, SCALAR_INT), 0);
}

TEST(undefined_results_do_not_fold)
{
    Scalar result, zero = {0}, minus_one = {.f = -1};
    assert_false(scalar_evaluate(OPERATOR_DIVIDE, SCALAR_INT, (Scalar){.i = 1}, zero, &result));
    assert_false(scalar_evaluate(OPERATOR_REMAINDER, SCALAR_UINT, zero, zero, &result));
    assert_false(scalar_evaluate(OPERATOR_SQRT, SCALAR_FLOAT, minus_one, zero, &result));
    assert_false(scalar_evaluate(OPERATOR_POW, SCALAR_FLOAT, minus_one, minus_one, &result));
}

TEST(the_least_integer_divides_without_a_trap)
{
    Scalar result, least = {.i = INT64_MIN}, minus_one = {.i = -1};
    assert_true(scalar_evaluate(OPERATOR_DIVIDE, SCALAR_INT64, least, minus_one, &result));
    assert_int_equal(result.u, least.u);
}

TEST(a_new_nan_is_the_same_on_every_host)
{
    Scalar result, zero = {0};
    assert_true(scalar_evaluate(OPERATOR_DIVIDE, SCALAR_FLOAT, zero, zero, &result));
    assert_int_equal(scalar_to_bits(result, SCALAR_FLOAT), 0x7FC00000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_half_keeps_its_bits),
        cmocka_unit_test(halves_round_to_even),
        cmocka_unit_test(floats_keep_their_bits),
        cmocka_unit_test(a_wide_integer_rounds_once),
        cmocka_unit_test(floats_out_of_range_saturate),
        cmocka_unit_test(undefined_results_do_not_fold),
        cmocka_unit_test(the_least_integer_divides_without_a_trap),
        cmocka_unit_test(a_new_nan_is_the_same_on_every_host),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
