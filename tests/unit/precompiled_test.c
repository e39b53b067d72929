/* A header that a cache has precompiled must leave no trace in any result. Seeded combinations of
 * what may stand before, in and after a header are compiled with one cache, and without. */
#include "driver/precompiled.h"
#include "unit/compile.h"

#include <pthread.h>

enum { FILLER_COUNT = 90, SHADER_COUNT = 4000, THREAD_COUNT = 4 };

static const char header_start[] =
    "#ifndef COMMON_H\n"
    "#define COMMON_H\n"
    "#include \"settings.h\"\n"
    "#include \"once.h\"\n"
    "#ifndef SCALE\n"
    "#define SCALE 2\n"
    "#endif\n"
    "#ifndef MIX\n"
    "#define MIX(a, b) (a + b)\n"
    "#endif\n"
    "#undef DROPPED\n"
    "#define TWICE(x) (x + x)\n"
    "RWStructuredBuffer<float> data : register(u0);\n"
    "cbuffer Block : register(b1) { float3x4 transform; half bias; };\n"
    "static const int first_count = __COUNTER__, target = TARGET;\n"
    "static float total = data[7];\n"
    "float later(float x);\n"
    "float pick(float x) { return MIX(x, SCALE) * bias; }\n"
    "float pick(int x) { static int calls; return later(x + calls++); }\n"
    "float2 narrow(float4 v) { return v; }\n"
    "template <typename T> T grow(T x) { float2 cut = x * SCALE * float4(1, 2, 3, 4);\n"
    "                                    return x * cut.y; }\n"
    "template <typename T> struct Box { T held; T get() { return TWICE(held) * SCALE; } };\n"
    "namespace space { float inner() { return grow(transform[1][2]) + __LINE__; } }\n";

static const char header_end[] = "#endif\n"
                                 "#ifdef ENDING\n"
                                 "ENDING\n"
                                 "#endif\n";

static const char *const files[][2] = {
    {"settings.h", "#pragma once\n#define TARGET 1\n"},
    {"other/settings.h", "#ifdef GL_COMPUTE_SHADER\n#define TARGET 2\n#else\n"
                         "#define TARGET __SHADER_TARGET_MINOR\n#endif\n"},
    {"lib/once.h", "#pragma once\n#ifdef ONCE\n#error twice\n#endif\n#define ONCE\n"},
    {"outer.h", "#if !defined(OUTER_H)\n#define OUTER_H\n#include <common.h>\n"
                "float outer() { return 5; }\n#endif\n"},
};

/* In each list, the first is chosen most often, so that headers are used again. */

static const char *const preludes[] = {
    "",
    "#define UNRELATED(pick) pick\n",
    "#define SCALE 3\n",
    "#define SCALE float2(3, 4)\n",
    "#define SCALE FACTOR\n#define FACTOR 4\n",
    "#define SCALE FACTOR\n#define FACTOR float2(5, 6)\n",
    "#define MIX(left, right) dot(float2(left, right), float3(1, 2, 3))\n",
    "#define DROPPED 1\n",
    "#define TWICE(x) x\n",
    "#define OWN(a, unheard_of) a + unheard_of + target\n#if OWN(0, 1)\n#endif\n",
    "#define half float\n",
    "#undef __SHADER_TARGET_MINOR\n",
    "#if __COUNTER__\n#endif\n",
    "#include <once.h>\n",
    "#if __has_include(\"lib/../lib/once.h\")\n#endif\n",
    "#pragma pack_matrix(row_major)\n",
    "#pragma dxc diagnostic ignored \"-Wconversion\"\n",
    "#pragma dxc diagnostic push\n",
    "#warning early\n",
    "#line 70 \"renamed.hlsl\"\n",
    "#define ENDING _Pragma(\"pack_matrix(row_major)\")\n",
    ("#define ENDING _Pragma(\"dxc diagnostic push\") "
     "_Pragma(\"dxc diagnostic error \\\"-Wconversion\\\"\")\n"),
    "#define ENDING cbuffer Last { float last; }\n",
    "#define ENDING cbuffer Last { float last; }\n#define SEQUEL instance;\n",
    "#define ENDING float last() { return 1; }\n",
    "#define ENDING void heap() { Buffer<float> view = ResourceDescriptorHeap[0]; }\n",
    "#define TMin(uint3) 0\n#define ENDING static RayDesc ray;\n#define SEQUEL uint3 triple;\n",
    "#define ENDING static const\n",
    "#define ENDING float broken = ;\n",
};

static const char *const inclusions[] = {
    "#include <common.h>\n",
    "#include \"outer.h\"\n#include \"outer.h\"\n",
    "#if 1\n#include <common.h>\n#include <common.h>\n#include <once.h>\n#else\n#error\n#endif\n",
};

static const char *const declarations[] = {
    "",
    "float loose;\n",
    "float pick(float2 x) { return x.y; }\n",
    "float pick(float x) { return 0; }\n",
    "template <> int grow<int>(int x) { return 9; }\n",
    "namespace space { float more() { return inner(); } }\n",
    "#pragma dxc diagnostic pop\n",
    "#undef SCALE\n#define TWICE(x) 2 * x\n",
};

static const char *const values[] = {
    "pick(data[1]) + pick(3) + total",
    "grow(2) + grow(data[2]) + space::inner()",
    "first_count + 10 * __COUNTER__ + 100 * target + __LINE__",
    "TWICE(narrow(data[3])) + SCALE",
    "((Box<float>)data[4]).get()",
    "((Box<float3>)1).get()",
    "DROPPED + __spirv__",
    "pik(1)",
};

static const struct {
    hlslc_option option;
    uint32_t value;
} settings[] = {
    {HLSLC_OPTION_OPTIMIZE, 1},
    {HLSLC_OPTION_OPTIMIZE, 0},
    {HLSLC_OPTION_ROW_MAJOR, 1},
    {HLSLC_OPTION_SHADER_MODEL, 66},
    {HLSLC_OPTION_16BIT_TYPES, 1},
    {HLSLC_OPTION_HLSL_VERSION, 2018},
    {HLSLC_OPTION_HLSL_VERSION, 2029},
    {HLSLC_OPTION_NO_WARNINGS, 1},
    {HLSLC_OPTION_WARNINGS_ARE_ERRORS, 1},
    {HLSLC_OPTION_DEBUG, HLSLC_DEBUG_FILE | HLSLC_DEBUG_SOURCE | HLSLC_DEBUG_LINE},
    {HLSLC_OPTION_DEBUG,
     HLSLC_DEBUG_SOURCE | HLSLC_DEBUG_LINE | HLSLC_DEBUG_RICH | HLSLC_DEBUG_VULKAN},
};

static int write_files(void **state)
{
    int status = folder_setup(state);
    Arena arena = {0};
    Text text = {.arena = &arena};
    text_add(&text, header_start);
    for (unsigned i = 0; i < FILLER_COUNT; i++)
        text_format(&text, "float filler%u(float x) { return x * %u; }\n", i, i);
    text_add(&text, header_end);
    write_text("lib/common.h", text_string(&text));
    arena_release(&arena);
    for (size_t i = 0; i < COUNT_OF(files); i++)
        write_text(files[i][0], files[i][1]);
    return status;
}

static size_t choose(uint64_t *random, size_t count)
{
    *random = hash_mix(*random, 1);
    return *random % 2 ? 0 : (size_t)(*random / 2 % count);
}

#define CHOOSE(random, list) (list)[choose(random, COUNT_OF(list))]

static hlslc_result *compile_seeded(uint64_t seed, hlslc_cache *cache,
                                    const hlslc_allocator *allocator)
{
    uint64_t random = hash_mix(0, seed);
    hlslc_options *options =
        compute_options(seed / 100 % 3 ? HLSLC_DIALECT_DXC : HLSLC_DIALECT_GLSLANG, allocator);
    size_t setting = choose(&random, COUNT_OF(settings));
    hlslc_options_set(options, settings[setting].option, settings[setting].value);
    hlslc_options_set(options, HLSLC_OPTION_REFLECTION, 1);
    hlslc_options_set_text(options, HLSLC_OPTION_INCLUDE_FOLDER, "lib");
    hlslc_options_set_text(options, HLSLC_OPTION_INCLUDE_FOLDER, ".");
    if (choose(&random, 4) == 1)
        hlslc_options_define(options, "SCALE", "3");
    hlslc_options_request(options, HLSLC_TEXT_TREE);
    hlslc_options_request(options, HLSLC_TEXT_REFLECTION_JSON);
    hlslc_options_set_cache(options, cache);

    Arena arena = {0};
    Text source = {.arena = &arena};
    text_add_spaces(&source, (uint32_t)seed % 3);
    text_add(&source, CHOOSE(&(uint64_t){hash_mix(1, seed / 12)}, preludes));
    text_add(&source, CHOOSE(&random, inclusions));
    text_add(&source, "#ifdef SEQUEL\nSEQUEL\n#endif\n");
    text_add(&source, CHOOSE(&random, declarations));
    text_format(&source,
                "#ifdef OWN\nstatic const int sum = OWN(1, 2);\n#endif\n"
                "cbuffer Own : register(b2) { float2x3 own; };\n"
                "float later(float x) { return x + 1; }\n"
                "[numthreads(1, 1, 1)] void main() { data[0] = %s; }\n",
                CHOOSE(&random, values));
    const char *path = choose(&random, 3) == 1 ? "other/main.hlsl" : "main.hlsl";
    hlslc_result *result = hlslc_compile(options, path, source.bytes.items, source.bytes.count);
    arena_release(&arena);
    hlslc_options_destroy(options);
    return result;
}

/* Destroys the result, and returns whether it was a success. */
static bool assert_as_without_cache(hlslc_result *result, uint64_t seed)
{
    hlslc_result *expected = compile_seeded(seed, NULL, NULL);
    for (hlslc_text text = HLSLC_TEXT_MESSAGES; text < HLSLC_TEXT_TIMES; text++)
        assert_string_equal(hlslc_result_text(result, text), hlslc_result_text(expected, text));
    size_t count = 0;
    for (const char *path; (path = hlslc_result_dependency(expected, count)); count++)
        assert_string_equal(hlslc_result_dependency(result, count), path);
    assert_null(hlslc_result_dependency(result, count));
    bool is_success = hlslc_result_status(expected) == HLSLC_SUCCESS;
    assert_true(!is_success || have_same_words(result, expected));
    hlslc_result_destroy(expected);
    hlslc_result_destroy(result);
    return is_success;
}

TEST(a_precompiled_header_changes_nothing)
{
    hlslc_cache *cache = hlslc_cache_create(NULL);
    unsigned success_count = 0;
    for (uint64_t seed = 0; seed < SHADER_COUNT; seed++)
        success_count += assert_as_without_cache(compile_seeded(seed, cache, NULL), seed);
    assert_in_range(success_count, SHADER_COUNT / 2, SHADER_COUNT - 100);
    assert_true(file_cache_header_record(cache->files, "lib/common.h")->reuse_count >
                SHADER_COUNT / 4);
    hlslc_cache_destroy(cache);
}

TEST(clearing_the_cache_forgets_the_header)
{
    hlslc_cache *cache = hlslc_cache_create(NULL);
    for (uint64_t seed = 0; seed < 40; seed++) {
        if (seed == 20) {
            assert_true(cache->use_count > 0);
            write_text("settings.h", "#define TARGET 7\n#define SCALE 8\n");
            hlslc_cache_clear(cache);
        }
        assert_as_without_cache(compile_seeded(seed, cache, NULL), seed);
    }
    hlslc_cache_destroy(cache);
}

/* Threads. Each keeps its results until all are done, while others go on in the same headers. */

typedef struct {
    hlslc_cache *cache;
    hlslc_result *results[60];
    size_t name_size;
    pthread_t thread;
} Worker;

static void *work(void *user)
{
    Worker *worker = user;
    for (uint64_t seed = 0; seed < COUNT_OF(worker->results); seed++) {
        worker->results[seed] = compile_seeded(seed, worker->cache, NULL);
        const hlslc_reflection *reflection = hlslc_result_reflection(worker->results[seed]);
        for (size_t i = 0; reflection && i < reflection->resource_count; i++)
            worker->name_size += strlen(reflection->resources[i]->name);
    }
    return NULL;
}

TEST(threads_share_precompiled_headers)
{
    hlslc_cache *cache = hlslc_cache_create(NULL);
    Worker workers[THREAD_COUNT];
    for (size_t i = 0; i < THREAD_COUNT; i++) {
        workers[i] = (Worker){.cache = cache};
        assert_int_equal(pthread_create(&workers[i].thread, NULL, work, &workers[i]), 0);
    }
    for (size_t i = 0; i < THREAD_COUNT; i++) {
        pthread_join(workers[i].thread, NULL);
        assert_int_equal(workers[i].name_size, workers[0].name_size);
        for (uint64_t seed = 0; seed < COUNT_OF(workers[i].results); seed++)
            assert_as_without_cache(workers[i].results[seed], seed);
    }
    assert_true(cache->use_count > cache->build_count);
    hlslc_cache_destroy(cache);
}

TEST(any_allocation_may_fail)
{
    bool has_failed_one = true;
    for (unsigned failing = 0; has_failed_one; failing++) {
        Heap heap = {.failing = failing};
        hlslc_allocator allocator = failing_allocator(&heap);
        hlslc_cache *cache = hlslc_cache_create(&allocator);
        for (unsigned round = 0; round < 3; round++) {
            hlslc_result *result = compile_seeded(1, cache, &allocator);
            if (result)
                assert_as_without_cache(result, 1);
        }
        has_failed_one = heap.count > failing;
        assert_true(has_failed_one || cache->use_count == 2);
        hlslc_cache_destroy(cache);
        assert_int_equal(heap.live, 0);
    }
}

#define FILES_TEST(name) cmocka_unit_test_setup_teardown(name, write_files, folder_teardown)

int main(void)
{
    const struct CMUnitTest tests[] = {
        FILES_TEST(a_precompiled_header_changes_nothing),
        FILES_TEST(clearing_the_cache_forgets_the_header),
        FILES_TEST(threads_share_precompiled_headers),
        FILES_TEST(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
