/* The compiler from end to end: `run_phases` is the whole pipeline. */
#include "driver/result.h"
#include "driver/stages.h"
#include "reflect/reflect.h"
#include "spirv/listing.h"

#include <string.h>
#include <time.h>

#define SPELL(number) #number
#define SPELL_VERSION(major, minor, patch) SPELL(major) "." SPELL(minor) "." SPELL(patch)

enum { PHASE_COUNT = HLSLC_PHASE_EMIT + 1, HEADER_WORD_BOUND = 3 };

_Static_assert((int)HLSLC_QUERY_SHARED_STD140_SSBO == QUERY_UNUSED_STORAGE_BLOCKS, "query flags");

/* What the phases have made so far. */
typedef struct {
    hlslc_result *result;
    Compilation *compilation;
    const MainFile *main_file;
    Interface *interface;
    IrModule *module;
    double phase_start; /* Times are in milliseconds, and taken only on request. */
    double phase_times[PHASE_COUNT];
} Pipeline;

const char *hlslc_version(void)
{
    return SPELL_VERSION(HLSLC_VERSION_MAJOR, HLSLC_VERSION_MINOR, HLSLC_VERSION_PATCH);
}

static double milliseconds_now(void)
{
#ifdef TIME_UTC
    struct timespec now;
    return timespec_get(&now, TIME_UTC) ? (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6 : 0;
#else /* Windows's older C library. */
    return (double)clock() * 1e3 / CLOCKS_PER_SEC;
#endif
}

static void print_times(Text *text, const Pipeline *pipeline)
{
    static const char names[PHASE_COUNT][12] = {"preprocess", "check",    "link",
                                                "lower",      "optimize", "emit"};
    double total = 0;
    for (unsigned phase = 0; phase <= pipeline->result->phase; phase++) {
        text_format(text, "%-12s", names[phase]);
        text_add_float(text, 'f', 3, pipeline->phase_times[phase]);
        text_add(text, " ms\n");
        total += pipeline->phase_times[phase];
    }
    text_format(text, "%-12s", "total");
    text_add_float(text, 'f', 3, total);
    text_format(text, " ms, %lu KiB reserved\n", (unsigned long)(text->arena->reserved / 1024));
}

static void make_text(Pipeline *pipeline, hlslc_text kind)
{
    hlslc_result *result = pipeline->result;
    if (!request_wants(&result->request, kind))
        return;
    Text text = {.arena = &result->arena};
    if (kind == HLSLC_TEXT_PREPROCESSED)
        preprocess_to_text(pipeline->compilation, pipeline->main_file, &text);
    else if (kind == HLSLC_TEXT_TREE)
        tree_dump(&text, pipeline->interface);
    else if (kind == HLSLC_TEXT_ASSEMBLY)
        spirv_list_standard(&text, result->words.items, result->words.count);
    else if (kind == HLSLC_TEXT_GLSLANG_LISTING)
        spirv_list_glslang(&text, result->words.items, result->words.count);
    else if (kind == HLSLC_TEXT_REFLECTION_JSON)
        reflection_write_json(&text, result->reflection);
    else if (kind == HLSLC_TEXT_GLSLANG_REFLECTION)
        reflection_write_glslang(&text, pipeline->interface, result->request.query);
    else if (kind == HLSLC_TEXT_TIMES)
        print_times(&text, pipeline);
    else
        ir_print(&text, pipeline->module);
    result->texts[kind] = text_string(&text);
}

/* Starts `phase`, unless an error or the caller has stopped the compilation. */
static bool begin(Pipeline *pipeline, hlslc_phase phase)
{
    const Request *request = &pipeline->result->request;
    if (pipeline->compilation->error_count || phase > request->last_phase)
        return false;
    pipeline->result->phase = phase;
    if (request_wants(request, HLSLC_TEXT_TIMES))
        pipeline->phase_start = milliseconds_now();
    return true;
}

/* Ends the running phase, and says whether it succeeded. */
static bool end(Pipeline *pipeline)
{
    if (request_wants(&pipeline->result->request, HLSLC_TEXT_TIMES))
        pipeline->phase_times[pipeline->result->phase] = milliseconds_now() - pipeline->phase_start;
    return !pipeline->compilation->error_count;
}

/* Forgets a preliminary run of the preprocessor, unless it has errors to show. */
static bool start_afresh(Pipeline *pipeline)
{
    Compilation *compilation = pipeline->compilation;
    if (compilation->error_count)
        return false;
    compilation_init(compilation, compilation->arena, compilation->options);
    return true;
}

static Tokens preprocess_as_requested(Pipeline *pipeline)
{
    Request *request = &pipeline->result->request;
    bool is_last = request->last_phase == HLSLC_PHASE_PREPROCESS;
    if (!request->options.stage) {
        request->options.stage = preprocess_find_stage(pipeline->compilation, pipeline->main_file);
        if (!start_afresh(pipeline))
            return (Tokens){0};
    }
    if (request_wants(request, HLSLC_TEXT_PREPROCESSED)) {
        make_text(pipeline, HLSLC_TEXT_PREPROCESSED);
        if (is_last || !start_afresh(pipeline))
            return (Tokens){0};
    }
    if (!request->options.stage && !is_last)
        report_fatal(pipeline->compilation, 0,
                     "no shader stage is given, by an option or by '#pragma shader_stage'");
    Preprocessor *pp =
        preprocessor_start(pipeline->compilation, pipeline->main_file, PURPOSE_COMPILE);
    if (!request->cache || is_last)
        return preprocessor_finish(pp);
    return preprocess_with_cache(pp, pipeline->compilation, request->cache,
                                 &pipeline->result->header);
}

static Words emit_within_limits(Pipeline *pipeline)
{
    Words words = spirv_emit(pipeline->module);
    uint32_t limit = pipeline->compilation->options->max_id;
    if (!pipeline->compilation->error_count && words.items[HEADER_WORD_BOUND] > limit)
        report_error(pipeline->compilation, 0,
                     "the module needs more ids than the limit of %u; -fspv-max-id raises it",
                     limit);
    return words;
}

static void publish_module(Pipeline *pipeline, Words words)
{
    hlslc_result *result = pipeline->result;
    result->words = words;
    if (result->request.reflects || request_wants(&result->request, HLSLC_TEXT_REFLECTION_JSON))
        result->reflection = reflect(pipeline->module);
    make_text(pipeline, HLSLC_TEXT_ASSEMBLY);
    make_text(pipeline, HLSLC_TEXT_GLSLANG_LISTING);
    make_text(pipeline, HLSLC_TEXT_REFLECTION_JSON);
    make_text(pipeline, HLSLC_TEXT_GLSLANG_REFLECTION);
}

static void run_phases(Pipeline *pipeline)
{
    begin(pipeline, HLSLC_PHASE_PREPROCESS);
    Tokens tokens = preprocess_as_requested(pipeline);
    if (!end(pipeline) || !begin(pipeline, HLSLC_PHASE_CHECK))
        return;

    Tree *tree =
        parse_tokens(pipeline->compilation, &tokens, precompiled_parser(pipeline->result->header));
    arena_recycle(&pipeline->result->arena, tokens.items, tokens.count * sizeof *tokens.items);
    if (!end(pipeline) || !begin(pipeline, HLSLC_PHASE_LINK))
        return;

    pipeline->interface = link_tree(tree);
    if (end(pipeline))
        make_text(pipeline, HLSLC_TEXT_TREE);
    if (!begin(pipeline, HLSLC_PHASE_LOWER))
        return;

    pipeline->module = lower_interface(pipeline->interface);
    if (end(pipeline))
        make_text(pipeline, HLSLC_TEXT_LOWERED_IR);
    if (!begin(pipeline, HLSLC_PHASE_OPTIMIZE))
        return;

    optimize_module(pipeline->module);
    if (end(pipeline))
        make_text(pipeline, HLSLC_TEXT_OPTIMIZED_IR);
    if (!begin(pipeline, HLSLC_PHASE_EMIT))
        return;

    Words words = emit_within_limits(pipeline);
    if (!end(pipeline))
        return;
    publish_module(pipeline, words);
}

static void compile(hlslc_result *result, const void *input)
{
    MainFile main_file = *(const MainFile *)input;
    main_file.path = arena_copy_string(&result->arena, main_file.path);
    result->path = main_file.path;
    main_file.reader = result->request.reader;
    main_file.reader.cache = result->request.cache ? result->request.cache->files : NULL;
    Pipeline pipeline = {
        .result = result, .compilation = &result->compilation, .main_file = &main_file};
    run_phases(&pipeline);
    make_text(&pipeline, HLSLC_TEXT_TIMES);
}

hlslc_result *hlslc_compile(const hlslc_options *options, const char *path, const char *source,
                            size_t size)
{
    MainFile main_file = {.path = path ? path : "<source>", .contents = {source, size}};
    return result_produce(options, compile, &main_file);
}
