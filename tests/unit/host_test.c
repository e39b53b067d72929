/* The library inside an unkind program: allocations that fail, small stacks, many threads, and a
 * locale that writes decimal commas. */
#include "base/text.h"
#include "unit/compile.h"

#include <locale.h>
#include <pthread.h>
#include <string.h>

/* The promise is for optimised builds. Others have much larger frames. */
#ifdef NDEBUG
enum { STACK_SIZE = 256 << 10 };
#else
enum { STACK_SIZE = 8 << 20 };
#endif

enum { THREAD_COUNT = 8, ROUND_COUNT = 6 };

static const char sample_path[] = TESTS_FOLDER "/../bench/shaders/cull.cs.hlsl";

static hlslc_options *options_for_everything(const hlslc_allocator *allocator)
{
    hlslc_options *options = compute_options(HLSLC_DIALECT_DXC, allocator);
    hlslc_options_define(options, "BIAS", "0.375");
    hlslc_options_set_text(options, HLSLC_OPTION_INCLUDE_FOLDER, TESTS_FOLDER);
    for (hlslc_text text = HLSLC_TEXT_MESSAGES_JSON; text < HLSLC_TEXT_TIMES; text++)
        hlslc_options_request(options, text);
    return options;
}

static bool are_alike(const hlslc_result *result, const hlslc_result *other)
{
    for (hlslc_text text = HLSLC_TEXT_MESSAGES; text < HLSLC_TEXT_TIMES; text++)
        if (strcmp(hlslc_result_text(result, text), hlslc_result_text(other, text)) != 0)
            return false;
    return have_same_words(result, other);
}

static hlslc_result *compile_sample(void)
{
    hlslc_options *options = options_for_everything(NULL);
    hlslc_result *result = hlslc_compile(options, sample_path, NULL, 0);
    hlslc_options_destroy(options);
    assert_succeeded(result);
    return result;
}

/* Failing allocations. */

TEST(any_allocation_may_fail)
{
    hlslc_result *expected = compile_sample();
    unsigned refusals = 0;
    bool has_failed_one = true;
    for (unsigned failing = 0; has_failed_one; failing++) {
        Heap heap = {.failing = failing};
        hlslc_allocator allocator = failing_allocator(&heap);
        hlslc_options *options = options_for_everything(&allocator);
        hlslc_cache *cache = hlslc_cache_create(&allocator);
        hlslc_options_set_cache(options, cache);
        hlslc_result *result = hlslc_compile(options, sample_path, NULL, 0);
        if (hlslc_result_status(result) == HLSLC_SUCCESS) {
            assert_true(are_alike(result, expected));
        } else {
            size_t count = 1;
            assert_int_equal(hlslc_result_status(result), HLSLC_OUT_OF_MEMORY);
            assert_null(hlslc_result_words(result, &count));
            refusals++;
        }
        hlslc_result_destroy(result);
        hlslc_cache_destroy(cache);
        hlslc_options_destroy(options);
        assert_int_equal(heap.live, 0);
        has_failed_one = heap.count > failing;
    }
    assert_true(refusals >= 4);
    hlslc_result_destroy(expected);
}

/* Threads. */

typedef struct {
    const hlslc_options *options;
    const char *source; /* Null for the sample. */
    hlslc_result *result;
    pthread_t thread;
} Worker;

static void *work(void *user)
{
    Worker *worker = user;
    worker->result = worker->source ? compile_text(worker->options, worker->source)
                                    : hlslc_compile(worker->options, sample_path, NULL, 0);
    return NULL;
}

static void start(Worker *worker)
{
    pthread_attr_t attributes;
    assert_int_equal(pthread_attr_init(&attributes), 0);
    assert_int_equal(pthread_attr_setstacksize(&attributes, STACK_SIZE), 0);
    assert_int_equal(pthread_attr_setguardsize(&attributes, 1 << 20), 0);
    assert_int_equal(pthread_create(&worker->thread, &attributes, work, worker), 0);
    pthread_attr_destroy(&attributes);
}

TEST(threads_share_options_and_a_cache)
{
    hlslc_result *expected = compile_sample();
    hlslc_options *options = options_for_everything(NULL);
    hlslc_cache *cache = hlslc_cache_create(NULL);
    hlslc_options_set_cache(options, cache);
    for (unsigned round = 0; round < ROUND_COUNT; round++) {
        Worker workers[THREAD_COUNT];
        for (size_t i = 0; i < THREAD_COUNT; i++) {
            workers[i] = (Worker){.options = options};
            start(&workers[i]);
        }
        for (size_t i = 0; i < THREAD_COUNT; i++) {
            pthread_join(workers[i].thread, NULL);
            assert_true(are_alike(workers[i].result, expected));
            hlslc_result_destroy(workers[i].result);
        }
        if (round % 2)
            hlslc_cache_clear(cache);
    }
    hlslc_cache_destroy(cache);
    hlslc_options_destroy(options);
    hlslc_result_destroy(expected);
}

/* Small stacks. */

/* The source is `before`, `opening` many times, `middle`, `closing` as often, and `after`. In the
 * repeated parts, `@` is the repetition's number and `$` the one after it. */
typedef struct {
    const char *before, *opening, *middle, *closing, *after;
} Nesting;

#define MAIN "[numthreads(1, 1, 1)] void main() { float x = data[0]; "
#define END " data[0] = x; }"

static const Nesting nestings[] = {
    {MAIN "x = ", "(x + ", "x", ")", ";" END},
    {MAIN "x = ", "- ", "x", "", ";" END},
    {MAIN "x = ", "(float)(int)", "x", "", ";" END},
    {MAIN "x = ", "sin(", "x", ")", ";" END},
    {MAIN "x = ", "float2(1, ", "x", ").y", ";" END},
    {MAIN "x = ", "data[", "x", "]", ";" END},
    {MAIN "x = ", "x > @ ? data[@] : ", "x", "", ";" END},
    {MAIN "x = ", "x > @ && (", "x", ")", ";" END},
    {MAIN "x = x", " + data[@]", "", "", ";" END},
    {MAIN "x = x", ".xx.y", "", "", ";" END},
    {MAIN, "x += ", "1", "", ";" END},
    {MAIN "float y = ", "{", "x", "}", "; x += y;" END},
    {MAIN "float y", "[1]", " = {x}; x += y", "[0]", ";" END},
    {MAIN, "{", "x++;", "}", END},
    {MAIN, "if (x > data[@]) ", "return;", "", END},
    {MAIN, "if (x > data[@]) x = @; else ", "x++;", "", END},
    {MAIN, "while (x < data[@]) {", "x++; if (x > 9) return;", "}", END},
    {MAIN, "switch (int(data[@])) { case 1: ", "x++;", "}", END},
    {"float f(float a) { return a * a; }" MAIN "x = ", "f(", "x", ")", ";" END},
    {"float f0(float a) { return sin(a); }",
     "float f$(float a) { return f@(a) * a; }\n"
     "#undef F\n#define F f$\n",
     MAIN "x = F(x);" END, "", ""},
    {"struct S0 { float v; };", "struct S$ { S@ s; };\n#undef S\n#define S S$\n",
     "RWStructuredBuffer<S> deep;" MAIN "S s = deep[0]; deep[1] = s; deep[2] = (S)x;" END, "", ""},
    {"static const float k0 = 1;", "static const float k$ = k@ + 1;\n#undef K\n#define K k$\n",
     MAIN "x = K;" END, "", ""},
    {"", "namespace n {", "float f() { return 1; }", "}", MAIN END},
    {"", "struct S@ {", "float v;", "} s;", MAIN END},
    {"template <typename T> struct B { T v; };" MAIN, "B<", "float", " >", " b;" END},
    {"template <int N> float f(float a) { return f<N - 1>(a) * a; }\n"
     "template <> float f<0>(float a) { return a; }" MAIN "x = f<0",
     "+1", ">(x);" END, "", ""},
    {"template <int N> struct R { static const int v = R<N - 1>::v + 1; };\n"
     "template <> struct R<0> { static const int v = 0; };" MAIN "x = R<0",
     "+1", ">::v;" END, "", ""},
    {"#define F(a) a\n" MAIN "x = ", "F(", "x", ")", ";" END},
    {"#if ", "(", "1", ")", "\n" MAIN END "\n#endif"},
};

static void add_repeated(Text *text, const char *part, unsigned count)
{
    for (unsigned i = 0; i < count; i++) {
        for (const char *next = part; *next; next++) {
            if (*next == '@' || *next == '$')
                text_add_unsigned(text, i + (*next == '$'));
            else
                text_add_char(text, *next);
        }
    }
}

/* Returns whether it compiles. If not, it must have met a limit. */
static bool compiles_at_depth(const hlslc_options *options, const Nesting *nesting, unsigned depth)
{
    Arena arena = {0};
    Text text = {.arena = &arena};
    text_format(&text, "RWStructuredBuffer<float> data;\n%s", nesting->before);
    add_repeated(&text, nesting->opening, depth);
    text_add(&text, nesting->middle);
    add_repeated(&text, nesting->closing, depth);
    text_add(&text, nesting->after);
    Worker worker = {.options = options, .source = text_string(&text)};
    start(&worker);
    pthread_join(worker.thread, NULL);
    bool compiles = hlslc_result_status(worker.result) == HLSLC_SUCCESS;
    if (!compiles)
        assert_failed_with(worker.result, "limit");
    hlslc_result_destroy(worker.result);
    arena_release(&arena);
    return compiles;
}

/* Bisection finds the deepest input that is accepted, which is what uses the most stack. */
TEST(the_deepest_input_fits_the_stack)
{
    enum { SURELY_ACCEPTED = 16, DEEPEST_TRIED = 2048 };
    hlslc_options *options = options_for_everything(NULL);
    for (size_t i = 0; i < COUNT_OF(nestings); i++) {
        print_message("%s\n", nestings[i].opening);
        unsigned low = SURELY_ACCEPTED;
        unsigned high = DEEPEST_TRIED;
        assert_true(compiles_at_depth(options, &nestings[i], low));
        if (compiles_at_depth(options, &nestings[i], high))
            continue;
        while (high - low > 1) {
            unsigned middle = (low + high) / 2;
            *(compiles_at_depth(options, &nestings[i], middle) ? &low : &high) = middle;
        }
    }
    hlslc_options_destroy(options);
}

/* Locales. */

TEST(a_decimal_comma_changes_nothing)
{
    hlslc_result *expected = compile_sample();
    /* CTest makes this locale, and sets LOCPATH. */
    assert_non_null(setlocale(LC_NUMERIC, "de_DE"));
    assert_string_equal(localeconv()->decimal_point, ",");
    hlslc_result *result = compile_sample();
    assert_non_null(setlocale(LC_NUMERIC, "C"));
    assert_contains(hlslc_result_text(result, HLSLC_TEXT_ASSEMBLY), " 0.375\n");
    assert_true(are_alike(result, expected));
    hlslc_result_destroy(result);
    hlslc_result_destroy(expected);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_allocation_may_fail),
        cmocka_unit_test(threads_share_options_and_a_cache),
        cmocka_unit_test(a_decimal_comma_changes_nothing),
        cmocka_unit_test(the_deepest_input_fits_the_stack),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
