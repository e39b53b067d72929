/* Decimal literals, against the C library's reading of them. */
#include "sema/sema.h"
#include "unit/unit.h"

#include <inttypes.h>
#include <stdlib.h>

static void assert_reads_exactly(Sema *sema, const char *digits)
{
    const char *wide = arena_format(sema->arena, "%sl", digits);
    const char *single = arena_format(sema->arena, "%sf", digits);
    assert_int_equal(sema_number(sema, 0, wide, (uint32_t)strlen(wide))->scalars->u,
                     (Scalar){.f = strtod(digits, NULL)}.u);
    assert_int_equal(sema_number(sema, 0, single, (uint32_t)strlen(single))->scalars->u,
                     (Scalar){.f = strtof(digits, NULL)}.u);
}

static void decimals_are_rounded_correctly(void **state)
{
    Compilation compilation;
    Options options = {.hlsl_version = 2021};
    compilation_init(&compilation, *state, &options);
    Types types;
    types_init(&types, *state);
    Sema sema;
    sema_init(&sema, &(Tree){.compilation = &compilation, .types = &types});

    /* Ties, and their neighbours. */
    static const char *const edges[] = {
        "16777217.0",          "16777217.000000001",   "16777219.0", "9007199254740993.0",
        "9007199254740993.01", "1.000000059604644776", "0.0e99",     "18446744073709551615.0"};
    for (size_t i = 0; i < COUNT_OF(edges); i++)
        assert_reads_exactly(&sema, edges[i]);
    for (uint64_t i = 0, random = 1; i < 20000; i++) {
        random = hash_mix(random, i);
        assert_reads_exactly(
            &sema, arena_format(*state, "%" PRIu64 ".e%d", random >> i % 64, (int)(i % 37) - 28));
        assert_reads_exactly(
            &sema, arena_format(*state, "%u.%" PRIu64, (unsigned)i % 20, random >> i % 64));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {ARENA_TEST(decimals_are_rounded_correctly)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
