/* The public interface's own promises: handles, options, callbacks and results. */
#include "unit/compile.h"

#include <limits.h>
#include <string.h>

#define KERNEL "[numthreads(1, 1, 1)] void main() "

static const char store[] =
    "RWBuffer<uint> sums[3] : register(u5, space2);" KERNEL "{ sums[1][0] = VALUE; }";

static hlslc_options *store_options(void)
{
    hlslc_options *options = compute_options(HLSLC_DIALECT_DXC, NULL);
    hlslc_options_define(options, "VALUE", "1");
    return options;
}

/* Destroys the options first, since a result must not depend on them. */
static hlslc_result *compile_once(hlslc_options *options, const char *source)
{
    hlslc_result *result = compile_text(options, source);
    hlslc_options_destroy(options);
    return result;
}

TEST(null_handles_act_as_exhausted_memory)
{
    hlslc_options_set(NULL, HLSLC_OPTION_OPTIMIZE, 0);
    hlslc_options_set_text(NULL, HLSLC_OPTION_ENTRY_POINT, "main");
    hlslc_options_define(NULL, "A", "1");
    hlslc_options_set_cache(NULL, NULL);
    hlslc_options_set_result_allocator(NULL, NULL);
    hlslc_cache_clear(NULL);
    hlslc_cache_destroy(NULL);
    assert_null(hlslc_options_copy(NULL));
    assert_null(compile_once(NULL, store));

    size_t count = 1;
    assert_null(hlslc_result_words(NULL, &count));
    assert_int_equal(count, 0);
    assert_int_equal(hlslc_result_status(NULL), HLSLC_OUT_OF_MEMORY);
    assert_contains(messages_of(NULL), "out of memory");
    assert_null(hlslc_result_reflection(NULL));
    assert_null(hlslc_result_diagnostic(NULL, 0));
    assert_null(hlslc_result_dependency(NULL, 0));
}

TEST(a_bad_value_fails_the_compilation)
{
    static const struct {
        int option;
        uint32_t value;
        const char *message;
    } cases[] = {
        {1000, 0, "unknown option"},
        {HLSLC_OPTION_STAGE, 99, "out of range"},
        {HLSLC_OPTION_VULKAN_VERSION, 7, "unknown Vulkan version"},
        {HLSLC_OPTION_HLSL_VERSION, 2020, "unknown HLSL version"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        hlslc_options *options = store_options();
        hlslc_options_set(options, (hlslc_option)cases[i].option, cases[i].value);
        hlslc_result *result = compile_once(options, store);
        assert_failed_with(result, cases[i].message);
        hlslc_result_destroy(result);
    }
}

TEST(a_copy_of_options_is_independent)
{
    hlslc_options *options = store_options();
    hlslc_options *copy = hlslc_options_copy(options);
    hlslc_options_define(options, "VALUE", NULL);
    hlslc_result *without = compile_once(options, store);
    hlslc_result *with = compile_once(copy, store);
    assert_failed_with(without, "VALUE");
    assert_succeeded(with);
    hlslc_result_destroy(without);
    hlslc_result_destroy(with);
}

TEST(a_result_outlives_its_source)
{
    char path[] = "kernel.hlsl";
    char source[] = KERNEL "{\n  missing(); } garbage";
    hlslc_options *options = store_options();
    hlslc_result *result = hlslc_compile(options, path, source, sizeof source - sizeof "garbage");
    hlslc_options_destroy(options);
    memset(path, 'x', sizeof path);
    memset(source, 'x', sizeof source);

    const hlslc_diagnostic *first = hlslc_result_diagnostic(result, 0);
    assert_int_equal(first->severity, HLSLC_ERROR);
    assert_string_equal(first->path, "kernel.hlsl");
    assert_int_equal(first->line, 2);
    assert_int_equal(first->column, 3);
    assert_null(strstr(messages_of(result), "garbage"));
    assert_string_equal(hlslc_result_dependency(result, 0), "kernel.hlsl");
    assert_int_equal(hlslc_result_phase(result), HLSLC_PHASE_CHECK);
    hlslc_result_destroy(result);
}

TEST(only_what_is_requested_is_made)
{
    hlslc_options *options = store_options();
    hlslc_options_request(options, HLSLC_TEXT_TREE);
    hlslc_options_set(options, HLSLC_OPTION_LAST_PHASE, HLSLC_PHASE_LINK);
    hlslc_result *result = compile_once(options, store);
    size_t count;
    assert_succeeded(result);
    assert_contains(hlslc_result_text(result, HLSLC_TEXT_TREE), "@main");
    assert_string_equal(hlslc_result_text(result, HLSLC_TEXT_PREPROCESSED), "");
    assert_null(hlslc_result_words(result, &count));
    assert_null(hlslc_result_reflection(result));
    hlslc_result_destroy(result);
}

static void move_binding(void *user, hlslc_binding *binding)
{
    *(hlslc_binding *)user = *binding;
    binding->set = 1;
    binding->binding = 40;
}

TEST(the_binding_callback_has_the_last_word)
{
    hlslc_binding seen = {0};
    hlslc_options *options = store_options();
    hlslc_options_shift(options, HLSLC_SHIFT_U, HLSLC_ALL_SPACES, 100);
    hlslc_options_set_binding_callback(options, move_binding, &seen);
    hlslc_options_request(options, HLSLC_TEXT_ASSEMBLY);
    hlslc_result *result = compile_once(options, store);

    assert_string_equal(seen.name, "sums");
    assert_int_equal(seen.register_letter, 'u');
    assert_int_equal(seen.register_number, 5);
    assert_int_equal(seen.register_space, 2);
    assert_int_equal(seen.descriptor_type, HLSLC_DESCRIPTOR_STORAGE_TEXEL_BUFFER);
    assert_int_equal(seen.count, 3);
    assert_int_equal(seen.set, 2);
    assert_int_equal(seen.binding, 105);
    assert_contains(hlslc_result_text(result, HLSLC_TEXT_ASSEMBLY), "%sums DescriptorSet 1\n");
    assert_contains(hlslc_result_text(result, HLSLC_TEXT_ASSEMBLY), "%sums Binding 40\n");
    hlslc_result_destroy(result);
}

TEST(results_can_have_their_own_allocator)
{
    Heap heap = {.failing = UINT_MAX};
    hlslc_allocator allocator = failing_allocator(&heap);
    hlslc_options *options = store_options();
    hlslc_options_set_result_allocator(options, &allocator);
    hlslc_options_define(options, "UNUSED", "1");
    assert_int_equal(heap.live, 0);
    hlslc_result *own = compile_text(options, store);
    assert_true(heap.live > 0);

    hlslc_options_set_result_allocator(options, NULL);
    hlslc_result *usual = compile_once(options, store);
    assert_true(have_same_words(own, usual));
    hlslc_result_destroy(own);
    assert_int_equal(heap.live, 0);
    hlslc_result_destroy(usual);
}

TEST(a_pipeline_check_needs_reflection)
{
    hlslc_options *options = store_options();
    hlslc_result *shader = compile_text(options, store);
    hlslc_result *verdict = hlslc_check_pipeline(options, &(const hlslc_result *){shader}, 1);
    assert_failed_with(verdict, "without reflection");
    hlslc_result_destroy(verdict);
    hlslc_result_destroy(shader);
    hlslc_options_destroy(options);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(null_handles_act_as_exhausted_memory),
        cmocka_unit_test(a_bad_value_fails_the_compilation),
        cmocka_unit_test(a_copy_of_options_is_independent),
        cmocka_unit_test(a_result_outlives_its_source),
        cmocka_unit_test(only_what_is_requested_is_made),
        cmocka_unit_test(the_binding_callback_has_the_last_word),
        cmocka_unit_test(results_can_have_their_own_allocator),
        cmocka_unit_test(a_pipeline_check_needs_reflection),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
